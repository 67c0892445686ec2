"""Judges a user's function once numba knows the kind of each value, for what it would compile with another meaning."""

import operator
from collections.abc import Iterator, Sequence
from itertools import permutations
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.core import ir
from numba.core.errors import TypingError

from balance.compiler.users.hints import TOO_NARROW, at_line
from balance.errors import NeedsPython
from balance.kit import Dice
from balance.usercode.reading import DICE_METHODS

NUMBERS = types.Boolean, types.Integer, types.Float  # each holds all the values of those before it
COMPARISONS = operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge, operator.contains
NOT_ARITHMETIC = (
    *COMPARISONS,
    operator.not_,
    operator.getitem,
    int,
    float,
    bool,
    np.int64,
    np.float64,
    len,
    enumerate,
    zip,
)

Fault = tuple[str, str]  # the cause and the fix
NARROW = "numpy's narrow and unsigned numbers follow rules of their own.", "Use int() or float() first, or np.int64."
HUGE = "This number is 2**63 or more, or unsigned.", "Keep whole numbers below 2**63."
IDENTITY = "Compiled, `is` cannot tell numbers, rows or tuples apart as Python does.", "Use ==."
LOST = "Compiled, this would cut a decimal to a whole number, or a number to True.", "Use int(), or only decimals."


class Differs(TypingError):
    """`wider` has, for each line that stores what its list cannot hold, the kind that the list must be made of."""

    def __init__(self, error: NeedsPython, wider: dict[int, type]) -> None:
        super().__init__("it would differ from Python")
        self.error, self.wider = error, wider


def check_types(typed: Any) -> None:
    lines, wider, kinds = [], dict[int, type](), typed.typemap
    has_arrays = any(isinstance(kind, types.Array) for kind in kinds.values())
    for statement in (statement for block in typed.blocks.values() for statement in block.body):
        step = getattr(statement, "value", None)
        if isinstance(statement, ir.SetItem | ir.StaticSetItem):
            faults = list(_store(statement, kinds))
            if TOO_NARROW in faults and wider.get(statement.loc.line) is not float:
                wider[statement.loc.line] = float if isinstance(_kind(kinds, step), types.Float) else int
        elif isinstance(statement, ir.Assign):
            faults = list(_assignment(statement, kinds))
            if isinstance(step, ir.Expr):
                faults += _expression(step, typed, has_arrays)
        else:
            continue
        lines += [at_line(*fault, statement.loc.filename, statement.loc.line) for fault in faults[:1]]
    if lines:
        raise Differs(NeedsPython(*lines), wider)


def check_unchanging(arguments: Sequence[types.Type], generator: FunctionType) -> None:
    """A helper that yields is run all at once. That is the same only if nothing that it takes or gives can change."""
    if not all(map(_never_changes, arguments)):
        code, cause = generator.__code__, "Compiled, a helper can yield only if nothing that it handles can change."
        raise Differs(NeedsPython(at_line(cause, "Return a list.", code.co_filename, code.co_firstlineno)), {})


def _never_changes(kind: types.Type) -> bool:
    if hasattr(kind, "storage"):
        return bool(kind.storage.access != "write")
    if isinstance(kind, types.BaseTuple) or hasattr(kind, "members"):  # a bot's view has its own `_loans`
        parts = kind if isinstance(kind, types.BaseTuple) else (t for n, t in kind.members.items() if n != "_loans")
        return all(map(_never_changes, parts))
    return not (kind.mutable or isinstance(kind, types.IteratorType | types.Optional))


def _kind(kinds: Any, variable: Any) -> Any:
    kind = kinds[variable.name] if isinstance(variable, ir.Var) else types.none
    return types.unliteral(kind.type if isinstance(kind, types.Optional) else kind)


def _loses(given: Any, into: Any) -> bool:
    """Whether numba's silent conversion could change the value."""
    given, into = (types.unliteral(each.type if isinstance(each, types.Optional) else each) for each in (given, into))
    if isinstance(given, types.BaseTuple) and isinstance(into, types.BaseTuple):
        return any(map(_loses, given, into))
    ranks = [rank for kind in (given, into) for rank, family in enumerate(NUMBERS) if isinstance(kind, family)]
    return len(ranks) == 2 and ranks[0] > ranks[1]


def _is_narrow(kind: Any) -> bool:
    kind = kind.dtype if isinstance(kind, types.Array) else kind
    return isinstance(kind, types.Number) and kind not in (types.int64, types.float64)


def _items(kind: Any) -> Any:
    return kind.iterator_type.yield_type if isinstance(kind, types.IterableType) else kind


