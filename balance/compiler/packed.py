"""States, rules and bots' parameters in compiled code: named cells, laid out as `kit.state` lays them."""

import hashlib
from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple, Self, get_args, get_origin

import numpy as np
from numba import types
from numba.core.errors import TypingError
from numba.extending import NativeValue, lower_setattr_generic, models, register_model, unbox

from balance.compiler.native import I64
from balance.compiler.rows import RowType, Storage
from balance.compiler.text import TEXT, Option
from balance.errors import suggest
from balance.kit import Cards, Roles, Rules, State
from balance.kit.cells import cards_of
from balance.kit.checks import is_list
from balance.kit.columns import Columns, Words, packed, packed_columns, text_code
from balance.kit.layout import Structure
from balance.kit.primitives import SMALL_STATE
from balance.kit.state import fields

CONSTANT = Storage(access="constant")


class Extras(NamedTuple):
    """What games of cards add to a type."""

    structure: Structure = Structure((), ())  # of a state that has grids or piles
    columns: Columns = ()  # of the game's cards
    tables: tuple[str, ...] = ()  # the rows that hold them
    texts: tuple[str, ...] = ()  # the rows that hold words
    roles: tuple[str, ...] = ()  # the rows that hold roles
    large: bool = False  # whether a state is more than SMALL_STATE, or another sheet could make it so


class PackedType(types.Type):
    """`known` holds what is compiled in rather than read: the "shape", and numbers by name.

    `left_out` names the values that only Python can read.
    """

    def __init__(
        self,
        numbers: Mapping[str, Any],
        rows: tuple[str, ...],
        storage: Storage,
        known: Mapping[str, Any] = {},
        left_out: tuple[str, ...] = (),
        extras: Extras = Extras(),  # noqa: B008
    ) -> None:
        self.numbers, self.rows, self.storage, self.known = dict(numbers), rows, storage, dict(known)
        self.left_out, self.extras = left_out, extras
        more = hashlib.sha256(repr(extras).encode()).hexdigest()[:16]
        super().__init__(f"packed({self.numbers}, {rows}, {tuple(storage)}, {self.known}, {left_out}, {more})")

    def stored_as(self, storage: Storage) -> "PackedType":
        return PackedType(self.numbers, self.rows, storage, self.known, self.left_out, self.extras)

    def kind_of(self, name: str) -> Any:
        if name in self.rows:
            return RowType(self.storage._replace(text=name in self.extras.texts))
        if name in self.left_out:
            raise TypingError(f"the value '{name}' is left out")
        if name not in self.numbers:
            names = [*self.numbers, *self.rows, *self.extras.structure.laid_out]
            raise TypingError(f"there is no '{name}' here. {suggest(name, names)}")
        return self.storage.value if self.numbers[name] == types.int64 else self.numbers[name]


@register_model(PackedType)
class PackedModel(models.StructModel):
    def __init__(self, manager: Any, kind: PackedType) -> None:
        super().__init__(manager, kind, [("shape", types.CPointer(types.int8)), *kind.storage.members])


def shape_at(builder: Any, kind: PackedType, struct: Any, index: int) -> Any:
    if "shape" in kind.known:
        return I64(kind.known["shape"][index])
    return CONSTANT.load(builder, SimpleNamespace(cells=struct.shape), I64(index))


def read_field(context: Any, builder: Any, kind: PackedType, value: Any, name: str) -> Any:
    struct = context.make_helper(builder, kind, value)
    if name in kind.rows:
        first, length = (shape_at(builder, kind, struct, 2 * kind.rows.index(name) + i) for i in (1, 2))
        return RowType(kind.storage).make(context, builder, struct, first, length)
    if name in kind.known:
        return context.get_value_type(kind.kind_of(name))(kind.known[name])
    cell = kind.storage.load(builder, struct, I64(list(kind.numbers).index(name)), f".{name}")
    if kind.numbers[name] == types.boolean:
        return builder.icmp_signed("!=", cell, I64(0))
    return builder.bitcast(cell, context.get_value_type(kind.kind_of(name)))


@lower_setattr_generic(PackedType)
def _write_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    kind = signature.args[0]
    if name in kind.rows:
        raise TypingError(f"'{name}' is a row, so set its cells one at a time: state.{name}[0] = ...")
    struct = context.make_helper(builder, kind, args[0])
    kind.storage.store(context, builder, struct, I64(list(kind.numbers).index(name)), args[1], f".{name}")


class Cell(NamedTuple):
    """One number of a `Packed`."""

    owner: "Packed"
    part: Literal["shape", "cells"]
    at: int


