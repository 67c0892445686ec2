"""The compiled forms of users' constants, and of their answers."""

from enum import Enum
from typing import Any

import numpy as np
from llvmlite import ir as llvm
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numpy.typing import NDArray

from balance.compiler.native import I8, I64, compiled_form, native
from balance.compiler.packed import CONSTANT
from balance.compiler.rows import WHOLE, RowType
from balance.kit import checks
from balance.kit.columns import Words, text_code

LONGEST_TUPLE = 32  # numba indexes a tuple with a branch for each item


class ConstantRow:
    """A module's list of whole numbers, or of decimals, which is part of the machine code."""

    def __init__(self, numbers: Any, kind: type = int, text: bool = False) -> None:
        self.numbers: NDArray[np.int64 | np.float64] = np.array([kind(number) for number in numbers], kind)
        self._numba_type_ = RowType(CONSTANT._replace(decimals=kind is float, text=text))

    def __repr__(self) -> str:
        return f"ConstantRow({self.numbers.tolist()}, {self._numba_type_})"


@compiled_form.register(Words)
def _words(words: Words) -> ConstantRow:
    return ConstantRow(map(text_code, words), text=True)


@lower_constant(RowType)
def _constant_row(context: Any, builder: Any, kind: RowType, value: ConstantRow) -> Any:
    cells = cgutils.create_constant_array(llvm.IntType(8), bytearray(value.numbers.tobytes()))
    data = cgutils.global_constant(builder, ".row", cells)
    data.align = 8
    row = context.make_helper(builder, kind)
    row.cells, row.length = builder.bitcast(data, I8.as_pointer()), I64(len(value.numbers))
    return row._getvalue()


def plain_value(value: Any) -> Any:
    """The member of an enum that is a number or text, as just that. numba keeps those of other enums apart."""
    return value.value if isinstance(value, Enum) and isinstance(value, int | float | str) else value


def constant(value: Any, as_row: bool = False) -> Any:
    """A module's list, tuple, set or range in a form that cannot change, and that any index can reach."""
    if type(value) not in (list, tuple, set, frozenset, range):
        return value
    items = [plain_value(item) for item in value]
    if all(isinstance(item, int | np.integer | np.bool_) and -(2**63) <= item < 2**63 for item in items):
        short = type(value) is tuple and len(items) <= LONGEST_TUPLE and len(set(map(type, items))) == 1
        return tuple(items) if short and not as_row else ConstantRow(items)
    if all(isinstance(item, int | float) for item in items):
        return tuple(map(float, items)) if len(items) <= LONGEST_TUPLE else ConstantRow(items, float)
    ragged = len({(type(item), len(item)) for item in items if isinstance(item, list | tuple)}) > 1
    return tuple(constant(item, True) if ragged else item for item in items)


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
