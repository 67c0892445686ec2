"""Rewrites a user's function as one that means the same, and that numba compiles safely.

Loops get a budget, unset variables an error, and generators, `key=` and dicts become plain loops.
"""

import ast
import copy
import inspect
import itertools
import sys
from collections.abc import Mapping
from enum import Enum, Flag
from functools import cache
from types import FunctionType
from typing import Any

from balance.compiler.users import standins
from balance.compiler.users.effects import acts, without_messages
from balance.compiler.users.generators import becomes_loop
from balance.compiler.users.hints import at_line
from balance.compiler.users.scopes import Syntax, as_def, syntax
from balance.compiler.users.subset import INTERPRET
from balance.compiler.users.templates import expression, statements
from balance.compiler.users.unset import guard_unset
from balance.compiler.users.widening import widen
from balance.compiler.users.yields import collect
from balance.errors import NeedsPython
from balance.kit import count, lowest
from balance.usercode.frames import short_path
from balance.usercode.places import Outline, outline
from balance.usercode.reading import drop_docstrings, own_names, resolved

# What to do before the loop, for each `_item`, and after it. KEY stands for the item's key.
BEST = """
_key = KEY
if not _found: _found, _best, _best_key = True, _item, _key
elif _key {} _best_key: _best, _best_key = _item, _key
"""
SORT = """
_key, _at = KEY, _len(_keys)
_keys.append(_key)
_items.append(_item)
while _at > 0 and (_keys[_at - 1] < _key if _reverse else _key < _keys[_at - 1]):
    _keys[_at], _items[_at] = _keys[_at - 1], _items[_at - 1]
    _at -= 1
_keys[_at], _items[_at] = _key, _item
_spend((_len(_keys) - _at) // 64, PLACE)  # moving an item is far quicker than a pass of a user's loop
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


LOOPS = ast.For | ast.While | ast.comprehension | ast.FunctionDef
OPTIONS = {"sum": ["start"], "next": ["default"], "sorted": ["key", "reverse"], "any": [], "all": []}
OPTIONS |= {key: ["key", "default"] for key in ["max", "min"]}


def rewritten(function: FunctionType, wider: Mapping[int, type]) -> FunctionType:
    """`subset` must have passed it. It has the file and lines of its outline, and so has `wider`, for `widen`."""
    code, places = syntax(function), outline(function)
    assert code
    drop_docstrings(code.node)
    node = without_messages(code).node
    widen(code, {places.lines[number - 1]: kind for number, kind in wider.items()})
    # numba passes every parameter by position.
    parameters = [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]
    if inspect.isgeneratorfunction(function):
        collect(node, parameters, code.outer, hasattr(function, "fills"))
    node.name, node.args = "_rewritten", ast.arguments([], parameters, node.args.vararg, [], [], None, [])
    scope = code.outer
    scope |= standins.NAMES
    rewriter = _Rewriter(code, places)
    rewriter.visit(node)
    module = ast.Module([*rewriter.helpers, node], [])
    for inner in [part for part in ast.walk(node) if isinstance(part, ast.FunctionDef)]:
        guard_unset(inner)
    places.renumber(ast.fix_missing_locations(module))
    exec(compile(module, places.file, "exec", dont_inherit=True), scope)
    for helper in rewriter.helpers:
        scope[helper.name].rewritten = True
    result: FunctionType = scope["_rewritten"]
    result.__name__ = function.__name__
    result.__defaults__ = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()) or None
    return result


@cache
def _mention_print(file: str) -> None:
    print(f"{short_path(file)}: print shows nothing in compiled play. {INTERPRET}", file=sys.stderr)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, code: Syntax, places: Outline) -> None:
        self.code, self.own, self.outer, self.places = code, code.own, code.outer, places
        self.numbers = itertools.count()  # of its constants
        self.original = code._replace(node=copy.deepcopy(code.node))
        self.helpers: list[ast.FunctionDef] = []
        self.inner: dict[str, ast.FunctionDef] = {}  # the inner functions so far

    def place(self, node: ast.stmt | ast.expr) -> ast.Constant:
        return ast.Constant(
            f"{self.places.number(node.lineno)} {self.places.number(node.end_lineno)} {self.places.file}"
        )

    def constant(self, value: object) -> str:
        name = f"_constant_{next(self.numbers)}"
        self.outer[name] = value
        return name

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        self.generic_visit(node)
        if node.name in self.inner:  # a loop that is given a copy could not tell which was meant
            raise NeedsPython(at_line(f"'{node.name}' is defined twice.", "Rename one.", self.code.file, node.lineno))
        _drop_uncalled(node)
        self.inner[node.name] = node
        return node

    def visit_Name(self, node: ast.Name | ast.Attribute) -> Any:
        found = resolved(node, self.outer)
        return expression(f"_{found.__name__}", node) if found is count or found is lowest else self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        if node.attr == "value" and isinstance(member := resolved(node.value, self.outer), Enum):
            return expression(self.constant(member.value), node)
        return self.visit_Name(node)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Any:
        if isinstance(node.op, ast.Invert) and isinstance(member := resolved(node.operand, self.outer), Flag):
            return expression(self.constant(~member), node)
        return self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> Any:
        match node.value:
            case ast.Call(func=ast.Attribute(value=ast.Name() as items, attr="sort"), keywords=[_, *_]):
                # numba's own sort does not keep ties in order.
                [stable] = statements("ITEMS[:] = _sorted(ITEMS)", node, ITEMS=items)
                stable.value.keywords = node.value.keywords
                stable.value = self.reduction("sorted", stable.value)
                return stable
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> Any:
        if isinstance(node.value, ast.Lambda) and len(node.targets) == 1 and isinstance(node.targets[0], ast.Name):
            return self.visit(as_def(node.value, node.targets[0].id))
        return self.generic_visit(node)

    def visit_While(self, node: ast.While | ast.For) -> Any:
        self.generic_visit(node)
        way_out = "if not _spend(1, PLACE): raise _Raised"  # numba needs `while True` to have one
        node.body[:0] = statements(
            way_out if isinstance(node, ast.While) else "_spend(1, PLACE)", node, PLACE=self.place(node)
        )
        return node

    def visit_Raise(self, node: ast.Raise) -> Any:
        return statements("if _always(): raise _Raised", node)  # numba needs every function to have a way out

    def visit_Assert(self, node: ast.Assert) -> Any:
        return statements("if not TEST: raise _Raised", node, TEST=self.visit(node.test))

    def visit_ListComp(self, node: ast.ListComp | ast.DictComp) -> Any:
        self.generic_visit(node)
        for clause in node.generators:
            clause.ifs[:0] = [expression("_spend(1, PLACE)", node, PLACE=self.place(node))]
        return node

    def visit_DictComp(self, node: ast.DictComp) -> Any:
        return self.visit_ListComp(node)

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> Any:
        return self.visit(ast.copy_location(ast.ListComp(node.elt, node.generators), node))

    def listed(self, items: ast.expr) -> Any:
        """A new list of the items, made by a loop that has the budget."""
        fresh = isinstance(items, ast.GeneratorExp | ast.ListComp | ast.List)
        return self.visit(items if fresh else expression("[_each for _each in ITEMS]", items, ITEMS=items))

    def visit_Compare(self, node: ast.Compare) -> Any:
        last = node.comparators[-1]
        if isinstance(node.ops[-1], ast.In | ast.NotIn):
            if isinstance(last, ast.Set | ast.List):
                node.comparators[-1] = ast.copy_location(ast.Tuple(last.elts, ast.Load()), last)
            elif table := self.table(last):
                node.comparators[-1] = expression(table[0], last)
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        self.generic_visit(node)
        found = resolved(node.value, self.outer)
        if type(found) is dict and isinstance(node.slice, ast.Constant) and node.slice.value in found:
            return expression(self.constant(found[node.slice.value]), node)
        if table := self.table(node.value):
            return expression(f"{table[1]}[_position({table[0]}, KEY)]", node, KEY=node.slice)
        if isinstance(node.slice, ast.Slice) and node.slice.step and isinstance(node.ctx, ast.Load):
            node.value = expression("_sliceable(ITEMS)", node, ITEMS=node.value)
        return node

    def table(self, node: ast.AST) -> tuple[str, str] | None:
        """Names for the keys and the values of a constant dict."""
        if type(found := resolved(node, self.outer)) is not dict:
            return None
        return self.constant(list(found)), self.constant(list(found.values()))

    def visit_Call(self, node: ast.Call) -> Any:
        name = self.code.builtin(node)
        count = -1 if any(isinstance(each, ast.Starred) for each in node.args) else len(node.args)
        if name == "print":
            _mention_print(self.code.file)
            return ast.copy_location(ast.Tuple([self.visit(each) for each in node.args], ast.Load()), node)
        if name in REDUCTIONS and count > 0:
            plain = name in ("max", "min") and count > 1 and not node.keywords
            if not plain and (name != "next" or isinstance(node.args[0], ast.GeneratorExp)):
                return self.reduction(name, node)
        if name == "list" and count == 1:
            return self.listed(node.args[0])
        if count == 1 and (name == "set" or getattr(node.func, "attr", "") == "extend"):
            node.func, node.args = self.visit(node.func), [self.listed(node.args[0])]
            return node
        self.generic_visit(node)
        forms = {("reversed", 1): "_backwards(FIRST)", ("pow", 2): "FIRST ** SECOND", ("int", 1): "_int64(int(FIRST))"}
        if count == 1 and not isinstance(node.args[0], ast.Constant):  # float("inf") stays
            forms["float", 1] = "_float64(FIRST)"
        if (form := forms.get((name, count))) and not node.keywords:
            return expression(form, node, **dict(zip(("FIRST", "SECOND"), node.args, strict=False)))
        if name == "enumerate" and node.keywords:
            node.args, node.keywords = [*node.args, node.keywords[0].value], []
        if name == "zip" and [ast.unparse(each) for each in node.keywords] == ["strict=False"]:
            node.keywords = []
        return self.method(node, node.func) if isinstance(node.func, ast.Attribute) else node

    def method(self, call: ast.Call, method: ast.Attribute) -> Any:
        forms = {("bit_count", 0): "_count(OWNER)"}
        if not isinstance(method.value, ast.Constant):  # text looks for a run of letters
            forms["index", 1] = "_position(OWNER, FIRST)"
        if isinstance(resolved(method.value, self.outer), list | tuple):
            forms |= {("count", 1): "_list(OWNER).count(FIRST)"}
        if table := self.table(method.value):
            keys, values = table
            forms |= {("keys", 0): keys, ("values", 0): values, ("items", 0): f"_list(_zip({keys}, {values}))"}
            forms |= {
                ("get", 1): f"_get({keys}, {values}, FIRST, None)",
                ("get", 2): f"_get({keys}, {values}, FIRST, SECOND)",
            }
        form = forms.get((method.attr, len(call.args)))
        parts = dict(zip(("FIRST", "SECOND"), call.args, strict=False))
        return expression(form, call, OWNER=method.value, **parts) if form else call

    def visit_For(self, node: ast.For) -> Any:
        if becomes_loop(node):
            generator: Any = node.iter
            [clause] = generator.generators
            skips = [statements("if not TEST: continue", test, TEST=test)[0] for test in clause.ifs]
            node.body[:0] = [*skips, ast.copy_location(ast.Assign([node.target], generator.elt), node)]
            node.target, node.iter = clause.target, clause.iter
        innermost = not any(isinstance(part, LOOPS) for line in node.body for part in ast.walk(line))
        node = self.visit_While(self.over_keys(node))
        if not innermost:
            return node
        items = f"_over_{next(self.numbers)}"
        source, node.iter = statements(f"{items} = ITEMS", node, ITEMS=node.iter), expression(items, node)
        node.body[:1] = statements(f"_spend_on({items}, PLACE)", node, PLACE=self.place(node))
        return [*source, node]

    def visit_comprehension(self, node: ast.comprehension) -> Any:
        return self.generic_visit(self.over_keys(node))

    def over_keys(self, loop: Any) -> Any:
        """A loop over a dict, or over its items, which then need no list."""
        match loop.iter:
            case ast.Call(func=ast.Attribute(value=owner, attr="items"), args=[]) if table := self.table(owner):
                loop.iter = expression("_zip({}, {})".format(*table), owner)
            case source if table := self.table(source):
                loop.iter = expression(table[0], source)
        return loop

    def without_inner_functions(self, loop: ast.Module) -> ast.Module:
        """numba cannot pass an inner function on, so the loop gets copies of those that it calls."""
        for name, function in reversed(self.inner.items()):
            if any(isinstance(part, ast.Name) and part.id == name for part in ast.walk(loop)):
                loop.body.insert(0, copy.deepcopy(function))
        return loop

    def reduction(self, name: str, call: ast.Call) -> Any:
        """The call as a call of a new function, which loops, and so builds no list and stops as early as Python."""
        items, *more = call.args
        options = {each.arg or "": each.value for each in call.keywords}
        if more and name in ("max", "min"):
            items = ast.copy_location(ast.Tuple(call.args, ast.Load()), call)
        elif more:
            options[OPTIONS[name][0] if name in ("sum", "next") and len(more) == 1 else ""] = more[0]
        if not set(options) <= set(OPTIONS[name]):
            raise NeedsPython(at_line(f"This call does not fit {name}().", "", self.code.file, call.lineno))
        eager = name == "sorted" and acts(call, self.original)  # it takes every item before any key
        if not isinstance(items, ast.GeneratorExp) or eager:
            items = expression("(_each for _each in ITEMS)", call, ITEMS=items)
        assert isinstance(items, ast.GeneratorExp)
        self.generic_visit(items)
        options = {option: self.visit(value) for option, value in options.items()}
        key = options.pop("key", expression("None", call))
        options = {
            **{each: expression("0", call) for each in OPTIONS[name] if each in ("start", "reverse")},
            **options,
        }
        given = {"_source": items.generators[0].iter} | {f"_{option}": value for option, value in options.items()}
        items.generators[0].iter = expression("_source", call)
        before, each, after = REDUCTIONS[name]
        if isinstance(key, ast.Lambda) and len(key.args.args) == 1:
            each, key = f"{key.args.args[0].arg} = _item\n{each}", key.body
        else:
            key = expression("_item" if ast.unparse(key) == "None" else "KEY(_item)", call, KEY=key)
        body = statements(f"_item = ITEM\n{each}", call, ITEM=items.elt, KEY=key, PLACE=self.place(call))
        for clause in reversed(items.generators):
            for test in reversed(clause.ifs):
                body = [ast.copy_location(ast.If(test, body, []), call)]
            body[:0] = statements("_spend(1, PLACE)", call, PLACE=self.place(call))
            body = [ast.copy_location(ast.For(clause.target, clause.iter, body, []), call)]
        after = after.replace("OTHERWISE", "return _default" if "default" in options else "raise _Raised")
        body = [*statements(before, call), *body, *statements(after, call)]
        whole = self.without_inner_functions(ast.Module(body, []))
        free = ({part.id for part in ast.walk(whole) if isinstance(part, ast.Name)} & self.own) - own_names(whole)
        given |= {variable: expression(variable, call) for variable in sorted(free)}
        helper = statements(f"def _{name}_{len(self.helpers)}({', '.join(given)}): pass", call)[0]
        helper.body = body
        self.helpers.append(helper)
        return ast.copy_location(ast.Call(expression(helper.name, call), list(given.values()), []), call)


def _drop_uncalled(function: ast.FunctionDef) -> None:
    """numba refuses an inner function that is never called, as one is not once a loop has taken a copy of it."""
    for inner in [each for each in reversed(function.body) if isinstance(each, ast.FunctionDef)]:
        if not any(isinstance(part, ast.Name) and part.id == inner.name for part in ast.walk(function)):
            function.body.remove(inner)
