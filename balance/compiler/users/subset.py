"""Reads a user's functions, and the constants that they name, for all that is not known to compile and agree.

It allows only what is listed here. `agreement` judges what depends on the kinds of the values.
"""

import ast
import builtins
import inspect
from collections.abc import Iterator
from enum import Enum, EnumType, Flag
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from balance.compiler.users.effects import without_messages
from balance.compiler.users.generators import kept_generators, unlike_lists
from balance.compiler.users.hints import FILL_ROW, FILL_SLICE, PLAIN, WHOLE_ROW, at_line
from balance.compiler.users.scopes import Syntax, syntax
from balance.errors import BalanceError
from balance.kit.checks import without_numba
from balance.kit.moves import MoveClass
from balance.kit.state import fields
from balance.usercode.frames import is_users
from balance.usercode.reading import is_users_class, resolved, root_name

Fault = tuple[str, str]  # the cause and the fix
LONGEST_RANGE = 1_000_000  # a module's range is written out

STATEMENTS = ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr | ast.Return | ast.Pass | ast.Raise | ast.Assert
FLOW = ast.If | ast.For | ast.While | ast.Break | ast.Continue | ast.Match | ast.FunctionDef | ast.Global | ast.Delete
VALUES = ast.Constant | ast.Name | ast.Attribute | ast.Subscript | ast.Slice | ast.Starred | ast.Call | ast.Lambda
OPERATIONS = ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.MatchValue | ast.MatchOr | ast.MatchAs
COLLECTIONS = ast.Tuple | ast.List | ast.Set | ast.Dict | ast.ListComp | ast.DictComp | ast.GeneratorExp
SYNTAX = STATEMENTS | FLOW | VALUES | OPERATIONS | COLLECTIONS | ast.MatchSingleton
BUILTINS = {"abs", "all", "any", "bool", "dict", "divmod", "enumerate", "float", "int", "iter", "len", "list"}
BUILTINS |= {"max", "min", "next", "pow", "print", "range", "reversed", "round", "set", "sorted", "sum", "zip"}
LIBRARIES = "math", "numpy", "balance"
UNLIKE_NUMPY = "argsort", "argpartition", "partition", "round", "around"  # they break ties, or round, in another way

NUMBERS = "Use numbers, or an IntEnum, in place of text."
FIELDS = "whose fields may be numbers, text and tuples"
ADVICE: dict[Any, Fault] = {
    ast.Try | ast.TryStar: ("`try`", "Test with an `if`."),
    ast.With: ("`with`", "Test with an `if`."),
    ast.NamedExpr: ("`:=`", "Assign on a line before."),
    ast.Yield | ast.YieldFrom: ("yield", "Return a list."),
    ast.Import | ast.ImportFrom: ("import", "Move this line to the top of the file."),
    ast.Nonlocal: ("nonlocal", "Return the new value."),
    ast.JoinedStr | ast.FormattedValue: ("formatted text", NUMBERS),
    ast.SetComp: ("a set comprehension", "Use a list, or a set of bits."),
    ast.MatchClass: ("this pattern", "Test with an `if`, or give the variables that it sets names of their own."),
    ast.pattern: ("this pattern", "Test with an `if`."),
}
# What to write in place of a built-in, or of anything from a library.
INSTEAD = {
    "map filter": "Write a list comprehension.",
    "tuple frozenset": "Use list(), or write the tuple out, as in (a, b).",
    "str repr format chr ord": NUMBERS,
    "Exception ValueError KeyError IndexError ZeroDivisionError": "Test with an `if`.",
    "isinstance type": "Keep each variable to one kind of thing.",
    "getattr setattr hasattr": "Name the field, or keep such numbers in one row and index it.",
    "itertools": "Write loops, as in `for i in range(n): for j in range(i + 1, n):`, or list it while the file loads.",
    "collections": "Use a list, such as `counts = [0] * 8`, or for a constant a plain dict and .get(key, 0).",
    "copy": "Copy just the rows that you need, with list(row), and keep single numbers in variables.",
    "heapq bisect": "Use sorted(), min() or max().",
    "statistics": "Work it out with sum(), len() and sorted().",
    "fractions decimal": "Use whole numbers, or a float.",
    "functools operator": "Write a loop, a lambda or a plain function.",
}
KEPT_GENERATOR = "Compiled play can only loop over a helper that yields.", "Have it return a list."
WRITE_OUT = "Write it out with loops and lists, or work out a table while the file loads."
INTERPRET = "Run with --interpret, which plays the same games as plain Python."


