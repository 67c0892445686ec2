"""A bot: a function `(view, legal, dice, parameter=default, ...)` that returns a legal action."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, NamedTuple, Self, TypeVar

from balance.kit.cards import Card
from balance.kit.dice import Dice
from balance.kit.pickling import PickledAsCall
from balance.kit.rows import Row
from balance.kit.rules import GameRules
from balance.kit.state import GameState, State


def _sight(state: State) -> Any:
    """A bot that uses a view's methods is given an `engine.sight.Sight` as its state."""
    return state


class View(NamedTuple, Generic[GameState, GameRules]):
    """What a bot sees. It cannot be changed. Annotate it as `View[State, Rules]` to have its fields type-checked."""

    state: GameState
    rules: GameRules
    seat: int

    def imagine(self, dice: Dice) -> GameState:
        """A whole state that agrees with all that the seat knows, with the rest dealt from the bot's own dice."""
        return _sight(self.state)._imagine(self.rules, dice)  # type: ignore[no-any-return]

    def after(self, move: object, dice: Dice) -> GameState:
        """An imagined state, once this move has been made in it."""
        return _sight(self.state)._after(self.rules, move, dice)  # type: ignore[no-any-return]

    def unseen(self, card: Card | str) -> int:
        """How many copies of the card lie in piles that the seat can neither see nor count."""
        return _sight(self.state)._unseen(card)  # type: ignore[no-any-return]

    @property
    def memory(self) -> Row:
        """The bot's own numbers, in a game that declares `kit.memory`. They start each game at 0."""
        return _sight(self.state)._memory  # type: ignore[no-any-return]


Parameter = bool | int | float | tuple[str, ...]  # the last is a list of cards' names
BotFunction = Callable[Concatenate[View, Any, Dice, ...], Any]  # it takes a set of actions, or a list of moves
F = TypeVar("F", bound=BotFunction)

PLAYER_SETTINGS = "bot", "name", "mistakes"  # every player has these, so no parameter can take their names
PEEKS = "peeks"  # a setting too, unless the bot has a parameter of this name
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
    # Why it cannot play this game, if it cannot: (whether its player peeks) -> the cause and the fix.
    refusal: Callable[[bool], tuple[str, str] | None] | None = None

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
