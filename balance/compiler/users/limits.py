"""The checks that users' machine code makes as it runs: on the size of its numbers, and on its loops."""

import math
import operator
from typing import Any

from llvmlite import ir as llvm
from numba import types
from numba.core import cgutils
from numba.cpython.listobj import ListInstance

from balance.compiler.frontend import Lowering
from balance.compiler.native import I64, native
from balance.compiler.rows import WHOLE, RowIterator, RowType
from balance.compiler.users import standins
from balance.compiler.users.hints import at_line
from balance.errors import NeedsPython
from balance.usercode.guards import MOST_PASSES, EndlessLoop, TooLarge

REAL = llvm.DoubleType()
SMALLEST = I64(-(2**63))
SHORT_LIST = 1000  # making one of up to so many items is not counted as a loop
ROUNDING = int, round, math.floor, math.ceil, math.trunc


class OnlyPython(NeedsPython):
    """Play has met values with which only Python can go on."""

    def __init__(self, cause: str, fix: str, file: str, line: int) -> None:
        super().__init__(at_line(cause, fix, file, line))

    def __reduce__(self) -> tuple[Any, ...]:
        return NeedsPython, self.lines


def _spend(context: Any, builder: Any, passes: Any, place: tuple[str, int, int] | None) -> None:
    """Counts passes against the budget of this call of the function. Without a place, they cannot stop it."""
    kept = vars(builder.function)
    if "passes" not in kept:
        with builder.goto_entry_block():
            kept["passes"] = builder.alloca(I64)
            builder.store(I64(0), kept["passes"])
    total = builder.add(builder.load(kept["passes"]), passes)
    builder.store(total, kept["passes"])
    if place:
        with cgutils.if_unlikely(builder, builder.icmp_signed(">", total, I64(MOST_PASSES))):
            context.call_conv.return_user_exc(builder, EndlessLoop, place)


def _loop_at(place: types.StringLiteral) -> tuple[str, int, int]:
    first, last, file = place.literal_value.split(" ", 2)
    return file, int(first), int(last)


