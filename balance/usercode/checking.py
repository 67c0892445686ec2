"""Holds a user's module to the game protocol, and fills in what a small game leaves out."""

import ast
import difflib
import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from balance import kit
from balance.errors import BalanceError
from balance.kit.actions import MOST_ACTIONS
from balance.kit.bot import Bot
from balance.kit.game import Game
from balance.kit.rules import MOST_PLAYERS
from balance.kit.state import MOST_CELLS, fields
from balance.usercode.defaults import complete
from balance.usercode.frames import TEXT, is_users, location, short_path
from balance.usercode.vetting import vet

REQUIRED = {
    "start": "state, rules, dice",
    "mover": "state, rules",
    "legal": "state, rules, seat",
    "apply": "state, rules, seat, action, dice, log",
    "over": "state, rules",
    "winners": "state, rules",
}
PLAYED = REQUIRED | {
    "round_over": "state, rules, seat",
    "blame": "state, rules",
    "score": "state, rules, seat",
    "standing": "state, rules, seat",
    "place": "state, rules, seat",
}
FUNCTIONS = PLAYED | {
    "describe": "step, rules, names",
    "picture": "state, rules",
    "action_name": "state, rules, seat, action",
}
TEXTS = "TITLE", "CREDIT", "PLACE_NAME", "BLAME_NAME"
CONSTANTS = *TEXTS, "PLAYERS", "NAMES", "SEATS", "TEAMS", "KINDS", "PLACED", "BOTS", "COST"
PLAYER_SETTINGS = "bot", "name", "mistakes"
USUAL_PLAYERS = 2
MOST_COST = 1_000_000


class Names:
    """What a file defines, and errors that point at it."""

    def __init__(self, module: ModuleType, path: Path) -> None:
        self.given, self.path = dict(vars(module)), path
        self.text: str = self.given[TEXT]
        parts = list(ast.walk(ast.parse(self.text)))
        names = [part for part in parts if isinstance(part, ast.Name)]
        defined = {part.name for part in parts if isinstance(part, ast.FunctionDef | ast.ClassDef)}
        defined |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
        self.used = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        self.unused = defined - self.used

    def error(self, name: str, cause: str, fix: str = "") -> BalanceError:
        found = re.search(rf"^(?:def |class )?{re.escape(name)}\b", self.text, re.MULTILINE)
        line = self.text.count("\n", 0, found.start()) + 1 if found else None
        return BalanceError(cause, fix, short_path(self.path), line)

    def nearest(self, name: str, cutoff: float) -> str | None:
        """The name that was perhaps meant as this one: it is like it, and the file never uses it."""
        spare = {
            each.lower(): each
            for each in self.given
            if each not in (*FUNCTIONS, *CONSTANTS, "State", "Rules", "Event")
            and each in self.unused
            and callable(self.given[each]) != name.isupper()
        }
        return next((spare[each] for each in difflib.get_close_matches(name.lower(), spare, 1, cutoff)), None)

    def missing(self, name: str, example: str) -> BalanceError:
        if near := self.nearest(name, 0.7):
            return self.error(near, f"The game has no '{name}'.", f"Did you mean to call '{near}' that?")
        return BalanceError(f"The game has no '{name}'.", f"Add `{example}`.", short_path(self.path))


def checked_game(module: ModuleType, path: Path) -> Game:
    names = Names(module, path)
    given = names.given
    _check_classes(names)
    for name in [*FUNCTIONS, *CONSTANTS]:
        if name in given or name in REQUIRED or name == "COST":  # many games have COSTS of their own
            continue
        if near := names.nearest(name, 0.83):
            raise names.error(near, f"Nothing uses '{near}'.", f"Did you mean '{name}'? If not, rename it.")
    for name, arguments in FUNCTIONS.items():
        if given.get(name) is not None:
            _check_function(names, name, arguments)
        elif name in REQUIRED and not (name == "winners" and given.get("score")):
            raise names.missing(name, f"def {name}({arguments}):")
    for name in PLAYED:
        if given.get(name):
            vet(given[name], dice=FUNCTIONS[name].split(", ").index("dice") if "dice" in FUNCTIONS[name] else None)
    _check_constants(names)
    complete(given)
    given.setdefault("TITLE", re.sub("[_-]+", " ", path.stem).strip().capitalize())
    bots = _bots(names)
    filled = ModuleType(module.__name__)
    vars(filled).update(given, BOTS=())
    return replace(Game.of(filled, path.name, trusted=False), bots=bots)


