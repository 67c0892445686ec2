"""Loads games and bots from users' Python files. Loading a file runs it. Nothing here loads numba."""

from balance.usercode.load import load_bot, load_game

__all__ = ["load_bot", "load_game"]
