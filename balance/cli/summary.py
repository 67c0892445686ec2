"""The verdict and the main figures, for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from balance.report import lineup, verdict
from balance.report.blocks import Estimate
from balance.terminal import text

Data = dict[str, Any]

COLOURS = {"met": "green", "missed": "bold red", "too close to call": "yellow"}


def summary(results: Data) -> list[RenderableType]:
    parts: list[RenderableType] = [text(results["scenario"].get("title") or results["game"]["title"], "bold")]
    parts += [_size(results), "", *(f"- {sentence}" for sentence in verdict(results)), ""]
    for each in tables(results):
        parts += [each, ""]
    return parts


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], figures: Sequence[str] = ()) -> Table:
    """A plain table. Names and sentences wrap to fit; the columns named in `figures` never do."""
    grid = Table(box=None, pad_edge=False)
    for heading in headings:
        figure = heading in figures
        grid.add_column(text(heading), justify="right" if figure else "left", no_wrap=figure, overflow="fold")
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else text(cell) for cell in row))
    return grid


def _size(results: Data) -> Text:
    size = "Solved exactly" if results["exact"] else f"{results['games']:,} games, seed {results['seed']}"
    if results.get("tuning"):
        size += f" for the search and {results['tuning']['shown']['seed']} for these figures"
    if results["partial"]:
        return text(f"Interrupted, so these results are partial. {size}.", "yellow")
    return text(f"{size}.", "dim")


def tables(results: Data) -> Iterator[Table]:
    def estimates(headings: list[str], rows: list[list[object]], figure: str = "Wins") -> Table:
        """Each row ends with a figure and its interval, which exact results leave out."""
        keep = len(headings) + (1 if results["exact"] else 2)
        figures = [figure, "95% interval"]
        return table([*headings, *figures][:keep], (row[:keep] for row in rows), figures)

    if ranking := results.get("ranking"):
        rows = [[rank, entry["bot"], *_cells(entry["win_rate"])] for rank, entry in enumerate(ranking, 1)]
        yield estimates(["Rank", "Bot"], rows)
    elif results.get("seats") and lineup.anyone_wins(results) and not lineup.unlosable(results):
        sides = lineup.labelled_sides(lineup.with_named_seats(results))
        rows = [[name, *_cells(rate)] for name, rate in sides]
        for key, name in ("no_winner", "No winner"), ("unfinished", "Unfinished"):
            if results[key]["value"]:
                rows.append([text(name, "dim"), *_cells(results[key])])
        yield estimates([lineup.side_noun(results).capitalize()], rows)
        if lineup.comparable(results):
            players = results["players"]
            rows = [[each["name"], lineup.short_strategy(each, players), *_cells(each["win_rate"])] for each in players]
            yield estimates(["Player", "Bot"], rows)
    if targets := results.get("targets"):
        yield estimates(["Target", "Wanted", "Status"], [_target(target) for target in targets], "Found")


def _target(target: Data) -> list[object]:
    def limit(number: float) -> str:
        return f"{number * 100:g}%" if target["share"] else f"{number:g}"

    limits = (("at least", target["min"]), ("at most", target["max"]))
    wanted = ", ".join(f"{word} {limit(number)}" for word, number in limits if number is not None)
    status = text(target["status"], COLOURS[target["status"]])
    return [target["path"], wanted, status, *_cells(target["figure"], target["share"])]


def _cells(estimate: Estimate, share: bool = True) -> tuple[str, str]:
    value, low, high = (format(estimate[end], ".2%" if share else ",.2f") for end in ("value", "low", "high"))
    return value, f"{low} to {high}"
