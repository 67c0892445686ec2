"""Refuses what would make a game depend on more than its seed.

It reads the functions that play reaches, so its answer is the same whether they are compiled or plain Python.
It refuses only what is sure to be wrong. `constants` catches, in play, a change that reading cannot see.
"""

import ast
import inspect
import itertools
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from balance import kit
from balance.errors import BalanceError
from balance.kit.checks import without_numba
from balance.usercode.frames import is_users, short_path
from balance.usercode.reading import (
    DICE_METHODS,
    Definition,
    body_parts,
    bound_name,
    changed_by,
    contents,
    definition,
    is_users_class,
    outer_names,
    own_names,
    reached,
    resolved,
    root_name,
)

USE_DICE = "Use the dice: dice.roll(6), dice.chance(0.1) or dice.pick(weights)."
USE_STATE = "Keep what must be remembered in the game's state."
UNSEEDED = {"random", "_random", "numpy.random", "secrets", "uuid"}
OUTSIDE_WORLD = {"time", "datetime", "os", "posix", "nt", "sys", "io", "_io", "subprocess", "ctypes", "pathlib"}
OUTSIDE_WORLD |= {"shutil", "tempfile", "glob", "socket", "urllib", "sqlite3", "threading", "multiprocessing"}
UNREPEATABLE = "open", "input", "id", "hash", "exit", "quit", "globals", "__import__"
PASSED = "dice", "rules", "view"

# For each variable that surely holds what is not its own: one of PASSED, or words such as "the global 'DECK'".
Aliases = Mapping[str, str]
Refusal = tuple[str, str]  # the cause and the fix


def vet(function: FunctionType, passed: list[str], may_yield: bool = False) -> None:
    """Raises BalanceError at the first line that play must not run. `passed` names the arguments that it gets."""
    if (inspect.isgeneratorfunction(function) and not may_yield) or inspect.iscoroutinefunction(function):
        cause, code = "A bot or a game's function cannot use yield or async.", function.__code__
        raise BalanceError(cause, "Return its answer.", short_path(code.co_filename), code.co_firstlineno)
    given = zip(inspect.signature(function).parameters, passed, strict=False)
    done: set[object] = set()
    _vet(function, {own: name for own, name in given if name in PASSED}, done)
    for helper in reached(function):
        _vet(helper, {}, done)


def changing(what: str) -> Refusal:
    if what in ("rules", "view"):
        return "Only a game's start and apply may change the state, and nothing may change the rules.", ""
    copy = " Or remove the cache, or change a copy." if what.startswith("the cached") else ""
    return f"Play cannot change {what}: every game must start afresh.", USE_STATE + copy


def _vet(function: FunctionType, given: Aliases, done: set[object]) -> None:
    key = function, frozenset(given.items())
    if key in done or not is_users(function) or (node := definition(function)) is None:
        return
    done.add(key)
    scope = _Scope(function, node, given)
    for part in body_parts(node):
        if refusal := scope.refusal(part):
            raise BalanceError(*refusal, short_path(function.__code__.co_filename), getattr(part, "lineno", None))
        if isinstance(part, ast.Call):
            helper = without_numba(resolved(part.func, scope.outer))
            if isinstance(helper, FunctionType):
                _vet(helper, scope.passed(part, helper), done)


