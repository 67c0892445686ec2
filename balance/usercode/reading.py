"""Reads users' functions without running them: their syntax, what their names stand for, and all that they reach."""

import ast
import inspect
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import EnumType
from functools import lru_cache, partial
from types import FunctionType, MethodType, ModuleType
from typing import Any

from balance.model import Scenario
from balance.usercode.frames import PACKAGE, TEXT, is_users

DICE_METHODS = "roll", "pool", "chance", "pick", "draw"
MUTATORS = {"append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse", "add", "discard", "update"}
MUTATORS |= {"setdefault", "popitem", "fill", "appendleft", "popleft", "rotate"}
CONSTRUCTORS = "__new__", "__init__", "__post_init__"
Definition = ast.FunctionDef | ast.Lambda


@lru_cache(maxsize=64)
def _definitions(text: str) -> list[Definition]:
    return [node for node in ast.walk(ast.parse(text)) if isinstance(node, Definition)]


def definition(function: FunctionType) -> Definition | None:
    """The syntax of a user's function. It is shared, so copy it before changing it."""
    code, found = function.__code__, []
    for node in _definitions(function.__globals__[TEXT]):
        if getattr(node, "name", "<lambda>") == code.co_name:
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
            found += [node] if first == code.co_firstlineno else []
    return found[0] if len(found) == 1 else None


def drop_docstrings(tree: ast.AST) -> None:
    """Drops all text that stands alone, which also serves as a comment of several lines."""
    for part in reversed(list(ast.walk(tree))):  # inner parts first
        for field, block in ast.iter_fields(part):
            if isinstance(block, list) and any(map(_is_text, block)):
                nothing = ast.Pass(lineno=block[0].lineno, end_lineno=block[0].lineno, col_offset=0, end_col_offset=0)
                setattr(part, field, [each for each in block if not _is_text(each)] or [nothing])
        if isinstance(part, ast.stmt) and (inner := [e for e in ast.walk(part) if isinstance(e, ast.stmt)][1:]):
            part.end_lineno = max(each.end_lineno or 0 for each in inner)  # it may have ended with text


def _is_text(part: object) -> bool:
    return isinstance(part, ast.Expr) and isinstance(part.value, ast.Constant) and isinstance(part.value.value, str)


def body_parts(node: Definition) -> Iterator[ast.AST]:
    """All that runs when the function is called, which its decorators, annotations and defaults do not."""
    for statement in node.body if isinstance(node.body, list) else [node.body]:
        yield from ast.walk(statement)


def outer_names(function: FunctionType) -> dict[str, Any]:
    """All that a function can name besides its own variables and the built-ins."""
    names = dict(function.__globals__)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            names[name] = cell.cell_contents
    return names


def bound_name(part: ast.AST) -> str | None:
    """The variable that this node sets, if it sets one."""
    match part:
        case ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.arg(arg=name):
            return name
        case ast.FunctionDef() | ast.ClassDef() | ast.MatchAs() | ast.MatchStar() | ast.ExceptHandler():
            return part.name
    return None


def own_names(node: ast.AST) -> set[str]:
    """The variables of a function, and of those within it."""
    return {name for part in ast.walk(node) if part is not node and (name := bound_name(part))}


def root_name(part: ast.AST) -> str | None:
    """The `a` of `a.b[c].d`."""
    while isinstance(part, ast.Attribute | ast.Subscript):
        part = part.value
    return part.id if isinstance(part, ast.Name) else None


def changed_by(part: ast.AST) -> ast.expr | None:
    """What this node changes in place, if anything: the `a` of `a[0] = 1`, `a.append(1)` or `dice.draw(a)`."""
    match part:
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store() | ast.Del()):
            return part.value
        case ast.Call(func=ast.Attribute(value=owner, attr=member)) if member in MUTATORS:
            return owner
        case ast.Call(func=ast.Attribute(value=ast.Name(id="dice"), attr="draw" | "pool"), args=[row, *_]):
            return row
    return None


def resolved(part: ast.AST, outer: Mapping[str, Any]) -> Any:
    """What a name stands for, or a member of a module or an enum, or an entry of a dict."""
    match part:
        case ast.Name():
            return outer.get(part.id)
        case ast.Attribute() if isinstance(owner := resolved(part.value, outer), ModuleType | EnumType):
            return getattr(owner, part.attr, None)
        case ast.Subscript(slice=ast.Constant(value=key)) if type(table := resolved(part.value, outer)) is dict:
            return table.get(key)
    return None


def named_values(function: FunctionType) -> Iterator[tuple[str, int, object]]:
    """The constants and defaults that a function names, each with the line that does so."""
    for name, parameter in inspect.signature(function, follow_wrapped=False).parameters.items():
        if parameter.default is not parameter.empty:
            yield name, function.__code__.co_firstlineno, parameter.default
    if node := definition(function):
        own = own_names(node) & {*function.__code__.co_varnames, *function.__code__.co_cellvars}
        outer = {name: value for name, value in outer_names(function).items() if name not in own}
        for part in body_parts(node):
            if isinstance(part, ast.expr) and (value := resolved(part, outer)) is not None:
                yield ast.unparse(part), part.lineno, value


