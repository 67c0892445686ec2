"""The compiled meaning of `kit.actions`: sets held as bits."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from balance.compiler.native import I64, native
from balance.compiler.vectors import BYTES, REGISTER, by_part
from balance.kit import actions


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
