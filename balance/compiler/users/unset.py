"""Makes reading an unset variable an error in compiled code, where numba would read it as 0."""

import ast
from typing import Any

from balance.compiler.users.scopes import level

ASSIGNMENTS = ast.Assign, ast.AnnAssign, ast.AugAssign


def guard_unset(function: ast.FunctionDef) -> None:
    """Gives a flag to each variable that some path may read before setting it, and checks it there.

    No name may mean two things in the function, as `scopes` ensures.
    """
    doubtful: list[ast.Name] = []
    _follow(function.body, {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)}, doubtful)
    parts = [part for statement in function.body for part in level(statement)]
    assigned = {name for part in parts if isinstance(part, (*ASSIGNMENTS, ast.For)) for name in _sets(part)}
    flagged = {name.id for name in doubtful} & assigned

    def flags(names: set[str], value: bool) -> list[Any]:
        return [ast.Assign([ast.Name(f"_has_{name}", ast.Store())], ast.Constant(value)) for name in sorted(names)]

    def checked(name: ast.Name) -> Any:
        arguments: list[ast.expr] = [ast.Name(each, ast.Load()) for each in (f"_has_{name.id}", name.id)]
        return ast.copy_location(ast.Call(ast.Name("_if_set", ast.Load()), arguments, []), name)

    class Guard(ast.NodeTransformer):
        def visit(self, node: Any) -> Any:
            self.generic_visit(node)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                return checked(node) if node.id in flagged and node in doubtful else node
            if isinstance(node, ast.For):
                node.body[:0] = flags(_sets(node) & flagged, True)
            if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name) and node.target.id in flagged:
                return [ast.Expr(checked(node.target)), node]
            return [node, *flags(_sets(node) & flagged, True)] if isinstance(node, ASSIGNMENTS) else node

    Guard().generic_visit(function)
    function.body[:0] = flags(flagged, False)


def _sets(node: Any) -> set[str]:
    targets = node.targets if isinstance(node, ast.Assign) else [node.target] if getattr(node, "value", 1) else []
    names = (part for target in targets for part in level(target) if isinstance(part, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _follow(statements: list[ast.stmt], known: set[str], doubtful: list[ast.Name]) -> set[str] | None:
    """The variables that are surely set after these statements, or None if the end is never reached."""

    def read(node: ast.AST) -> None:
        names = (part for part in ast.walk(node) if isinstance(part, ast.Name) and part.id not in known)
        doubtful.extend(name for name in names if isinstance(name.ctx, ast.Load) or isinstance(node, ast.AugAssign))

    for statement in statements:
        if isinstance(statement, ast.If):
            read(statement.test)
            ends = [_follow(branch, known, doubtful) for branch in (statement.body, statement.orelse)]
            if not (reached := [end for end in ends if end is not None]):
                return None
            known = set.intersection(*reached)
        elif isinstance(statement, ast.For | ast.While):
            read(statement.iter if isinstance(statement, ast.For) else statement.test)
            _follow(statement.body, known | (_sets(statement) if isinstance(statement, ast.For) else set()), doubtful)
            _follow(statement.orelse, known, doubtful)
        else:
            read(statement)
            if isinstance(statement, ast.Return | ast.Break | ast.Continue):
                return None
            known = known | _sets(statement) if isinstance(statement, ASSIGNMENTS) else known
    return known
