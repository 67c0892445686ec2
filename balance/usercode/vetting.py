"""Refuses what would make a game depend on more than its seed, or crash compiled code.

It reads the functions that play reaches, so its answer is the same whether they are compiled or interpreted.
"""

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import FunctionType, ModuleType
from typing import Any

from balance import kit
from balance.errors import BalanceError
from balance.kit.checks import without_numba
from balance.usercode.frames import TEXT, is_users, short_path

USE_DICE = "Use the dice: dice.roll(6), dice.chance(0.1) or dice.pick(weights)."
USE_STATE = "Keep what must be remembered in the game's state."
UNSEEDED = {"random", "_random", "numpy.random", "secrets", "uuid"}
OUTSIDE_WORLD = {"time", "datetime", "os", "posix", "nt", "sys", "io", "_io", "subprocess", "ctypes"}
DICE_METHODS = "roll", "pool", "chance", "pick", "draw"
MUTATORS = {"append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse", "add", "discard", "update"}
MUTATORS |= {"setdefault", "popitem", "fill"}
Definition = ast.FunctionDef | ast.Lambda


@lru_cache(maxsize=64)
def _tree(text: str) -> ast.Module:
    return ast.parse(text)


def definition(function: FunctionType) -> Definition | None:
    """The syntax of a user's function. It is shared, so copy it before changing it."""
    code, found = function.__code__, []
    for node in ast.walk(_tree(function.__globals__[TEXT])):
        if isinstance(node, Definition) and getattr(node, "name", "<lambda>") == code.co_name:
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
            found += [node] if first == code.co_firstlineno else []
    return found[0] if len(found) == 1 else None


def outer_names(function: FunctionType) -> dict[str, Any]:
    """All that a function can name besides its own variables and the built-ins."""
    names = dict(function.__globals__)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            names[name] = cell.cell_contents
    return names


def own_names(node: ast.AST) -> set[str]:
    """The variables of a function, and of those within it."""
    parts = list(ast.walk(node))
    stored = {part.id for part in parts if isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Load)}
    inner = {part.name for part in parts[1:] if isinstance(part, ast.FunctionDef)}
    return stored | inner | {part.arg for part in parts if isinstance(part, ast.arg)}


def vet(function: FunctionType, passed: list[str]) -> None:
    """Raises BalanceError at the first line that play must not run. `passed` names the arguments that it gets."""
    dice = tuple(own for own, name in zip(_parameters(function), passed, strict=False) if name == "dice")
    _vet(function, dice, (), set())


def _parameters(function: FunctionType) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def _vet(function: FunctionType, dice: tuple[str, ...], callers: tuple[FunctionType, ...], done: set[object]) -> None:
    """`dice` are the parameters that hold the dice, whatever they are called."""
    if (function, dice) in done or not is_users(function):
        return
    file = short_path(function.__code__.co_filename)
    if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
        cause, line = "Play cannot use yield or async.", function.__code__.co_firstlineno
        raise BalanceError(cause, "Return a number or a list.", file, line)
    if (node := definition(function)) is None:
        return
    own = own_names(node)
    outer = {name: value for name, value in outer_names(function).items() if name not in own}
    body = node.body if isinstance(node.body, list) else [node.body]
    still_dice = set(dice) - own_names(ast.Module(body, []))  # type: ignore[arg-type]
    for part in (part for statement in body for part in ast.walk(statement)):
        line = getattr(part, "lineno", 0)
        if refusal := _refusal(part, outer, still_dice, own):
            raise BalanceError(*refusal, file, line)
        for helper in _functions(resolved(part.func if isinstance(part, ast.Call) else part, outer)):
            if helper is function or helper in callers:
                cause = f"'{helper.__name__}' calls itself, and play cannot use recursion."
                raise BalanceError(cause, "Write it as a loop.", file, line)
            passed = zip(_parameters(helper), getattr(part, "args", ()), strict=False)
            onward = tuple(name for name, given in passed if getattr(given, "id", None) in still_dice)
            _vet(helper, onward, (*callers, function), done)
    done.add((function, dice))


