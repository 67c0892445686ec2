"""Rewrites a user's function as one that means the same, and that numba compiles safely.

Loops get a budget, unset variables an error, and generators, `key=` and dicts become plain loops. Messages are
dropped, because a game that goes wrong is played again, interpreted, to word its error.
"""

import ast
import copy
import sys
from functools import cache
from types import FunctionType
from typing import Any

from balance.compiler.users import standins
from balance.compiler.users.hints import at_line
from balance.compiler.users.unset import guard_unset
from balance.errors import BalanceError, NeedsPython
from balance.kit import count, lowest
from balance.usercode.frames import short_path
from balance.usercode.guards import MOST_PASSES
from balance.usercode.vetting import DICE_METHODS, definition, outer_names, own_names, resolved

INTERPRET = "Run with --interpret, which plays the same games as plain Python."

# What to do before the loop, for each `_item`, and after it. KEY stands for the item's key.
BEST = """
_key = KEY
if not _found: _found, _best, _best_key = True, _item, _key
elif _key {} _best_key: _best, _best_key = _item, _key
"""
SORT = """
_key, _at = KEY, len(_keys)
_keys.append(_key)
_items.append(_item)
while _at > 0 and (_keys[_at - 1] < _key if _reverse else _key < _keys[_at - 1]):
    _keys[_at], _items[_at] = _keys[_at - 1], _items[_at - 1]
    _at -= 1
_keys[_at], _items[_at] = _key, _item
"""
REDUCTIONS = {
    "any": ("", "if _item: return True", "return False"),
    "all": ("", "if not _item: return False", "return True"),
    "sum": ("_total = _start", "_total = _total + _item", "return _total"),
    "max": ("_found = False", BEST.format(">"), "if _found: return _best\nOTHERWISE"),
    "min": ("_found = False", BEST.format("<"), "if _found: return _best\nOTHERWISE"),
    "next": ("", "return _item", "OTHERWISE"),
    "sorted": ("_items = []\n_keys = []", SORT, "return _items"),
}


def rewritten(function: FunctionType) -> FunctionType:
    if (node := copy.deepcopy(definition(function))) is None:
        return function
    if isinstance(node, ast.Lambda):
        node = _as_def(node, "_lambda")
    name, file, own = node.name, function.__code__.co_filename, own_names(node)
    # Decorators, annotations and defaults were all evaluated when the file ran.
    node.name, node.decorator_list, node.returns = "_rewritten", [], None
    parameters = [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]
    node.args = ast.arguments([], parameters, node.args.vararg, [], [], node.args.kwarg, [])
    for part in ast.walk(node.args):
        if isinstance(part, ast.arg):
            part.annotation = None
    scope = outer_names(function) | standins.NAMES
    rewriter = _Rewriter(file, own, scope)
    rewriter.visit(node)
    guard_unset(node)
    module = ast.fix_missing_locations(ast.Module([*rewriter.helpers, node], []))
    exec(compile(module, file, "exec", dont_inherit=True), scope)
    for helper in rewriter.helpers:
        scope[helper.name].rewritten = True
    result: FunctionType = scope["_rewritten"]
    result.__name__ = name
    result.__defaults__ = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()) or None
    return result


def _as_def(node: ast.Lambda, name: str) -> ast.FunctionDef:
    named: ast.FunctionDef = _parsed(f"def {name}(): return ANSWER", node, ANSWER=node.body)[0]
    named.args = node.args
    return named


