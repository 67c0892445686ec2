"""A bot: a function `(view, legal, dice, parameter=default, ...)` that returns a legal action."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, NamedTuple, Self, TypeVar

from balance.kit.dice import Dice
from balance.kit.pickling import PickledAsCall
from balance.kit.rules import GameRules
from balance.kit.state import GameState


class View(NamedTuple, Generic[GameState, GameRules]):
    """What a bot sees. It cannot be changed. Annotate it as `View[State, Rules]` to have its fields type-checked."""

    state: GameState
    rules: GameRules
    seat: int


Parameter = bool | int | float
BotFunction = Callable[Concatenate[View, int, Dice, ...], int]
F = TypeVar("F", bound=BotFunction)

PLAYER_SETTINGS = "bot", "name", "mistakes"  # every player has these, so no parameter can take their names
_branch_free: set[BotFunction] = set()


def branch_free(function: F) -> F:
    """Marks a built-in bot that can decide for all lanes at once. It is asked even where it has no choice."""
    _branch_free.add(function)
    return function


@dataclass(frozen=True)
class Bot(PickledAsCall):
    name: str
    function: BotFunction
    defaults: Mapping[str, Parameter]  # each default's type is its parameter's type
    summary: str
    trusted: bool = True  # false for users' code, which is compiled with every check
    cost: int = 1  # roughly how many plain games one of its games takes; scales the default sample sizes
    budget: str | None = None  # the parameter to which that cost is in proportion
    mirrors: bool = True  # whether a mirror match of it makes sense
    # For a bot that needs more than its parameters: (scenario, player) -> further arguments, by name.
    prepare: Callable[[Any, Any], Mapping[str, Any]] | None = None

    @classmethod
    def of(cls, function: BotFunction, **details: Any) -> Self:
        """Reads a bot's name, parameters and summary from its function."""
        parameters = list(inspect.signature(function).parameters.values())[3:]
        defaults = {each.name: each.default for each in parameters if each.default is not each.empty}
        summary = " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())
        return cls(function.__name__.replace("_", "-"), function, defaults, summary, **details)

    @property
    def branch_free(self) -> bool:
        return self.trusted and self.function in _branch_free
