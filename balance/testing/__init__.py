"""For testing a game: `check_game` plays many games and looks for flaws, and `ScriptedGame` plays one move by move."""

from balance.testing.conformance import check_game
from balance.testing.scripted import ScriptedGame

__all__ = ["ScriptedGame", "check_game"]