def _refusal(part: ast.AST, outer: dict[str, Any], dice: set[str], own: set[str]) -> tuple[str, str] | None:
    match part:
        case ast.Global(names=[name, *_]):
            return f"Play cannot change the global '{name}': every game must start afresh.", USE_STATE
        case ast.Nonlocal(names=[name, *_]):
            return f"Play cannot change '{name}' from an inner function.", "Return the new value."
        case ast.Import() | ast.ImportFrom():
            return "Play cannot import.", "Move this line to the top of the file."
        case ast.FunctionDef(name=name) if any(getattr(each, "id", None) == name for each in ast.walk(part)):
            return f"'{name}' calls itself, and play cannot use recursion.", "Write it as a loop."
        case ast.Attribute(value=ast.Name(id=name), attr=member) if name in dice and member not in DICE_METHODS:
            return f"The dice have no '{member}' for play to use.", f"They can {', '.join(DICE_METHODS)}."
        case ast.Subscript(value=ast.Name(id=name)) if name in dice:
            return "Play cannot look inside the dice.", USE_DICE
        case ast.Attribute(attr=member) if member.startswith("_") and _root(part) not in outer:
            return f"'{member}' is private.", "Use the names that the game declares."
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()) if _root(part) in outer:
            return f"Play cannot change the global '{_root(part)}': every game must start afresh.", USE_STATE
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()) if _root(part) in ("view", "rules"):
            return "Only a game's start and apply may change the state, and nothing may change the rules.", ""
        case ast.Call(func=ast.Attribute(value=owner, attr=member)) if member in MUTATORS and _root(owner) in outer:
            if not isinstance(resolved(owner, outer), ModuleType):
                return f"Play cannot change the global '{_root(owner)}': every game must start afresh.", USE_STATE
        case ast.Call(func=reader, args=[ast.UnaryOp(op=ast.Invert())]):
            if any(resolved(reader, outer) is each for each in (kit.count, kit.each)):
                return "~ alone gives a set with no end.", "Take it from a whole set, as in `legal & ~taken`."
        case ast.Call(func=ast.Name(id="open" | "input" | "id" | "hash" | "exit" | "quit" as name)):
            if name not in outer and name not in own:
                return f"Play cannot use {name}(): a game must follow from its seed alone.", ""
    if (value := resolved(part, outer)) is not None:
        owner = getattr(value, "__self__", value)
        home = owner.__name__ if isinstance(owner, ModuleType) else getattr(owner, "__module__", type(owner).__module__)
        homes = {".".join(str(home).split(".")[:depth]) for depth in (1, 2)}
        if homes & UNSEEDED:
            return f"{ast.unparse(part)} ignores the scenario's seed, so no run could be repeated.", USE_DICE
        if homes & OUTSIDE_WORLD and not (isinstance(value, ModuleType) and home == "sys"):
            return f"Play cannot use {ast.unparse(part)}: a game must follow from its seed alone.", ""
    return None


def _root(part: ast.AST) -> str | None:
    while isinstance(part, ast.Attribute | ast.Subscript):
        part = part.value
    return part.id if isinstance(part, ast.Name) else None


def resolved(part: ast.AST, outer: dict[str, Any]) -> Any:
    """What a name, or a member of a module, stands for."""
    if isinstance(part, ast.Attribute) and isinstance(owner := resolved(part.value, outer), ModuleType):
        return getattr(owner, part.attr, None)
    return outer.get(part.id) if isinstance(part, ast.Name) else None


def _functions(value: object, depth: int = 3) -> Iterator[FunctionType]:
    value = without_numba(value)
    if isinstance(value, FunctionType):
        yield value
    elif isinstance(value, tuple | list | dict) and depth:
        for item in value.values() if isinstance(value, dict) else value:
            if not isinstance(item, int | float):
                yield from _functions(item, depth - 1)
