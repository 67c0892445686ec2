"""Games to step through, so that a designer can see the rules being followed."""

from collections.abc import Iterator
from itertools import groupby

from balance.report import words
from balance.report.blocks import Chapter, Note, Section, Widget
from balance.report.colours import Palette, palette
from balance.report.judge import names
from balance.report.sections.places import coloured
from balance.results import ResultsData
from balance.results.analyses import ReplayCard, ReplayGame, ReplayPiece, ReplayStep

KINDS = {"typical": "a typical", "shortest": "the shortest", "longest": "the longest"}
ENDINGS = {"won": "A game that was won", "no_winner": "A game that nobody won", "unfinished": "An unfinished game"}
MOST_STATUSES = 4  # in a key
MOST_BADGES = 4  # beside a name


def sections(results: ResultsData) -> Iterator[Section]:
    replays, colours = results["replays"], palette(results)
    by_kind: dict[str, ReplayGame] = {kind: game for game in replays["games"] for kind in game["kinds"]}
    sample = words.plural(replays["sample"], "game")
    typical, shortest, longest = (by_kind[kind]["rounds"] for kind in KINDS)
    if not any(game["finished"] for game in replays["games"]):
        lengths = f"Play was stopped after {words.plural(typical, 'round')}, before it could finish."
    elif shortest == longest:
        lengths = f"Each of the first {sample} ran for {words.plural(typical, 'round')}."
    else:
        stopped = "" if by_kind["longest"]["finished"] else " before it was stopped"
        lengths = (
            f"Of the first {sample}, a typical one ran for {words.plural(typical, 'round')}, the shortest for "
            f"{shortest:,} and the longest for {longest:,}{stopped}."
        )
    tables = replays.get("tables")
    advice = (
        f"{'Step through' if replays['boards'] or tables else 'Read'} the moves to check that they follow your rules."
    )
    data = {
        "games": [_game(game, results, colours) for game in replays["games"]],
        "shared": tables or {"boards": list(map(coloured, replays["boards"])), "pieces": replays["pieces"]},
        "tabletop": bool(tables),
        "cards": _explained(tables["cards"] if tables else []),
    }
    note = Note(
        f"To print any game in full, give its number, as in: balance replay FILE {by_kind['typical']['game']}. "
        "FILE is the scenario at the end of this page."
    )
    styles, drawing = ("board.css tabletop.css", "tabletop.js") if tables else ("board.css", "board.js")
    viewer = Widget("replays.html", data, styles, f"{drawing} replays.js")
    yield Section("What does a game look like?", [lengths, advice], [viewer, note])


def _explained(cards: list[ReplayCard]) -> list[tuple[str, str]]:
    """What the tooltips say, for those who have no pointer."""
    return sorted({(card["name"], card["details"]) for card in cards if card["details"]})


def _game(game: ReplayGame, results: ResultsData, colours: Palette) -> dict[str, object]:
    steps, pieces = game["steps"], results["replays"]["pieces"]
    shown = [pieces[int(number)] for step in steps for number in step.get("pieces", "").split()]
    statuses = list(dict.fromkeys(each["status"] for each in shown if each["status"] and each["space"] is not None))
    lengths = words.listed(KINDS[kind] for kind in game["kinds"] if kind in KINDS)
    return {
        **game,
        "title": ENDINGS.get(game["kinds"][0]) or words.capital(f"{lengths} game"),
        "length": words.plural(game["rounds"], "round"),
        "seating": [_seat(game, seat, results, colours, shown) for seat in range(len(game["seating"]))],
        "statuses": words.listed(statuses if len(statuses) <= MOST_STATUSES else [*statuses[:3], "the like"], "or"),
        "by_round": [(at, [step["text"] for step in part]) for at, part in groupby(steps, lambda step: step["round"])],
        "scenes": [scene for step in steps if (scene := _scene(step))],
    }


def _scene(step: ReplayStep) -> list[int | str]:
    if table := step.get("table"):
        return [step["round"], table["grids"], table["zones"], step.get("caption", "")]
    return [step["round"], step["board"], step["pieces"], step["caption"]] if "board" in step else []


def _seat(
    game: ReplayGame, seat: int, results: ResultsData, colours: Palette, shown: list[ReplayPiece]
) -> dict[str, object]:
    """Who sits there, and how their pieces look: like the player in the charts."""
    sitting, players = game["seating"][seat], results["players"]
    player = players[sitting["player"] - 1]
    labels = list(dict.fromkeys(piece["label"][:2] for piece in shown if piece["seat"] == seat))
    return {
        "seat": sitting["seat"],
        "player": names.label(player, players) + (f" as {sitting['role']}" if "role" in sitting else ""),
        "number": sitting["player"],
        "labels": labels[:MOST_BADGES] or [""],
        "style": colours[player["name"]],
        "square": sitting["player"] % 2 == 0,
    }


CHAPTER = Chapter(sections, needs="replays")
