"""The compiled meaning of `kit.primitives`."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing.templates import Signature

from balance.compiler.bits import Members, lowest_bit
from balance.compiler.cells import on_stack
from balance.compiler.functions import FunctionsType
from balance.compiler.native import I8, I32, I64, native, unchanged
from balance.compiler.packed import CONSTANT, PackedType, read_field, shape_at
from balance.compiler.rows import RowType, Storage
from balance.compiler.units import call_unit
from balance.compiler.vectors import BYTES, MASK, PARTS, WIDTH, WORDS, any_lane, as_bits, by_part, everywhere, split
from balance.kit import lanes, primitives
from balance.kit.moves import LIST_CELLS


def _rebuilt(context: Any, builder: Any, signature: Any, value: Any, **changes: Any) -> Any:
    """The first argument as the returned type, with some members changed."""
    old = context.make_helper(builder, signature.args[0], value)
    new = context.make_helper(builder, signature.return_type)
    for member in context.data_model_manager[signature.return_type]._fields:
        setattr(new, member, changes[member] if member in changes else getattr(old, member))
    return new._getvalue()


@native(primitives.scratch, prefer_literal=True)
def _scratch(typing: Any, state: Any, size: Any) -> Any:
    """Takes the cells from the stack. A size that is not a constant reserves the most that it could be."""
    storage = Storage(8, True) if state.storage.lanes else Storage()
    most = primitives.LANE_SCRATCH_CELLS if storage.lanes else primitives.SCRATCH_CELLS
    reserved = min(most, getattr(size, "literal_value", most))

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        memory = _reserved(builder, reserved * storage.cell_bytes // 8)
        return _rebuilt(context, builder, signature, args[0], cells=memory, length=args[1], mask=everywhere(MASK, -1))

    # numba keeps one `emit` for each signature, so a constant size must stay in it.
    return RowType(storage)(state, size if isinstance(size, types.IntegerLiteral) else types.int64), emit


def _reserved(builder: ir.IRBuilder, cells: int) -> ir.Value:
    with builder.goto_entry_block():
        memory = builder.alloca(I8, 8 * cells)
    memory.align = 64
    return memory


@native(primitives.spare_state)
def _spare_state(typing: object, layout: PackedType) -> object:
    storage = Storage(8, True) if layout.storage.lanes else Storage()
    small = primitives.LANE_SCRATCH_CELLS * WIDTH // 8 if storage.lanes else primitives.SMALL_STATE

    def emit(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: list[ir.Value]) -> ir.Value:
        size = shape_at(builder, layout, context.make_helper(builder, layout, args[0]), 0)
        memory = on_stack(builder, size) if layout.extras.large else _reserved(builder, small)
        return _rebuilt(context, builder, signature, args[0], cells=memory, mask=everywhere(MASK, -1))

    return layout.stored_as(storage)(layout), emit


@native(primitives.move_list)
def _move_list(typing: object, game: PackedType | FunctionsType) -> object:
    def emit(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: list[ir.Value]) -> ir.Value:
        return cgutils.pack_struct(builder, [_reserved(builder, LIST_CELLS), I64(LIST_CELLS)])

    if "moves" not in (game.numbers if isinstance(game, PackedType) else FunctionsType.functions[game.name]):
        return types.none(game), lambda context, *_: context.get_dummy_value()
    return RowType(Storage())(game), emit


@native(primitives.state_in)
def _state_in(typing: Any, memory: Any, layout: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        shape = context.make_helper(builder, layout, args[1]).shape
        return _rebuilt(context, builder, signature, args[0], shape=shape)

    return layout.stored_as(memory.storage)(memory, layout), emit


@native(primitives.cells)
def _cells(typing: Any, state: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        size = shape_at(builder, state, context.make_helper(builder, state, args[0]), 0)
        return _rebuilt(context, builder, signature, args[0], length=size)

    return RowType(state.storage._replace(whole=True))(state), emit


@native(primitives.as_row)
def _as_row(typing: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        source = context.make_array(array)(context, builder, args[0])
        row = context.make_helper(builder, signature.return_type)
        row.cells, row.length = builder.bitcast(source.data, I8.as_pointer()), source.nitems
        return row._getvalue()

    return RowType(Storage())(array), emit


@native(primitives.words)
def _words(typing: Any, memory: Any) -> Any:
    return RowType(Storage(32, True) if memory.storage.lanes else memory.storage)(memory), unchanged


@native(primitives.clear)
def _clear(typing: Any, kind: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row = context.make_helper(builder, kind, args[0])
        if not kind.storage.lanes:
            cgutils.memset(builder, row.cells, builder.mul(row.length, I64(8)), 0)
            return context.get_dummy_value()
        part = kind.storage.value.part
        first = builder.bitcast(row.cells, part.as_pointer())
        with cgutils.for_range(builder, row.length) as loop:
            for number in range(PARTS):
                index = builder.add(builder.mul(loop.index, I64(PARTS)), I64(number))
                builder.store(part(None), builder.gep(first, [index]))
            # Rows are short: keep LLVM from turning this into a call to memset.
            builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
        return context.get_dummy_value()

    return types.none(kind), emit


@native(primitives.add_row)
def _add_row(typing: object, into: RowType, table: RowType, first: types.Type, blocks: types.Type) -> object:
    def emit(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: list[ir.Value]) -> ir.Value:
        source = table.storage.address(builder, context.make_helper(builder, table, args[1]), args[2])
        rows, block = (context.make_helper(builder, into, args[0]).cells, source), ir.VectorType(I64, primitives.BLOCK)
        with cgutils.for_range(builder, args[3]) as loop:
            total, part = (builder.gep(builder.bitcast(row, block.as_pointer()), [loop.index]) for row in rows)
            builder.store(builder.add(builder.load(total, align=8), builder.load(part, align=8)), total, align=8)
        return context.get_dummy_value()

    return types.none(into, table, types.int64, types.int64), emit


@native(primitives.only)
def _only(typing: Any, owner: Any, games: Any) -> Any:
    if not owner.storage.lanes:
        return owner(owner, games), unchanged
    return owner(owner, MASK), lambda c, b, s, args: _rebuilt(c, b, s, args[0], mask=args[1])


@native(primitives.frozen)
def _frozen(typing: Any, state: Any) -> Any:
    return state.stored_as(state.storage._replace(access="read"))(state), unchanged


@native(lanes.happens)
def _happens(typing: Any, owner: Any, condition: Any) -> Any:
    if not owner.storage.lanes:
        return types.boolean(owner, types.boolean), lambda c, b, s, args: args[1]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        mask = context.make_helper(builder, owner, args[0]).mask
        return any_lane(builder, by_part(builder, builder.and_, mask, args[1]))

    return types.boolean(owner, MASK), emit


@native(primitives.width)
def _width(typing: Any, state: Any) -> Any:
    return types.int64(state), lambda *_: I64(WIDTH if state.storage.lanes else 1)


@native(primitives.lane_numbers)
def _lane_numbers(typing: Any, state: Any) -> Any:
    if state.storage.lanes:
        return WORDS(state), lambda *_: WORDS.constant(list(range(WIDTH)))
    return types.int64(state), lambda *_: I64(0)


@native(primitives.first)
def _first(typing: Any, values: Any, games: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lane = builder.trunc(lowest_bit(builder, as_bits(builder, args[1])), I32)
        stored = builder.bitcast(cgutils.alloca_once_value(builder, args[0]), I8.as_pointer())
        return builder.sext(builder.load(builder.gep(stored, [lane])), I64)

    if values == BYTES:
        return types.int64(BYTES, MASK), emit
    return types.int64(types.int64, games), unchanged


@native(primitives.how_many)
def _how_many(typing: Any, games: Any) -> Any:
    return types.int64(MASK), lambda c, b, s, args: b.zext(b.trunc(b.ctpop(as_bits(b, args[0])), I32), I64)


@native(primitives.each_lane)
def _each_lane(typing: Any, state: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return Members(WIDTH).over(builder, as_bits(builder, context.make_helper(builder, state, args[0]).mask))

    return Members(WIDTH)(state), emit


@native(primitives.one_lane)
def _one_lane(typing: Any, owner: Any, lane: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        offset = builder.mul(args[1], I64(owner.storage.bits // 8))
        cells = builder.gep(context.make_helper(builder, owner, args[0]).cells, [offset])
        return _rebuilt(context, builder, signature, args[0], cells=cells)

    return owner.stored_as(owner.storage._replace(lanes=False))(owner, types.int64), emit


@native(primitives.record)
def _record(typing: Any, records: Any, column: Any, game: Any, value: Any, add: Any) -> Any:
    kind = WORDS if value == WORDS else types.int64

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = context.make_array(records)(context, builder, args[0])
        place = cgutils.get_item_pointer(context, builder, records, array, args[1:3])
        parts = split(builder, args[3]) if kind == WORDS else [builder.trunc(args[3], I32)]
        for number, part in enumerate(parts):
            pointer = builder.gep(builder.bitcast(place, part.type.as_pointer()), [I64(number)])
            with builder.if_else(args[4], likely=False) as (adding, writing):
                with adding:
                    builder.store(builder.add(part, builder.load(pointer, align=4)), pointer, align=4)
                with writing:
                    builder.store(part, pointer, align=4)
        return context.get_dummy_value()

    return types.none(records, types.int64, types.int64, kind, types.boolean), emit


@native(primitives.recorded)
def _recorded(typing: Any, records: Any, column: Any, games: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = context.make_array(records)(context, builder, args[0])
        first = cgutils.get_item_pointer(context, builder, records, array, [args[1], I64(0)])
        row = context.make_helper(builder, signature.return_type)
        row.cells, row.length = builder.bitcast(first, I8.as_pointer()), args[2]
        return row._getvalue()

    return RowType(Storage(32, access="read", dense=True))(records, types.int64, types.int64), emit


@native(primitives.call_bot)
def _call_bot(typing: Any, bot: Any, number: Any, shape: Any, parameters: Any, view: Any, legal: Any, dice: Any) -> Any:
    action = view[0].storage.value
    # Every bot's parameters are two pointers, whatever their names, so one signature calls them all.
    kinds = PackedType({}, (), CONSTANT), view, legal if isinstance(legal, RowType) else action, dice

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        packed = context.make_helper(builder, kinds[0])
        packed.shape, packed.cells = (builder.inttoptr(each, I8.as_pointer()) for each in args[2:4])
        arguments = list(zip(kinds, [packed._getvalue(), *args[4:]], strict=True))
        return call_unit(context, builder, "bot", action, arguments, *args[:2])

    return action(*[types.int64] * 4, *kinds[1:]), emit


@native(primitives.arguments, prefer_literal=True)
def _arguments(typing: Any, parameters: Any, names: Any) -> Any:
    kinds = types.Tuple([parameters.kind_of(name) for name in names.literal_value.split()])

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = [read_field(context, builder, parameters, args[0], name) for name in names.literal_value.split()]
        return context.make_tuple(builder, kinds, values)

    return kinds(parameters, names), emit


@native(primitives.int32)
def _int32(typing: Any, number: Any) -> Any:
    return types.int32(types.int32), unchanged


@native(primitives.hash_step)
def _hash_step(typing: Any, so_far: Any, word: Any, factor: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        product = builder.mul(builder.add(args[0], args[1]), args[2])
        return builder.and_(builder.add(product, I64(1)), I64(2**63 - 1))

    return types.int64(types.int64, types.int64, types.int64), emit
