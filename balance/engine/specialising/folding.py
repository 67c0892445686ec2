"""Simplifies syntax trees without changing what they do."""

import ast
from collections import Counter
from collections.abc import Collection

ATOMS = ast.Name, ast.Constant


def is_inert(node: ast.AST) -> bool:
    """Whether it may go unevaluated: it calls nothing, and has no index that could be out of range."""
    return not any(isinstance(part, ast.Call | ast.Subscript) for part in ast.walk(node))


def folded(node: ast.expr) -> ast.expr:
    """The expression, whose parts are folded already, with what its constants decide worked out."""
    match node:
        case ast.BinOp(ast.Constant(), _, ast.Constant()) | ast.UnaryOp(_, ast.Constant()):
            return _evaluated(node)
        case ast.Compare(ast.Constant(), _, [ast.Constant()]):
            return _evaluated(node)
        case ast.IfExp(ast.Constant(holds), yes, no):
            return yes if holds else no
        case ast.BoolOp(operator, [ast.Constant(value) as first, *rest]):
            if bool(value) == isinstance(operator, ast.Or):
                return first
            return folded(ast.BoolOp(operator, rest)) if rest[1:] else rest[0]
        case ast.BinOp(ast.Constant(True), ast.BitAnd(), other) if _is_truth(other):
            return other
    return node


def _evaluated(node: ast.expr) -> ast.Constant:
    return ast.Constant(eval(compile(ast.fix_missing_locations(ast.Expression(node)), "", "eval")))


def _is_truth(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr(), right):
            return _is_truth(left) and _is_truth(right)
        case ast.Compare() | ast.UnaryOp(ast.Not()):
            return True
    return False


def without_unread(body: list[ast.stmt], kept: Collection[str]) -> list[ast.stmt]:
    """Leaves out the inert assignments to variables that nothing reads, other than those to be `kept`."""
    parts = [part for statement in body for part in ast.walk(statement)]
    read = [part for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load)]
    read += [part.target for part in parts if isinstance(part, ast.AugAssign) and isinstance(part.target, ast.Name)]
    reads = Counter([*kept, *(name.id for name in read)])

    def pruned(block: list[ast.stmt]) -> list[ast.stmt]:
        left = []
        for statement in reversed(block):  # so that what only an unread variable reads goes too
            match statement:
                case ast.Assign([ast.Name(name)], value) if not reads[name] and is_inert(value):
                    reads.subtract(part.id for part in ast.walk(value) if isinstance(part, ast.Name))
                    continue
                case ast.If() | ast.While() | ast.For():
                    statement.orelse, statement.body = pruned(statement.orelse), pruned(statement.body) or [ast.Pass()]
            left.append(statement)
        return left[::-1]

    return pruned(body) or [ast.Pass()]