def lines_at_fault(function: FunctionType) -> list[BalanceError]:
    """In this function and all that it calls."""
    lines: list[BalanceError] = []
    done: set[FunctionType] = set()

    def follow(path: tuple[FunctionType, ...]) -> None:
        done.add(path[-1])
        own, helpers = _read(path[-1])
        lines.extend(own)
        for helper, line in helpers:
            if helper in path:
                lines.append(at_line(*_recursion(helper.__name__), path[-1].__code__.co_filename, line))
            elif helper not in done:
                follow((*path, helper))

    follow((function,))
    return lines


def _recursion(name: str) -> Fault:
    return f"'{name}' calls itself, and compiled play cannot use recursion.", "Write it as a loop."


@cache
def _read(function: FunctionType) -> tuple[list[BalanceError], list[tuple[FunctionType, int]]]:
    """Its own lines at fault, and the users' functions that it names, with the lines that do."""
    file, first = function.__code__.co_filename, function.__code__.co_firstlineno
    if (code := syntax(function)) is None:
        return [at_line("Compiled play cannot find this function's text.", "Give it its own `def`.", file, first)], []
    without_messages(code)
    faults = [(first, fault) for fault in _parameters(function)]
    helpers = []
    for part in _parts(code.node, code):
        helper = without_numba(resolved(part, code.outer))
        helpers += [(helper, part.lineno)] if isinstance(helper, FunctionType) and is_users(helper) else []
        faults += [(part.lineno, fault)] if (fault := _fault(part, code)) else []
    lazy = "Compiled play would run this generator all at once.", "Write it as a list, in [ ], or as a loop."
    faults += [(part.lineno, lazy) for part in unlike_lists(code)]
    faults += [(part.lineno, KEPT_GENERATOR) for part in kept_generators(code)]
    return [at_line(*fault, file, line) for line, fault in faults], helpers


def _parts(node: ast.AST, code: Syntax) -> Iterator[ast.stmt | ast.expr | ast.pattern]:
    """All within a node. `np.zeros` is one part, since nothing else of numpy matters."""
    for part in ast.iter_child_nodes(node):
        if isinstance(part, ast.stmt | ast.expr | ast.pattern):
            yield part
        if resolved(part, code.outer) is None:
            yield from _parts(part, code)


def _parameters(function: FunctionType) -> Iterator[Fault]:
    parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
    optional = [each.default is not each.empty for each in parameters if each.kind != each.VAR_POSITIONAL]
    kinds = {each.kind for each in parameters}
    starred = {inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.KEYWORD_ONLY} <= kinds
    if starred or inspect.Parameter.VAR_KEYWORD in kinds or optional != sorted(optional):
        yield "Compiled play cannot pass these parameters.", "Name each one, and put those with defaults last."
    for each in parameters:
        if each.default is not each.empty and (fault := _unfit(each.default)):
            yield f"Compiled play cannot use the default of '{each.name}': {fault[0]}.", fault[1]


