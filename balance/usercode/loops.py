"""The limit on loops, for users' code that plays as plain Python.

A file loads as it was written. When it first plays under the limit, its functions are given code that counts.
"""

import ast
import gc
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import chain, count, islice
from types import CodeType, FunctionType, ModuleType
from typing import Any

from balance.kit.checks import without_numba
from balance.usercode.frames import QUIET, TEXT
from balance.usercode.guards import MOST_PASSES, EndlessLoop

Place = tuple[str, int, int]  # a loop's file, and its first and last lines

FEW_PASSES = 100_000  # the count is looked at this often
# These loop in C, where nothing counts and not even Ctrl-C is heard.
CONSUMERS = {"all", "any", "frozenset", "list", "max", "min", "set", "sorted", "sum", "tuple"}


@dataclass
class Meter:
    suspects: Sequence[Place] = ()  # loops that compiled code found endless, so that a few passes are proof enough
    passes: int = 0  # through all the loops of calls that have returned

    def limit(self, place: Place) -> int:
        suspect = any(place[0] == file and first <= place[1] <= last for file, first, last in self.suspects)
        return FEW_PASSES if suspect else MOST_PASSES


_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)
_lock = threading.Lock()
uncounted: list[ModuleType] = []  # those that have loaded, and whose functions do not count yet


@contextmanager
def as_if_compiled(meter: Meter | None = None) -> Iterator[None]:
    """Within it, users' code skips `print` and `breakpoint`, and an endless loop raises `EndlessLoop`."""
    with _lock:
        if uncounted:
            _make_count([vars(uncounted.pop()) for _ in range(len(uncounted))])
    metering, quiet = _meter.set(meter or _meter.get() or Meter()), QUIET.set(True)
    try:
        yield
    finally:
        _meter.reset(metering)
        QUIET.reset(quiet)


def _make_count(modules: list[dict[str, Any]]) -> None:
    counting = {}
    for names in modules:
        names.update({name: without_numba(value) for name, value in names.items()})  # numba cannot compile the count
        names["__builtins__"].update(_HELPERS)
        tree = ast.fix_missing_locations(_Counting(names["__file__"]).visit(ast.parse(names[TEXT])))
        for code in _within(compile(tree, names["__file__"], "exec", dont_inherit=True)):
            if code.co_name != "<lambda>":  # several may share a line
                counting[id(names), *_where(code)] = code
    for function in gc.get_referrers(*modules):  # which finds methods, closures and wrapped functions too
        if isinstance(function, FunctionType):
            old = function.__code__
            new = counting.get((id(function.__globals__), *_where(old)))
            if new and new.co_freevars == old.co_freevars:
                function.__code__ = new.replace(co_argcount=old.co_argcount, co_kwonlyargcount=old.co_kwonlyargcount)


def _where(code: CodeType) -> tuple[str, str, int]:
    return code.co_filename, code.co_qualname, code.co_firstlineno


def _within(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _within(constant)


# What counting code calls.


def _many(passes: int, place: Place) -> bool:
    if (meter := _meter.get()) and passes > meter.limit(place):
        raise EndlessLoop(*place)
    return True


def _spent(passes: int) -> None:
    if meter := _meter.get():
        meter.passes += passes


def _limited(items: Any, place: Place) -> object:
    if not (meter := _meter.get()):
        return items
    if (type(items) is range and items[FEW_PASSES:]) or hasattr(items, "__next__"):
        rest = iter(items)
        return chain(islice(rest, meter.limit(place)), _none_left(rest, place))
    return items


def _repeated(items: list[object], times: int, place: Place) -> object:
    if isinstance(times, int):
        _many(len(items) * times, place)
    return items * times


def _none_left(items: Iterator[object], place: Place) -> Iterator[object]:
    for _ in items:
        raise EndlessLoop(*place)
    yield from ()


# No name of a user's can be one of these.
_TICK, _METER, _COUNT, _MANY, _SPENT, _LIMITED = "<tick>", "<meter>", "<count>", "<many>", "<spent>", "<limited>"
_REPEATED = "<repeated>"
_HELPERS = {_METER: _meter.get, _COUNT: count, _MANY: _many, _SPENT: _spent, _LIMITED: _limited, _REPEATED: _repeated}


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


class _Counting(ast.NodeTransformer):
    """Each call of a function counts the passes of its own loops, as it does when compiled."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.loops: list[int] = []  # for each function that is open, how many it has so far

    def place(self, node: ast.stmt | ast.expr) -> ast.expr:
        return ast.Constant((self.file, node.lineno, node.end_lineno))  # type: ignore[arg-type]

    def tick(self, node: ast.stmt | ast.expr) -> ast.expr:
        """An expression that counts a pass, and is true."""
        self.loops[-1] += 1
        uneven = ast.BinOp(_call(_TICK), ast.Mod(), ast.Constant(FEW_PASSES))
        return ast.copy_location(ast.BoolOp(ast.Or(), [uneven, _call(_MANY, _call(_TICK), self.place(node))]), node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.FunctionDef:
        self.loops.append(0)
        node.body = [self.visit(statement) for statement in node.body]
        if self.loops.pop():
            ticks = ast.Attribute(_call(_COUNT, ast.Constant(1)), "__next__", ast.Load())
            start = ast.Assign([ast.Name(_TICK, ast.Store())], ticks)
            end = ast.Expr(_call(_SPENT, _call(_TICK)))
            # They stand on the function's first line, where `faults` passes over them.
            first = [*node.decorator_list, node][0]
            ast.copy_location(end, first)
            node.body = [ast.copy_location(start, first), ast.Try(node.body, [], [], [end])]
        return node

    def visit_While(self, node: ast.While | ast.For) -> ast.stmt:
        self.generic_visit(node)
        if self.loops:
            node.body.insert(0, ast.copy_location(ast.Expr(self.tick(node)), node))
        return node

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp) -> ast.expr:
        self.generic_visit(node)
        for clause in node.generators if self.loops else ():
            clause.ifs.insert(0, self.tick(node))
        return node

    visit_For = visit_While
    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if getattr(node.func, "id", None) == "breakpoint":  # there is no terminal to stop at
            return ast.BoolOp(ast.Or(), [_call(_METER), node])
        if node.args and (getattr(node.func, "id", None) in CONSUMERS or getattr(node.func, "attr", "") == "extend"):
            node.args[0] = self.limited(node.args[0])
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        items, times = (node.left, node.right) if isinstance(node.left, ast.List) else (node.right, node.left)
        if self.loops and isinstance(node.op, ast.Mult) and isinstance(items, ast.List):
            return ast.copy_location(_call(_REPEATED, items, times, self.place(node)), node)
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.Starred:
        self.generic_visit(node)
        node.value = self.limited(node.value) if isinstance(node.ctx, ast.Load) else node.value
        return node

    def limited(self, items: ast.expr) -> ast.expr:
        if self.loops and isinstance(items, ast.Call | ast.Name):
            return ast.copy_location(_call(_LIMITED, items, self.place(items)), items)
        return items
