"""A game's `Table` as plain values, cut to size."""

from collections.abc import Iterable
from itertools import groupby, islice
from numbers import Integral
from typing import NamedTuple

from balance.analysis.replays import LONGEST_TEXT, one_line
from balance.errors import BalanceError
from balance.kit import Board, Picture, Table, Zone
from balance.kit.cards import Card

MOST_RUNS = 200  # kept of a zone
LONGEST_LABEL, LONGEST_NAME, LONGEST_DETAILS = 6, 40, 200


class GridRow(NamedTuple):
    cells: tuple[int, ...]
    labels: tuple[str, ...]  # empty if no cell has one


class Grid(NamedTuple):
    name: str
    hexes: bool
    rows: tuple[GridRow, ...]


class Face(NamedTuple):
    """What is shown of a card or a die."""

    name: str
    note: str
    details: str


class Holding(NamedTuple):
    """What a zone holds."""

    name: str
    seat: int | None
    hidden: bool
    number: str  # empty unless the zone is one number
    size: int
    runs: tuple[tuple[Face, int], ...]  # each with how many lie together


class Layout(NamedTuple):
    grids: list[Grid]
    zones: list[Holding]
    caption: str


def layout(table: Table | Picture) -> Layout:
    if not isinstance(table, Table):
        raise BalanceError("The game's picture returned a Table at first, and then a Picture.", "Keep to one.")
    parts = list(table.parts)
    grids = [_grid(part) for part in parts if isinstance(part, Board)]
    zones = [_holding(part) for part in parts if isinstance(part, Zone)]
    return Layout(grids, zones, one_line(table.caption, LONGEST_TEXT))


def _grid(board: Board) -> Grid:
    cells = [tuple(map(int, row)) for row in board.cells]
    given = [()] * len(cells) if board.labels is None else board.labels
    labels = [tuple(one_line(label, LONGEST_LABEL) for label in row) for row in given]
    rows = (GridRow(row, texts if any(texts) else ()) for row, texts in zip(cells, labels, strict=True))
    return Grid(one_line(board.name, LONGEST_NAME), bool(board.hexes), tuple(rows))


def _holding(zone: Zone) -> Holding:
    seat = None if zone.seat is None else int(zone.seat)
    empty = Holding(one_line(zone.name, LONGEST_NAME), seat, bool(zone.hidden), "", 0, ())
    if not isinstance(zone.items, Iterable):
        number = f"{int(zone.items):,}" if isinstance(zone.items, Integral) else f"{float(zone.items):,.10g}"
        return empty._replace(number=one_line(number, LONGEST_NAME))
    items = list(zone.items)
    runs = ((_face(item), len(list(alike))) for item, alike in groupby(items))
    return empty._replace(size=len(items), runs=tuple(islice(runs, MOST_RUNS)))


def _face(item: object) -> Face:
    card, note = item if type(item) is tuple and len(item) == 2 else (item, "")
    details = _details(card) if isinstance(card, Card) else ""
    return Face(one_line(card, LONGEST_NAME), one_line(note, LONGEST_NAME), one_line(details, LONGEST_DETAILS))


def _details(card: Card) -> str:
    """Such as "cost 3, attack 2, flying". What is false or blank goes unsaid."""
    fields = ((name.replace("_", " "), value) for name, value in card if name not in Card.model_fields)
    said = ((name, value) for name, value in fields if value is not False and value not in ("", None))
    return ", ".join(name if value is True else f"{name} {value}" for name, value in said)
