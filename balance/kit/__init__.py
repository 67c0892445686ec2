"""What a game or a bot is written with. Nothing here loads numba."""

from balance.kit.actions import CHANCE, NOBODY, bit, can, count, each, lowest
from balance.kit.bot import View
from balance.kit.cards import Card, Cards, PlayingCard, deck
from balance.kit.dice import Dice
from balance.kit.events import Event, Log
from balance.kit.replays import Board, Note, Picture, Piece, Space, Step, Table, Zone
from balance.kit.rules import NONE, OrNone, RuleError, Rules, Ruling, Tunable
from balance.kit.state import Row, State, row

__all__ = [
    "CHANCE",
    "NOBODY",
    "NONE",
    "Board",
    "Card",
    "Cards",
    "Dice",
    "Event",
    "Log",
    "Note",
    "OrNone",
    "Picture",
    "Piece",
    "PlayingCard",
    "Row",
    "RuleError",
    "Rules",
    "Ruling",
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
    "lowest",
    "row",
]
