"""Machine vectors as numba types, and the meaning of `kit.lanes` on them."""

import operator
from collections.abc import Callable
from functools import cache, cached_property, partial, reduce
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, lower_cast, models, register_model

from balance.compiler.native import I32, I64, native, unchanged
from balance.kit import lanes

FEATURES = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
# A value is several registers side by side: that shares each branch among more games, and keeps the
# processor busy while one register waits. LLVM could split one wide vector, but moves its masks bit by bit.
REGISTER = 64 if "+avx512bw" in FEATURES else 32 if "+avx2" in FEATURES else 16
PARTS = 2
WIDTH = REGISTER * PARTS


class Lanes(types.Type):
    """A number for each game. A mask is held as bytes of all ones, as the machine's comparisons give it."""

    def __init__(self, name: str, bits: int) -> None:
        self.bits = bits
        super().__init__(f"{name}x{WIDTH}")

    @cached_property
    def part(self) -> ir.VectorType:
        return ir.VectorType(ir.IntType(self.bits), REGISTER)

    @cached_property
    def parts(self) -> ir.ArrayType:
        return ir.ArrayType(self.part, PARTS)

    def constant(self, values: list[int]) -> Any:
        registers = [self.part(values[first : first + REGISTER]) for first in range(0, WIDTH, REGISTER)]
        value = self.parts(registers)
        value.registers = registers
        return value

    def can_convert_from(self, context: Any, other: Any) -> Any:
        plain = types.Boolean if self == MASK else (types.Boolean, types.Integer)
        return Conversion.safe if isinstance(other, plain) else None

    def unify(self, context: Any, other: Any) -> Any:
        return self if self.can_convert_from(context, other) else None


MASK, BYTES, WORDS = Lanes("mask", 8), Lanes("bytes", 8), Lanes("words", 32)


