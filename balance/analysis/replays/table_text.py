"""A table as plain text. `names` and `marks` say, for each seat, what to call it and how to show its pieces."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from balance.analysis.replays import LONGEST_TEXT, one_line
from balance.analysis.replays.layouts import Grid, Holding, Layout

MOST_LISTED = 15  # runs of a zone


def lines(table: Layout, names: Sequence[str], marks: Sequence[str]) -> Iterator[str]:
    for grid in table.grids:
        rows = _cells(grid, marks)
        width = max(len(cell) for row in rows for cell in row) | grid.hexes  # odd, so that half a cell is whole spaces
        if grid.name:
            yield f"{grid.name}:"
        for number, row in enumerate(rows):
            indent = " " * (number * (width + 1) // 2 * grid.hexes)
            yield (indent + " ".join(cell.center(width) for cell in row)).rstrip()
    yield from _below_the_boards(table, names)


def sentences(table: Layout, names: Sequence[str], marks: Sequence[str]) -> str:
    """The same on one line."""
    boards = [f"{grid.name or 'Board'}: {' / '.join(map(' '.join, _cells(grid, marks)))}" for grid in table.grids]
    return one_line("; ".join([*boards, *_below_the_boards(table, names)]), LONGEST_TEXT)


def _cells(grid: Grid, marks: Sequence[str]) -> list[list[str]]:
    def shown(cell: int, label: str | None) -> str:
        if not cell:
            return f"({label})" if label else "."
        return f"{marks[cell - 1]}:{label}" if label else marks[cell - 1]

    return [[shown(*cell) for cell in zip_longest(row.cells, row.labels)] for row in grid.rows]


def _below_the_boards(table: Layout, names: Sequence[str]) -> Iterator[str]:
    yield from (_zone(zone) for zone in table.zones if zone.seat is None)
    for seat, name in enumerate(names):
        if own := [_zone(zone) for zone in table.zones if zone.seat == seat]:
            yield " | ".join([name, *own])
    if table.caption:
        yield table.caption


def _zone(zone: Holding) -> str:
    runs = zone.runs[:MOST_LISTED]
    cards = [face.name + (face.note and f" ({face.note})") + (f" ×{n}" if n > 1 else "") for face, n in runs]
    if more := zone.size - sum(count for _, count in runs):
        cards.append(f"and {more:,} more")
    return f"{zone.name}{' (hidden)' if zone.hidden else ''}: {zone.number or ', '.join(cards) or 'empty'}"