class Packed:
    """Cells that Python owns, as an argument for a kernel. Keep it alive for as long as its addresses."""

    def __init__(self, kind: PackedType, shape: Any, cells: Any) -> None:
        self.type = self._numba_type_ = kind  # arguments of equal types share a kernel
        self.shape, self.cells = shape, cells
        self.shape_address, self.cells_address = shape.ctypes.data, cells.ctypes.data

    def cell(self, name: str, index: int = 0) -> Cell:
        """A number, or one of a row."""
        rows = self.type.rows
        first = self.shape[1 + 2 * rows.index(name)] if name in rows else list(self.type.numbers).index(name)
        return Cell(self, "cells", int(first) + index)

    def shape_cells(self, part: slice = slice(None)) -> list[Cell]:
        return [Cell(self, "shape", at) for at in range(len(self.shape))[part]]

    @classmethod
    def state(cls, state: State, lanes: bool = False, fixed: bool = False) -> Self:
        """Shares the state's cells. For lanes it gives only the layout, for `state_in`.

        `fixed` compiles the lengths of its rows in, which unrolls the loops over them.
        """
        numbers, rows = fields(type(state))
        constant = not (len(state._layout) or any(isinstance(length, str) for length in rows.values()))
        known = {"shape": state._shape.tolist()} if fixed or constant else {}
        extras = Extras(
            state._structure if state._structure.laid_out else Extras().structure,
            () if (cards := cards_of(state)) is None else packed_columns(cards._kind),
            large=state._structure.has_piles or len(state._cells) > SMALL_STATE,
        )
        storage = Storage(8, True) if lanes else Storage()
        kind = PackedType(dict.fromkeys(numbers, types.int64), tuple(rows), storage, known, (), extras)
        return cls(kind, state._shape, state._cells)

    @classmethod
    def rules(cls, rules: Rules, fixed: bool = False) -> Self:
        """`fixed` compiles in the number of players, and each rule that is a word or true or false."""
        model = type(rules)
        derived = [n for n in dir(model) if n[0] != "_" and not hasattr(Rules, n) and n not in model.model_fields]
        words = {
            name: get_args(field.annotation)
            for name, field in model.model_fields.items()
            if get_origin(field.annotation) is Literal
        }
        values = {name: getattr(rules, name) for name in [*model.model_fields, *derived]}
        options = [name for name, value in values.items() if name in ("players", *words) or isinstance(value, bool)]
        return cls.values(values, words, options if fixed else ())

    @classmethod
    def values(
        cls, values: Mapping[str, Any], words: Mapping[str, tuple[str, ...]] = {}, compiled_in: Sequence[str] = ()
    ) -> Self:
        """Packs the numbers, the listed words and the sequences of whole numbers, and leaves out the rest.

        Beside cards or roles it also packs text, to compare with theirs.
        """
        numbers, cells, rows, texts = {}, [], {}, []
        tables = {name: value for name, value in values.items() if isinstance(value, Cards)}
        roles = tuple(name for name, value in values.items() if isinstance(value, Roles))
        has_text = tables or roles
        for name, value in values.items():
            if isinstance(value, bool | int):
                numbers[name] = types.boolean if isinstance(value, bool) else types.int64
                cells.append(int(value))
            elif isinstance(value, float):
                numbers[name] = types.float64
                cells.append(int(np.float64(value).view(np.int64)))
            elif isinstance(value, str) and name in words:
                numbers[name] = Option(words[name])
                cells.append(words[name].index(value))
            elif isinstance(value, str) and has_text:
                numbers[name] = TEXT
                cells.append(text_code(value))
            elif name in tables:
                rows[name] = np.array(packed(value), np.int64)
            elif name in roles:
                rows[name] = np.array([len(value), *map(text_code, [*value, *value._lineup])], np.int64)
            elif isinstance(value, Words) or (has_text and is_list(value, lambda each: type(each) is str) and value):
                rows[name] = np.array(list(map(text_code, value)), np.int64)
                texts.append(name)
            elif (isinstance(value, np.ndarray) and value.dtype.kind in "biu") or (
                isinstance(value, list | tuple) and all(isinstance(item, int) for item in value)
            ):
                rows[name] = np.asarray(value, np.int64)
        known = {name: cell for name, cell in zip(numbers, cells, strict=True) if name in compiled_in}
        shape, size = [], len(cells)
        for row in rows.values():
            shape += [size, len(row)]
            size += len(row)
        whole = np.concatenate([np.array(cells, np.int64), *rows.values()])
        left_out = tuple(name for name in values if name not in numbers and name not in rows)
        columns = next((packed_columns(each._kind) for each in tables.values()), ())
        extras = Extras(columns=columns, tables=tuple(tables), texts=tuple(texts), roles=roles)
        kind = PackedType(numbers, tuple(rows), CONSTANT, known, left_out, extras)
        return cls(kind, np.array([size, *shape], np.int64), whole)


@unbox(PackedType)
def _unbox(kind: PackedType, packed: Any, unboxing: Any) -> Any:
    struct = unboxing.context.make_helper(unboxing.builder, kind)
    for part in "shape", "cells":
        address = unboxing.pyapi.object_getattr_string(packed, f"{part}_address")
        setattr(struct, part, unboxing.pyapi.long_as_voidptr(address))
        unboxing.pyapi.decref(address)
    return NativeValue(struct._getvalue())
