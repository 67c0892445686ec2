"""Where on the board things happen."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from balance.report import cells, words
from balance.report.blocks import Chapter, Note, Rows, Section, Table, Widget
from balance.report.cells import Cell
from balance.report.draw.drawings import Board, Tile
from balance.report.draw.styles import mark_colours
from balance.report.judge.sizes import difference
from balance.results import ResultsData
from balance.results.analyses import Board as StoredBoard
from balance.results.analyses import PlacedEvent, Places
from balance.results.sizes import widened

MOST_NAMED = 3  # events in the answer, and spaces for each


def sections(results: ResultsData) -> Iterator[Section]:
    places, noun = results["places"], results["game"]["place_name"]
    noun = "space" if noun == "position" else noun
    seen = [event for event in places["events"] if any(each["value"] for each in event["by_space"])]
    seen.sort(key=lambda event: -event["per_game"]["value"])
    if not seen:
        return
    notes = [f"From {words.plural(places['games'], 'game')}. Darker is more often."]
    if places["stretch"] > 1:
        notes.append(f"The board has {places['spaces']:,} {noun}s, so each cell adds up {places['stretch']:,}.")
    if places["changes"]:
        notes.append(
            "The board changes during play, so a number is a position on it at that moment, whatever lay there. "
            "Only what never moves is named."
        )
    if never := [words.quoted(event["text"]) for event in places["events"] if event not in seen]:
        notes.append(f"Not seen on the board in these games: {words.listed(never)}.")
    data = {"board": coloured(places["board"]), "tables": _tables(places, seen)}
    maps = Widget("places.html", data, "board.css", "board.js", list(_maps(places, seen)))
    answer = [_where(places, event, noun) for event in seen[:MOST_NAMED]]
    yield Section("Where on the board do things happen?", answer, [maps, Note(" ".join(notes))])


def coloured(board: StoredBoard) -> dict[str, object]:
    """A board as board.js takes it."""
    return {**board, "colours": mark_colours(board["marks"])} if "marks" in board else dict(board)


def _spaces(places: Places) -> list[tuple[str, str]]:
    """Each cell's label, and its name if it has one."""
    board = places["board"]
    return [(label, board["names"].get(str(number), "")) for number, label in enumerate(board["labels"])]


def _where(places: Places, event: PlacedEvent, noun: str) -> str:
    every = zip(_spaces(places), event["by_space"], strict=True)
    singles = [((each["label"], each["name"]), each["per_game"]) for each in event["listed"]] or every
    ranked = sorted(singles, key=lambda single: -single[1]["value"])
    names = [f"{noun} {label} ({name})" if label and name else name or f"{noun} {label}" for (label, name), _ in ranked]
    total, rates = event["per_game"]["value"], [rate for _, rate in ranked]
    often = f"{words.plural(total, 'time')} a game" if total >= 0.1 else f"once in {words.one_in(total)} games"
    shares = list(accumulate(rate["value"] / total for rate in rates[:MOST_NAMED]))
    among, seen = len(rates) * len(places["events"]), round(total * places["games"])
    clear = [widened(difference(*pair), among)["low"] > 0 for pair in pairwise(rates[: MOST_NAMED + 1])]
    if only := next((count for count, share in enumerate(shares, 1) if share > 1 - words.ROUNDING), 0):
        where = f"seen {'once,' if seen == 1 else f'{seen:,} times, all'} on {words.listed(names[:only], 'or')}"
    elif any(clear):
        top = clear.index(True) + 1
        share = f"{'together ' * (top > 1)}{words.share(shares[top - 1])}"
        where = f"most often on {words.listed(names[:top])} ({share} of the time)"
    else:
        where = f"and no {noun} stands clear of the rest"
    return f"{event['text'].rstrip('.')}: {often}, {where}."


def _maps(places: Places, events: list[PlacedEvent]) -> Iterator[tuple[str, Board]]:
    """On one scale, and counted over as many games as keep the largest figure to three digits."""
    sample, board = places["games"], places["board"]
    most = max(each["value"] for event in events for each in event["by_space"])
    games = max([1, *(games for games in (100, 1000, 10_000) if most * games < 999 and games <= max(sample, 100))])
    unit = "Times a game" if games == 1 else f"Times in {games:,} games"
    names = {int(space): name for space, name in board["names"].items()}
    leads_to = {int(space): onto["space"] for space, onto in board["leads_to"].items()}
    for event in events:
        tiles = [
            Tile("<1" if 0 < value * games <= 0.5 else words.fixed(value * games), round(value / most, 2))
            for value in (each["value"] for each in event["by_space"])
        ]
        yield (
            event["text"],
            Board(tiles, unit, board["labels"], names, leads_to, board.get("marks", {}), board.get("ring", False)),
        )


def _tables(places: Places, events: list[PlacedEvent]) -> list[Table]:
    rows: Rows = [
        [Cell(label, name) if label else name, *(cells.number(event["by_space"][number]) for event in events)]
        for number, (label, name) in enumerate(_spaces(places))
    ]
    if any(event["off_board"]["value"] for event in events):
        rows.append(["Off the board", *(cells.number(event["off_board"]) for event in events)])
    rows.append([Cell("In all", strong=True), *(cells.number(event["per_game"]) for event in events)])
    tables = [Table(["Times a game", *(event["text"] for event in events)], rows)]
    for event in events:
        if rows := [[Cell(each["label"], each["name"]), cells.number(each["per_game"])] for each in event["listed"]]:
            tables.append(Table(["The commonest, then the special ones", "Times a game"], rows, event["text"]))
    return tables


CHAPTER = Chapter(sections, needs="places")
