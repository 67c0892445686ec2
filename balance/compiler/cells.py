"""The compiled meaning of `kit.cells`, and of every field of a state or of the rules."""

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.imputils import lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, Signature, infer_getattr

from balance.compiler.cards import cards_with
from balance.compiler.methods import answer_type, call
from balance.compiler.native import I8, I64, native, unchanged
from balance.compiler.packed import CONSTANT, PackedType, read_field, shape_at
from balance.compiler.roles import Roles
from balance.compiler.rows import RowType, Storage
from balance.compiler.structs import struct_type
from balance.kit import Dice, Row, cells, draws
from balance.kit.layout import CARDS, SEES_ALL, accessors

Values = list[ir.Value]
ROW, CONSTANTS = RowType(Storage()), RowType(CONSTANT)
UNKNOWN = I64(2**40)  # as the length of a row whose end is not kept


def _row(builder: ir.IRBuilder, first: ir.Value, length: ir.Value) -> ir.Value:
    return cgutils.pack_struct(builder, [builder.bitcast(first, I8.as_pointer()), length])


@infer_getattr
class _Fields(AttributeTemplate):
    key = PackedType

    def generic_resolve(self, owner: PackedType, name: str) -> types.Type:
        if name in owner.extras.structure.laid_out:
            return answer_type(accessors(owner.extras.structure)[name], owner, types.int64)
        if name in owner.extras.tables:
            return struct_type(cards_with(owner.extras.columns), CONSTANTS)
        return struct_type(Roles, CONSTANTS) if name in owner.extras.roles else owner.kind_of(name)


@lower_getattr_generic(PackedType)
def _field(context: BaseContext, builder: ir.IRBuilder, owner: PackedType, value: ir.Value, name: str) -> ir.Value:
    if name in owner.extras.structure.laid_out:
        read = accessors(owner.extras.structure)[name]
        return call(context, builder, read, [owner, types.int64], [value, I64(SEES_ALL)])
    found = read_field(context, builder, owner, value, name)
    return cgutils.pack_struct(builder, [found]) if name in (*owner.extras.tables, *owner.extras.roles) else found


@native(cells.field, prefer_literal=True)
def _named_field(typing: object, state: PackedType, name: types.StringLiteral) -> object:
    def emit(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: Values) -> ir.Value:
        return read_field(context, builder, state, args[0], name.literal_value)

    return state.kind_of(name.literal_value)(state, name), emit


@native(cells.part)
def _part(typing: object, row: RowType, first: types.Type, length: types.Type) -> object:
    def emit(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: Values) -> ir.Value:
        return row.make(context, builder, context.make_helper(builder, row, args[0]), *args[1:])

    return row(row, types.int64, types.int64), emit


@native(cells.rows_of)
def _rows_of(typing: object, state: PackedType) -> object:
    def emit(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: Values) -> ir.Value:
        owner = context.make_helper(builder, state, args[0])
        return _row(builder, owner.cells, shape_at(builder, state, owner, 0))

    return RowType(state.storage)(state), emit


def _layout(context: BaseContext, builder: ir.IRBuilder, state: PackedType, value: ir.Value) -> ir.Value:
    shape = context.make_helper(builder, state, value).shape
    return _row(builder, builder.gep(shape, [I64(8 + 16 * len(state.rows))], inbounds=True), UNKNOWN)


@native(cells.layout_of)
def _layout_of(typing: object, state: PackedType) -> object:
    return CONSTANTS(state), lambda context, builder, signature, args: _layout(context, builder, state, args[0])


@native(cells.cards_of)
def _cards_of(typing: object, state: PackedType) -> object:
    def emit(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: Values) -> ir.Value:
        layout = context.make_helper(builder, CONSTANTS, _layout(context, builder, state, args[0]))
        table = CONSTANTS.make(context, builder, layout, CONSTANT.load(builder, layout, I64(CARDS)), UNKNOWN)
        return cgutils.pack_struct(builder, [table])

    if not state.extras.columns:
        return types.none(state), lambda context, *_: context.get_dummy_value()
    return struct_type(cards_with(state.extras.columns), CONSTANTS)(state), emit


def no_cells() -> Row:
    """In place of the table of cards, in a move that names none."""
    raise NotImplementedError


native(no_cells)(lambda typing: (CONSTANTS(), lambda context, *_: context.get_constant_null(CONSTANTS)))
native(cells.as_list)(lambda typing, row: (row(row), unchanged))


@native(draws.key_of)
def _key_of(typing: object, dice: types.BaseNamedTuple) -> object:
    if dice.instance_class is not Dice:
        return ROW(dice), lambda context, *_: context.get_constant_null(ROW)
    return ROW(dice), lambda context, builder, _, args: builder.extract_value(args[0], 0)


@native(cells.thawed)
def _thawed(typing: object, state: PackedType) -> object:
    return state.stored_as(state.storage._replace(access="write"))(state), unchanged


def on_stack(builder: ir.IRBuilder, size: ir.Value) -> ir.Value:
    return builder.bitcast(builder.alloca(I64, size), I8.as_pointer())


@native(cells.room)
def _room(typing: object, size: types.Type) -> object:
    return ROW(types.int64), lambda context, builder, _, args: _row(builder, on_stack(builder, args[0]), args[0])


@native(cells.borrow)
def _borrow(typing: object, loans: RowType, size: types.Type) -> object:
    """The loans are a chain: each starts with the address of the one before."""

    def emit(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: Values) -> ir.Value:
        last = builder.bitcast(context.make_helper(builder, loans, args[0]).cells, I64.as_pointer())
        block = context.nrt.allocate(builder, builder.mul(builder.add(args[1], I64(1)), I64(8)))
        block = builder.bitcast(block, I64.as_pointer())
        builder.store(builder.load(last), block)
        builder.store(builder.ptrtoint(block, I64), last)
        return _row(builder, builder.gep(block, [I64(1)]), args[1])

    return ROW(loans, types.int64), emit


@native(cells.give_back)
def _give_back(typing: object, loans: RowType) -> object:
    def emit(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: Values) -> ir.Value:
        last = builder.bitcast(context.make_helper(builder, loans, args[0]).cells, I64.as_pointer())
        test, free, done = (builder.append_basic_block() for _ in range(3))
        builder.branch(test)
        builder.position_at_end(test)
        address = builder.load(last)
        builder.cbranch(builder.icmp_unsigned("!=", address, I64(0)), free, done)
        builder.position_at_end(free)
        builder.store(builder.load(builder.inttoptr(address, I64.as_pointer())), last)
        context.nrt.free(builder, builder.inttoptr(address, I8.as_pointer()))
        builder.branch(test)
        builder.position_at_end(done)
        return context.get_dummy_value()

    return types.none(loans), emit
