"""Checks what a game's `picture` returns, and reads all that it left to be worked out, such as generators."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from numbers import Integral, Real
from typing import SupportsInt, cast

from balance.errors import BalanceError
from balance.kit import Board, Picture, Piece, Space, Table, Zone
from balance.kit.cards import MOST_COPIES, Card
from balance.usercode.frames import location

MOST_PARTS, MOST_BOARDS = 200, 8
LONGEST_SIDE = 25  # of a board, in cells


class _Slip(Exception):
    """Its arguments complete "The game's picture has ...", and give the fix."""


def checked_picture(picture: Picture | Table, players: int, drawn_by: object) -> Picture | Table:
    try:
        return _path(picture, players) if isinstance(picture, Picture) else _table(picture, players)
    except _Slip as slip:
        what, fix = slip.args
        raise BalanceError(f"The game's picture has {what}.", fix, *location(drawn_by)) from None


def _path(picture: Picture, players: int) -> Picture:
    spaces = [Space(*space) if isinstance(space, tuple) else Space(space) for space in picture.spaces]
    pieces = [Piece(*piece) for piece in picture.pieces]
    for index in [space.leads_to for space in spaces] + [piece.space for piece in pieces]:
        if index is not None and index not in range(len(spaces)):
            raise _Slip(f"no space {index!r}", "Spaces count from 0.")
    if any(piece.seat not in range(players) for piece in pieces):
        raise _Slip("a piece of no seat", "Seats count from 0.")
    return Picture([space._replace(label=str(space.label)) for space in spaces], pieces, str(picture.caption))


def _table(table: Table, players: int) -> Table:
    parts: list[Board | Zone] = []
    for part in _listed(table.parts, "the parts of a table", MOST_PARTS):
        if not isinstance(part, Board | Zone):
            raise _Slip(f"{part!r:.40} among the parts of a table", "Each must be a kit.Board or a kit.Zone.")
        parts.append(_board(part, players) if isinstance(part, Board) else _zone(part, players))
    if (boards := sum(isinstance(part, Board) for part in parts)) > MOST_BOARDS:
        raise _Slip(f"{boards} boards", f"Give at most {MOST_BOARDS}.")
    return Table(parts, _text(table.caption))


def _board(board: Board, players: int) -> Board:
    cells = [[_cell(cell, players) for cell in row] for row in _rows(board.cells, "cells")]
    shape = list(map(len, cells))
    if len(set(shape)) > 1:
        raise _Slip(f"a board with rows of {min(shape)} and of {max(shape)} cells", "Make them all the same length.")
    if not any(shape):
        raise _Slip("a board with no cells", "Give it a row or more.")
    labels = None if board.labels is None else [list(map(_text, row)) for row in _rows(board.labels, "labels")]
    if labels is not None and list(map(len, labels)) != shape:
        raise _Slip("a board whose labels do not match its cells", f"Give {len(shape)} by {shape[0]} of them.")
    return Board(cells, _flag(board.hexes, "a board's hexes"), _text(board.name), labels)


def _rows(given: object, of: str) -> list[list[object]]:
    rows = _listed(given, f"the rows of a board's {of}", LONGEST_SIDE)
    # A row of labels may be text, with a letter for each cell.
    rows = [list(row) if isinstance(row, str) and of == "labels" else row for row in rows]
    return [_listed(row, f"a row of a board's {of}", LONGEST_SIDE) for row in rows]


def _cell(cell: object, players: int) -> int:
    if cell not in range(players + 1):
        fix = f"A cell is 0 if it is empty, or else a seat plus 1, up to {players}."
        raise _Slip(f"a piece of no seat, {_quoted(cell)}", fix)
    return int(cast(SupportsInt, cell))


def _zone(zone: Zone, players: int) -> Zone:
    name, seat = _text(zone.name), zone.seat
    called = f"the zone {name[:40]!r}"
    if seat is not None and seat not in range(players):
        raise _Slip(f"{called} at no seat, {_quoted(seat)}", "Seats count from 0, and None is the middle of the table.")
    items = zone.items
    if not isinstance(items, Real):
        listed = [_item(item) for item in _listed(items, f"the items of {called}", MOST_COPIES)]
        items = sorted(listed, key=str) if isinstance(items, Set) else listed  # a set's order differs from run to run
    return Zone(name, items, None if seat is None else int(seat), _flag(zone.hidden, f"whether {called} is hidden"))


def _item(item: object) -> object:
    """A card or text, either alone or with its note. Any other tuple, such as a domino, is just text."""
    if type(item) is tuple and len(item) == 2 and (isinstance(item[0], Card) or isinstance(item[1], str)):
        return item[0] if isinstance(item[0], Card) else str(item[0]), _text(item[1])
    return item if isinstance(item, Card) else str(item)


def _listed(given: object, what: str, most: int) -> list[object]:
    # All of these can be looped over, but never to give what was meant.
    if isinstance(given, str | Mapping | Card | Board | Zone) or not _can_loop(given):
        raise _Slip(f"{_quoted(given)} for {what}", "Give a list.")
    found = list(islice(cast(Iterable[object], given), most + 1))
    if len(found) > most:
        raise _Slip(f"too long a list for {what}", f"Give at most {most:,}.")
    return found


def _can_loop(given: object) -> bool:
    return isinstance(given, Iterable) or (hasattr(given, "__getitem__") and hasattr(given, "__len__"))


def _flag(given: object, what: str) -> bool:
    if given not in (True, False):
        raise _Slip(f"{_quoted(given)} for {what}", "Give True or False.")
    return bool(given)


def _text(given: object) -> str:
    return "" if given is None else str(given)


def _quoted(given: object) -> str:
    return str(given) if isinstance(given, Integral) else f"{given!r:.40}"
