"""How long a game lasts, in rounds and in minutes."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate

from balance.report import lineup, words
from balance.report.blocks import Block, Cell, Chart, Finding, Note, Panel, Results, Section, Table
from balance.report.draw import charts
from balance.report.draw.scale import Mark
from balance.report.sizes import FEWEST_CASES, PACE, ROUNDING, always

ORDER = 40
NEEDS = ("rounds", "minutes")
MOST_BARS = 40
CHARTED = 0.998  # a long thin tail would squeeze all other games into a few bars


def _sentence(results: Results) -> str:
    rounds, stopped = results["rounds"], results["unfinished"]["value"]
    cap = words.plural(results["scenario"]["max_rounds"], "round")
    if stopped >= 0.5:
        return f"How long a game lasts is unknown: the typical one was still going after {cap}."
    pace = words.plural(results["scenario"]["seconds_per_turn"], "second")
    minutes = results["minutes"]["median"]
    typical = (
        f"A typical game lasts {words.plural(rounds['median'], 'round')}, or about {words.time(minutes)} "
        f"at {pace} a turn ({words.duration(minutes)}, depending on pace)"
    )
    if stopped >= 0.05:
        return f"{typical}; the longest do not finish within {cap}."
    if 0 < results.get("games", 0) < FEWEST_CASES:
        return f"{typical}."
    if rounds["p95"] == rounds["median"]:
        return f"{typical}, and few last longer."
    return f"{typical}; 19 in 20 are over within {words.plural(rounds['p95'], 'round')}."


def findings(results: Results) -> Iterator[Finding]:
    yield Finding(40, _sentence(results), "how long|length|minutes")
    yield Finding(95, _spread(results))


def first_screen(results: Results) -> Iterator[Panel]:
    if lineup.unlosable(results):
        yield Panel("Length", [*_histogram(results)], aside=True)


def _spread(results: Results) -> str:
    lengths = [length for length, count in enumerate(results["rounds"]["histogram"]) if count]
    if results["exact"] or not lengths:
        return f"The mean length is {results['rounds']['mean']['value']:,.2f} rounds."
    longest = words.plural(lengths[-1], "round")
    if results["unfinished"]["value"]:
        return f"Unfinished games are counted as lasting {longest}, so the true mean length is greater."
    if len(lengths) == 1:
        return f"Every game lasted {longest}."
    return f"The shortest game lasted {words.plural(lengths[0], 'round')} and the longest {lengths[-1]:,}."


def sections(results: Results) -> Iterator[Section]:
    rounds, turns, minutes = results["rounds"], results["turns"], results["minutes"]
    rows: list[list[str | Cell]] = [
        [name, words.number(rounds[key]), words.number(turns[key]), words.duration(minutes[key])]
        for name, key in [("Typical game (median)", "median"), ("Worst 1 in 20", "p95")]
    ]
    means = words.number_cell(rounds["mean"]), words.number_cell(turns["mean"])
    rows.append(["Mean", *means, words.duration(minutes["mean"]["value"])])
    seconds = results["scenario"]["seconds_per_turn"]
    note = Note(
        f"Times assume {' to '.join(words.number(seconds * pace) for pace in PACE)} seconds for each action "
        "that the game asks of a player, with or without a choice; whatever it skips or does for them takes no time. "
        "Time a few turns at your own table, and set seconds_per_turn."
    )
    blocks: list[Block] = [*_histogram(results), Table(["", "Rounds", "Turns", "Time"], rows), note]
    if always(results["unfinished"]):
        blocks = []  # they would only show the cap
    yield Section("How long does a game last?", [_sentence(results), _spread(results)], blocks)


def _bars(shares: Sequence[float]) -> list[tuple[int, int, float]]:
    so_far = list(accumulate(shares))
    first = next(length for length, total in enumerate(so_far) if total > 0)
    last = next((length for length, total in enumerate(so_far) if total >= CHARTED), len(shares) - 1)
    width = math.ceil((last - first + 1) / MOST_BARS)
    ends = [(start, min(start + width, len(shares)) - 1) for start in range(first, last + 1, width)]
    return [(start, end, sum(shares[start : end + 1])) for start, end in ends]


def _histogram(results: Results) -> Iterator[Chart]:
    rounds = results["rounds"]
    total = 1 if results["exact"] else sum(rounds["histogram"])
    if not any(rounds["histogram"]):
        return
    shares = [count / total for count in rounds["histogram"]]
    bars = _bars(shares)
    rows: list[list[str | Cell]] = [
        [f"{first:,}" if first == last else f"{first:,} to {last:,}", words.share(share), words.share(so_far)]
        for (first, last, share), so_far in zip(bars, accumulate(bar[2] for bar in bars), strict=True)
    ]
    caption = ""
    if (beyond := 1 - sum(bar[2] for bar in bars)) > ROUNDING:
        rows.append([f"over {bars[-1][1]:,}", words.share(beyond), "100%"])
        caption = f"Not drawn: {words.of_games(beyond)}, lasting over {words.plural(bars[-1][1], 'round')}."
    marks = [Mark(rounds["median"], "median"), Mark(rounds["p95"], "worst 1 in 20")]
    drawing = charts.columns(bars, "Rounds", "Share of games", marks[: 1 + (rounds["p95"] > rounds["median"])])
    yield Chart("", drawing, Table(["Rounds", "Share of games", "This long or shorter"], rows), caption)
