"""Checks what a user's Rules work out from one scenario's settings."""

import inspect
from functools import partial

import numpy as np

from balance.errors import BalanceError
from balance.kit import Rules, Ruling
from balance.kit.game import Game
from balance.kit.state import fields
from balance.usercode.frames import catching_users_errors


def check_rules(game: Game, rules: Rules) -> None:
    refuse, kind = partial(BalanceError, file=game.name), type(rules)
    with catching_users_errors("The game's Rules"):
        derived = [name for name in dir(kind) if not name.startswith("_") and not hasattr(Rules, name)]
        values = {name: getattr(rules, name) for name in [*kind.model_fields, *derived]}
        rulings, landmarks = list(rules.rulings()), dict(rules.landmarks())
        rules.events(game.Event)
    if not all(isinstance(each, Ruling) for each in rulings):
        raise refuse("The game's rulings must each be a kit.Ruling.", 'Return [kit.Ruling("...")].')
    if not all(isinstance(place, int) and isinstance(name, str) for place, name in landmarks.items()):
        raise refuse("The game's landmarks must map places to names.", 'Return {10: "Home"}.')
    for name, value in values.items():
        if isinstance(value, np.ndarray) and (value.ndim != 1 or value.dtype.kind not in "biu"):
            raise refuse(f"The rules' '{name}' is an array that play cannot read.", "Use one row of whole numbers.")
        items = value if isinstance(value, list | tuple) else [value]
        if any(isinstance(item, int) and not -(2**63) <= item < 2**63 for item in items):
            raise refuse(f"The rules' '{name}' is too large.", "Keep whole numbers below 2**63.")
    for name, length in fields(game.State)[1].items():
        if isinstance(length, str) and not (isinstance(values[length], int) and values[length] >= 0):
            given = "a method" if inspect.ismethod(values[length]) else repr(values[length])
            raise refuse(f"The row '{name}' cannot have the length {length}, which is {given}.", "Use a whole number.")
