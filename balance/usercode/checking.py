"""Checks a user's game or bot against the protocol, with errors that point at the line to mend."""

import ast
import difflib
import inspect
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType

import numpy as np

from balance import kit
from balance.errors import BalanceError
from balance.kit.bot import PLAYER_SETTINGS, Bot, Parameter
from balance.kit.checks import is_list, is_whole, seat_or_everyone, without_numba
from balance.kit.columns import Words, card_table, packed_columns
from balance.kit.game import CLASSES, CODES, CONSTANTS, FUNCTIONS, Game, functions_for
from balance.kit.layout import MOST_CELLS
from balance.kit.moves import MOST_CLASSES, Codes, classes_beside
from balance.kit.tables import whole_table
from balance.usercode.cards import check_one_table
from balance.usercode.frames import TEXT, catching_users_errors, is_users, location, short_path
from balance.usercode.guards import guarded, listing, takes_log
from balance.usercode.vetting import vet

BOT_PARAMETERS = ["view", "legal", "dice"]
PER_PLAYER = 'Write `kit.Pile = kit.pile()` for one, or `kit.Piles = kit.pile(per="player")` for one each.'
PRICE = "If it is a price in your game, rename it."  # many games have a COST of their own


class GameFile:
    """What a game's file defines, and errors that point at a definition."""

    def __init__(self, module: ModuleType, path: Path) -> None:
        self.defined, self.path = dict(vars(module)), path
        self.text: str = self.defined[TEXT]
        parts = list(ast.walk(ast.parse(self.text)))
        names = [part for part in parts if isinstance(part, ast.Name)]
        made = {part.name for part in parts if isinstance(part, ast.FunctionDef | ast.ClassDef)}
        made |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
        self.used = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        self.unused = made - self.used
        self.protocol = [name for name, function in FUNCTIONS.items() if function.only_with in ("", "legal")]

    def error(self, name: str, cause: str, fix: str = "") -> BalanceError:
        found = re.search(rf"^(?:def |class )?{re.escape(name)}\b", self.text, re.MULTILINE)
        line = self.text.count("\n", 0, found.start()) + 1 if found else None
        return BalanceError(cause, fix, short_path(self.path), line)

    def nearest(self, name: str, cutoff: float) -> str | None:
        """A name of the file's that may be a slip for this one: it is spelt much the same, and nothing uses it."""
        spare = {
            each.lower(): each
            for each in self.defined
            if each not in (*self.protocol, *CONSTANTS, *CLASSES)
            and each in self.unused
            and callable(self.defined[each]) != name.isupper()
        }
        return next((spare[each] for each in difflib.get_close_matches(name.lower(), spare, 1, cutoff)), None)

    def missing(self, name: str, example: str) -> BalanceError:
        if near := self.nearest(name, 0.7):
            return self.error(near, f"The game has no '{name}'.", f"Did you mean to call '{near}' that?")
        return BalanceError(f"The game has no '{name}'.", f"Add `{example}`.", short_path(self.path))


def checked_game(module: ModuleType, path: Path) -> Game:
    file = GameFile(module, path)
    defined = file.defined
    _check_classes(file)
    applicable = functions_for(defined)
    file.protocol += applicable
    required = [name for name, function in applicable.items() if function.required]
    for name in [*applicable, *CONSTANTS]:
        if name not in [*defined, *required, "COST"] and (near := file.nearest(name, 0.83)):
            raise file.error(near, f"Nothing uses '{near}'.", f"Did you mean '{name}'? If not, rename it.")
    functions = {name: defined[name] for name in applicable if defined.get(name) is not None}
    for name, function in applicable.items():
        if name in functions:
            functions[name] = _checked_function(file, name)
        elif name == "legal" and classes_beside(module.__name__):
            raise file.missing("moves", "def moves(state, rules, seat):")
        elif name == "apply" and "apply_together" in functions:
            continue
        elif function.required and not (function.default and function.default(functions)):
            raise file.missing(name, f"def {name}({_parameters(name, None)}):")
    for name, own in functions.items():
        if FUNCTIONS[name].compiled:
            vet(own, FUNCTIONS[name].parameters.split(", "), may_yield=name == "moves")
        if name == "moves":
            defined[CODES] = _checked_codes(file, classes_beside(module.__name__))
            defined[name] = listing(own, defined[CODES])
        else:
            defined[name] = guarded(name, own, name == "mover" and "apply_together" in functions and seat_or_everyone)
    if defined.get("picture") is None and defined["State"]._structure.has_piles:
        defined["picture"] = whole_table
    _check_constants(file)
    defined.setdefault("TITLE", re.sub("[_-]+", " ", path.stem).strip().capitalize())
    game = Game.of(defined, path.name, lambda bot: checked_bot(bot, bot.__name__, path), trusted=False)
    if len({bot.name for bot in game.bots}) < len(game.bots):
        raise file.error("BOTS", "Two of the bots have one name.", "Rename one.")
    return game