def _parsed(text: str, at: ast.AST, **parts: Any) -> Any:
    """Statements that count as standing on a node's line, with nodes put in place of the names in capitals."""

    class Fill(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> Any:
            return parts.get(name.id, name)

    tree = ast.parse(text)
    for part in ast.walk(tree):
        ast.copy_location(part, at)
    return Fill().visit(tree).body


def _expression(text: str, at: ast.AST, **parts: Any) -> Any:
    return _parsed(text, at, **parts)[0].value


@cache
def _mention_print(file: str) -> None:
    print(f"{short_path(file)}: print shows nothing in compiled play. {INTERPRET}", file=sys.stderr)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, file: str, own: set[str], scope: dict[str, Any]) -> None:
        self.file, self.own, self.scope = file, own, scope
        self.outer = {name: value for name, value in scope.items() if name not in own}
        self.helpers: list[ast.FunctionDef] = []
        self.inner: dict[str, ast.FunctionDef] = {}  # the inner functions so far

    def error(self, node: ast.stmt | ast.expr, cause: str, fix: str) -> BalanceError:
        return NeedsPython(at_line(cause, fix, self.file, node.lineno))

    def refuse(self, node: ast.stmt) -> None:
        word = "with" if isinstance(node, ast.With) else "try"
        raise self.error(node, f"Compiled play cannot use `{word}`.", "Test with an `if`.")

    visit_Try = visit_TryStar = visit_With = refuse

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        self.generic_visit(node)
        if node.name in self.inner:  # a loop that is given a copy could not tell which was meant
            raise self.error(node, f"'{node.name}' is defined twice.", "Rename one.")
        node.body[:0] = _parsed("_passes = 0", node)
        _drop_uncalled(node)
        self.inner[node.name] = node
        return node

    def visit_Name(self, node: ast.Name | ast.Attribute) -> Any:
        found = resolved(node, self.outer)
        return (
            _expression(f"_{found.__name__}", node) if found is count or found is lowest else self.generic_visit(node)
        )

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        return self.visit_Name(node)

    def visit_Assign(self, node: ast.Assign) -> Any:
        if isinstance(node.value, ast.Lambda) and len(node.targets) == 1 and isinstance(node.targets[0], ast.Name):
            return self.visit(_as_def(node.value, node.targets[0].id))
        return self.generic_visit(node)

    def visit_While(self, node: ast.While | ast.For) -> Any:
        self.generic_visit(node)
        place = self.file, node.lineno, node.end_lineno
        node.body[:0] = _parsed(f"_passes += 1\nif _passes > {MOST_PASSES}: raise _EndlessLoop{place}", node)
        return node

    def visit_Raise(self, node: ast.Raise) -> Any:
        return _parsed("if _always(): raise _Raised", node)  # numba needs every function to have a way out

    def visit_Assert(self, node: ast.Assert) -> Any:
        return _parsed("if not TEST: raise _Raised", node, TEST=self.visit(node.test))

    def visit_NamedExpr(self, node: ast.NamedExpr) -> Any:
        raise self.error(node, "Compiled play cannot use `:=`.", "Assign on a line before.")

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> Any:
        self.generic_visit(node)
        return ast.copy_location(ast.ListComp(node.elt, node.generators), node)

    def visit_Compare(self, node: ast.Compare) -> Any:
        last = node.comparators[-1]
        if isinstance(node.ops[-1], ast.In | ast.NotIn):
            if isinstance(last, ast.Set | ast.List):
                node.comparators[-1] = ast.copy_location(ast.Tuple(last.elts, ast.Load()), last)
            elif table := self.table(last):
                node.comparators[-1] = _expression(table[0], last)
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        self.generic_visit(node)
        found = resolved(node.value, self.outer)
        if type(found) is dict and isinstance(node.slice, ast.Constant) and node.slice.value in found:
            name = f"_entry_{len(self.scope)}"
            self.scope[name] = self.outer[name] = found[node.slice.value]
            return _expression(name, node)
        if table := self.table(node.value):
            return _expression(f"{table[1]}[_position({table[0]}, KEY)]", node, KEY=node.slice)
        stepped = isinstance(node.slice, ast.Slice) and node.slice.step and isinstance(node.ctx, ast.Load)
        if stepped and not hasattr(found, "shape"):
            node.value = _expression("list(ITEMS)", node, ITEMS=node.value)
        return node

    def table(self, node: ast.AST) -> tuple[str, str] | None:
        """Names for the keys and the values of a constant dict."""
        if type(found := resolved(node, self.outer)) is not dict:
            return None
        names = f"_keys_{len(self.scope)}", f"_values_{len(self.scope)}"
        self.scope.update(zip(names, (list(found), list(found.values())), strict=True))
        return names

    def visit_Call(self, node: ast.Call) -> Any:
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        name = "" if name in self.own or name in self.scope else name
        if name == "breakpoint":
            raise self.error(node, "Compiled play cannot stop at a breakpoint.", INTERPRET)
        if name == "print":
            _mention_print(self.file)
            return ast.copy_location(ast.Tuple([self.visit(call) for call in _draws(node)], ast.Load()), node)
        lazy = bool(node.args) and isinstance(node.args[0], ast.GeneratorExp)
        self.generic_visit(node)
        if name in REDUCTIONS and node.args and not any(isinstance(each, ast.Starred) for each in node.args):
            plain = name in ("max", "min") and len(node.args) > 1 and not node.keywords
            return node if plain or (name == "next" and not lazy) else self.reduction(name, node, lazy)
        if name == "reversed" and len(node.args) == 1:
            return _expression("list(ITEMS)[::-1]", node, ITEMS=node.args[0])
        if name == "enumerate" and node.keywords:
            node.args, node.keywords = [*node.args, node.keywords[0].value], []
        if name == "zip" and [ast.unparse(each) for each in node.keywords] == ["strict=False"]:
            node.keywords = []
        return self.method(node, node.func) if isinstance(node.func, ast.Attribute) else node

    def method(self, call: ast.Call, method: ast.Attribute) -> Any:
        forms = {("bit_count", 0): "_count(OWNER)"}
        if isinstance(resolved(method.value, self.outer), list | tuple):
            forms |= {("index", 1): "_position(OWNER, FIRST)", ("count", 1): "list(OWNER).count(FIRST)"}
        if table := self.table(method.value):
            keys, values = table
            forms |= {("keys", 0): keys, ("values", 0): values, ("items", 0): f"zip({keys}, {values})"}
            forms |= {
                ("get", 1): f"_get({keys}, {values}, FIRST, None)",
                ("get", 2): f"_get({keys}, {values}, FIRST, SECOND)",
            }
        form = forms.get((method.attr, len(call.args)))
        parts = dict(zip(("FIRST", "SECOND"), call.args, strict=False))
        return _expression(form, call, OWNER=method.value, **parts) if form else call

    def visit_For(self, node: ast.For) -> Any:
        return self.visit_While(self.over_keys(node))

    def visit_comprehension(self, node: ast.comprehension) -> Any:
        return self.generic_visit(self.over_keys(node))

    def over_keys(self, loop: Any) -> Any:
        if table := self.table(loop.iter):
            loop.iter = _expression(table[0], loop.iter)
        return loop

    def without_inner_functions(self, loop: ast.Module) -> ast.Module:
        """numba cannot pass an inner function on, so the loop gets copies of those that it calls."""
        for name, function in reversed(self.inner.items()):
            if any(isinstance(part, ast.Name) and part.id == name for part in ast.walk(loop)):
                loop.body.insert(0, copy.deepcopy(function))
        return loop

    def reduction(self, name: str, call: ast.Call, lazy: bool) -> Any:
        """The call as a call of a new function, which loops, and so builds no list and stops as early as Python."""
        items, *more = call.args
        options = {each.arg: each.value for each in call.keywords}
        if more and name in ("max", "min"):
            items = ast.copy_location(ast.Tuple(call.args, ast.Load()), call)
        elif more:
            options["start" if name == "sum" else "default"] = more[0]
        key = options.pop("key", _expression("None", call))
        if not set(options) <= {"start", "default", "reverse"}:
            return call
        options = {"start": _expression("0", call), "reverse": _expression("False", call), **options}
        if not (lazy and isinstance(items, ast.ListComp)):
            items = _expression("[_each for _each in ITEMS]", call, ITEMS=items)
        assert isinstance(items, ast.ListComp)
        given = {f"_{option}": value for option, value in options.items()} | {"_source": items.generators[0].iter}
        items.generators[0].iter = _expression("_source", call)
        before, each, after = REDUCTIONS[name]
        if isinstance(key, ast.Lambda) and len(key.args.args) == 1:
            each, key = f"{key.args.args[0].arg} = _item\n{each}", key.body
        else:
            key = _expression("_item" if ast.unparse(key) == "None" else "KEY(_item)", call, KEY=key)
        body = _parsed(f"_item = ITEM\n{each}", call, ITEM=items.elt, KEY=key)
        for clause in reversed(items.generators):
            for test in reversed(clause.ifs):
                body = [ast.copy_location(ast.If(test, body, []), call)]
            body = [ast.copy_location(ast.For(clause.target, clause.iter, body, []), call)]
        after = after.replace("OTHERWISE", "return _default" if "default" in options else "raise _Raised")
        body = [*_parsed(before, call), *body, *_parsed(after, call)]
        whole = self.without_inner_functions(ast.Module(body, []))
        free = ({part.id for part in ast.walk(whole) if isinstance(part, ast.Name)} & self.own) - own_names(whole)
        given |= {variable: _expression(variable, call) for variable in sorted(free)}
        helper = _parsed(f"def _{name}_{len(self.helpers)}({', '.join(given)}): pass", call)[0]
        helper.body = body
        self.helpers.append(helper)
        return ast.copy_location(ast.Call(_expression(helper.name, call), list(given.values()), []), call)


def _drop_uncalled(function: ast.FunctionDef) -> None:
    """numba refuses an inner function that is never called, as one is not once a loop has taken a copy of it."""
    for inner in [each for each in reversed(function.body) if isinstance(each, ast.FunctionDef)]:
        if not any(isinstance(part, ast.Name) and part.id == inner.name for part in ast.walk(function)):
            function.body.remove(inner)


def _draws(node: ast.AST) -> list[ast.Call]:
    """The calls within a `print` that may roll dice. They must still be made, or the game would change."""
    found = []
    for part in ast.iter_child_nodes(node):
        passes_dice = isinstance(part, ast.Call) and any(getattr(each, "id", "") == "dice" for each in part.args)
        rolls = isinstance(part, ast.Call) and (passes_dice or getattr(part.func, "attr", "") in DICE_METHODS)
        found += [part] if rolls and isinstance(part, ast.Call) else _draws(part)
    return found
