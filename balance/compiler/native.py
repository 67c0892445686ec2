"""Functions whose compiled meaning is written by hand, in LLVM, beside their meaning in Python."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.extending import intrinsic

NATIVE: dict[Callable[..., Any], Any] = {}
I8, I32, I64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)


def native(function: Callable[..., Any], prefer_literal: bool = False) -> Callable[[Callable[..., Any]], Any]:
    """Registers a numba intrinsic as what compiled code calls in place of `function`."""

    def register(typer: Callable[..., Any]) -> Any:
        NATIVE[function] = intrinsic(prefer_literal=prefer_literal)(typer)
        return NATIVE[function]

    return register


def unchanged(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Code for an intrinsic that changes only its first argument's type."""
    return args[0]