def _check_classes(names: Names) -> None:
    given = names.given
    for name in "State", "Rules", "Event":
        base = getattr(kit, name)
        if given.get(name, base) is base:
            heirs = [n for n, v in given.items() if inspect.isclass(v) and base in v.__bases__]
            if heirs:
                raise names.error(heirs[0], f"The game looks for this class under the name '{name}'.", "Rename it.")
        if not (inspect.isclass(given.setdefault(name, base)) and issubclass(given[name], base)):
            raise names.error(name, f"{name} must build on the kit's.", f"Write `class {name}(kit.{name}):`.")
    if given["State"] is kit.State:
        raise names.missing("State", "class State(kit.State):")
    _check_state(names, given["State"], given["Rules"])
    events = [event.info for event in given["Event"]]
    for event in events:
        if not isinstance(event.text, str) or event.part_of not in (None, *(each.name for each in events)):
            fix = 'Write `name = "What happened"`, or `name = "What happened", "another_event"`.'
            raise names.error("Event", f"The event '{event.name}' is not well formed.", fix)


def _check_state(names: Names, state: type[kit.State], rules: type[kit.Rules]) -> None:
    def refuse(name: str, cause: str, fix: str) -> BalanceError:
        error = names.error("State", cause, fix)
        lines = names.text.splitlines()[(error.line or 1) - 1 :]
        below = next((n for n, line in enumerate(lines) if re.match(rf"\s+(def )?{name}\b", line)), 0)
        return BalanceError(cause, fix, error.file, error.line and error.line + below)

    numbers, rows = fields(state)
    if state.__bases__ != (kit.State,):
        raise names.error("State", "State must list all its fields itself.", "Write `class State(kit.State):`.")
    for name, value in vars(state).items():
        if name not in rows and not name.startswith("_"):
            if callable(value) or isinstance(value, property):
                raise refuse(name, "A State cannot have methods.", f"Make '{name}' a function that takes the state.")
            fix = f"Write `{name}: int` or `{name}: kit.Row = kit.row(3)`, and set it in start."
            raise refuse(name, f"'{name}' cannot have a value here: the whole state starts at 0.", fix)
    for name in numbers:
        if inspect.get_annotations(state)[name] not in (int, bool, "int", "bool") or name.startswith("_"):
            fix = f"Write `{name.lstrip('_')}: int`, or `{name.lstrip('_')}: kit.Row = kit.row(3)` for several."
            raise refuse(name, f"The state holds whole numbers under plain names, and '{name}' is not one.", fix)
    for name, length in rows.items():
        rule = isinstance(length, str) and (length in rules.model_fields or hasattr(rules, length))
        if not rule and not (_whole(length) and 0 <= length <= MOST_CELLS):  # type: ignore[operator]
            fix = f'Give a number up to {MOST_CELLS:,}, or the name of a rule, such as "players".'
            raise refuse(name, f"The row '{name}' cannot have the length {length!r}.", fix)


def _check_function(names: Names, name: str, arguments: str) -> None:
    function, fix = _plain(names.given[name]), f"Write `def {name}({arguments}):`."
    if not inspect.isfunction(function):
        raise names.error(name, f"A game's '{name}' must be a function.", f"{fix} Or use another name for this.")
    wanted = arguments.split(", ")
    try:
        inspect.signature(function).bind(*wanted)
    except TypeError:
        cause = f"A game's '{name}' takes {len(wanted)} arguments."
        raise BalanceError(
            cause, fix if name in REQUIRED else f"{fix} If it is a helper, rename it.", *location(function)
        ) from None
    _check_order(function, wanted, fix)
    names.given[name] = function


def _check_order(function: Callable[..., Any], wanted: list[str], fix: str) -> None:
    for name, right in zip(inspect.signature(function).parameters, wanted, strict=False):
        if name != right and name in wanted:
            raise BalanceError(f"'{name}' stands where '{right}' is passed.", fix, *location(function))


def _plain(function: Any) -> Any:
    """Without numba's decorator, which is harmless and not needed."""
    return getattr(function, "py_func", function)


def _whole(value: Any) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def _list_of(value: Any, fits: Callable[[Any], bool]) -> bool:
    return isinstance(value, list | tuple | range) and all(map(fits, value))


