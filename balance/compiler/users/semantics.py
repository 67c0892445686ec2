"""What users' functions need to mean, compiled, what they mean in Python."""

import operator
from enum import Enum
from typing import Any

import numpy as np
from llvmlite import ir as llvm
from numba import types
from numba.core import cgutils, compiler, ir, lowering, typed_passes
from numba.core.compiler_machinery import register_pass
from numba.core.errors import TypingError
from numba.core.imputils import lower_constant

from balance.compiler.native import I8, I64, native
from balance.compiler.packed import CONSTANT
from balance.compiler.rows import WHOLE, RowType
from balance.kit import Dice, checks
from balance.usercode import guards
from balance.usercode.vetting import DICE_METHODS

LONGEST_TUPLE = 32  # numba indexes a tuple with a branch for each item


class ConstantRow:
    """A module's list of whole numbers, which is part of the machine code."""

    _numba_type_ = RowType(CONSTANT)

    def __init__(self, numbers: Any) -> None:
        self.numbers = [int(number) for number in numbers]

    def __repr__(self) -> str:
        return f"ConstantRow({self.numbers})"


@lower_constant(RowType)
def _constant_row(context: Any, builder: Any, kind: RowType, value: ConstantRow) -> Any:
    cells = cgutils.create_constant_array(llvm.IntType(8), bytearray(np.array(value.numbers, np.int64).tobytes()))
    data = cgutils.global_constant(builder, ".row", cells)
    data.align = 8
    row = context.make_helper(builder, kind)
    row.cells, row.length = builder.bitcast(data, I8.as_pointer()), I64(len(value.numbers))
    return row._getvalue()


def constant(value: Any, as_row: bool = False) -> Any:
    """A module's list, tuple, set or range in a form that cannot change, and that any index can reach."""
    if type(value) not in (list, tuple, set, frozenset, range):
        return value
    items = [item.value if isinstance(item, Enum) else item for item in value]
    if all(isinstance(item, int | np.integer | np.bool_) and -(2**63) <= item < 2**63 for item in items):
        short = type(value) is tuple and len(items) <= LONGEST_TUPLE and len(set(map(type, items))) == 1
        return tuple(items) if short and not as_row else ConstantRow(items)
    if all(isinstance(item, int | float) for item in items):
        return tuple(map(float, items)) if len(items) <= LONGEST_TUPLE else np.array(items, float)
    ragged = len({(type(item), len(item)) for item in items if isinstance(item, list | tuple)}) > 1
    return tuple(constant(item, True) if ragged else item for item in items)


def check_types(typed: Any) -> None:
    """Refuses what numba would allow, with another meaning or none in Python."""
    for block in typed.blocks.values():
        for step in block.find_exprs():
            kind = typed.typemap[step.value.name] if isinstance(step._kws.get("value"), ir.Var) else None
            opens = step.op != "cast" and step._kws.get("attr") not in DICE_METHODS
            if getattr(kind, "instance_class", None) is Dice and opens:
                raise TypingError("the dice are private", loc=step.loc)
            if step.op == "unary" and step.fn is operator.invert and isinstance(kind, types.Boolean):
                raise TypingError("~ on a bool", loc=step.loc)


def _overflows(builder: Any, name: str, left: Any, right: Any) -> Any:
    if name in ("add", "sub", "mul"):
        return builder.extract_value(getattr(builder, f"s{name}_with_overflow")(left, right), 1)
    far = builder.icmp_unsigned(">", right, I64(63))
    if name == "lshift":
        by = builder.and_(right, I64(63))
        return builder.or_(far, builder.icmp_signed("!=", builder.ashr(builder.shl(left, by), by), left))
    if name == "pow":
        real = llvm.DoubleType()
        power, size = (builder.module.declare_intrinsic(f"llvm.{each}", [real]) for each in ("pow", "fabs"))
        result = builder.call(size, [builder.call(power, [builder.sitofp(each, real) for each in (left, right)])])
        return builder.or_(builder.icmp_signed("<", right, I64(0)), builder.fcmp_ordered(">=", result, real(2.0**63)))
    return far


class _CheckOverflow(lowering.Lower):
    """Raises where 64 bits would give another answer than Python's whole numbers."""

    def lower_binop(self, result: Any, step: Any, op: Any) -> Any:
        name, operands = step._kws.get("immutable_fn", op).__name__, (step.lhs.name, step.rhs.name)
        whole = isinstance(result, types.Integer) and all(isinstance(self.typeof(each), WHOLE) for each in operands)
        if whole and name in ("add", "sub", "mul", "lshift", "rshift", "pow"):
            values = [self.context.cast(self.builder, self.loadvar(n), self.typeof(n), types.int64) for n in operands]
            with cgutils.if_unlikely(self.builder, _overflows(self.builder, name, *values)):
                self.call_conv.return_user_exc(self.builder, guards.TooLarge, (step.loc.filename, step.loc.line))
        return super().lower_binop(result, step, op)


@register_pass(mutates_CFG=True, analysis_only=False)
class _OverflowLowering(typed_passes.NativeLowering):
    _name = "overflow_lowering"
    lowering_class = _CheckOverflow


class OverflowCompiler(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.passes = [
            (_OverflowLowering if one is typed_passes.NativeLowering else one, n) for one, n in passes.passes
        ]
        passes.finalize()
        return [passes]


@native(checks.number)
def _number(typing: Any, answer: Any) -> Any:
    inner = answer.type if isinstance(answer, types.Optional) else answer
    kind = types.float64 if isinstance(inner, types.Float) else types.int64

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if isinstance(inner, (*WHOLE, types.Float)):
            return context.cast(builder, args[0], answer, kind)  # raises for None
        with builder.if_then(cgutils.true_bit):
            context.call_conv.return_user_exc(builder, checks.WrongAnswer, ())
        return I64(0)

    return kind(answer), emit
