"""Places in users' code that hold no path and no line, so that compiled code outlasts a comment or a move.

Compiled, a function stands in a file of its own, named by a hash of its syntax, with no line that lacks code.
An error names such a file and line until it leaves compiled code, and `in_files` then finds the real ones.
"""

import ast
import copy
import hashlib
import linecache
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from types import FunctionType
from typing import NamedTuple

from balance.errors import BalanceError, NeedsPython
from balance.usercode.frames import short_path
from balance.usercode.reading import definition, drop_docstrings, reached_from

Callers = Sequence[Callable[..., object]]  # the functions that were compiled, or played

_functions: dict[str | None, list[FunctionType]] = defaultdict(list)  # by their outline's `file`


class Outline(NamedTuple):
    """A user's function as compiled code knows it."""

    file: str
    lines: list[int]  # for its lines 1, 2, 3 and so on, those of the user's file

    def number(self, line: int | None) -> int:
        return self.lines.index(line or 0) + 1

    def renumber(self, tree: ast.AST) -> None:
        for part in _placed_parts(tree):
            part.lineno, part.end_lineno = self.number(part.lineno), self.number(part.end_lineno)


@cache
def outline(function: FunctionType) -> Outline:
    """Its text must be known."""
    node = copy.deepcopy(definition(function))
    assert node
    drop_docstrings(node)
    spans = [line or 0 for part in _placed_parts(node) for line in (part.lineno, part.end_lineno)]
    lines = sorted(set(spans))
    syntax = f"{ast.dump(node)} {[lines.index(line) for line in spans]}"
    file = f"<{hashlib.sha256(syntax.encode()).hexdigest()[:32]}>"
    _functions[file].append(function)
    return Outline(file, lines)


def _placed_parts(tree: ast.AST) -> list[ast.stmt | ast.expr]:
    """Each once, though rewriting may have used it twice."""
    return [part for part in dict.fromkeys(ast.walk(tree)) if hasattr(part, "lineno")]  # type: ignore[misc]


def found(callers: Callers, file: str, *numbers: int) -> list[tuple[str, tuple[int, ...]]]:
    """The file and lines that these stand for. There are several if the callers reach the same function twice."""
    known = _functions.get(file, [])
    functions = [each for each in reached_from(callers) if each in known] or known[-1:]
    places = ((each.__code__.co_filename, tuple(outline(each).lines[n - 1] for n in numbers)) for each in functions)
    return list(dict.fromkeys(places))


def quoted(file: str, line: int) -> str:
    """A line of code, to end an error with. That of an outline is blank until the error is placed."""
    return linecache.getline(file, line).strip()[:200]


def in_files(error: BalanceError, callers: Callers) -> BalanceError:
    """An error of compiling, or of compiled play, with its real file and line."""

    def copies(one: BalanceError) -> list[BalanceError]:
        if not (one.file and one.line and one.file in _functions):
            return [one]
        places = found(callers, one.file, one.line)
        return [BalanceError(one.cause, one.fix + quoted(file, n), short_path(file), n) for file, [n] in places]

    if isinstance(error, NeedsPython):
        return NeedsPython(*(each for line in error.lines for each in copies(line)))
    return copies(error)[0]