def _checked_codes(file: GameFile, classes: list[type[kit.Move]]) -> Codes:
    if not 1 <= len(classes) <= MOST_CLASSES:
        fix = f"It needs 1 to {MOST_CLASSES}, such as `class Play(kit.Move):`."
        raise file.error("moves", f"The game has {len(classes)} classes of moves.", fix)
    if "KINDS" in file.defined:
        raise file.error("KINDS", "In a game with moves, each class of them is a kind of action.", "Remove KINDS.")
    if len((codes := Codes(classes)).kinds) < len(classes):
        raise file.error("moves", "Two classes of moves have one name.", "Rename one.")
    return codes


def _check_classes(file: GameFile) -> None:
    defined = file.defined
    for name, base in CLASSES.items():
        if defined.get(name, base) is base:
            subclasses = [n for n, v in defined.items() if inspect.isclass(v) and base in v.__bases__]
            if subclasses:
                cause = f"The game looks for this class under the name '{name}'."
                raise file.error(subclasses[0], cause, "Rename it.")
        if not (inspect.isclass(defined.setdefault(name, base)) and issubclass(defined[name], base)):
            raise file.error(name, f"{name} must build on the kit's.", f"Write `class {name}(kit.{name}):`.")
    if defined["State"] is kit.State:
        raise file.missing("State", "class State(kit.State):")
    _check_state(file, defined["State"], defined["Rules"])
    events = [event.info for event in defined["Event"]]
    for event in events:
        if not isinstance(event.text, str) or event.part_of not in (None, *(each.name for each in events)):
            fix = 'Write `name = "What happened"`, or `name = "What happened", "another_event"`.'
            raise file.error("Event", f"The event '{event.name}' is not well formed.", fix)


def _check_state(file: GameFile, state: type[kit.State], rules: type[kit.Rules]) -> None:
    def refuse(name: str, cause: str, fix: str) -> BalanceError:
        error = file.error("State", cause, fix)
        lines = file.text.splitlines()[(error.line or 1) - 1 :]
        below = next((n for n, line in enumerate(lines) if re.match(rf"\s+(def )?{name}\b", line)), 0)
        return BalanceError(cause, fix, error.file, error.line and error.line + below)

    numbers, declared = state._structure.numbers, dict(state._structure.declared)
    if state.__bases__ != (kit.State,):
        raise file.error("State", "State must list all its fields itself.", "Write `class State(kit.State):`.")
    for name, value in vars(state).items():
        if (
            name not in declared
            and not name.startswith("_")
            and not (name in numbers and inspect.isdatadescriptor(value))
        ):
            if callable(value) or isinstance(value, property):
                raise refuse(name, "A State cannot have methods.", f"Make '{name}' a function that takes the state.")
            fix = f"Write `{name}: int` or `{name}: kit.Row = kit.row(3)`, and set it in start."
            raise refuse(name, f"'{name}' cannot have a value here: the whole state starts at 0.", fix)
    for name in numbers:
        if inspect.get_annotations(state).get(name, int) not in (int, bool, "int", "bool") or name.startswith("_"):
            fix = f"Write `{name.lstrip('_')}: int`, or `{name.lstrip('_')}: kit.Row = kit.row(3)` for several."
            if inspect.isclass(hint := inspect.get_annotations(state)[name]) and issubclass(hint, kit.Card):
                fix = f"Keep a card in a pile: `{name}: kit.Pile = kit.pile()`."
            raise refuse(name, f"The state holds whole numbers under plain names, and '{name}' is not one.", fix)
    for name, what, size in _sizes(state):
        rule = isinstance(size, str) and (size in rules.model_fields or hasattr(rules, size))
        if not rule and not (is_whole(size) and 0 <= size <= MOST_CELLS):
            fix = f'Give a number up to {MOST_CELLS:,}, or the name of a rule, such as "players".'
            raise refuse(name, f"{what} {size!r}.", fix)
    for name, each in declared.items():
        hint = inspect.get_annotations(state).get(name)
        if (hint, each.sort) in ((kit.Piles, "pile"), (kit.Pile, "piles")):
            raise refuse(
                name,
                f"'{name}' is annotated as {'Piles' if hint is kit.Piles else 'Pile'}, but is not that.",
                PER_PLAYER,
            )
        if taken := [counter for counter in each.counters if hasattr(kit.Pile, counter)]:
            raise refuse(name, f"A counter cannot be called '{taken[0]}', which every pile has.", "Rename it.")
    if len(memories := list(state._structure.named("memory"))) > 1:
        raise refuse(memories[1], "The bots have one memory.", "Make the first one longer.")


