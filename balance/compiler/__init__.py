"""Compiles plain Python with numba. No other package imports numba or llvmlite.

`compiled` makes a kernel of a function, and `bot_address` compiles a bot for kernels to call. Beside numbers and
arrays, a kernel takes states, rules and named values as `Packed`, and functions as `kit.primitives.Code`.
`check` says beforehand whether users' code must play as plain Python. Compiling such code raises `NeedsPython` too.
"""

from numba.core.errors import NumbaError as CompileError

from balance.compiler import bits, methods, primitives, tables  # noqa: F401 (they register types)
from balance.compiler.checking import check
from balance.compiler.functions import code_type
from balance.compiler.kernels import bot_address, compiled
from balance.compiler.packed import Packed
from balance.compiler.vectors import WIDTH

__all__ = ["WIDTH", "CompileError", "Packed", "bot_address", "check", "code_type", "compiled"]
