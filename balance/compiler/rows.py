"""Rows of cells in compiled code: a pointer and a length, with no reference counting."""

import operator
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.cpython import slicing
from numba.extending import lower_builtin, models, overload, register_model

from balance.compiler.native import I8, I32, I64
from balance.compiler.text import TEXT
from balance.compiler.vectors import BYTES, MASK, PARTS, REGISTER, WIDTH, WORDS, compare, joined, select, split, spread

WHOLE = types.Integer, types.Boolean


class Storage(NamedTuple):
    """How cells lie in memory. Cells narrower than 64 bits hold a value for each lane."""

    bits: int = 64
    lanes: bool = False  # false for narrow cells: a view of one lane
    access: str = "write"  # or "read", or "constant": nothing changes it while a kernel runs
    stepped: bool = False  # a slice with a step, whose cells are not side by side
    decimals: bool = False  # a module's list of them
    text: bool = False  # a list of words
    dense: bool = False  # narrow cells that hold one value each, as the records' do
    whole: bool = False  # all the cells of a state, which overlap its fields

    @property
    def value(self) -> Any:
        number = types.float64 if self.decimals else TEXT if self.text else types.int64
        return {8: BYTES, 32: WORDS}[self.bits] if self.lanes else number

    @property
    def cell_bytes(self) -> int:
        return self.bits // 8 * (1 if self.bits == 64 or self.dense else WIDTH)

    @property
    def members(self) -> list[tuple[str, Any]]:
        """What a value needs to reach its cells. On lanes, stores reach only the games in the mask."""
        more = [("mask", MASK)] if self.lanes else [("step", types.int64)] if self.stepped else []
        return [("cells", types.CPointer(types.int8)), *more]

    def address(self, builder: Any, owner: Any, index: Any) -> Any:
        index = builder.mul(index, owner.step) if self.stepped else index
        return builder.gep(owner.cells, [builder.mul(index, I64(self.cell_bytes))], inbounds=True)

    def _pointers(self, builder: Any, owner: Any, index: Any) -> list[Any]:
        """To each register of a cell, or to its one number."""
        part = self.value.part if self.lanes else {8: I8, 32: I32, 64: I64}[self.bits]
        first = builder.bitcast(self.address(builder, owner, index), part.as_pointer())
        return [first, *(builder.gep(first, [I64(n)], inbounds=True) for n in range(1, PARTS if self.lanes else 1))]

    def load(self, builder: Any, owner: Any, index: Any, field: str = "row") -> Any:
        pointers = self._pointers(builder, owner, index)
        parts = [self._tag(builder, builder.load(pointer, align=self._align), field) for pointer in pointers]
        if self.lanes:
            return joined(builder, parts)
        if self.access == "constant":
            parts[0].set_metadata("invariant.load", builder.module.add_metadata([]))
        if self.decimals:
            return builder.bitcast(parts[0], ir.DoubleType())
        return builder.zext(parts[0], I64) if self.bits == 32 else builder.sext(parts[0], I64)

    def store(self, context: Any, builder: Any, owner: Any, index: Any, value: Any, field: str = "row") -> None:
        parts = [value]
        if self.lanes:
            parts = split(builder, select(builder, owner.mask, value, self.load(builder, owner, index, field)))
        elif self.bits == 8:
            parts = [builder.trunc(value, I8)]
            with cgutils.if_unlikely(builder, builder.icmp_signed("!=", builder.sext(parts[0], I64), value)):
                context.call_conv.return_user_exc(builder, OverflowError, ("too large for a lane",))
        elif self.bits == 32:
            parts = [builder.trunc(value, I32)]
        for part, pointer in zip(parts, self._pointers(builder, owner, index), strict=True):
            self._tag(builder, builder.store(part, pointer, align=self._align), field)

    @property
    def _align(self) -> int:
        return REGISTER if self.lanes else self.bits // 8

    def _tag(self, builder: ir.IRBuilder, access: ir.Instruction, field: str) -> ir.Instruction:
        """Tells LLVM that different fields of a state never overlap, so that it can keep them in registers."""
        if not self.whole:
            add = builder.module.add_metadata
            kind = add([field, add(["cells"]), I64(0)])
            access.set_metadata("tbaa", add([kind, kind, I64(0)]))
        return access


class RowType(types.IterableType):
    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        super().__init__(f"row{tuple(storage)}")

    def stored_as(self, storage: Storage) -> "RowType":
        return RowType(storage)

    @property
    def iterator_type(self) -> Any:
        return RowIterator(self)

    def make(self, context: Any, builder: Any, owner: Any, first: Any, length: Any) -> Any:
        """A run of the cells of a state or of another row."""
        row = context.make_helper(builder, self)
        row.cells, row.length = self.storage.address(builder, owner, first), length
        if self.storage.lanes:
            row.mask = owner.mask
        return row._getvalue()


class RowIterator(types.SimpleIteratorType):
    def __init__(self, row: RowType) -> None:
        self.row = row
        super().__init__(f"iter({row})", row.storage.value)


@register_model(RowType)
class _RowModel(models.StructModel):
    def __init__(self, manager: Any, kind: RowType) -> None:
        super().__init__(manager, kind, [*kind.storage.members, ("length", types.int64)])