class _Scope:
    """What the names in one function stand for."""

    def __init__(self, function: FunctionType, node: Definition, given: Aliases) -> None:
        self.own, self.closure = own_names(node), function.__code__.co_freevars
        self.outer = {name: value for name, value in outer_names(function).items() if name not in self.own}
        self.outer |= _imported(node)
        classes = filter(is_users_class, self.outer.values())
        # A property may build a new list each time, which is then the caller's own.
        self.properties = {name for kind in classes for name, each in vars(kind).items() if type(each) is property}
        self.aliases: dict[str, str] = {}
        origins = _origins(node)
        for _ in origins:  # an alias may be of another
            before = len(self.aliases)
            for name, parts in origins.items():
                found = [given.get(name) if part in ast.walk(node.args) else self.owner(part) for part in parts]
                if found[0] and all(found):
                    self.aliases[name] = found[0]
            if len(self.aliases) == before:
                break

    def owner(self, part: ast.AST) -> str | None:
        """What this is, or is a part of, if it is surely not play's own."""
        match part:
            case ast.Name(id=name) if name in self.outer:
                return f"the global '{name}'"
            case ast.Name(id=name):
                return self.aliases.get(name)
            case ast.Call(func=called) if hasattr(resolved(called, self.outer), "cache_info"):
                return f"the cached result of '{ast.unparse(called)}'"
            case ast.Attribute(value=whole, attr=member) if member not in self.properties:
                is_memory = member == "memory" and isinstance(whole, ast.Name) and self.owner(whole) == "view"
                return None if is_memory or self.owner(whole) == "dice" else self.owner(whole)
            case ast.Subscript(value=whole, slice=index) if not isinstance(index, ast.Slice):
                array = isinstance(resolved(whole, self.outer), np.ndarray)  # some indexes copy
                return None if array and not isinstance(index, ast.Constant) else self.owner(whole)
        return None

    def passed(self, call: ast.Call, helper: FunctionType) -> Aliases:
        """The aliases that a helper starts with."""
        keywords = {each.arg or "": each.value for each in call.keywords}
        if "" not in keywords and not any(isinstance(each, ast.Starred) for each in call.args):
            with suppress(TypeError):  # the call does not fit, as play will find
                signature = inspect.signature(helper, follow_wrapped=False)
                given = signature.bind(*call.args, **keywords).arguments
                owners = {name: self.owner(part) for name, part in given.items() if isinstance(part, ast.AST)}
                defaults = {name: f"the default of '{name}'" for name in signature.parameters if name not in given}
                named = {name for name, each in signature.parameters.items() if each.default is not each.empty}
                found = owners | {name: words for name, words in defaults.items() if name in named}
                return {name: owner for name, owner in found.items() if owner}
        return {}

    def refusal(self, part: ast.AST) -> Refusal | None:
        match part:
            case ast.Global(names=names) | ast.Nonlocal(names=names):
                for name in names:
                    if name in self.own and (isinstance(part, ast.Global) or name in self.closure):
                        return changing(f"the global '{name}'")
            case ast.Import() | ast.ImportFrom() if not all(map(_is_harmless, _modules(part))):
                return "Play cannot import this.", "Move this line to the top of the file."
            case ast.Attribute(value=whole, attr=member) if self.owner(whole) == "dice":
                if member not in DICE_METHODS:
                    return f"Play cannot look inside the dice: they have no '{member}' for it.", USE_DICE
            case ast.Subscript(value=whole) if self.owner(whole) == "dice":
                return "Play cannot look inside the dice.", USE_DICE
            case ast.Attribute(attr="_cells" | "_shape" | "_view" | "_frozen" | "_thawed") if root_name(part) != "self":
                return f"'{part.attr}' is private.", "Use the names that the game declares."
            case ast.Call(func=reader, args=[ast.UnaryOp(op=ast.Invert())]):
                if any(resolved(reader, self.outer) is each for each in (kit.count, kit.each)):
                    return "~ alone gives a set with no end.", "Take it from a whole set, as in `legal & ~taken`."
            case ast.Call(func=ast.Name(id=name)) if name in UNREPEATABLE and name not in (*self.outer, *self.own):
                return f"Play cannot use {name}(): a game must follow from its seed alone.", ""
        if (changed := changed_by(part)) and (owner := self.owner(changed)):
            value, method = resolved(changed, self.outer), getattr(getattr(part, "func", None), "attr", "")
            if not (method and (isinstance(value, ModuleType) or is_users(getattr(value, method, None)))):
                return changing(owner)
        named = resolved(part, self.outer)
        for value in contents(named, {}) if isinstance(named, list | tuple | dict) else [named]:
            if refusal := _unrepeatable(value, part):
                return refusal
        return None


def _origins(node: Definition) -> dict[str, list[ast.AST]]:
    """For each variable, what each of its values is, or is an item of. A node that sets it stands for the unknown."""
    sources: dict[ast.AST, ast.AST] = {}
    for part in ast.walk(node):
        match part:
            case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
                sources.update(zip(names, values, strict=False))
            case ast.Assign(targets=[target], value=value) | ast.For(target=target, iter=value):
                sources.update(dict.fromkeys(getattr(target, "elts", [target]), value))
    origins = defaultdict(list)
    for part in ast.walk(node):
        if part is not node and (name := bound_name(part)):
            origins[name].append(sources.get(part, ast.Pass() if isinstance(part, ast.Name) else part))
    return origins


def _modules(part: ast.Import | ast.ImportFrom) -> list[str]:
    if isinstance(part, ast.Import):
        return [each.name for each in part.names]
    return [f"{'.' * part.level}{part.module}.{each.name}" for each in part.names]


def _is_harmless(module: str) -> bool:
    """Whether it is a library that is known to do no harm. A file of the user's could not be read before play."""
    known = module.partition(".")[0] in {*sys.stdlib_module_names, "numpy", "balance"}
    return known and not _packages(module) & (UNSEEDED | OUTSIDE_WORLD)


def _imported(node: Definition) -> dict[str, Any]:
    imports = [each for part in ast.walk(node) if isinstance(part, ast.Import) for each in part.names]
    return {each.asname or each.name: sys.modules[each.name] for each in imports if each.name in sys.modules}


def _packages(module: str) -> set[str]:
    return {".".join(module.split(".")[:depth]) for depth in (1, 2)}


def _unrepeatable(value: object, part: ast.AST) -> Refusal | None:
    if value is None:
        return None
    owner = getattr(value, "__self__", value)
    home = owner.__name__ if isinstance(owner, ModuleType) else getattr(owner, "__module__", type(owner).__module__)
    if _packages(str(home)) & UNSEEDED:
        return f"{ast.unparse(part)} ignores the scenario's seed, so no run could be repeated.", USE_DICE
    if _packages(str(home)) & OUTSIDE_WORLD and not (isinstance(value, ModuleType) and home == "sys"):
        return f"Play cannot use {ast.unparse(part)}: a game must follow from its seed alone.", ""
    if isinstance(value, Iterator):
        fix = "Keep the count in the game's state."
        if not isinstance(value, itertools.count | itertools.cycle):
            fix = "If it has an end, make it a list. Keep how far play has got in the game's state."
        return f"Play would use up {ast.unparse(part)}: every game must start afresh.", fix
    return None
