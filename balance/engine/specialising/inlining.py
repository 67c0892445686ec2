"""Writes a function anew, with the helpers that it calls inlined."""

import ast
import builtins
from collections import ChainMap
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import count, starmap
from types import FunctionType, ModuleType
from typing import TypeVar, cast

from balance.engine.specialising.folding import ATOMS, folded, is_inert, without_unread
from balance.engine.specialising.shortcuts import SHORTCUTS
from balance.engine.specialising.source import Source, outer_names, source
from balance.kit.primitives import Code
from balance.usercode import guards

Function = TypeVar("Function", bound=Callable[..., object])
Node = TypeVar("Node", bound=ast.AST)
Block = list[ast.stmt]

UNSET = object()
BRANCHING = ast.BoolOp, ast.IfExp, ast.Compare  # only their first part is sure to be worked out
IN_ORDER = ast.BinOp, ast.UnaryOp, ast.Subscript, ast.Tuple, *BRANCHING  # their parts are worked out as listed


def specialised(function: Function) -> Function:
    """A quicker function that does the same, or this one. The globals that it reads must not change afterwards."""
    return cast(Function, _specialised(function, None)) if source(function) else function


@cache
def _specialised(function: FunctionType, owner: type | None) -> FunctionType:
    """`owner` is the named tuple of which it is a method."""
    if not (text := source(function)):
        return function
    new, code, block = _NewFunction(function), function.__code__, Block()
    body = _Body(new, function, text, outermost=True)
    new.steady.update(name for name in text.parameters if text.stores[name] == 1)
    if owner and (self := text.parameters[0]) in new.steady:
        fields = [new.held(ast.Attribute(_load(self), name, ast.Load()), block) for name in _fields(owner)]
        new.tuples[self] = owner, fields
    body.statements(text.body, block)
    parameters = ast.arguments([], [ast.arg(name) for name in text.parameters], None, [], [], None, [])
    definition = ast.FunctionDef(code.co_name, parameters, without_unread(new.opening + block, text.stores), [])
    module = ast.Module([_at_line(definition, text.line)], [])
    made: dict[str, FunctionType] = {}
    exec(compile(ast.fix_missing_locations(module), code.co_filename, "exec"), new.globals, made)
    made[code.co_name].__defaults__ = function.__defaults__
    return made[code.co_name]


@cache
def _with_specialised_methods(kind: type) -> type:
    """A subclass of a named tuple, for the sake of games and bots, whose calls of its methods cannot be inlined."""
    methods = {name: _specialised(each, kind) for name, each in vars(kind).items() if source(each)}
    return type(kind.__name__, (kind,), {"__slots__": (), **methods}) if methods else kind


def _fields(kind: object) -> Sequence[str]:
    return getattr(kind, "_fields", ()) if isinstance(kind, type) else ()