@register_model(RowIterator)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, kind: RowIterator) -> None:
        super().__init__(manager, kind, [("row", kind.row), ("index", types.EphemeralPointer(types.int64))])


@infer_global(len)
class _Length(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        return types.int64(*args) if isinstance(args[0], RowType) else None


@infer_global(operator.getitem)
class _Read(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        row, index = args
        if not isinstance(row, RowType):
            return None
        if index == types.slice2_type:
            return row(row, index)
        if index == types.slice3_type and not row.storage.lanes:
            return RowType(row.storage._replace(stepped=True))(row, index)
        if index == BYTES and row.storage.lanes:
            return BYTES(row, index)
        return row.storage.value(row, types.int64) if isinstance(index, WHOLE) else None


@infer_global(operator.setitem)
class _Write(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        row, index, value = args
        if not isinstance(row, RowType) or not isinstance(index, WHOLE):
            return None
        check_store(row.storage, value)
        return types.none(row, types.int64, row.storage.value)


def check_store(storage: Storage, value: Any) -> None:
    if storage.access == "constant":  # or a slice of one, which Python would have copied
        raise TypingError("a constant cannot change")
    if storage.access == "read":
        raise TypingError("only a game's start and apply may change the state")
    if not isinstance(value, WHOLE) and value != storage.value:
        raise TypingError(f"the state holds whole numbers, not {value}")


def _position(context: Any, builder: Any, row: Any, index: Any) -> Any:
    """Users' code gets Python's indexing. Built-in code is held to it when the tests interpret it."""
    if not context.enable_boundscheck:
        return index
    length, inside = row.length, builder.block
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
        from_end = builder.add(index, length)
        beyond = builder.or_(builder.icmp_unsigned(">=", from_end, length), builder.icmp_signed(">=", index, I64(0)))
        with builder.if_then(beyond):
            context.call_conv.return_user_exc(builder, IndexError, ("index out of range",))
        negative = builder.block
    position = builder.phi(I64)
    position.add_incoming(index, inside)
    position.add_incoming(from_end, negative)
    return position


@lower_builtin(len, RowType)
def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return context.make_helper(builder, signature.args[0], args[0]).length


@lower_builtin(operator.getitem, RowType, types.Integer)
def _read(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row = context.make_helper(builder, signature.args[0], args[0])
    return signature.args[0].storage.load(builder, row, _position(context, builder, row, args[1]))


@lower_builtin(operator.getitem, RowType, BYTES)
def _read_by_lane(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row = context.make_helper(builder, signature.args[0], args[0])
    storage, found = signature.args[0].storage, cgutils.alloca_once(builder, BYTES.parts, zfill=True)
    with cgutils.for_range(builder, row.length) as loop:
        here = compare(builder, "==", args[1], spread(builder, builder.trunc(loop.index, I8)))
        builder.store(select(builder, here, storage.load(builder, row, loop.index), builder.load(found)), found)
    return builder.load(found)


@lower_builtin(operator.getitem, RowType, types.SliceType)
def _slice(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row, part = (context.make_helper(builder, *each) for each in zip(signature.args, args, strict=True))
    whole, kind = signature.args[0], signature.return_type
    slicing.guard_invalid_slice(context, builder, signature.args[1], part)
    slicing.fix_slice(builder, part, row.length)
    length = slicing.get_slice_length(builder, part)
    if not kind.storage.stepped:
        return whole.make(context, builder, row, part.start, length)
    view = context.make_helper(builder, kind)
    view.cells, view.length = whole.storage.address(builder, row, part.start), length
    view.step = builder.mul(part.step, row.step) if whole.storage.stepped else part.step
    return view._getvalue()


@lower_builtin(operator.setitem, RowType, types.Integer, types.Any)
def _write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row = context.make_helper(builder, signature.args[0], args[0])
    signature.args[0].storage.store(context, builder, row, _position(context, builder, row, args[1]), args[2])
    return context.get_dummy_value()


@lower_builtin("getiter", RowType)
def _iterate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    walk = context.make_helper(builder, signature.return_type)
    walk.row, walk.index = args[0], cgutils.alloca_once_value(builder, I64(0))
    return walk._getvalue()


@lower_builtin("iternext", RowIterator)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    walk = context.make_helper(builder, signature.args[0], args[0])
    row, index = context.make_helper(builder, signature.args[0].row, walk.row), builder.load(walk.index)
    more = builder.icmp_signed("<", index, row.length)
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(signature.args[0].row.storage.load(builder, row, index))
        builder.store(builder.add(index, I64(1)), walk.index)


@overload(operator.contains)
def _contains(row: Any, value: Any) -> Any:
    def contains(row: Any, value: Any) -> Any:
        found = False
        for cell in row:
            found |= cell == value
        return found

    return contains if isinstance(row, RowType) else None


@overload(sum)
def _sum(row: Any) -> Any:
    """numba sums only its own containers."""

    def total(row: Any) -> Any:
        found = 0
        for cell in row:
            found += cell
        return found

    return total if isinstance(row, RowType) else None
