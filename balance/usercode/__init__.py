"""Loads games and bots from users' Python files. Loading a file runs it. Nothing here loads numba."""

import copyreg
import inspect
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from balance.errors import BalanceError, suggest
from balance.kit import Rules
from balance.kit.bot import Bot
from balance.kit.game import Game
from balance.usercode.cards import check_cards
from balance.usercode.checking import checked_bot, checked_game
from balance.usercode.frames import is_users, short_path
from balance.usercode.source import Source, source


def load_game(path: Path) -> Game:
    """The same object for as long as the file, its helpers and the data that they read stay the same."""
    return _game(source(path))


def load_bot(path: Path, function: str, label: str) -> Bot:
    """As `load_game`, for one function of the file as a bot. The label becomes its name."""
    return _bot(source(path), function, label)


@cache
def _game(file: Source) -> Game:
    game = checked_game(file.module, file.path).pickled_as(_game, file)
    check_cards(game.Rules)
    if game.Rules.__module__.startswith(file.package):
        # The class has no name that another process could import, so its rules travel as their game and fields.
        copyreg.pickle(game.Rules, lambda rules: (_rules, (game, rules.players, _given(rules))))
    return game


@cache
def _bot(file: Source, function: str, label: str) -> Bot:
    names = vars(file.module)
    if function not in names:
        bots = [name for name, value in names.items() if inspect.isfunction(value) and is_users(value)]
        fix = suggest(function, bots) if bots else f"Add `def {function}(view, legal, dice):` to it."
        raise BalanceError(f"{short_path(file.path)} has no function '{function}'.", fix)
    bot = checked_bot(names[function], function, file.path)
    return replace(bot, name=label).pickled_as(_bot, file, function, label)


def _given(rules: Rules) -> dict[str, Any]:
    return rules.model_dump(by_alias=True, exclude_unset=True, round_trip=True)


def _rules(game: Game, players: int, given: dict[str, Any]) -> Rules:
    return game.Rules(**{**given, "players": players})
