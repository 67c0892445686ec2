"""Rewrites a function that yields as one that collects all its items at once."""

import ast
from collections.abc import Mapping

from balance.compiler.users.desugar import YIELD
from balance.compiler.users.templates import statements
from balance.kit.moves import MoveClass
from balance.usercode.reading import bound_name, resolved


def collect(function: ast.FunctionDef, parameters: list[ast.arg], outer: Mapping[str, object], fills: bool) -> None:
    """It then returns a list. If it `fills`, it puts moves in a row that it is given, and returns how many."""
    _Collecting(function, outer, fills).generic_visit(function)
    start = statements("_items = 0" if fills else "_items = []", function.body[0])
    function.body = [*start, *function.body, *statements("return _items", function.body[-1])]
    if fills:
        parameters.insert(3, ast.copy_location(ast.arg("_into"), parameters[0]))


def _yielded(line: ast.stmt) -> ast.expr | None:
    match line:
        case ast.Expr(value=ast.Call(func=ast.Name(id=name), args=[item])) if name == YIELD:
            return item
    return None


class _Collecting(ast.NodeTransformer):
    def __init__(self, function: ast.FunctionDef, outer: Mapping[str, object], fills: bool) -> None:
        self.outer, self.fills = outer, fills
        assignments = (part for part in ast.walk(function) if isinstance(part, ast.Assign | ast.AnnAssign))
        self.assigned = {bound_name(part) for each in assignments for part in ast.walk(each)}

    def visit_FunctionDef(self, inner: ast.FunctionDef) -> ast.AST:
        return inner

    def visit_Return(self, line: ast.Return) -> object:
        return statements("return _items", line)

    def visit_Expr(self, line: ast.Expr) -> object:
        text = "_items = _store(_into, _items, ITEM)" if self.fills else "_items.append(ITEM)"
        return statements(text, line, ITEM=item) if (item := _yielded(line)) else line

    def visit_If(self, line: ast.If) -> object:
        """Whether a move is legal is hard for a processor to foresee, so a simple one is stored either way."""
        item = _yielded(line.body[0]) if self.fills and len(line.body) == 1 and not line.orelse else None
        if not self.is_simple(item):
            return self.generic_visit(line)
        return statements(
            "_items = _store(_into, _items, ITEM, True if TEST else False)", line, ITEM=item, TEST=line.test
        )

    def is_simple(self, item: ast.expr | None) -> bool:
        """Whether it is a move made of constants and loops' variables, which are sound whatever the test says."""
        if (
            not isinstance(item, ast.Call)
            or not isinstance(resolved(item.func, self.outer), MoveClass)
            or item.keywords
        ):
            return False
        return all(
            isinstance(each, ast.Constant) or getattr(each, "id", None) not in {None, *self.assigned}
            for each in item.args
        )
