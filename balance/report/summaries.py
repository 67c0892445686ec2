"""The report in short, as plain data for a terminal to print."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from balance.report import cells, contents, words
from balance.report.blocks import Rows, Table
from balance.report.cells import Cell, Tone
from balance.report.judge import length, limits, names, targets
from balance.report.judge.advice import Advice, to_try
from balance.report.judge.scorecard import label, scorecard
from balance.report.judge.sides import (
    comparable,
    has_roles,
    labelled_sides,
    leads_with_win_rates,
    roles_in_short,
    side_noun,
)
from balance.results import Estimate, ResultsData
from balance.results.figures import MET, MISSED, TOO_CLOSE, JudgedTarget, Status

TONES: dict[Status, Tone] = {MET: "good", MISSED: "bad", TOO_CLOSE: "doubtful"}


class Opening(NamedTuple):
    """What comes first. No analysis changes it, so a run can print it as soon as its own games are counted."""

    title: str
    size: str  # how much was played
    tables: list[Table]
    length: str


class Summary(NamedTuple):
    opening: Opening
    partial: bool
    verdict: list[str]  # without any sentence that the opening has
    scorecard: Table
    to_try: Advice | None
    tables: list[Table]
    notes: list[str]  # the notices, and what the figures lack or assume


def opening(results: ResultsData) -> Opening:
    """Only a run opens with figures. Those of a search, say, mean little before its verdict."""
    title = results["scenario"]["title"] or results["game"]["title"]
    if results["kind"] != "run":
        return Opening(title, _size(results), [], "")
    named = names.with_named_seats(results)
    return Opening(title, _size(results), list(_win_rates(named)), length.of_typical(named))


def summary(results: ResultsData) -> Summary:
    named, first = names.with_named_seats(results), opening(results)
    checks = scorecard(named)
    rows: Rows = [[label(check.name, results), cells.CHECKED[check.status], check.text] for check in checks]
    return Summary(
        first,
        results["partial"],
        [sentence for sentence in contents.verdict(results) if sentence != first.length],
        Table(["Check", "Status", "Found"], rows, prose=(1, 2)),
        to_try(named, checks),
        [*(() if first.tables else _win_rates(named)), *_targets(named)],
        [*limits.notes(results), *(f"Notice: {notice}" for notice in results.get("notices", ()))],
    )


def _size(results: ResultsData) -> str:
    size = "Solved exactly" if results["exact"] else f"{results['games']:,} games, seed {results['seed']}"
    if tuning := results.get("tuning"):
        size += f" for the search and {tuning['shown']['seed']} for these figures"
    return f"{size}."


def _table(results: ResultsData, head: Sequence[str], rows: Rows, figure: str = "Wins") -> Table:
    """Each row ends with a figure and its interval, which exact results leave out."""
    end = -1 if results["exact"] else None
    return Table([*head, figure, "95% interval"][:end], [row[:end] for row in rows], prose=range(len(head)))


def _win_rates(results: ResultsData) -> Iterator[Table]:
    if ranking := results.get("ranking"):
        rows: Rows = [[str(n), e["bot"], *_figure(e["win_rate"])] for n, e in enumerate(ranking, 1)]
        yield _table(results, ["Rank", "Bot"], rows)
    if leads_with_win_rates(results):
        if has_roles(results):
            heading, ranked = roles_in_short(results)
            yield _table(results, [words.capital(heading)], [[name, *_figure(rate)] for name, rate in ranked])
        rows = [[name, *_figure(rate)] for name, rate in labelled_sides(results)]
        endings = {"No winner": results["no_winner"], "Unfinished": results["unfinished"]}
        rows += [[Cell(name, tone="quiet"), *_figure(share)] for name, share in endings.items() if share["value"]]
        yield _table(results, [words.capital(side_noun(results))], rows)
        if comparable(results):
            players = results["players"]
            rows = [[each["name"], names.short_strategy(each, players), *_figure(each["win_rate"])] for each in players]
            yield _table(results, ["Player", "Bot"], rows)


def _targets(results: ResultsData) -> Iterator[Table]:
    rows: Rows = [_target(results, each) for each in results["targets"]]
    unmeasured = Cell("not measured", tone="doubtful")
    rows += [[names.figure(results, path), "", unmeasured, "–", ""] for path in targets.unmeasured(results)]
    if rows:
        yield _table(results, ["Target", "Wanted", "Status"], rows, "Found")


def _target(results: ResultsData, target: JudgedTarget) -> list[str | Cell]:
    name, status = names.figure(results, target["path"]), Cell(targets.standing(target), tone=TONES[target["status"]])
    return [name, targets.wanted(target), status, *_figure(target["figure"], cells.unit(target))]


def _figure(estimate: Estimate, unit: str = "%") -> tuple[str, str]:
    value, low, high = (f"{each * (100 if unit else 1):,.2f}" for each in cells.numbers(estimate))
    sign = "%" * (unit == "%")
    return value + unit, f"{low}{sign} to {high}{sign}"
