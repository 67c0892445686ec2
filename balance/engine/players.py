"""Who chooses the actions, as a step of play sees them."""

from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from balance.kit import Dice, Row, View, count
from balance.kit.bot import Bot, branch_free
from balance.kit.game import Game
from balance.kit.primitives import call_bot, nth

# The cells of one player in `Seats`. The first four are for `call_bot`.
BOT, NUMBER, SHAPE, PARAMETERS, BARRED, MISTAKES, PLAYER_CELLS = range(7)
CERTAIN = 2**30  # the rate of mistakes of a player who makes nothing else


class Players(Protocol):
    def barred(self, seat: int) -> int:
        """The actions that this seat may take only when nothing else is legal."""

    def mistakes(self, seat: int) -> int:
        """How often it plays at random, out of CERTAIN."""

    def ask(self, view: View, allowed: Any, dice: Dice) -> int:
        """The choice of the bot in the view's seat, from a set of actions or a row of moves."""


class Seats(NamedTuple):
    """A scenario's own `Players`. They are data, so that one kernel serves every lineup and seating."""

    cells: Row

    def barred(self, seat: int) -> int:
        return self.cells[PLAYER_CELLS * seat + BARRED]

    def mistakes(self, seat: int) -> int:
        return self.cells[PLAYER_CELLS * seat + MISTAKES]

    def ask(self, view: View, allowed: int | Row, dice: object) -> int:
        at, cells = PLAYER_CELLS * view.seat, self.cells
        bot, number = cells[at + BOT], cells[at + NUMBER]
        return call_bot(bot, number, cells[at + SHAPE], cells[at + PARAMETERS], view, allowed, dice)


@branch_free
def random(view: View, legal: int, dice: Dice) -> int:
    """Picks evenly among the legal actions."""
    return nth(legal, dice.roll(count(legal)) - 1)


def random_move(view: View, moves: Row, dice: Dice) -> int:
    """Picks evenly among the legal moves."""
    return moves[dice.roll(len(moves)) - 1]


def random_bot(game: Game) -> Bot:
    return replace(Bot.of(random_move), name="random") if game.codes else Bot.of(random)


def default_bot(game: Game) -> Bot:
    return game.bots[0] if game.bots else random_bot(game)