def _load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _assign(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def _at_line(statement: ast.stmt, line: int) -> ast.stmt:
    statement.lineno = statement.end_lineno = line
    return statement


class _NewFunction:
    """What is known of the names in the function that is being written."""

    def __init__(self, function: FunctionType) -> None:
        self.globals = {"__name__": function.__module__, **outer_names(function)}
        self.steady: set[str] = set()  # the variables that are set in only one place
        self.varying: set[str] = set()  # those of them that are set in a loop
        self.loops = 0  # around the present statement
        self.tuples: dict[str, tuple[type, list[ast.expr]]] = {}  # those that hold a named tuple: its class and fields
        self.opening = Block()  # what it starts with
        self.numbers = count()

    def fresh(self, name: str) -> str:
        return f"{name}.{next(self.numbers)}"  # which no name in the source can be

    def constant(self, value: object) -> ast.expr:
        if value is None or type(value) in (bool, int, float, str):
            return ast.Constant(cast(int, value))
        self.globals[name := f"{getattr(value, '__name__', '')}@{id(value)}"] = value
        return _load(name)

    def value_of(self, node: ast.expr) -> object:
        return self.globals.get(node.id) if isinstance(node, ast.Name) else None

    def settle(self, name: str) -> None:
        """Notes that the variable is set here, and nowhere else."""
        self.steady.add(name)
        if self.loops:
            self.varying.add(name)

    def is_steady(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Name):
            return node.id in self.steady or node.id in self.globals
        return isinstance(node, ast.Constant)

    def held(self, value: ast.expr, block: Block) -> ast.expr:
        """A name or constant that keeps the value for the rest of the block."""
        if self.is_steady(value):
            return value
        self.settle(name := self.fresh("held"))
        block.append(_assign(name, value))
        return _load(name)


class _Body:
    """Copies a function's body into the new function: the outermost one's, or a helper's at one of its calls.

    An expression is copied with the `block` that runs just before it, to which inlined statements are added. That is
    None where they would run out of order, and a helper that needs any is then called instead.
    """

    def __init__(self, new: _NewFunction, function: FunctionType, text: Source, outermost: bool = False) -> None:
        self.new, self.function, self.text, self.outermost = new, function, text, outermost
        self.outer = ChainMap(outer_names(function), function.__globals__, vars(builtins))
        self.variables = {name: name if outermost else new.fresh(name) for name in text.stores}
        self.known: dict[str, ast.expr] = {}  # what stands in for a variable, to the end of the present block
        self.result, self.returned = new.fresh("result"), new.fresh("returned")
        self.returns = 0  # so far

    def inlined(self, arguments: Sequence[ast.expr], block: Block) -> ast.expr:
        """Adds the helper's statements, and gives its answer."""
        text = self.text
        *leading, last = text.body or [ast.Pass()]
        # Where nothing can change in between, an argument can be worked out at the one place that uses it, if any.
        in_place = not leading and isinstance(last, ast.Return) and all(map(is_inert, [last, *arguments]))
        for name, value in zip(text.parameters, arguments, strict=True):
            if text.stores[name] == 1 and (isinstance(value, ATOMS) or (in_place and text.loads[name] < 2)):
                self.known[name] = value
            else:
                self.set(name, value, block)
        if text.returns_early:  # each return becomes a `break` from a loop that runs once
            once = self.block([*text.body, *([] if isinstance(last, ast.Return) else [ast.Return(None)])])
            block += [_assign(self.returned, ast.Constant(False)), ast.While(ast.Constant(True), once, [])]
            return _load(self.result)
        if not isinstance(last, ast.Return):
            leading, last = text.body, ast.Return(None)
        self.statements(leading, block)
        return self.expression(last.value or ast.Constant(None), block)

    # Statements.

    def block(self, statements: Iterable[ast.stmt]) -> Block:
        known, block = dict(self.known), Block()
        self.statements(statements, block)
        self.known = known
        return block

    def statements(self, statements: Iterable[ast.stmt], block: Block) -> None:
        for statement in statements:
            start = len(block)
            self.statement(statement, block)
            for added in block[start:] if self.outermost else ():  # tracebacks show the line of the outermost call
                _at_line(added, getattr(added, "lineno", statement.lineno))

    def statement(self, node: ast.stmt, block: Block) -> None:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                self.set(name, self.expression(value, block), block)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if self.are_set_once(targets, values):
                self.statements(
                    (ast.copy_location(ast.Assign([t], v), node) for t, v in zip(targets, values, strict=True)), block
                )
            case ast.Assign(targets, value):
                value = self.expression(value, block)
                block.append(ast.Assign([self.expression(target, None) for target in targets], value))
            case ast.AugAssign(target, operator, value):
                value = self.expression(value, block if isinstance(target, ast.Name) else None)
                block.append(ast.AugAssign(cast(ast.Name, self.expression(target, None)), operator, value))
            case ast.Expr(value):
                if not is_inert(value := self.expression(value, block)):
                    block.append(ast.Expr(value))
            case ast.If(test, yes, no):
                if isinstance(test := self.expression(test, block), ast.Constant):
                    self.statements(yes if test.value else no, block)
                else:
                    block.append(ast.If(test, self.block(yes), self.block(no)))
            case ast.While() | ast.For():
                self.loop(node, block)
            case ast.Return(value):
                answer = self.expression(value or ast.Constant(None), block)
                leaving = [_assign(self.result, answer), _assign(self.returned, ast.Constant(True)), ast.Break()]
                block += [ast.Return(answer)] if self.outermost else leaving
                self.returns += not self.outermost
            case _:
                block.append(self.copied(node, None))

    def loop(self, node: ast.While | ast.For, block: Block) -> None:
        returns = self.returns
        self.new.loops += 1
        if isinstance(node, ast.For):
            items, target = self.expression(node.iter, block), self.expression(node.target, None)
            block.append(ast.For(target, items, self.block(node.body), self.block(node.orelse)))
        else:  # the test goes inside, with whatever is inlined for it
            leave = ast.copy_location(ast.If(node.test, [], [ast.copy_location(ast.Break(), node)]), node)
            block.append(ast.While(ast.Constant(True), self.block([leave, *node.body]), []))
        self.new.loops -= 1
        if self.returns > returns:
            block.append(ast.If(_load(self.returned), [ast.Break()], []))

    def are_set_once(self, targets: list[ast.expr], values: list[ast.expr]) -> bool:
        once = all(isinstance(target, ast.Name) and self.text.stores[target.id] == 1 for target in targets)
        return once and len(targets) == len(values) and not any(isinstance(each, ast.Starred) for each in values)

    def set(self, name: str, value: ast.expr, block: Block) -> None:
        block.append(_assign(self.variables[name], value))
        if self.text.stores[name] == 1:
            self.new.settle(self.variables[name])
            if self.new.is_steady(value):
                self.known[name] = value

    # Expressions.

    def expression(self, node: ast.expr, block: Block | None) -> ast.expr:
        match node:
            case ast.Name(name, ast.Load()) if name in self.known:
                return self.known[name]
            case ast.Name(name, context):
                own = self.variables.get(name)
                return ast.Name(own, context) if own else self.new.constant(self.outer[name])
            case ast.Attribute(owner, name, ast.Load()):
                return self.attribute(self.expression(owner, block), name)
            case ast.Call(callee, arguments, []) if not any(isinstance(each, ast.Starred) for each in arguments):
                return self.call(callee, arguments, block)
            case ast.IfExp(test, yes, no) if block is not None:
                return self.either(self.expression(test, block), yes, no, block)
        return folded(self.copied(node, block))

    def either(self, test: ast.expr, yes: ast.expr, no: ast.expr, block: Block) -> ast.expr:
        """`yes if test else no`, which becomes a statement if any are inlined for either."""
        if isinstance(test, ast.Constant):
            return self.expression(yes if test.value else no, block)
        if_so, if_not, name = Block(), Block(), self.new.fresh("either")
        yes, no = self.expression(yes, if_so), self.expression(no, if_not)
        if not if_so + if_not:
            return ast.IfExp(test, yes, no)
        block.append(ast.If(test, [*if_so, _assign(name, yes)], [*if_not, _assign(name, no)]))
        return _load(name)

    def in_order(self, nodes: Iterable[ast.expr], block: Block | None) -> list[ast.expr]:
        """The arguments of a call. Those before one that has statements inlined are worked out ahead of them."""
        arguments: list[ast.expr] = []
        for node in nodes:
            added = Block()
            argument = self.expression(node, None if block is None else added)
            if added and block is not None:
                arguments = [self.new.held(earlier, block) for earlier in arguments]
                block += added
            arguments.append(argument)
        return arguments

    def copied(self, node: Node, block: Block | None) -> Node:
        """Any other node, part by part."""
        parts: dict[str, object] = {}
        block = block if isinstance(node, IN_ORDER) else None
        for name, part in ast.iter_fields(node):
            copies = []
            for each in part if isinstance(part, list) else [part]:
                if isinstance(each, ast.expr):
                    each = self.expression(each, block)
                    block = block if isinstance(each, ATOMS) and not isinstance(node, BRANCHING) else None
                copies.append(self.copied(each, None) if isinstance(each, ast.keyword) else each)
            parts[name] = copies if isinstance(part, list) else copies[0]
        return type(node)(**parts)

    def attribute(self, owner: ast.expr, name: str) -> ast.expr:
        kind, fields = self.new.tuples.get(getattr(owner, "id", ""), (None, []))
        if name in _fields(kind):
            return fields[_fields(kind).index(name)]
        if isinstance(names := self.new.value_of(owner), ModuleType | Code):
            return self.new.constant(getattr(names, name))
        return ast.Attribute(owner, name, ast.Load())

    def call(self, node: ast.expr, given: list[ast.expr], block: Block | None) -> ast.expr:
        new, callee = self.new, self.expression(node, block)
        function, selves = new.value_of(callee), list[ast.expr]()
        match callee:
            case ast.Attribute(ast.Name(owner) as self_, name) if owner in new.tuples:
                function, selves = getattr(new.tuples[owner][0], name), [self_]
                callee = new.constant(function)
        arguments = selves + self.in_order(given, block if isinstance(callee, ATOMS) else None)
        if isinstance(function, type) and len(_fields(function)) == len(arguments) > 0:
            return self.named_tuple(function, arguments, block)
        if isinstance(function, FunctionType) and SHORTCUTS.get(function, self.function) is not self.function:
            function = SHORTCUTS[function]
        if not (isinstance(function, FunctionType) and (text := source(function))):
            return ast.Call(callee, arguments, [])
        if function.__module__ != guards.__name__:  # faults are worded from a guard's frame
            defaults = dict(zip(reversed(text.parameters), reversed(function.__defaults__ or ()), strict=False))
            rest = [new.constant(defaults[name]) for name in text.parameters[len(arguments) :]]
            added = Block() if block is None else block
            answer = _Body(new, function, text).inlined(arguments + rest, added)
            if block is not None or not added:
                return answer
        return ast.Call(new.constant(specialised(function)), arguments, [])

    def named_tuple(self, kind: type, fields: list[ast.expr], block: Block | None) -> ast.expr:
        """It is made without a call of Python, and if it can be given a variable, its fields are read from theirs."""
        new = self.new
        fields = fields if block is None else [new.held(field, block) for field in fields]
        arguments = [new.constant(_with_specialised_methods(kind)), ast.Tuple(fields, ast.Load())]
        made = ast.Call(new.constant(tuple.__new__), arguments, [])
        if block is None:
            return made
        # The one that was last made here serves again while its fields are the same.
        name, varying = new.fresh(kind.__name__), [field for field in fields if getattr(field, "id", "") in new.varying]
        last = {new.fresh("last"): field for field in varying or [ast.Constant(None)]}
        changes: list[ast.expr] = [ast.Compare(_load(each), [ast.IsNot()], [field]) for each, field in last.items()]
        changed = ast.BoolOp(ast.Or(), changes) if changes[1:] else changes[0]
        block.append(ast.If(changed, [_assign(name, made), *starmap(_assign, last.items())], []))
        new.opening += [_assign(each, new.constant(UNSET)) for each in last]
        new.settle(name)
        new.tuples[name] = kind, fields
        return _load(name)
