"""A bot: a function `(view, legal, dice, parameter=default, ...)` that returns a legal action."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from balance.kit.pickling import PickledAsCall

Parameter = bool | int | float


@dataclass(frozen=True)
class Bot(PickledAsCall):
    name: str
    function: Callable[..., int]
    defaults: Mapping[str, Parameter]  # each default's type is its parameter's type
    summary: str
    trusted: bool = True  # false for users' code, which is compiled with every check
    cost: int = 1  # roughly how many plain games one of its games takes; scales the default sample sizes
    budget: str | None = None  # the parameter to which that cost is in proportion
    mirrors: bool = True  # whether a table of nothing else makes sense
    # For a bot that needs more than its parameters: (scenario, player) -> further arguments, by name.
    prepare: Callable[[Any, Any], Mapping[str, Any]] | None = None

    @classmethod
    def of(cls, function: Callable[..., int], name: str = "", **details: Any) -> Self:
        """Reads a bot's name, parameters and summary from its function."""
        parameters = list(inspect.signature(function).parameters.values())[3:]
        defaults = {each.name: each.default for each in parameters if each.default is not each.empty}
        summary = " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())
        return cls(name or function.__name__.replace("_", "-"), function, defaults, summary, **details)

    @property
    def branch_free(self) -> bool:
        return self.trusted and hasattr(self.function, "branch_free")
