"""Finds the generators that compiled play cannot run as Python does.

One that is the whole source of a `for`, or of `sum` and its kind, becomes a loop. Any other becomes a list, which
is the same only if it is read once, changes nothing, and nothing that it reads changes before it would have run.
"""

import ast
import inspect
from collections.abc import Iterator

from balance.compiler.users.effects import CELLS, acts, effects
from balance.compiler.users.scopes import SCOPES, Syntax
from balance.usercode.frames import is_users
from balance.usercode.reading import bound_name, resolved

REDUCTIONS = "any", "all", "sum", "max", "min", "next", "sorted"


def unlike_lists(code: Syntax) -> Iterator[ast.expr]:
    parents = {child: part for part in ast.walk(code.node) for child in ast.iter_child_nodes(part)}
    for part, parent in parents.items():
        if isinstance(part, ast.GeneratorExp) and not _runs_in_place(part, parent, code):
            span = _span(part, parents, code)
            if span is None or acts(part, code) or _disturbs(span, part, code):
                yield part


def kept_generators(code: Syntax) -> Iterator[ast.expr]:
    """Each use of a helper that yields, other than in a call that is read once, where it stands."""
    parents = {child: part for part in ast.walk(code.node) for child in ast.iter_child_nodes(part)}
    for part, call in parents.items():
        yields = inspect.isgeneratorfunction(named := resolved(part, code.outer)) and is_users(named)
        is_read_once = yields and getattr(call, "func", None) is part and _span(call, parents, code)
        if yields and isinstance(part, ast.expr) and not is_read_once:
            yield part


def becomes_loop(loop: ast.For) -> bool:
    return isinstance(loop.iter, ast.GeneratorExp) and len(loop.iter.generators) == 1


def _runs_in_place(generator: ast.GeneratorExp, parent: ast.AST, code: Syntax) -> bool:
    match parent:
        case ast.For():
            return becomes_loop(parent)
        case ast.Assign(targets=[ast.Tuple()]):
            return True
        case ast.Call(args=[first, *_]) if first is generator:
            return code.builtin(parent) in (*REDUCTIONS, "list", "set")
    return False


def _span(part: ast.AST, parents: dict[ast.AST, ast.AST], code: Syntax) -> list[ast.AST] | None:
    """All that runs until the generator has been read, or None unless it is read once, by a loop."""
    parent = parents[part]
    match parent:
        case ast.Call() if code.builtin(parent) in ("enumerate", "zip"):
            return _span(parent, parents, code)
        case ast.Call(args=[first, *_]) if first is part:
            whole = code.builtin(parent) in (*REDUCTIONS, "list", "set") or getattr(parent.func, "attr", "") == "extend"
            return [parent] if whole else None
        case ast.For() | ast.Compare(ops=[ast.In() | ast.NotIn()]):
            return [parent]
        case ast.comprehension(iter=source) if source is part:
            whole_comprehension = parents[parent]
            lazy = isinstance(whole_comprehension, ast.GeneratorExp)
            return _span(whole_comprehension, parents, code) if lazy else [whole_comprehension]
        case ast.Assign(targets=[ast.Name(id=name) as target]):
            uses = [each for each in parents if name in (getattr(each, "id", None), bound_name(each))]
            reads = [each for each in uses if each is not target]
            between = _between(parent, reads[0], parents) if len(reads) == 1 else None
            rest = _span(reads[0], parents, code) if between is not None else None
            return None if between is None or rest is None else [*between, *rest]
    return None


def _between(assignment: ast.Assign, read: ast.AST, parents: dict[ast.AST, ast.AST]) -> list[ast.AST] | None:
    """The statements between the two, or None if the read could come twice."""
    block = next(
        each for _, each in ast.iter_fields(parents[assignment]) if isinstance(each, list) and assignment in each
    )
    while read not in block:
        if read not in parents:
            return None
        parent = parents[read]
        first_source = isinstance(parent, SCOPES) and read in getattr(parent, "generators", [])[:1]
        repeats = isinstance(parent, SCOPES | ast.While | ast.For | ast.comprehension)
        if repeats and not first_source and read is not getattr(parent, "iter", None):
            return None
        read = parent
    first, last = block.index(assignment), block.index(read)
    # A simple statement stores its value last, once the generator has been read.
    reading = read.value if isinstance(read, ast.Assign | ast.AugAssign) else read
    return [*block[first + 1 : last], reading] if first < last else None


def _disturbs(span: list[ast.AST], generator: ast.GeneratorExp, code: Syntax) -> bool:
    parts = list(ast.walk(generator))
    changed = {name for node in span for name in effects(node, code)} - {bound_name(part) for part in parts}
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    inner = {part.name for part in ast.walk(code.node) if isinstance(part, ast.FunctionDef)}
    if changed & names or (names & inner and changed):
        return True
    return CELLS in changed and any(_looks_inside(part, code) for part in parts)


def _looks_inside(part: ast.AST, code: Syntax) -> bool:
    match part:
        case ast.Attribute(value=ast.Name(id="rules")):
            return False
        case ast.Attribute() | ast.Subscript():
            return resolved(part.value, code.outer) is None
        case ast.comprehension(iter=source) | ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[source]):
            return isinstance(source, ast.Name) and source.id in code.own
        case ast.Call():
            return code.builtin(part) != "range" and any(getattr(each, "id", None) in code.own for each in part.args)
    return False
