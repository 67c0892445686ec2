"""A copy of a user's function in which no name means two things, so that its parts can be moved and judged apart."""

import ast
import copy
import itertools
import re
from collections.abc import Iterable, Iterator
from types import FunctionType
from typing import Any, NamedTuple

from balance.compiler.users.desugar import desugar
from balance.usercode.reading import bound_name, definition, outer_names, own_names

COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
SCOPES = COMPREHENSIONS | ast.FunctionDef | ast.Lambda


class Syntax(NamedTuple):
    node: ast.FunctionDef
    own: set[str]  # its variables, and those of the scopes within it
    outer: dict[str, Any]  # the values of the names that are not its own
    file: str

    def builtin(self, part: ast.AST) -> str:
        """The name of the built-in that this node is, or calls."""
        name = getattr(part.func if isinstance(part, ast.Call) else part, "id", "")
        return "" if name in self.outer or name in self.own else name


def syntax(function: FunctionType) -> Syntax | None:
    """None if its text cannot be found. No name in it starts with `_`, which leaves those to the compiler."""
    if (node := copy.deepcopy(definition(function))) is None:
        return None
    node = as_def(node, "function") if isinstance(node, ast.Lambda) else node
    # These were evaluated when the file ran.
    node.decorator_list, node.args.defaults = [], []
    node.args.kw_defaults = [None] * len(node.args.kwonlyargs)
    for part in ast.walk(node):
        if isinstance(part, ast.FunctionDef):
            part.returns = None
        elif isinstance(part, ast.arg):
            part.annotation = None
        elif isinstance(part, ast.AnnAssign):
            part.annotation = ast.copy_location(ast.Constant(None), part)
    private = {name: f"u{name}__0" for name in _names([node]) if name.startswith("_")}
    _rename([node], private)
    numbers = itertools.count(1)
    for scope in [part for part in ast.walk(node) if part is not node and isinstance(part, SCOPES)]:
        _separate(scope, node, next(numbers))
    own = own_names(node)
    outer = {private.get(name, name): value for name, value in outer_names(function).items()}
    outer = {name: outer[name] for name in outer.keys() - own}
    desugar(node, outer, own)
    return Syntax(node, own, outer, function.__code__.co_filename)


def as_written(text: str) -> str:
    """Text with the user's own names put back."""
    return re.sub(r"\bu(_\w*?)__0", r"\1", re.sub(r"(?<=\w)(__[1-9]\d*)+\b", "", text))


def as_def(node: ast.Lambda, name: str) -> ast.FunctionDef:
    named: Any = ast.parse(f"def {name}(): return 0").body[0]
    for part in ast.walk(named):
        ast.copy_location(part, node)
    named.args, named.body[0].value = node.args, node.body
    return named  # type: ignore[no-any-return]


def level(node: ast.AST) -> Iterator[ast.AST]:
    """A node and all within it, short of the insides of inner scopes."""
    yield node
    if not isinstance(node, SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from level(child)


def _separate(scope: Any, function: ast.FunctionDef, number: int) -> None:
    """Renames the variables of an inner scope that the rest of the function has too."""
    if isinstance(scope, COMPREHENSIONS):
        first, *later = scope.generators  # Python evaluates the first one's source outside
        values = [child for child in ast.iter_child_nodes(scope) if isinstance(child, ast.expr)]
        inside = [*values, first.target, *first.ifs, *later]
    else:
        inside = [scope.args, *(scope.body if isinstance(scope.body, list) else [scope.body])]
    bound = {bound_name(part) for node in inside for part in level(node)}
    within = {part for node in inside for part in ast.walk(node)}
    outside = {_name(part) for part in ast.walk(function) if part not in within and part is not function}
    names = {name: f"{name}__{number}" for name in bound & outside if name}
    _rename(inside, names)
    for call in ast.walk(function):
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == getattr(scope, "name", None):
            for keyword in call.keywords:
                keyword.arg = names.get(keyword.arg or "", keyword.arg)


def _name(part: ast.AST) -> str | None:
    return part.id if isinstance(part, ast.Name) else bound_name(part)


def _names(nodes: Iterable[ast.AST]) -> set[str]:
    return {name for node in nodes for part in ast.walk(node) if (name := _name(part))}


def _rename(nodes: Iterable[ast.AST], names: dict[str, str]) -> None:
    for part in (part for node in nodes for part in ast.walk(node)):
        if (name := _name(part)) in names:
            field = "id" if isinstance(part, ast.Name) else "arg" if isinstance(part, ast.arg) else "name"
            setattr(part, field, names[name])
