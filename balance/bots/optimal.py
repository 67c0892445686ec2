"""The bot that plays a two-player game perfectly, whoever its rival is."""

from balance.bots.best_response import perfect
from balance.kit.bot import Bot
from balance.kit.game import Game


def bot(game: Game) -> Bot:
    summary = "Plays perfectly against a perfect rival, in a two-player game small enough to solve."
    return perfect(game, "optimal", summary, minimax=True)