def is_users_class(value: object) -> bool:
    return isinstance(value, type) and value.__module__.startswith(PACKAGE)


def contents(value: object, seen: dict[int, object]) -> Iterator[object]:
    """The value and all that it holds, short of numbers, text and what is already `seen`."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if type(value) not in (int, bool, float, str) and id(value) not in seen:
            seen[id(value)] = value
            yield value
            waiting += _held(value)


def _held(value: Any) -> list[object]:
    if isinstance(value, ModuleType):
        return []
    if isinstance(value, type):
        members = [each for name, each in vars(value).items() if callable(each) or not name.startswith("_")]
        return [*members, *value.__bases__] if is_users_class(value) else []
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, MethodType | property):
        return [value.fget] if isinstance(value, property) else [value.__func__, value.__self__]
    items = [*value, *value.values()] if isinstance(value, Mapping) else []
    items += value if isinstance(value, list | tuple | set | frozenset | deque) else []
    slots = [getattr(value, name, None) for name in getattr(type(value), "__slots__", ())]
    wrapped = [getattr(value, name, None) for name in ("py_func", "__wrapped__")] if _wraps(value) else []
    own = [] if wrapped else [*getattr(value, "__dict__", {}).values(), *slots]
    return [*items, *wrapped, *own, type(value)]


def _wraps(value: object) -> bool:
    return isinstance(value, classmethod) or (callable(value) and hasattr(value, "__wrapped__"))


def called(scenario: Scenario) -> list[Callable[..., object]]:
    """The functions that the engine calls in play: the game's, and the bots', those that are seated first."""
    bots = [*(player.bot for player in scenario.players), *scenario.game.bots]
    return [*scenario.game.played().values(), *(bot.function for bot in bots)]


def unguarded(functions: Sequence[Callable[..., object]]) -> list[FunctionType]:
    """Those of these that are users', and those that their guards call."""
    found = [each for each in functions if isinstance(each, FunctionType)]
    inner = [cell.cell_contents for guard in found for cell in guard.__closure__ or () if not is_users(guard)]
    return list(dict.fromkeys([*filter(is_users, found), *(unguarded(inner) if inner else ())]))


def reached(root: FunctionType) -> list[FunctionType]:
    """The users' functions that this one may call. A method, the rules' too, counts once one of them has its name."""
    found: list[FunctionType] = []
    seen: dict[int, object] = {}
    names: set[object] = set()
    met = [root, *getattr(root.__globals__.get("Rules"), "__dict__", {}).values()]
    while ready := [
        each
        for each in met
        if isinstance(each, FunctionType) and is_users(each) and each not in found
        if each is root or _is_called(each, names)
    ]:
        for function in dict.fromkeys(ready):
            found.append(function)
            if node := definition(function):
                names |= {getattr(part, "attr", None) or getattr(part, "id", None) for part in body_parts(node)}
            met += [each for *_, value in named_values(function) for each in contents(value, seen) if callable(each)]
    return found


def methods_called(bot: Callable[..., object]) -> set[str]:
    """The names of those that a user's bot, or its helpers, may call on its view."""
    functions = reached(bot) if isinstance(bot, FunctionType) else []
    views, own = {"view", *bot.__code__.co_varnames[:1]}, {each.__name__ for each in functions}
    found = set()
    for part in (part for node in filter(None, map(definition, functions)) for part in body_parts(node)):
        match part:
            case ast.Call(func=ast.Attribute(value=ast.Name(id=owner), attr=name)) if owner in views or name not in own:
                found.add(name)
    return found


def handles_lists(bot: Callable[..., object]) -> bool:
    """Whether a user's bot, or a helper, makes a list or a slice, or calls a method of its moves."""
    nodes = filter(None, map(definition, reached(bot) if isinstance(bot, FunctionType) else []))
    moves = bot.__code__.co_varnames[1]
    return any(
        isinstance(part, ast.List | ast.ListComp | ast.Slice)
        or getattr(part, "id", None) in ("list", "sorted")
        or (isinstance(part, ast.Attribute) and getattr(part.value, "id", None) == moves)
        for node in nodes
        for part in body_parts(node)
    )


def reached_from(functions: Sequence[Callable[..., object]]) -> list[FunctionType]:
    return list(dict.fromkeys(each for root in unguarded(functions) for each in reached(root)))


def _is_called(function: FunctionType, names: set[object]) -> bool:
    *_, owner, name = "<locals>", *function.__qualname__.split(".")
    if owner == "<locals>" or name in names or name == "<lambda>":
        return True
    return owner in names if name in CONSTRUCTORS else name.startswith("__")
