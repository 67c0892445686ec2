"""Compiles plain Python with numba. The only package that touches numba's insides."""

from balance.compiler import bits, methods, primitives, records, rows  # noqa: F401 (they register types)
from balance.compiler.functions import Code
from balance.compiler.kernels import address_of, compiled
from balance.compiler.records import Packed
from balance.compiler.vectors import WIDTH

__all__ = ["WIDTH", "Code", "Packed", "address_of", "compiled"]
