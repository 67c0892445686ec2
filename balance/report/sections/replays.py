"""Games to step through, so that a designer can see the rules being followed."""

from collections.abc import Iterator
from itertools import groupby

from balance.report import words
from balance.report.blocks import Chapter, Note, Section, Widget
from balance.report.judge import names
from balance.results import ResultsData
from balance.results.analyses import ReplayGame

KINDS = {"typical": "a typical", "shortest": "the shortest", "longest": "the longest"}
RIVALS_LOOKS = 0, 3, 6, 1, 2, 5, 4, 7  # board.css's styles of piece, the most unlike first


def sections(results: ResultsData) -> Iterator[Section]:
    replays = results["replays"]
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
    advice = f"{'Step through' if replays['boards'] else 'Read'} the moves to check that they follow your rules."
    data = {
        "games": [_game(game, results) for game in replays["games"]],
        "shared": {"boards": replays["boards"], "pieces": replays["pieces"]},
    }
    note = Note(
        f"To print any game in full, give its number, as in: balance replay FILE {by_kind['typical']['game']}. "
        "FILE is the scenario at the end of this page."
    )
    viewer = Widget("replays.html", data, "board.css", "board.js")
    yield Section("What does a game look like?", [lengths, advice], [viewer, note])


def _game(game: ReplayGame, results: ResultsData) -> dict[str, object]:
    steps, players = game["steps"], results["players"]
    looks = range(len(players)) if results["teams"] else RIVALS_LOOKS
    return {
        **game,
        "title": words.capital(f"{words.listed(KINDS[kind] for kind in game['kinds'])} game"),
        "length": words.plural(game["rounds"], "round"),
        "players": [names.label(players[each["player"] - 1], players) for each in game["seating"]],
        "looks": [looks[each["player"] - 1] for each in game["seating"]],
        "by_round": [(at, [step["text"] for step in part]) for at, part in groupby(steps, lambda step: step["round"])],
        "scenes": [[s["round"], s["board"], s["pieces"], s["caption"]] for s in steps if "board" in s],
    }


CHAPTER = Chapter(sections, needs="replays")
