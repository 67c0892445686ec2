"""The bot that has no plan. It also makes every player's mistakes."""

from balance.kit import Dice, View, count, lowest
from balance.kit.bot import Bot, branch_free
from balance.kit.game import Game
from balance.kit.lanes import happens, where


@branch_free
def random(view: View, legal: int, dice: Dice) -> int:
    """Picks evenly among the legal actions."""
    skips = dice.roll(count(legal)) - 1
    rest = legal & (legal - 1)
    while happens(view.state, rest != 0):  # not only until `skips` runs out, which the processor could not foresee
        legal = where(skips > 0, legal & (legal - 1), legal)
        skips, rest = skips - 1, rest & (rest - 1)
    return lowest(legal)


def bot(game: Game) -> Bot:
    return Bot.of(random)
