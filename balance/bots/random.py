"""The bot that has no plan. The engine holds its function, which also makes every player's mistakes."""

from balance.engine.players import random_bot
from balance.kit.bot import Bot
from balance.kit.game import Game


def bot(game: Game) -> Bot:
    return random_bot(game)
