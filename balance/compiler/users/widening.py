"""A compiled list holds one kind of number, so `[0] * 8` must start as decimals if it is ever given one."""

import ast
from collections.abc import Mapping
from typing import Any

from balance.compiler.users.effects import builds_list
from balance.compiler.users.scopes import Syntax
from balance.compiler.users.templates import expression


def widen(code: Syntax, wider: Mapping[int, type]) -> None:
    """`wider` has the lines that store into lists, and what those must be made of. It changes the syntax in place."""
    parts = list(ast.walk(code.node))
    stores = [part for part in parts if isinstance(part, ast.Subscript) and isinstance(part.ctx, ast.Store)]
    kinds: dict[str | None, str] = {}
    for store in stores:
        if store.lineno in wider and kinds.get(name := getattr(store.value, "id", None)) != "_float64":
            kinds[name] = f"_{wider[store.lineno].__name__}64"

    def widened(node: ast.expr, kind: str) -> Any:
        if isinstance(node, ast.BinOp):
            node.left, node.right = widened(node.left, kind), widened(node.right, kind)
        elif isinstance(node, ast.List):
            node.elts = [expression(f"{kind}(ITEM)", item, ITEM=item) for item in node.elts]
        elif builds_list(node, code):
            return expression(f"[{kind}(_each) for _each in ITEMS]", node, ITEMS=node)
        return node

    for part in parts:
        match part:
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                if name in kinds and part.value:
                    part.value = widened(part.value, kinds[name])
