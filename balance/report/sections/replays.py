"""Games to step through, so that a designer can see the rules being followed."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from balance.report import lineup, words
from balance.report.blocks import Block, Custom, Note, Results, Section

ORDER = 80
NEEDS = ("replays",)
KINDS = {"typical": "a typical", "shortest": "the shortest", "longest": "the longest"}
RIVALS_LOOKS = 0, 3, 6, 1, 2, 5, 4, 7  # the most unlike first


def sections(results: Results) -> Iterator[Section]:
    replays = results["replays"]
    length = {kind: game for game in replays["games"] for kind in game["kinds"]}
    sample = words.plural(replays["sample"], "game")
    typical, shortest, longest = (length[kind]["rounds"] for kind in KINDS)
    if not any(game["finished"] for game in replays["games"]):
        lengths = f"Play was stopped after {words.plural(typical, 'round')}, before it could finish."
    elif shortest == longest:
        lengths = f"Each of the first {sample} ran for {words.plural(typical, 'round')}."
    else:
        stopped = "" if length["longest"]["finished"] else " before it was stopped"
        lengths = (
            f"Of the first {sample}, a typical one ran for {words.plural(typical, 'round')}, the shortest for "
            f"{shortest:,} and the longest for {longest:,}{stopped}."
        )
    answer = [
        lengths,
        f"{'Step through' if replays['boards'] else 'Read'} the moves to check that they follow your rules.",
    ]
    data = {
        "games": [_game(game, results) for game in replays["games"]],
        "shared": {"boards": replays["boards"], "pieces": replays["pieces"]},
    }
    note = Note(
        f"To print any game in full, give its number, as in: balance replay FILE {length['typical']['game']}. "
        "FILE is the scenario at the end of this page."
    )
    blocks: list[Block] = [Custom("replays.html", data, "board.css", "board.js"), note]
    yield Section("What does a game look like?", answer, blocks)


def _game(game: Results, results: Results) -> dict[str, Any]:
    steps, players = game["steps"], results["players"]
    looks = range(len(players)) if results.get("teams") else RIVALS_LOOKS
    return {
        **game,
        "title": words.capital(f"{words.listed(KINDS[kind] for kind in game['kinds'])} game"),
        "length": words.plural(game["rounds"], "round"),
        "players": [lineup.label(players[each["player"] - 1], players) for each in game["seating"]],
        "looks": [looks[each["player"] - 1] for each in game["seating"]],
        "by_round": [
            (round_, [step["text"] for step in part]) for round_, part in groupby(steps, lambda s: s["round"])
        ],
        "scenes": [[step[key] for key in ("round", "board", "pieces", "caption")] for step in steps if "board" in step],
    }