@register_model(Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        super().__init__(manager, kind, kind.parts)


def split(builder: Any, value: Any) -> list[Any]:
    return getattr(value, "registers", None) or [builder.extract_value(value, part) for part in range(PARTS)]


def joined(builder: ir.IRBuilder, registers: list[ir.Value]) -> ir.Value:
    """The value remembers its registers, since every instruction saved makes compiling quicker."""
    value = cgutils.pack_array(builder, registers)
    value.registers = registers
    return value


def by_part(builder: Any, emit: Callable[..., Any], *values: Any) -> Any:
    """Emits the same code for each register of these values."""
    return joined(builder, [emit(*parts) for parts in zip(*(split(builder, v) for v in values), strict=True)])


def spread(builder: Any, value: Any) -> Any:
    """One value in every lane."""
    one = builder.insert_element(ir.VectorType(value.type, REGISTER)(None), value, I32(0))
    return joined(builder, [builder.shuffle_vector(one, one, WORDS.part(None))] * PARTS)


@cache
def everywhere(kind: Lanes, number: int) -> ir.Constant:
    """One constant in every lane."""
    return kind.constant([number % 2**kind.bits] * WIDTH)


def _truth(builder: Any, mask: Any) -> Any:
    return builder.icmp_signed("<", mask, MASK.part(None))


def select(builder: Any, mask: Any, yes: Any, no: Any) -> Any:
    return by_part(builder, lambda mask, yes, no: builder.select(_truth(builder, mask), yes, no), mask, yes, no)


def compare(builder: Any, sign: str, left: Any, right: Any) -> Any:
    return by_part(builder, lambda x, y: builder.sext(builder.icmp_signed(sign, x, y), MASK.part), left, right)


def _bits(builder: Any, part: Any) -> Any:
    return builder.bitcast(_truth(builder, part), ir.IntType(REGISTER))


def any_lane(builder: Any, mask: Any) -> Any:
    bits = _bits(builder, reduce(builder.or_, split(builder, mask)))
    return builder.icmp_unsigned("!=", bits, bits.type(0))


def as_bits(builder: Any, mask: Any) -> Any:
    """A mask as one integer, with a bit for each lane."""
    whole = ir.IntType(WIDTH)
    parts = [builder.zext(_bits(builder, part), whole) for part in split(builder, mask)]
    return reduce(builder.or_, [builder.shl(bits, whole(REGISTER * n)) for n, bits in enumerate(parts)])


@lower_cast(types.Integer, Lanes)
@lower_cast(types.Boolean, Lanes)
@lower_cast(types.IntegerLiteral, Lanes)
@lower_cast(types.BooleanLiteral, Lanes)
def _spread(context: Any, builder: Any, source: Any, target: Lanes, value: Any) -> Any:
    if isinstance(source, types.Literal):
        number = int(source.literal_value)
        return everywhere(target, -number if target == MASK else number)
    value = builder.trunc(context.cast(builder, value, source, types.int64), target.part.element)
    return spread(builder, builder.neg(value) if target == MASK else value)


def _define(function: Any, emit: Any, masks: bool = False, result: Lanes | None = None) -> None:
    @infer_global(function)
    class Typing(AbstractTemplate):
        def generic(self, args: Any, keywords: Any) -> Any:
            kinds = {kind for kind in args if isinstance(kind, Lanes)}
            if len(kinds) != 1 or (MASK in kinds and not masks):
                return None
            (kind,) = kinds
            if all(other == kind or kind.can_convert_from(None, other) for other in args):
                return (result or kind)(kind, kind)
            return None

    lower_builtin(function, Lanes, Lanes)(lambda context, builder, signature, args: emit(builder, *args))


def _arithmetic(name: str, builder: Any, left: Any, right: Any) -> Any:
    if name == "rshift":  # bytes are signed, and words are not
        name = "ashr" if left.type == BYTES.parts else "lshr"
    return by_part(builder, getattr(builder, name), left, right)


for _name in ["add", "sub", "mul", "and_", "or_", "xor", "rshift"]:
    for _function in getattr(operator, _name), getattr(operator, f"i{_name.rstrip('_')}"):
        _define(_function, partial(_arithmetic, _name), masks=_name in ("and_", "or_", "xor"))
for _name, _sign in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define(getattr(operator, _name), lambda builder, x, y, sign=_sign: compare(builder, sign, x, y), result=MASK)


@native(lanes.where)
def _where(typing: Any, condition: Any, yes: Any, no: Any) -> Any:
    kind = types.unliteral(typing.unify_types(yes, no))
    if condition != MASK:
        return kind(types.boolean, kind, kind), lambda c, builder, s, args: builder.select(*args)
    if not isinstance(kind, Lanes):
        kind = MASK if kind == types.boolean else BYTES
    return kind(MASK, kind, kind), lambda c, b, s, args: select(b, *args)


@native(lanes.not_)
def _not(typing: Any, condition: Any) -> Any:
    if condition != MASK:
        return types.boolean(types.boolean), lambda c, builder, s, args: builder.not_(args[0])
    return MASK(MASK), lambda c, builder, s, args: by_part(builder, builder.not_, args[0])


def widened(builder: Any, value: Any) -> Any:
    return by_part(builder, lambda part: builder.zext(part, WORDS.part), value)


@native(lanes.widen)
def _widen(typing: Any, number: Any) -> Any:
    if number != BYTES:
        return types.int64(types.int64), unchanged
    return WORDS(BYTES), lambda c, builder, s, args: widened(builder, args[0])


@native(lanes.narrow)
def _narrow(typing: Any, word: Any) -> Any:
    if word != WORDS:
        return types.int64(types.int64), unchanged
    return BYTES(WORDS), lambda c, b, s, args: by_part(b, lambda part: b.trunc(part, BYTES.part), args[0])


@native(lanes.fits_lane)
def _fits_lane(typing: Any, owner: Any, number: Any) -> Any:
    if owner.storage.lanes:
        return types.boolean(owner, number), lambda *_: cgutils.true_bit
    return types.boolean(owner, types.int64), lambda c, b, s, args: b.icmp_signed("<=", args[1], I64(lanes.LARGEST))


@native(lanes.exactly)
def _exactly(typing: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.compile_internal(builder, lanes.exactly, signature, args)

    if isinstance(getattr(number, "type", number), types.Float):
        return types.int64(types.float64), emit
    kind = number if isinstance(number, Lanes) else types.int64
    return kind(kind), unchanged