def _sizes(state: type[kit.State]) -> Iterator[tuple[str, str, int | str]]:
    """Each number that a field declares, with the field's name and the start of an error about it."""
    for name, each in state._structure.declared:
        sizes = [("the length" if each.sort == "row" else "the size", size) for size in each.sizes]
        for what, size in [*sizes, ("the sides", each.sides), ("a `most` of", each.most)]:
            yield name, f"The {each.sort.removesuffix('s')} '{name}' cannot have {what}", size


def _parameters(name: str, function: object) -> str:
    """`start` may leave out the log."""
    short = name == "start" and not (inspect.isfunction(function) and takes_log(function))
    return FUNCTIONS[name].parameters.removesuffix(", log" * short)


def _checked_function(file: GameFile, name: str) -> FunctionType:
    parameters = _parameters(name, without_numba(file.defined[name]))
    function, fix = without_numba(file.defined[name]), f"Write `def {name}({parameters}):`."
    if not inspect.isfunction(function):
        raise file.error(name, f"A game's '{name}' must be a function.", f"{fix} Or use another name for this.")
    wanted = parameters.split(", ")
    try:
        inspect.signature(function).bind(*wanted)
    except TypeError:
        cause = f"A game's '{name}' takes {len(wanted)} arguments."
        fix += "" if FUNCTIONS[name].required else " If it is a helper, rename it."
        raise BalanceError(cause, fix, *location(function)) from None
    _check_order(function, wanted, fix)
    return function


def _check_order(function: FunctionType, wanted: list[str], fix: str) -> None:
    for name, right in zip(inspect.signature(function).parameters, wanted, strict=False):
        if name != right and name in wanted:
            raise BalanceError(f"'{name}' stands where '{right}' is passed.", fix, *location(function))


def _check_constants(file: GameFile) -> None:
    defined = file.defined
    if is_whole(defined.setdefault("PLAYERS", Game.players)):
        defined["PLAYERS"] = (defined["PLAYERS"],) * 3
    if callable(defined.get("BOTS")):
        defined["BOTS"] = [defined["BOTS"]]
    for name, constant in CONSTANTS.items():
        if name in defined and not constant.check(defined[name], defined):
            must = constant.must.format(last_seat=defined["PLAYERS"][2] - 1) if name == "TEAMS" else constant.must
            fix = PRICE if name == "COST" else f"Write it like `{name} = {constant.example}`."
            raise file.error(name, f"{name} must {must}.", fix)
    if "COST" in defined and "COST" in file.used:
        raise file.error("COST", "COST divides the default number of games, but this file's code reads it.", PRICE)
    defined["PLAYERS"] = tuple(defined["PLAYERS"])


