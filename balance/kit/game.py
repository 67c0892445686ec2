"""The game protocol: every name that a game's module can define.

`Game`'s fields are the one list of them. Loading, guarding, error messages and the engine all read it, through
FUNCTIONS and CONSTANTS, and a test holds docs/reference/protocol.md to it.
"""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar, get_args

import numpy as np

from balance.errors import Notice
from balance.kit import actions, checks, defaults, turns
from balance.kit.bot import Bot, BotFunction
from balance.kit.cells import cards_of
from balance.kit.checks import MOST_COST, MOST_PLACES, Defined
from balance.kit.courses import Course
from balance.kit.dice import Dice
from balance.kit.events import Event, Log
from balance.kit.moves import LIST_CELLS, LISTED, MOST_MOVES, MOVES, Codes, Move
from balance.kit.pickling import PickledAsCall
from balance.kit.replays import Picture, Step, Table
from balance.kit.roles import Lineup
from balance.kit.rows import Row
from balance.kit.rules import MOST_PLAYERS, Rules
from balance.kit.state import State

T = TypeVar("T")
GameFunction = Callable[..., object]  # any of those below
Start = Callable[[State, Rules, Dice, Log], None]
Apply = Callable[[State, Rules, int, int, Dice, Log], None]
Moves = Callable[[State, Rules, int, Row], int]  # fills a list, and returns its set of actions
ApplyTogether = Callable[[State, Rules, Sequence[Move], Dice, Log], None]
Redeal = Callable[[State, Rules, int, Dice], bool]
AnyState = State  # for `Game`, whose fields hide these two names
AnyRules = Rules
WithLineup = Callable[[Rules, Lineup], Rules]
OfRules = Callable[[Rules], T]
OfPosition = Callable[[State, Rules], T]
OfSeat = Callable[[State, Rules, int], T]
OfAction = Callable[[State, Rules, int, int], T]
OfStep = Callable[[Step, Rules, Sequence[str]], T]


class Function(NamedTuple):
    """What the protocol says of one of a game's functions."""

    parameters: str
    returns: str  # completes "It must return ..."
    check: Callable[[object, int], float] | None = None  # what a user's answer passes through in play
    required: bool = False  # unless its default can be made
    default: Callable[[Defined], GameFunction | None] | None = None  # makes it from the rest of the game, if it can
    stub: GameFunction | None = None  # what kernels call if the game still has none
    compiled: bool = True  # false for those that only word or draw a game
    only_with: Literal["", "legal", "moves", "secrets"] = ""  # in any other game, the name is free for a helper


class Constant(NamedTuple):
    """What the protocol says of one of a game's constants."""

    check: Callable[[object, Defined], bool]
    must: str  # completes "NAME must ..."
    example: str


MOVES_WEIGHT, PILES_WEIGHT = 5, 6
CODES = "the codes of its moves"  # where loading leaves them among all that a module defines
BUILT_IN = "a constant that only a built-in game can define"

_POSITION, _SEAT = "state, rules", "state, rules, seat"
_LEGAL = "a set of one or more actions from 0 to 62, such as bit(0) | bit(1). Give a pass an action"
_MOVES = f"or yield up to {MOST_MOVES:,} moves, each of a class that builds on kit.Move"
_WINNERS = "a set of seats, such as bit(seat), or 0 if nobody wins"
_COUNTS = f"be a number from 1 to {MOST_PLAYERS}, or the fewest, the usual and the most"
_COST = f"be a whole number from 1 to {MOST_COST:,}, which divides the default number of games"
_TEAMS = "be a list of seats for each name, from 0 to {last_seat}, with no seat twice"
_TEXT = Constant(checks.is_text, "be text", '"..."')
_NAMES = Constant(checks.are_names, "be a list of different names", '"Red", "Blue"')