def _fault(part: ast.AST, code: Syntax) -> Fault | None:
    if not isinstance(part, SYNTAX):
        what, fix = next((words for kind, words in ADVICE.items() if isinstance(part, kind)), ("this", PLAIN))
        return f"Compiled play cannot use {what}.", fix
    if (value := resolved(part, code.outer)) is not None and (fault := _unfit(value, named=True)):
        return f"Compiled play cannot use '{ast.unparse(part)}': {fault[0]}.", fault[1]
    if fault := _row_fault(part, code):
        return fault
    match part:
        case ast.Name(id="breakpoint") if code.builtin(part):
            return "Compiled play cannot stop at a breakpoint.", INTERPRET
        case ast.Name(id=name) if code.builtin(part) and name not in BUILTINS and hasattr(builtins, name):
            return f"Compiled play cannot use {name}().", _instead(name)
        case ast.Constant(value=value) if value is not ... and (fault := _unfit(value)):
            return f"Compiled play cannot use this value: {fault[0]}.", fault[1]
        case ast.Delete(targets=targets) if not all(isinstance(each, ast.Subscript) for each in targets):
            return "Compiled play cannot delete a variable.", "Remove this line."
        case ast.Call(args=[_, _]) | ast.Call(keywords=[_]) if code.builtin(part) == "round":
            return "Compiled play rounds to decimal places in another way.", "Write round(x * 100) / 100."
        case ast.Call(func=ast.Attribute(attr=name)) if name in UNLIKE_NUMPY:
            if not any(getattr(each.value, "value", None) == "mergesort" for each in part.keywords):
                return f"Compiled, numpy's {name} may give another answer.", "Use sorted() or round()."
        case ast.Call(func=called, args=given) if is_users(helper := resolved(called, code.outer)):
            if not helper.__code__.co_flags & inspect.CO_VARARGS and len(given) > helper.__code__.co_argcount:
                return "This call does not fit its function: too many positional arguments.", ""
        case ast.FunctionDef() | ast.Lambda():
            return _inner_function(part, code)
        case ast.UnaryOp(op=ast.Invert(), operand=operand) if resolved(operand, code.outer) is None:
            if any(isinstance(resolved(each, code.outer), Flag) for each in ast.walk(code.node)):
                return "Compiled, ~ does not keep to a flag's own members.", "Use ~ on one member, or on int(flags)."
        case ast.Subscript(value=whole) if isinstance(_example(whole, code), set | frozenset):
            return "A set has no index.", "Make it a list."
        case ast.Compare(left=left, ops=[sign], comparators=[right]):
            one, other = _example(left, code), _example(right, code)
            other = _first(other) if isinstance(sign, ast.In | ast.NotIn) else other
            if {isinstance(each, tuple) for each in (one, other) if isinstance(each, list | tuple)} == {True, False}:
                return "In Python a list never equals a tuple.", "Make both tuples."
    return None


def _row_fault(part: ast.AST, code: Syntax) -> Fault | None:
    """numba finds these too, but only the first in a function, and only once all else there is mended."""
    state = code.outer.get("State")
    rows = fields(state)[1] if isinstance(state, type) else {}

    def is_row(each: ast.AST) -> bool:
        return isinstance(each, ast.Attribute) and each.attr in rows and ast.unparse(each.value).endswith("state")

    match part:
        case ast.Attribute(ctx=ast.Store()) if is_row(part):
            return FILL_ROW
        case ast.Subscript(value=whole, slice=ast.Slice(), ctx=ast.Store()) if is_row(whole):
            return FILL_SLICE
        case ast.BinOp(left, ast.Add(), right) | ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
            return WHOLE_ROW if is_row(left) or is_row(right) else None
    return None


def _instead(name: str) -> str:
    """`name` is that of a built-in or of a module."""
    name = name.partition(".")[0].lstrip("_")
    return next((fix for names, fix in INSTEAD.items() if name in names.split()), WRITE_OUT)


def _inner_function(node: ast.FunctionDef | ast.Lambda, code: Syntax) -> Fault | None:
    defaults = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
    changing = any(
        isinstance(each, ast.Call | ast.List) or root_name(each) in code.own
        for one in defaults
        for each in ast.walk(one)
    )
    if changing or getattr(node, "decorator_list", None):
        return "An inner function cannot have a decorator, or a default that is worked out.", "Pass it as an argument."
    if isinstance(node, ast.FunctionDef) and any(getattr(each, "id", None) == node.name for each in ast.walk(node)):
        return _recursion(node.name)
    return None


