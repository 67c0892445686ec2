"""What a game's `describe` and `picture` take and give. Those run as plain Python, never compiled."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, NamedTuple

from balance.kit.state import GameState


class Note(NamedTuple):
    """One call of `log.note`."""

    event: int
    seat: int
    value: int


class Step(NamedTuple, Generic[GameState]):
    """One step of a played game, as `describe` gets it."""

    round: int
    seat: int  # or CHANCE, or EVERYONE
    legal: Any  # a set of actions, or a list of moves
    action: Any  # a number or a move; for EVERYONE, a move for each seat
    before: GameState
    after: GameState
    notes: Sequence[Note]


class Space(NamedTuple):
    label: str  # its number
    name: str = ""  # where it is special
    leads_to: int | None = None  # the index of the space to which it sends a piece


class Piece(NamedTuple):
    seat: int
    space: int | None  # an index into the spaces; None when off the board
    label: str = ""  # one or two characters, where a seat has several pieces
    status: str = ""  # "lost", "disabled"


class Picture(NamedTuple):
    """A position on a board that is one path of spaces."""

    spaces: Sequence[Space]
    pieces: Sequence[Piece]
    caption: str = ""  # whatever is not on the board, such as the dice on the table


class Board(NamedTuple):
    """A grid of squares or hexagons."""

    cells: Sequence[Sequence[int]]  # rows, top first; 0 is empty, and n is a piece of seat n - 1
    hexes: bool = False  # each row is set half a cell to the right of the one above: a rhombus, as in Hex
    name: str = ""
    labels: Sequence[Sequence[object]] | None = None  # short text on each cell


class Zone(NamedTuple):
    """A hand, a pile or a counter."""

    name: str  # "Hand", "Deck", "Chips"
    # Cards or dice, each shown by str(), or paired with a note: (card, "damage 2"). Or one number, such as life.
    items: Iterable[object] | int
    seat: int | None = None  # whose it is; None for the middle of the table
    hidden: bool = False  # some players cannot see it. The replay still shows it, marked as hidden


class Table(NamedTuple):
    """A position as all that lies on the table."""

    parts: Sequence[Board | Zone]
    caption: str = ""