def check_rules(game: Game, rules: kit.Rules) -> None:
    """Checks what a user's Rules work out from one scenario's settings."""
    refuse, kind = partial(BalanceError, file=game.name), type(rules)
    with catching_users_errors("The game's Rules"):
        derived = [name for name in dir(kind) if not name.startswith("_") and not hasattr(kit.Rules, name)]
        values = {name: getattr(rules, name) for name in [*kind.model_fields, *derived]}
        rulings, landmarks = list(rules.rulings()), dict(rules.landmarks())
        rules.events(game.Event)
    check_one_table(kind, values)
    table = card_table(rules)
    for move in game.codes.classes if game.codes else ():
        if move._form.columns and (table is None or move._form.columns != packed_columns(table._kind)):
            fix = f"Make the field a {table._kind.__name__}." if table else "Give its Rules a `cards` field."
            raise refuse(f"The move {move.__name__} names a card of another class than the game's cards.", fix)
    if not all(isinstance(each, kit.Ruling) for each in rulings):
        raise refuse("The game's rulings must each be a kit.Ruling.", 'Return [kit.Ruling("...")].')
    if not all(isinstance(place, int) and isinstance(name, str) for place, name in landmarks.items()):
        raise refuse("The game's landmarks must map places to names.", 'Return {10: "Home"}.')
    for name, value in values.items():
        if isinstance(value, np.ndarray) and (value.ndim != 1 or value.dtype.kind not in "biu"):
            raise refuse(f"The rules' '{name}' is an array that play cannot read.", "Use one row of whole numbers.")
        items = value if isinstance(value, list | tuple) else [value]
        if any(isinstance(item, int) and not -(2**63) <= item < 2**63 for item in items):
            raise refuse(f"The rules' '{name}' is too large.", "Keep whole numbers below 2**63.")
    for _, what, size in _sizes(game.State):
        if isinstance(size, str) and not (isinstance(values[size], int) and values[size] >= 0):
            given = "a method" if inspect.ismethod(values[size]) else repr(values[size])
            raise refuse(f"{what} {size}, which is {given}.", "Use a whole number.")


def checked_bot(function: object, name: str, path: Path) -> Bot:
    function, fix = without_numba(function), f"Write `def {name}(view, legal, dice):`."
    if not inspect.isfunction(function):
        raise BalanceError(f"'{name}' is not a plain function.", fix, short_path(path))
    parameters = list(inspect.signature(function).parameters.values())
    where = location(function) if is_users(function) else (short_path(path), None)
    starred = any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in parameters)
    if starred or len(parameters) < 3 or any(each.default is not each.empty for each in parameters[:3]):
        raise BalanceError("A bot takes a view, the legal actions and dice, then any parameters.", fix, *where)
    _check_order(function, BOT_PARAMETERS, fix)
    defaults: dict[str, Parameter] = {}
    for each in parameters[3:]:
        if each.default is each.empty:
            raise BalanceError(f"The parameter '{each.name}' has no default.", f"Write `{each.name}=0`.", *where)
        if is_list(each.default, lambda word: isinstance(word, str)) and each.default:
            defaults[each.name] = Words(each.default)
        elif not isinstance(each.default, int | float) or not abs(each.default) < 2**63:
            cause = f"The parameter '{each.name}' cannot be {each.default!r:.40}."
            raise BalanceError(cause, "Use a whole number, a finite decimal, True, False or names of cards.", *where)
        else:
            kind = next(kind for kind in (bool, int, float) if isinstance(each.default, kind))
            defaults[each.name] = float(each.default) if each.annotation in (float, "float") else kind(each.default)
        if each.name in PLAYER_SETTINGS:
            raise BalanceError(f"'{each.name}' is a setting of every player.", "Rename the parameter.", *where)
    vet(function, BOT_PARAMETERS)
    return replace(Bot.of(_positional(function), trusted=False), defaults=defaults)


def _positional(function: FunctionType) -> FunctionType:
    """Play passes a bot's parameters by position, even those written after a `*`."""
    code = function.__code__
    if not code.co_kwonlyargcount:
        return function
    code = code.replace(co_argcount=code.co_argcount + code.co_kwonlyargcount, co_kwonlyargcount=0)
    defaults = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
    copy = FunctionType(code, function.__globals__, function.__name__, defaults, function.__closure__)
    copy.__annotations__ = function.__annotations__
    return copy