def _example(part: ast.AST, code: Syntax) -> object:
    """A value of the same kind as this node's, if the text shows it."""
    if isinstance(part, ast.Tuple | ast.List):
        items = [_example(each, code) for each in part.elts[:1]]
        return items if isinstance(part, ast.List) else tuple(items)
    if isinstance(part, ast.Subscript) and resolved(part, code.outer) is None:
        whole = _example(part.value, code)
        return whole if isinstance(part.slice, ast.Slice) else _first(whole.values() if type(whole) is dict else whole)
    return resolved(part, code.outer)


def _first(items: Any) -> object:
    return next(iter(items), None) if isinstance(items, list | tuple | set | dict | type({}.values())) else None


def _unfit(value: Any, named: bool = False) -> Fault | None:
    """Why a constant cannot be compiled. A dict, function, class or module can be `named`, but not held in another."""
    kind = type(value)
    if is_users_class(kind) and (method := _special_method(kind)) and isinstance(value, tuple | Enum):
        return f"its class defines {method}", "Use a plain function."
    if isinstance(value, Enum):
        return _unfit(value.value) if isinstance(value, int) else None
    if kind is int:
        return None if -(2**63) <= value < 2**63 else ("a whole number is past 64 bits", "Keep it below 2**63.")
    if value is None or kind in (bool, float, str, np.int64, np.float64, np.bool_):
        return None
    if kind is np.ndarray or isinstance(value, np.generic):
        fits = kind is np.ndarray and value.dtype.kind in "biuf"
        return None if fits else (f"it holds numpy's {value.dtype}", "Use Python's own numbers.")
    if kind is range:
        return None if not value[LONGEST_RANGE:] else ("the range is too long", "Write range() where it is used.")
    if kind in (list, tuple, set, frozenset) or (isinstance(value, tuple) and hasattr(value, "_fields")):
        return next(filter(None, map(_unfit, value)), None)
    if kind is dict:
        fix = "Use a named tuple for a record, and a list for a table."
        return _unfit([*value, *value.values()]) if named else ("it holds dicts", fix)
    if callable(value) or isinstance(value, ModuleType):
        return _unfit_code(value) if named else ("it holds functions", "Choose between them with `if`.")
    if is_users_class(kind):
        return f"it holds objects of the class {kind.__name__}", f"Make {kind.__name__} a NamedTuple, {FIELDS}."
    return f"it is of the kind {kind.__name__}", _instead(kind.__module__)


def _unfit_code(value: Any) -> Fault | None:
    value = without_numba(value)
    if isinstance(value, MoveClass):
        return (f"it defines {method}", "Use a plain function.") if (method := _special_method(value)) else None
    if is_users_class(value):
        if not issubclass(value, tuple) and not isinstance(value, EnumType):
            return "it is a class of your own", f"Make it a NamedTuple, {FIELDS}. Make its methods plain functions."
        return (f"it defines {method}", "Use a plain function.") if (method := _special_method(value)) else None
    if isinstance(value, FunctionType) and is_users(value):
        return None
    if hasattr(value, "cache_info"):
        return "it has a cache", "Remove the decorator, or work out a table while the file loads."
    home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None) or "numpy"
    if home.partition(".")[0] in LIBRARIES or (home == "builtins" and value.__name__ in BUILTINS):
        return None
    return "of libraries it can call only math and numpy", _instead(value.__name__ if home == "builtins" else home)


def _special_method(kind: type) -> str | None:
    """One of the user's, such as __lt__, which numba would pass over."""
    members = [(name, getattr(each, "__func__", each)) for base in kind.__mro__ for name, each in vars(base).items()]
    ignored = "__repr__", "__str__", "__format__", *(("__new__", "__init__") if issubclass(kind, Enum) else ())
    if isinstance(kind, MoveClass):  # `dataclass` writes these in the user's module
        ignored += "__init__", "__setattr__", "__delattr__"
    return next((name for name, each in members if name[:2] == "__" and name not in ignored and is_users(each)), None)
