"""The game protocol: the names that a game's module defines."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from types import ModuleType
from typing import Any, NamedTuple, Self

from balance.kit.bot import Bot
from balance.kit.events import Event
from balance.kit.pickling import PickledAsCall
from balance.kit.replays import Picture, Step
from balance.kit.rules import Rules
from balance.kit.state import State

CHANCE = -1  # the mover of a step that is nobody's turn
NOBODY = -1


class View(NamedTuple):
    """What a bot sees. It cannot be changed."""

    state: Any
    rules: Any
    seat: int


@dataclass(frozen=True, eq=False)
class Game(PickledAsCall):
    """A module gives classes and functions under these names, and constants under them in capitals.

    Seats count from 0. Only `start` and `apply` may change the state.
    """

    name: str
    Rules: type[Rules]
    State: type[State]
    start: Callable[..., None]  # (state, rules, dice)
    mover: Callable[..., int]  # (state, rules) -> a seat, or CHANCE
    legal: Callable[..., int]  # (state, rules, seat) -> a set of actions; a bot is asked if it holds several
    apply: Callable[..., None]  # (state, rules, seat, action, dice, log); the action is 0 for CHANCE
    over: Callable[..., bool]  # (state, rules)
    winners: Callable[..., int]  # (state, rules) -> a set of seats, once over; empty if nobody wins

    # (state, rules, seat that has just moved). By default, when the turn passes back to an earlier seat.
    round_over: Callable[..., bool] | None = None
    blame: Callable[..., int] | None = None  # (state, rules) -> a seat or NOBODY, when nobody has won
    score: Callable[..., float] | None = None  # (state, rules, seat), once over
    standing: Callable[..., float] | None = None  # (state, rules, seat); the highest leads
    place: Callable[..., int] | None = None  # (state, rules, seat) -> 0 or more; below 0 once out of the game
    describe: Callable[[Step, Any, Sequence[str]], str] | None = None  # (step, rules, names by seat)
    picture: Callable[[Any, Any], Picture] | None = None  # (state, rules)
    action_name: Callable[..., str] | None = None  # (state, rules, seat, action) -> words, such as "take the 4"

    Event: type[Event] = Event
    title: str = ""
    credit: str = ""  # who made the game
    players: tuple[int, int, int] = (1, 2, 8)  # fewest, usual, most
    names: Sequence[str] = ()  # default names for the players
    seats: Sequence[str] = ()  # what to call the seats, if not "Seat 1"
    teams: Mapping[str, Sequence[int]] = field(default_factory=dict)  # name -> its seats, in order of role
    kinds: Mapping[str, int] = field(default_factory=dict)  # a verb, such as "fold" -> a set of actions
    placed: Sequence[int] = ()  # events whose value is an index into the picture's spaces; reports map them
    place_name: str = "position"  # what `place` counts
    blame_name: str = "chance"  # what is blamed when no player is
    bots: Sequence[Bot] = ()  # the first is the default; without any, `random` is
    cost: int = 1  # divides the default number of games, for a game that is slow to play
    # Built-in games only: branch-free stand-ins for some of the functions, under the rules that fit lanes.
    on_lanes: Mapping[str, Any] = field(default_factory=dict)
    trusted: bool = True  # false for users' code, which is compiled with every check

    @cached_property
    def ends_round(self) -> Callable[..., bool]:
        """`round_over`, or its default."""
        mover = self.mover

        def turn_goes_back(state: Any, rules: Any, seat: int) -> bool:
            return bool(seat != CHANCE and (mover(state, rules) < seat or rules.players == 1))

        return self.round_over or turn_goes_back

    @classmethod
    def of(cls, module: ModuleType, name: str, trusted: bool = True) -> Self:
        given: dict[str, Any] = {}
        for part in fields(cls):
            constant = part.name.islower() and "Callable" not in str(part.type)
            spelling = part.name.upper() if constant else part.name
            if hasattr(module, spelling):
                given[part.name] = getattr(module, spelling)
        given["bots"] = tuple(Bot.of(function, trusted=trusted) for function in given.get("bots", ()))
        return cls(**{"title": name, **given, "name": name, "trusted": trusted})
