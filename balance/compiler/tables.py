"""The compiled meaning of `kit.lanes.look_up`. With AVX2 or AVX-512 it never leaves the registers."""

from functools import partial

from llvmlite import ir
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Context, Signature

from balance.compiler.native import I8, I32, native
from balance.compiler.rows import RowType
from balance.compiler.vectors import BYTES, REGISTER, by_part
from balance.kit import lanes

PIECE = 16  # the bytes among which a processor's shuffle can choose
SHUFFLES = {32: "llvm.x86.avx2.pshuf.b", 64: "llvm.x86.avx512.pshuf.b.512"}


def _lane_by_lane(builder: ir.IRBuilder, table: ir.Value, index: ir.Value) -> ir.Value:
    found, inside = BYTES.part(None), builder.and_(index, BYTES.part(lanes.LARGEST))
    for lane in map(I32, range(REGISTER)):
        byte = builder.load(builder.gep(table, [builder.extract_element(inside, lane)]))
        found = builder.insert_element(found, byte, lane)
    return found


def _shuffle(builder: ir.IRBuilder, piece: ir.Value, places: ir.Value) -> ir.Value:
    """For each lane, the byte of the piece at its place."""
    copies = ir.VectorType(I32, REGISTER)([lane % PIECE for lane in range(REGISTER)])
    shape = ir.FunctionType(BYTES.part, [BYTES.part] * 2)
    shuffle = cgutils.get_or_insert_function(builder.module, shape, SHUFFLES[REGISTER])
    return builder.call(shuffle, [builder.shuffle_vector(piece, piece, copies), places])


def _by_shuffles(builder: ir.IRBuilder, table: ir.Value, index: ir.Value) -> ir.Value:
    """Looks in every piece by the index's low bits, and then halves the answers by each of its higher bits."""
    first = builder.bitcast(table, ir.VectorType(I8, PIECE).as_pointer())
    pieces = [builder.load(builder.gep(first, [I32(n)]), align=8) for n in range((lanes.LARGEST + 1) // PIECE)]
    places = builder.and_(index, BYTES.part(PIECE - 1))
    found, bit = [_shuffle(builder, piece, places) for piece in pieces], PIECE
    while len(found) > 1:
        upper = builder.icmp_unsigned("!=", builder.and_(index, BYTES.part(bit)), BYTES.part(None))
        found = [builder.select(upper, high, low) for low, high in zip(found[::2], found[1::2], strict=True)]
        bit *= 2
    return found[0]


@native(lanes.look_up)
def _look_up(typing: Context, table: RowType, index: object) -> tuple[Signature, object]:
    def emit(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: list[ir.Value]) -> ir.Value:
        read = _by_shuffles if REGISTER in SHUFFLES else _lane_by_lane
        return by_part(builder, partial(read, builder, context.make_helper(builder, table, args[0]).cells), args[1])

    return BYTES(table, BYTES), emit
