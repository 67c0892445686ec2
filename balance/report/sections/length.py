"""The lengths of games, in rounds, turns and minutes."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Panel, Rows, Section, Table
from balance.report.draw import charts
from balance.report.draw.drawings import Mark
from balance.report.judge.length import of_range, of_typical
from balance.report.judge.sides import always_won
from balance.report.judge.sizes import always
from balance.results import ResultsData

PERCENTILES: dict[Literal["median", "p95"], str] = {"median": "Typical game (median)", "p95": "Worst 1 in 20"}
MOST_BARS = 40
CHARTED = 0.998  # of games: a long thin tail would squeeze all others into a few bars


def panels(results: ResultsData) -> Iterator[Panel]:
    if always_won(results):
        yield panel(results)


def panel(results: ResultsData) -> Panel:
    return Panel("Length", [*_histogram(results)], aside=True)


def sections(results: ResultsData) -> Iterator[Section]:
    rounds, turns, minutes = results["rounds"], results["turns"], results["minutes"]
    rows = Rows()
    for key, name in PERCENTILES.items():
        rows.append([name, words.number(rounds[key]), words.number(turns[key]), words.duration(minutes[key])])
    time = words.duration(minutes["mean"]["value"])
    rows.append(["Mean", cells.number(rounds["mean"]), cells.number(turns["mean"]), time])
    seconds = " to ".join(words.number(results["scenario"]["seconds_per_turn"] * pace) for pace in words.PACE)
    turn = "turn" if results["game"].get("has_moves") else "action that the game asks of a player"
    note = Note(
        f"Times assume {seconds} seconds for each {turn}, with or without a choice; "
        "whatever it skips or does for them takes no time. Time a few turns at your own table, and set "
        "seconds_per_turn."
    )
    blocks: list[Block] = [*_histogram(results), Table(["", "Rounds", "Turns", "Time"], rows), note]
    if always(results["unfinished"]):
        blocks = []  # they would only show the cap
    yield Section("How long does a game last?", [of_typical(results), of_range(results)], blocks)


def _bars(shares: Sequence[float]) -> list[tuple[int, int, float]]:
    """Each bar's shortest and longest length, and its share of games."""
    so_far = list(accumulate(shares))
    first = next(length for length, total in enumerate(so_far) if total > 0)
    last = next((length for length, total in enumerate(so_far) if total >= CHARTED), len(shares) - 1)
    width = math.ceil((last - first + 1) / MOST_BARS)
    ends = [(start, min(start + width, len(shares)) - 1) for start in range(first, last + 1, width)]
    return [(start, end, sum(shares[start : end + 1])) for start, end in ends]


def _histogram(results: ResultsData) -> Iterator[Chart]:
    rounds = results["rounds"]
    if not any(rounds["histogram"]):
        return
    total = 1 if results["exact"] else sum(rounds["histogram"])
    bars, caption = _bars([count / total for count in rounds["histogram"]]), ""
    rows = [
        [f"{first:,}" if first == last else f"{first:,} to {last:,}", words.share(share), words.share(so_far)]
        for (first, last, share), so_far in zip(bars, accumulate(bar[2] for bar in bars), strict=True)
    ]
    if (beyond := 1 - sum(bar[2] for bar in bars)) > words.ROUNDING:
        rows.append([f"over {bars[-1][1]:,}", words.share(beyond), "100%"])
        caption = f"Not drawn: {words.of_games(beyond)}, lasting over {words.plural(bars[-1][1], 'round')}."
    median = Mark(rounds["median"], "median")
    worst = [Mark(rounds["p95"], "worst 1 in 20")] if rounds["p95"] > rounds["median"] else []
    edges = [(first - 0.5, last + 0.5, share) for first, last, share in bars]
    drawing = charts.histogram(edges, "Rounds", "Share of games", [median, *worst], whole=True)
    yield Chart("", drawing, Table(["Rounds", "Share of games", "This long or shorter"], rows), caption)


CHAPTER = Chapter(sections, panels)