@dataclass(frozen=True, eq=False)
class Game(PickledAsCall):
    """A module defines the classes and functions under these names, and the constants under them in capitals."""

    name: str
    Rules: type[Rules]
    State: type[State]

    start: Annotated[Start, Function("state, rules, dice, log", "nothing", required=True)]
    mover: Annotated[
        OfPosition[int], Function(_POSITION, "a seat, counting from 0, or CHANCE", checks.seat, required=True)
    ]
    legal: Annotated[OfSeat[int], Function(_SEAT, _LEGAL, checks.actions, required=True, only_with="legal")]
    apply: Annotated[Apply, Function("state, rules, seat, action, dice, log", "nothing", required=True)]
    over: Annotated[OfPosition[bool], Function(_POSITION, "True or False", checks.truth, required=True)]
    winners: Annotated[
        OfPosition[int], Function(_POSITION, _WINNERS, checks.seats, required=True, default=defaults.highest_score_wins)
    ]
    round_over: Annotated[OfSeat[bool], Function(_SEAT, "True or False", checks.truth, default=defaults.turn_goes_back)]
    blame: Annotated[
        OfPosition[int] | None,
        Function(_POSITION, "a seat, counting from 0, or NOBODY", checks.seat, stub=defaults.nobody),
    ] = None
    score: Annotated[OfSeat[float] | None, Function(_SEAT, "a finite number", checks.finite, stub=defaults.zero)] = None
    standing: Annotated[
        OfSeat[float] | None,
        Function(_SEAT, "a finite number", checks.finite, default=defaults.score_so_far, stub=defaults.zero),
    ] = None
    place: Annotated[
        OfSeat[int] | None, Function(_SEAT, f"a whole number up to {MOST_PLACES:,}", checks.place, stub=defaults.zero)
    ] = None
    # With `moves`, these and the functions above are as `kit.turns` makes them for the engine.
    moves: Annotated[Moves | None, Function(_SEAT, _MOVES, only_with="moves")] = None
    apply_together: Annotated[
        ApplyTogether | None, Function("state, rules, moves, dice, log", "nothing", only_with="moves")
    ] = None
    turn_over: Annotated[OfSeat[bool] | None, Function(_SEAT, "True or False", checks.truth, only_with="moves")] = None
    redeal: Annotated[
        Redeal | None,
        Function(f"{_SEAT}, dice", "True, or False for another deal", checks.truth, only_with="secrets"),
    ] = None
    describe: Annotated[OfStep[str] | None, Function("step, rules, names", "text", compiled=False)] = None
    picture: Annotated[
        OfPosition[Picture | Table] | None, Function(_POSITION, "a kit.Picture or a kit.Table", compiled=False)
    ] = None
    action_name: Annotated[OfAction[str] | None, Function(f"{_SEAT}, action", "text", compiled=False)] = None

    Event: type[Event] = Event
    players: Annotated[tuple[int, int, int], Constant(checks.are_counts, _COUNTS, "2, 4, 6")] = (2, 2, 2)
    cost: Annotated[int, Constant(checks.is_cost, _COST, "10")] = 1
    title: Annotated[str, _TEXT] = ""
    credit: Annotated[str, _TEXT] = ""
    place_name: Annotated[str, _TEXT] = "position"
    blame_name: Annotated[str, _TEXT] = "chance"
    names: Annotated[Sequence[str], _NAMES] = ()
    seats: Annotated[Sequence[str], _NAMES] = ()
    placed: Annotated[
        Sequence[int], Constant(checks.are_events, "be a list of the game's events", "[Event.landed]")
    ] = ()
    kinds: Annotated[
        Mapping[str, int], Constant(checks.are_kinds, "be a set of actions for each name", '{"hold": bit(HOLD)}')
    ] = field(default_factory=dict)
    teams: Annotated[
        Mapping[str, Sequence[int]], Constant(checks.are_teams, _TEAMS, '{"Red": [0, 2], "Blue": [1, 3]}')
    ] = field(default_factory=dict)
    bots: Annotated[Sequence[Bot], Constant(checks.are_functions, "list functions", "[cautious, bold]")] = ()

    # Branch-free versions of some of the functions, for the rules that fit lanes.
    on_lanes: Annotated[Mapping[str, GameFunction], BUILT_IN] = field(default_factory=dict)
    # Splits keys that name several things, such as "5, 9", so that a change to the rules can reach one of them.
    ungroup: Annotated[Callable[[dict[str, Any]], dict[str, Any]], BUILT_IN] = dict
    # Moves these squares into the rule `squares` from any other that lists them, so that a change there reaches them.
    regroup: Annotated[Callable[[Mapping[str, object], Collection[object]], dict[str, object]] | None, BUILT_IN] = None
    # The fix for a rule that the game does not have, where it has a better one than the nearest name.
    instead_of: Annotated[Callable[[str], str] | None, BUILT_IN] = None
    # Effects that a square could be given under these rules, to offer as completions.
    effects: Annotated[OfRules[Iterable[str]] | None, BUILT_IN] = None
    # What is probably a slip in these rules, with paths that start at a rule's name.
    notices: Annotated[OfRules[Iterable[Notice]], BUILT_IN] = defaults.no_notices
    course: Annotated[OfRules[Course] | None, BUILT_IN] = None
    # The rules under another lineup of roles, if that is quicker than to validate them again.
    with_lineup: Annotated[WithLineup | None, BUILT_IN] = None
    codes: Codes | None = None  # of its moves, if it has `moves`
    trusted: bool = True  # false for users' code, which is compiled with every check

    @classmethod
    def of(cls, defined: Defined, name: str, bot: Callable[[BotFunction], Bot] = Bot.of, trusted: bool = True) -> Self:
        """The game that a module defines, with defaults for what it leaves out."""
        constants = [*CONSTANTS, *(map(str.upper, _listed(str)) if trusted else ())]
        parts = {each: defined[each] for each in CLASSES if each in defined}
        parts |= {each.lower(): defined[each] for each in constants if each in defined}
        functions = functions_for(defined)
        if "moves" in functions:
            codes = parts["codes"] = defined[CODES]
            defined = {**defined, **turns.for_engine(defined, codes)}
            parts |= {"legal": None, "kinds": codes.kinds if len(codes.classes) > 1 else {}}
        for each, function in functions.items():
            parts[each] = defined.get(each) or (function.default and function.default(defined))
        parts["bots"] = tuple(map(bot, parts.get("bots", ())))
        return cls(name, **{"title": name, **parts}, trusted=trusted)

    def played(self, lanes: bool = False) -> dict[str, Any]:
        """The functions that kernels call, by name, with a stub for each that the game lacks."""
        own = {**vars(self), **(self.on_lanes if lanes else {})}
        found = {name: own[name] or each.stub for name, each in FUNCTIONS.items() if each.compiled}
        return {name: function for name, function in found.items() if function and name != "apply_together"}

    def blank_state(self, rules: AnyRules) -> AnyState:
        return self.State._blank(rules, self.teams.values(), self.apply_together is not None)

    def choices(self, state: AnyState, rules: AnyRules, seat: int) -> Sequence[Any]:
        """The seat's legal actions, or its moves, as the game's own code knows them."""
        if not (self.codes and self.moves):
            return list(actions.each(self.legal(state, rules, seat)))
        listed = np.zeros(LIST_CELLS, np.int64).data
        self.moves(state, rules, seat, listed)
        return self.codes.decode_all(listed[MOVES : MOVES + listed[LISTED]], cards_of(state))

    @property
    def weight(self) -> int:
        """Roughly how many turns of a plain game one of its turns takes to play."""
        return (MOVES_WEIGHT if self.codes else 1) * (PILES_WEIGHT if self.State._structure.has_piles else 1)

    @property
    def has_secrets(self) -> bool:
        """Whether its state declares any."""
        return bool(self.State._structure.secrets)

    @property
    def hides(self) -> bool:
        """Whether any player is ever kept from knowing something: a secret, or a move."""
        forms = self.codes.forms if self.codes else ()
        return self.has_secrets or bool(self.apply_together) or any(f.secret for form in forms for f in form.fields)


def functions_for(defined: Defined) -> dict[str, Function]:
    """The functions that this game's module can define. `State` must have been checked."""
    uses = ["", "moves" if defined.get("legal") is None and "moves" in defined else "legal"]
    uses += ["secrets"] if defined["State"]._structure.secrets else []
    return {name: function for name, function in FUNCTIONS.items() if function.only_with in uses}


def _listed(kind: type[T]) -> dict[str, T]:
    notes = {name: get_args(hint)[1:] for name, hint in inspect.get_annotations(Game).items()}
    return {name: note[0] for name, note in notes.items() if note and isinstance(note[0], kind)}


CLASSES: dict[str, type] = {"State": State, "Rules": Rules, "Event": Event}  # each builds on the kit's
FUNCTIONS = _listed(Function)
CONSTANTS = {name.upper(): constant for name, constant in _listed(Constant).items()}
