"""What a game or a bot is written with. Nothing here loads numba."""

from balance.kit.actions import CHANCE, NOBODY, bit, can, count, each, lowest
from balance.kit.bot import View
from balance.kit.cards import Card, Cards, Cost, PlayingCard, deck
from balance.kit.declarations import grid, memory, pile, row, secret
from balance.kit.dice import Dice
from balance.kit.events import Event, Log
from balance.kit.grids import Grid
from balance.kit.moves import EVERYONE, Chosen, Move, Seat
from balance.kit.piles import Pile, Piles
from balance.kit.replays import Board, Note, Picture, Piece, Space, Step, Table, Zone
from balance.kit.roles import Roles
from balance.kit.rows import Row
from balance.kit.rules import NONE, OrNone, RuleError, Rules, Ruling, Tunable
from balance.kit.state import State

__all__ = [
    "CHANCE",
    "EVERYONE",
    "NOBODY",
    "NONE",
    "Board",
    "Card",
    "Cards",
    "Chosen",
    "Cost",
    "Dice",
    "Event",
    "Grid",
    "Log",
    "Move",
    "Note",
    "OrNone",
    "Picture",
    "Piece",
    "Pile",
    "Piles",
    "PlayingCard",
    "Roles",
    "Row",
    "RuleError",
    "Rules",
    "Ruling",
    "Seat",
    "Space",
    "State",
    "Step",
    "Table",
    "Tunable",
    "View",
    "Zone",
    "bit",
    "can",
    "count",
    "deck",
    "each",
    "grid",
    "lowest",
    "memory",
    "pile",
    "row",
    "secret",
]
