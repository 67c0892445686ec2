"""What a game's `describe` and `picture` take and give. Those run as plain Python, never compiled."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

from balance.kit.state import GameState


class Note(NamedTuple):
    """One call of `log.note`."""

    event: int
    seat: int
    value: int


class Step(NamedTuple, Generic[GameState]):
    """One step of a played game, as `describe` gets it."""

    round: int
    seat: int  # or CHANCE
    legal: int
    action: int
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
