"""Writes what games of moves often use in the plainer syntax that the other passes know.

What cannot be so written is left as it is, for `subset` to refuse.
"""

import ast
from collections.abc import Mapping
from typing import Any

from balance.compiler.users.templates import expression, statements
from balance.kit.moves import MoveClass
from balance.usercode.reading import bound_name, resolved

YIELD = "_yield"  # a statement that calls this stands for one that yields


class _Unknown(Exception):
    """A pattern that has no plainer form."""


def desugar(function: ast.FunctionDef, outer: Mapping[str, Any], own: set[str]) -> None:
    """`outer` has what its other names stand for."""
    assigned = {bound_name(part) for part in ast.walk(function) if isinstance(part, ast.Name | ast.arg)}
    _Plainer(outer, own, assigned).generic_visit(function)


class _Plainer(ast.NodeTransformer):
    def __init__(self, outer: Mapping[str, Any], own: set[str], assigned: set[str | None]) -> None:
        self.outer, self.own, self.assigned, self.depth = outer, own, assigned, 0

    def variable(self) -> str:
        self.own.add(name := f"u_{len(self.own)}__0")
        return name

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.depth += 1
        self.generic_visit(node)
        self.depth -= 1
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        self.generic_visit(node)
        match node.value:
            case ast.Yield(value=ast.expr() as item) if not self.depth:
                return statements(f"{YIELD}(ITEM)", node, ITEM=item)[0]  # type: ignore[no-any-return]
            case ast.YieldFrom(value=items) if not self.depth:
                each = self.variable()
                return statements(f"for {each} in ITEMS: {YIELD}({each})", node, ITEMS=items)[0]  # type: ignore[no-any-return]
        return node

    def classes(self, node: ast.expr) -> list[str]:
        """The names of the classes of moves that this stands for, or none unless they all are."""
        is_union = isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr)
        if is_union or isinstance(node, ast.Tuple):
            named = [self.classes(each) for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
            return [name for names in named for name in names] if all(named) else []
        found = resolved(node, self.outer)
        found = found if isinstance(found, tuple) else (found,)
        return (
            [each._form.name for each in found] if all(isinstance(e, MoveClass) and e._form.name for e in found) else []
        )

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(func=ast.Name(id="isinstance"), args=[move, kinds], keywords=[]):
                names = [] if "isinstance" in (*self.outer, *self.own) else self.classes(kinds)
                if len(names) == 1 or (names and _is_plain(move)):
                    return _any(node, [expression(f"MOVE._is_{name}", node, MOVE=move) for name in names])
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """`card.suit in ("a", "b")`, since text can only be compared."""
        self.generic_visit(node)
        match node:
            case ast.Compare(
                left=ast.Attribute() | ast.Name() as item, ops=[ast.In() | ast.NotIn() as sign], comparators=[among]
            ):
                written = [getattr(each, "value", None) for each in getattr(among, "elts", ())]
                words = written or resolved(among, self.outer)
                if (
                    isinstance(words, list | tuple | set | frozenset)
                    and set(map(type, words)) == {str}
                    and _is_plain(item)
                ):
                    test = _any(node, [expression(f"ITEM == {word!r}", node, ITEM=item) for word in sorted(words)])
                    return test if isinstance(sign, ast.In) else expression("not TEST", node, TEST=test)
        return node

    def visit_Match(self, node: ast.Match) -> Any:
        """One that tells moves apart becomes a chain of `if`s."""
        self.generic_visit(node)
        if not any(isinstance(part, ast.MatchClass) for case in node.cases for part in ast.walk(case.pattern)):
            return node
        subject, chain = self.variable(), list[ast.stmt]()
        try:
            matched = [self.matched(case.pattern, subject) for case in node.cases]
        except _Unknown:
            return node
        guarded = {name for case, (_, names) in zip(node.cases, matched, strict=True) if case.guard for name in names}
        if guarded & self.assigned:  # Python sets them even where the guard then fails
            return node
        for case, (tests, names) in reversed(list(zip(node.cases, matched, strict=True))):
            at = case.pattern
            if case.guard:
                tests = [
                    *tests,
                    _Replacing({name: expression(text, at) for name, text in names.items()}).visit(case.guard),
                ]
            body = [*(statements(f"{name} = {text}", at)[0] for name, text in names.items()), *case.body]
            chain = [ast.copy_location(ast.If(_all(at, tests), body, chain), at)] if tests else body
        return [*statements(f"{subject} = SUBJECT", node.subject, SUBJECT=node.subject), *chain]

    def matched(self, pattern: ast.pattern, value: str) -> tuple[list[ast.expr], dict[str, str]]:
        """The tests that the value must pass, and the text of each variable that it then sets."""
        match pattern:
            case ast.MatchAs(pattern=inner, name=name):
                tests, names = self.matched(inner, value) if inner else ([], {})
                return tests, names | ({name: value} if name else {})
            case ast.MatchValue(value=wanted):
                return [expression(f"{value} == WANTED", pattern, WANTED=wanted)], {}
            case ast.MatchSingleton(value=bool(wanted)):
                return [expression(f"{value} is {wanted}", pattern)], {}
            case ast.MatchOr(patterns=choices):
                found = [self.matched(each, value) for each in choices]
                if all(tests and names == found[0][1] for tests, names in found):
                    return [_any(pattern, [_all(pattern, tests) for tests, _ in found])], found[0][1]
            case ast.MatchClass(cls=kind, patterns=ordered, kwd_attrs=keys, kwd_patterns=named) if self.classes(kind):
                form = resolved(kind, self.outer)._form
                fields = [each.name for each in form.fields]
                if len(ordered) <= len(fields) and set(keys) <= set(fields[len(ordered) :]):
                    parts = [*zip(fields, ordered, strict=False), *zip(keys, named, strict=True)]
                    found = [self.matched(each, f"{value}.{field}") for field, each in parts]
                    tests = [expression(f"{value}._is_{form.name}", pattern), *(t for tests, _ in found for t in tests)]
                    return tests, {name: text for _, names in found for name, text in names.items()}
        raise _Unknown


class _Replacing(ast.NodeTransformer):
    def __init__(self, values: Mapping[str, ast.expr]) -> None:
        self.values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.values.get(node.id, node)


def _is_plain(node: ast.AST) -> bool:
    """Whether working it out twice is the same as once."""
    return not any(isinstance(part, ast.Call) for part in ast.walk(node))


def _any(at: ast.AST, tests: list[ast.expr]) -> ast.expr:
    return tests[0] if len(tests) == 1 else ast.copy_location(ast.BoolOp(ast.Or(), tests), at)


def _all(at: ast.AST, tests: list[ast.expr]) -> ast.expr:
    return tests[0] if len(tests) == 1 else ast.copy_location(ast.BoolOp(ast.And(), tests), at)
