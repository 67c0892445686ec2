"""Translates one function into LLVM, with numba's own parts but for a fraction of numba's time.

numba's pipeline prepares for generators, parallel loops and debuggers, and asks the same questions over and over.
`syntax` runs only the passes that play needs, `inference` remembers its answers, and `lowering` emits less.
"""

import warnings
from collections.abc import Callable
from functools import cache
from types import FunctionType

from numba import types
from numba.core import compiler, registry
from numba.core.errors import NumbaWarning
from numba.core.targetconfig import ConfigStack

from balance.compiler.frontend.inference import Typed, typed
from balance.compiler.frontend.lowering import Lowering, Translation
from balance.compiler.frontend.syntax import untyped

__all__ = ["Lowering", "Translation", "Typed", "load_libraries", "translate"]


def translate(
    function: FunctionType,
    arguments: tuple[types.Type, ...],
    checked: bool,
    users: bool,
    lowering: Callable[[Typed, bool], Lowering],
) -> tuple[Typed, Translation]:
    """`checked` gives it bounds checks. Hold numba's lock."""
    load_libraries()
    flags = compiler.Flags()  # which numba's own functions inherit
    flags.nrt, flags.forceinline, flags.boundscheck = True, True, checked
    # Its warnings are not in a designer's words.
    with ConfigStack().enter(flags), warnings.catch_warnings(action="ignore", category=NumbaWarning):
        code = typed(untyped(function, arguments, users), arguments, flags, users)
        return code, lowering(code, checked).translation()


@cache
def load_libraries() -> None:
    """Has numba load all that it can compile. Hold its lock."""
    from numba.np import linalg

    # numba would import much of scipy, only to learn that it is installed. It checks again where BLAS is used.
    usual, linalg.ensure_blas = linalg.ensure_blas, lambda: None
    try:
        registry.cpu_target.target_context.refresh()
    finally:
        linalg.ensure_blas = usual