def _check_constants(names: Names) -> None:
    given = names.given

    def require(name: str, fits: bool, what: str, example: str) -> None:
        if not fits:
            raise names.error(name, f"{name} must be {what}.", f"Write it like `{name} = {example}`.")

    players = given.get("PLAYERS", USUAL_PLAYERS)
    players = (players,) * 3 if _whole(players) else players
    fits = _list_of(players, _whole) and len(players) == 3
    what = f"a number from 1 to {MOST_PLAYERS}, or the fewest, the usual and the most"
    require("PLAYERS", fits and 1 <= players[0] <= players[1] <= players[2] <= MOST_PLAYERS, what, "2, 4, 6")
    given["PLAYERS"] = tuple(players)
    cost = given.get("COST", 1)
    what = f"a whole number from 1 to {MOST_COST:,}, which divides the default number of games"
    fix = "If it is a price in your game, rename it."
    if not (_whole(cost) and 1 <= cost <= MOST_COST):
        raise names.error("COST", f"COST must be {what}.", fix)
    if "COST" in given and "COST" in names.used:
        raise names.error("COST", "COST divides the default number of games, but this file's code reads it.", fix)
    for name in TEXTS:
        require(name, isinstance(given.get(name, ""), str), "text", '"..."')
    for name in "NAMES", "SEATS":
        value = given.get(name, ())
        fits = _list_of(value, lambda each: isinstance(each, str)) and len(set(value)) == len(value)
        require(name, fits, "a list of different names", '"Red", "Blue"')
    events = len(given["Event"])
    fits = _list_of(given.get("PLACED", ()), lambda event: isinstance(event, int) and 0 <= event < events)
    require("PLACED", fits, "a list of the game's events", "[Event.landed]")

    def named(name: str, fits: Callable[[Any], bool]) -> bool:
        value = given.get(name, {})
        return isinstance(value, Mapping) and all(isinstance(k, str) and fits(v) for k, v in value.items())

    fits = named("KINDS", lambda actions: _whole(actions) and 0 < actions < 1 << MOST_ACTIONS)
    require("KINDS", fits, "a set of actions for each name", '{"hold": bit(HOLD)}')
    fits = named("TEAMS", lambda team: _list_of(team, lambda s: _whole(s) and 0 <= s < players[2]) and len(team) > 0)
    seats = [seat for team in given.get("TEAMS", {}).values() for seat in team] if fits else []
    what = f"a list of seats for each name, from 0 to {players[2] - 1}, with no seat twice"
    require("TEAMS", fits and len(set(seats)) == len(seats), what, '{"Red": [0, 2], "Blue": [1, 3]}')


def _bots(names: Names) -> tuple[Bot, ...]:
    listed = names.given.get("BOTS", ())
    listed = [listed] if callable(listed) else listed
    if not _list_of(listed, lambda each: inspect.isfunction(_plain(each))):
        raise names.error("BOTS", "BOTS must list functions.", "Write it like `BOTS = [cautious, bold]`.")
    bots = tuple(checked_bot(function, function.__name__, names.path) for function in listed)
    if len({bot.name for bot in bots}) < len(bots):
        raise names.error("BOTS", "Two of the bots have one name.", "Rename one.")
    return bots


def checked_bot(function: Any, name: str, path: Path) -> Bot:
    function, fix = _plain(function), f"Write `def {name}(view, legal, dice):`."
    if not inspect.isfunction(function):
        raise BalanceError(f"'{name}' is not a plain function.", fix, short_path(path))
    parameters = list(inspect.signature(function).parameters.values())
    where = location(function) if is_users(function) else (short_path(path), None)
    starred = any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in parameters)
    if starred or len(parameters) < 3 or any(each.default is not each.empty for each in parameters[:3]):
        raise BalanceError("A bot takes a view, the legal actions and dice, then any parameters.", fix, *where)
    _check_order(function, ["view", "legal", "dice"], fix)
    defaults = {}
    for each in parameters[3:]:
        if each.default is each.empty:
            raise BalanceError(f"The parameter '{each.name}' has no default.", f"Write `{each.name}=0`.", *where)
        if not isinstance(each.default, int | float) or not abs(each.default) < 2**63:
            cause = f"The parameter '{each.name}' cannot be {each.default!r:.40}."
            raise BalanceError(cause, "Use a whole number, a finite decimal, True or False.", *where)
        if each.name in PLAYER_SETTINGS:
            raise BalanceError(f"'{each.name}' is a setting of every player.", "Rename the parameter.", *where)
        kinds = (kind for kind in (bool, int, float) if isinstance(each.default, kind))
        defaults[each.name] = (float if each.annotation in (float, "float") else next(kinds))(each.default)
    vet(function, dice=2)
    function = _positional(function)
    return replace(Bot.of(function, trusted=False), defaults=defaults)


def _positional(function: Any) -> Any:
    """Play passes a bot's parameters by position, even those written after a `*`."""
    code = function.__code__
    if not code.co_kwonlyargcount:
        return function
    code = code.replace(co_argcount=code.co_argcount + code.co_kwonlyargcount, co_kwonlyargcount=0)
    defaults = (*(function.__defaults__ or ()), *function.__kwdefaults__.values())
    copy = FunctionType(code, function.__globals__, function.__name__, defaults, function.__closure__)
    copy.__annotations__ = function.__annotations__
    return copy
