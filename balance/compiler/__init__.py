"""Compiles plain Python with numba. No other package imports numba or llvmlite.

`compiled` makes a kernel of a function. Beside numbers and arrays, a kernel takes states, rules and named values as
`Packed`, and functions as `kit.primitives.Code`. `bot_unit` and `GameUnits` compile bots and games apart from kernels.
`check` says beforehand whether users' code must play as plain Python. Compiling such code raises `NeedsPython` too.
"""

from numba.core.errors import NumbaError as CompileError

from balance.compiler import bits, methods, moves, primitives, tables  # noqa: F401 (they register types)
from balance.compiler.checking import check
from balance.compiler.functions import code_type
from balance.compiler.games import GameUnits, bot_unit
from balance.compiler.kernels import compiled
from balance.compiler.packed import Cell, Packed
from balance.compiler.units import Unit
from balance.compiler.vectors import WIDTH

__all__ = ["WIDTH", "Cell", "CompileError", "GameUnits", "Packed", "Unit", "bot_unit", "check", "code_type", "compiled"]
