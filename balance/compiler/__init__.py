"""Compiles plain Python with numba. The only package that touches numba's insides."""

from balance.engine.compiler import bits, methods, primitives, records, rows  # noqa: F401 (they register types)
from balance.engine.compiler.functions import Code
from balance.engine.compiler.kernels import address_of, compiled
from balance.engine.compiler.lanes import WIDTH
from balance.engine.compiler.records import Packed

__all__ = ["WIDTH", "Code", "Packed", "address_of", "compiled"]