@native(standins.spend, prefer_literal=True)
def _spend_in_loop(typing: Any, passes: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _spend(context, builder, args[0], _loop_at(place))
        return cgutils.true_bit

    return types.boolean(types.int64, place), emit


@native(standins.spend_on, prefer_literal=True)
def _spend_on(typing: object, items: types.Type, place: types.StringLiteral) -> object:
    """A loop over a row or a pile soon ends, so the check is left to the loop around it."""
    source = items.source_type if isinstance(items, types.EnumerateType) else items
    short = isinstance(source, RowType | RowIterator) or hasattr(getattr(source, "items", source), "members")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _spend(context, builder, I64(1), None if short else _loop_at(place))
        return context.get_dummy_value()

    return types.none(items, place), emit


def _call(builder: Any, name: str, *values: Any) -> Any:
    return builder.call(builder.module.declare_intrinsic(f"llvm.{name}", [REAL]), values)


def _reaches(builder: Any, real: Any, size: float) -> Any:
    """Whether a decimal is at least this far from 0, or is no number."""
    return builder.fcmp_unordered(">=", _call(builder, "fabs", real), REAL(size))


def _overflows(builder: Any, name: str, left: Any, right: Any) -> Any:
    if name == "lshift":
        by, far = builder.and_(right, I64(63)), builder.icmp_unsigned(">", right, I64(63))
        return builder.or_(far, builder.icmp_signed("!=", builder.ashr(builder.shl(left, by), by), left))
    if name == "pow":
        return _reaches(
            builder, _call(builder, "pow", *(builder.sitofp(each, REAL) for each in (left, right))), 2.0**63
        )
    if name == "floordiv":
        return builder.and_(builder.icmp_signed("==", left, SMALLEST), builder.icmp_signed("==", right, I64(-1)))
    return builder.extract_value(getattr(builder, f"s{name}_with_overflow")(left, right), 1)


class Checked(Lowering):
    """Raises where the machine's numbers would give another answer than Python's."""

    def kind(self, variable: Any) -> Any:
        kind = self.typeof(variable.name)
        return kind.type if isinstance(kind, types.Optional) else kind

    def value(self, variable: Any, kind: Any) -> Any:
        return self.context.cast(self.builder, self.loadvar(variable.name), self.typeof(variable.name), kind)

    def stop(self, condition: Any, step: Any, error: type[Exception], *words: str) -> None:
        with cgutils.if_unlikely(self.builder, condition):
            self.call_conv.return_user_exc(self.builder, error, (*words, step.loc.filename, step.loc.line))

    def lower_inst(self, inst: Any) -> None:
        try:
            super().lower_inst(inst)
        except Exception as error:
            vars(error)["loc"] = inst.loc  # numba would leave the line out
            raise

    def lower_binop(self, result: Any, step: Any, op: Any) -> Any:
        name, operands = step._kws.get("immutable_fn", op).__name__, (step.lhs, step.rhs)
        whole = [each for each in operands if isinstance(self.kind(each), WHOLE)]
        real = [each for each in operands if isinstance(self.kind(each), types.Float)]
        lists = [each for each in operands if isinstance(self.kind(each), types.List)]
        if len(whole) == 2:
            self.whole_numbers(name, step, *(self.value(each, types.int64) for each in operands))
        elif name == "pow" and len(whole + real) == 2:
            return self.context.cast(self.builder, self.power(step), types.float64, result)
        elif name in ("eq", "ne", "lt", "le", "gt", "ge") and whole and real:
            rounded = self.value(whole[0], types.float64)
            tie = self.builder.fcmp_ordered("==", rounded, self.value(real[0], types.float64))
            words = "A whole number of 2**53 or more is compared with a decimal.", "Use whole numbers for both."
            self.stop(self.builder.and_(tie, _reaches(self.builder, rounded, 2.0**53)), step, OnlyPython, *words)
        elif name in ("add", "mul") and lists and len(whole + lists) == 2:
            self.growth(step, lists, whole)
        return super().lower_binop(result, step, op)

    def whole_numbers(self, name: str, step: Any, left: Any, right: Any) -> None:
        builder = self.builder
        if name == "pow":
            words = "A whole number has a negative power.", "Make it a decimal, as in 2.0 ** n."
            self.stop(builder.icmp_signed("<", right, I64(0)), step, OnlyPython, *words)
        if name == "rshift":
            words = "Compiled play shifts only by 0 to 63 places.", "Keep the shift within those."
            self.stop(builder.icmp_unsigned(">", right, I64(63)), step, OnlyPython, *words)
        if name in ("add", "sub", "mul", "floordiv", "lshift", "pow"):
            self.stop(_overflows(builder, name, left, right), step, TooLarge)

    def power(self, step: Any) -> Any:
        """numba would multiply for a whole power, which rounds in another way."""
        base, exponent = (self.value(each, types.float64) for each in (step.lhs, step.rhs))
        found = _call(self.builder, "pow", base, exponent)
        lost = self.builder.and_(
            *(_reaches(self.builder, found, math.inf), self.builder.not_(_reaches(self.builder, base, math.inf)))
        )
        self.stop(lost, step, OnlyPython, "This power is not a finite real number.", "Check its base.")
        return found

    def growth(self, step: Any, lists: list[Any], whole: list[Any]) -> None:
        """Repeating or joining long lists counts as a loop."""
        builder, most = self.builder, I64(MOST_PASSES + 1)

        def least(one: Any, other: Any) -> Any:
            return builder.select(builder.icmp_signed("<", one, other), one, other)

        sizes = [
            ListInstance(self.context, builder, self.kind(each), self.value(each, self.kind(each))).size
            for each in lists
        ]
        size = builder.mul(sizes[0], least(self.value(whole[0], types.int64), most)) if whole else least(*sizes)
        passes = builder.select(builder.icmp_signed(">", size, I64(SHORT_LIST)), size, I64(0))
        _spend(self.context, builder, passes, (step.loc.filename, step.loc.line, step.loc.line))

    def lower_expr(self, result: Any, step: Any) -> Any:
        function, operand = None, None
        if step.op == "unary":
            function, operand = step.fn, step.value
        elif step.op == "call" and len(step.args) == 1:
            function, operand = getattr(self.typeof(step.func.name), "typing_key", None), step.args[0]
        if function in (operator.neg, abs) and isinstance(self.kind(operand), types.Integer):
            self.stop(self.builder.icmp_signed("==", self.value(operand, types.int64), SMALLEST), step, TooLarge)
        elif function in ROUNDING and isinstance(self.kind(operand), types.Float):
            self.stop(_reaches(self.builder, self.value(operand, types.float64), 2.0**63), step, TooLarge)
        return super().lower_expr(result, step)
