"""Functions whose compiled meaning is written by hand, in LLVM, beside their meaning in Python."""

from collections.abc import Callable
from functools import singledispatch
from types import FunctionType
from typing import Any

from llvmlite import ir
from numba.extending import intrinsic

NATIVE: dict[Callable[..., Any], Any] = {}
TWINS: dict[Callable[..., Any], Callable[..., Any]] = {}  # for a function, the text that is compiled in its place
I8, I32, I64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)


def native(function: Callable[..., Any], prefer_literal: bool = False) -> Callable[[Callable[..., Any]], Any]:
    """Registers a numba intrinsic as what compiled code calls in place of `function`."""

    def register(typer: Callable[..., Any]) -> Any:
        NATIVE[function] = intrinsic(prefer_literal=prefer_literal)(typer)
        return NATIVE[function]

    return register


@singledispatch
def compiled_form(value: object) -> object:
    """What compiled code knows in place of a value that it names, such as a class of moves."""
    return TWINS.get(value, value) if isinstance(value, FunctionType) else value


def unchanged(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Code for an intrinsic that changes only its first argument's type."""
    return args[0]
