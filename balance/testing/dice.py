"""Dice that show what a test tells them to."""

import reprlib
from collections.abc import Callable, Iterable, Sequence
from numbers import Integral
from typing import Any

from balance.errors import BalanceError
from balance.kit import Row
from balance.kit.dice import BAD_SIDES, MOST_SIDES, Weights, sort_down, weighed
from balance.kit.lanes import exactly

# What each draw gives, in order; or a function that is passed all that a draw could give, and returns one.
Script = Iterable[int | str] | Callable[[Sequence[Any]], int | str]


class ScriptedDice:
    """Has the methods of `kit.Dice`, and its `round`."""

    def __init__(self, script: Script, round_: int) -> None:
        if not (callable(script) or isinstance(script, Iterable)):
            raise BalanceError(f"dice must be a list or a function, not {script!r}.", f"Write dice=[{script!r}].")
        self._choose = script if callable(script) else None
        self._left = [] if callable(script) else list(script)
        self._given, self.round = len(self._left), round_

    def roll(self, sides: int, when: bool = True) -> int:
        return self._next(f"roll({sides})", _faces(sides)) if when else 0

    def pool(self, faces: Row, sides: int) -> None:
        possible = _faces(sides)
        for die in range(len(faces)):
            faces[die] = self._next(f"pool of {len(faces)}d{sides}", possible)
        sort_down(faces)

    def chance(self, share: float) -> bool:
        return bool(self._next(f"chance({share:g})", [False] * (share < 1) + [True] * (share > 0)))

    def pick(self, weights: Weights) -> int:
        return self._index("pick", weights)

    def draw(self, deck: Row) -> int:
        kind = self._index("draw", deck)
        deck[kind] -= 1
        return kind

    def card(self, names: Sequence[str]) -> int:
        """The place of the card that a pile gives, which the script names."""
        possible = list(dict.fromkeys(names))
        if not (self._choose or self._left):
            raise BalanceError(
                f"Too few dice: a card is drawn after the {self._given} given.", f"Add one of {reprlib.repr(possible)}."
            )
        shown = self._choose(possible) if self._choose else self._left.pop(0)
        if str(shown) not in possible:
            raise BalanceError(f"The pile cannot give {shown!r}.", f"Name one of {reprlib.repr(possible)}.")
        return names.index(str(shown))

    def check_all_used(self) -> None:
        if self._left:
            used = f"Only {self._given - len(self._left)} of the {self._given} dice were used."
            raise BalanceError(used, f"Remove {reprlib.repr(self._left)} from the end of dice.")

    def _index(self, method: str, weights: Weights) -> int:
        total, whole = weighed(weights)
        if whole:
            _faces(total)
        possible = [index for index, weight in enumerate(weights) if weight > 0]
        return self._next(f"{method}({reprlib.repr(list(weights))})", possible)

    def _next(self, draw: str, possible: Sequence[int]) -> int:
        listed = f"1 to {len(possible):,}" if isinstance(possible, range) else reprlib.repr(possible)
        if not (self._choose or self._left):
            cause = f"Too few dice: a {draw} follows the {self._given} given."
            raise BalanceError(cause, f"Add what it shows to dice: one of {listed}.")
        shown = self._choose(possible) if self._choose else self._left.pop(0)
        # True equals 1 in Python, which would hide a script that is out of step with the game.
        same_type = isinstance(shown, Integral) and isinstance(shown, bool) == isinstance(possible[0], bool)
        if not same_type or int(shown) not in possible:
            raise BalanceError(f"A {draw} cannot show {shown!r}.", f"Give one of {listed}.")
        return int(shown)


def _faces(sides: float) -> range:
    if not 1 <= exactly(sides) <= MOST_SIDES:
        raise ValueError(BAD_SIDES)
    return range(1, exactly(sides) + 1)
