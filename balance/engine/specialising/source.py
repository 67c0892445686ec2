"""Which functions may be specialised, and their syntax trees."""

import ast
import linecache
from collections import Counter
from functools import cache
from types import FunctionType
from typing import NamedTuple

PACKAGES = "balance.kit.", "balance.engine.", "balance.exact.", "balance.bots.", "balance.usercode.guards"
# A function that has any of these is left as it is.
SCOPES = ast.FunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension, ast.Global, ast.Nonlocal
OTHERS = ast.Yield, ast.YieldFrom, ast.NamedExpr, ast.Try, ast.With, ast.Match, ast.Delete, ast.Import, ast.ImportFrom


class Source(NamedTuple):
    line: int
    parameters: list[str]
    body: list[ast.stmt]
    stores: Counter[str]  # the places that set each variable, of which being a parameter is one
    loads: Counter[str]
    returns_early: bool


def source(function: object) -> Source | None:
    """None unless it is one of the engine's own functions, and plain enough."""
    if isinstance(function, FunctionType) and function.__globals__.get("__name__", "").startswith(PACKAGES):
        return _source(function.__code__.co_filename, function.__code__.co_firstlineno)
    return None


@cache
def _source(file: str, line: int) -> Source | None:
    node = _definitions(file).get(line)
    if node is None or node.args.vararg or node.args.kwarg or node.args.kwonlyargs or node.args.posonlyargs:
        return None
    body = node.body[bool(ast.get_docstring(node)) :]
    parts = [part for statement in body for part in ast.walk(statement)]
    if any(isinstance(part, SCOPES + OTHERS) or (isinstance(part, ast.While) and part.orelse) for part in parts):
        return None
    parameters, names = [each.arg for each in node.args.args], [part for part in parts if isinstance(part, ast.Name)]
    stores = Counter([*parameters, *(name.id for name in names if isinstance(name.ctx, ast.Store))])
    loads = Counter(name.id for name in names if isinstance(name.ctx, ast.Load))
    early = any(isinstance(part, ast.Return) and part is not body[-1] for part in parts)
    return Source(node.lineno, parameters, body, stores, loads, early)


@cache
def _definitions(file: str) -> dict[int, ast.FunctionDef]:
    """By first line, which is that of the first decorator."""
    nodes = ast.walk(ast.parse("".join(linecache.getlines(file))))
    return {(node.decorator_list or [node])[0].lineno: node for node in nodes if isinstance(node, ast.FunctionDef)}


def outer_names(function: FunctionType) -> dict[str, object]:
    """The values of the variables that it shares with the functions around it."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return {name: cell.cell_contents for name, cell in cells}
