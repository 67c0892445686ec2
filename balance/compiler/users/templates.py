"""Makes syntax from text, for the passes that rewrite a user's function."""

import ast
from typing import Any


def statements(text: str, at: ast.AST, **parts: Any) -> Any:
    """Statements that count as standing on a node's line, with nodes put in place of the names in capitals."""

    class Fill(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> Any:
            return parts.get(name.id, name)

    tree = ast.parse(text)
    for part in ast.walk(tree):
        ast.copy_location(part, at)
    return Fill().visit(tree).body


def expression(text: str, at: ast.AST, **parts: Any) -> Any:
    return statements(text, at, **parts)[0].value
