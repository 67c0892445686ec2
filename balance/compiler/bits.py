"""The compiled meaning of `kit.actions`: sets held as bits."""

from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from balance.compiler.native import I8, I64, native
from balance.compiler.vectors import BYTES, FEATURES, REGISTER, by_part, compare, select, spread
from balance.kit import actions, primitives

DEPOSIT = "llvm.x86.bmi.pdep.64"  # spreads the low bits of one number over the set bits of another


def _call(builder: Any, name: str, value: Any, *more: Any) -> Any:
    if value.type == BYTES.parts:
        return by_part(builder, lambda part: _call(builder, name, part, *more), value)
    suffix = f"v{REGISTER}i8" if isinstance(value.type, ir.VectorType) else str(value.type)
    shape = ir.FunctionType(value.type, [value.type, *(each.type for each in more)])
    function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}.{suffix}")
    return builder.call(function, [value, *more])


def lowest_bit(builder: Any, value: Any) -> Any:
    return _call(builder, "cttz", value, cgutils.false_bit)


@native(actions.count)
def _count(typing: Any, legal: Any) -> Any:
    kind = BYTES if legal == BYTES else types.int64
    return kind(kind), lambda c, builder, s, args: _call(builder, "ctpop", args[0])


@native(actions.lowest)
def _lowest(typing: Any, legal: Any) -> Any:
    kind = BYTES if legal == BYTES else types.int64
    return kind(kind), lambda c, builder, s, args: lowest_bit(builder, args[0])


@native(primitives.nth)
def _nth(typing: Any, legal: Any, skips: Any) -> Any:
    def without_lowest(builder: Any, bits: Any) -> Any:
        return builder.and_(bits, builder.add(bits, builder.not_(bits.type(None))))

    def on_lanes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left = args[0]
        for skipped in range(BYTES.bits - 1):
            more = compare(builder, ">", args[1], spread(builder, I8(skipped)))
            left = select(builder, more, by_part(builder, partial(without_lowest, builder), left), left)
        return lowest_bit(builder, left)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if "+bmi2" in FEATURES:
            deposit = cgutils.get_or_insert_function(builder.module, ir.FunctionType(I64, [I64] * 2), DEPOSIT)
            return lowest_bit(builder, builder.call(deposit, [builder.shl(I64(1), args[1]), args[0]]))
        left = cgutils.alloca_once_value(builder, args[0])
        with cgutils.for_range(builder, args[1]):
            builder.store(without_lowest(builder, builder.load(left)), left)
        return lowest_bit(builder, builder.load(left))

    return (BYTES(BYTES, BYTES), on_lanes) if skips == BYTES else (types.int64(types.int64, types.int64), emit)


class Members(types.SimpleIteratorType):
    """Walks the bits of an integer this wide."""

    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"members{bits}", types.int64)

    def over(self, builder: Any, value: Any) -> Any:
        return cgutils.alloca_once_value(builder, value)


@register_model(Members)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Members) -> None:
        super().__init__(manager, kind, ir.IntType(kind.bits).as_pointer())


@lower_builtin("iternext", Members)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    left = builder.load(args[0])
    result.set_valid(builder.icmp_unsigned("!=", left, left.type(0)))
    member = lowest_bit(builder, left)
    result.yield_(builder.zext(member, I64) if left.type.width < 64 else builder.trunc(member, I64))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), args[0])


@native(actions.each)
def _each(typing: Any, legal: Any) -> Any:
    return Members(64)(types.int64), lambda c, builder, s, args: Members(64).over(builder, args[0])