def _store(statement: Any, kinds: Any) -> Iterator[Fault]:
    target, value = _kind(kinds, statement.target), _kind(kinds, statement.value)
    index = _kind(kinds, getattr(statement, "index_var", statement.index))
    if isinstance(target, types.List):
        if _loses(_items(value) if isinstance(index, types.SliceType) else value, target.dtype):
            yield TOO_NARROW
    elif isinstance(target, types.DictType):
        if _loses(index, target.key_type) or _loses(value, target.value_type):
            yield LOST
    elif _is_narrow(target):
        yield NARROW


def _assignment(statement: Any, kinds: Any) -> Iterator[Fault]:
    step, target = statement.value, _kind(kinds, statement.target)
    returns = getattr(step, "op", "") == "cast"
    source = _kind(kinds, step.value if returns else step)
    if target == types.uint64:
        yield HUGE
    if _is_narrow(source) and source != target:
        yield NARROW
    if returns and isinstance(source, types.IteratorType):
        yield "Compiled play cannot return what can be looped over only once.", "Return list() of it."


class _Operation(NamedTuple):
    """A call, an operator, or a read of a member or an item."""

    step: Any
    function: Any  # that which is called, or an operator's own
    owner: Any  # the kind of what a member belongs to
    given: list[Any]  # the kinds of the operands


def _operation(step: Any, kinds: Any) -> _Operation:
    if step.op == "call":
        called, operands = kinds[step.func.name], [*step.args, *(each for _, each in step.kws)]
        function, owner = getattr(called, "typing_key", None), getattr(called, "this", None)
    else:
        function, owner = step._kws.get("immutable_fn") or step._kws.get("fn"), _kind(kinds, step._kws.get("value"))
        named = [step._kws[name] for name in ("lhs", "rhs", "value", "index") if name in step._kws]
        operands = step.list_vars() if step.op == "arrayexpr" else named
    return _Operation(step, function, owner, [_kind(kinds, each) for each in operands])


def _expression(step: Any, typed: Any, has_arrays: bool) -> Iterator[Fault]:
    operation = _operation(step, typed.typemap)
    opens = step.op not in ("cast", "call") and step._kws.get("attr") not in DICE_METHODS
    if opens and getattr(operation.owner, "instance_class", None) is Dice:
        raise TypingError("the dice are private", loc=step.loc)
    if not getattr(operation.function, "is_users", False):  # a user's helper is judged on its own
        yield from _numbers(operation, typed.calltypes.get(step), has_arrays)
    yield from _collections(operation, typed.typemap)


def _numbers(operation: _Operation, signature: Any, has_arrays: bool) -> Iterator[Fault]:
    step, function, _, given = operation
    if signature and any(map(_loses, given[: len(step._kws.get("args", given))], signature.args)):
        yield LOST
    harmless = function in NOT_ARITHMETIC and not (function in COMPARISONS and types.float32 in given)
    if (function or step.op == "arrayexpr") and any(map(_is_narrow, given)) and not harmless:
        yield NARROW
    if function in (operator.is_, operator.is_not) and types.none not in given:
        single = isinstance(given[0], types.EnumMember) or (given[0] == types.boolean and not has_arrays)
        if not single or given[0] != given[1]:
            yield IDENTITY
    if function is operator.invert and given == [types.boolean]:
        yield "~ does not reverse True or False.", "Use `not`."
    if function is operator.add and has_arrays and given == [types.boolean] * 2:
        yield "numpy adds its own True and True up to True.", "Use int() on one of them."


def _collections(operation: _Operation, kinds: Any) -> Iterator[Fault]:
    step, function, owner, given = operation
    loops = step.op in ("getiter", "exhaust_iter")
    ordered = loops or step._kws.get("attr") == "pop" or function in (list, enumerate, zip, iter)
    if ordered and any(isinstance(each, types.Set) for each in given):
        yield "Compiled, a set that play builds has another order.", "Use a list, or a set of bits."
    if step.op == "call" and isinstance(owner, types.List) and "key" in dict(step.kws):
        yield "Compiled, this sort would put ties in another order.", "Use sorted()."
    if step.op == "build_map":
        entries = {(_kind(kinds, key), _kind(kinds, value)) for key, value in step.items}
        yield from [LOST] * any(
            _loses(one, other) for pair in permutations(entries, 2) for one, other in zip(*pair, strict=True)
        )
    whole, *parts = [owner, *given] if step.op == "call" else [*given, types.none]
    if isinstance(whole, types.DictType) and any(map(_loses, parts, (whole.key_type, whole.value_type))):
        yield LOST
    joins = isinstance(whole, types.Set) or (isinstance(whole, types.List) and step.op == "inplace_binop")
    if joins and function is not operator.mul and parts and _loses(_items(parts[0]), whole.dtype):
        yield TOO_NARROW
