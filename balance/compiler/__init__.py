"""Compiles plain Python with numba. The only package that touches numba's insides."""

from numba.core.errors import NumbaError as CompileError

from balance.compiler import bits, methods, primitives, records, rows  # noqa: F401 (they register types)
from balance.compiler.functions import Code
from balance.compiler.kernels import bot_address, check, compiled
from balance.compiler.records import Packed
from balance.compiler.vectors import WIDTH

__all__ = ["WIDTH", "Code", "CompileError", "Packed", "bot_address", "check", "compiled"]
