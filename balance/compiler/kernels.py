"""Compiles kernels, and keeps their machine code in the cache."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeVar

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from balance.compiler.cache import load, making, save
from balance.compiler.frontend import load_libraries
from balance.compiler.functions import FunctionsType, Inlined, blamed_on_users, inlined

Answer = TypeVar("Answer")


@cache
def compiled(function: Callable[..., Answer]) -> Callable[..., Answer]:
    """The function as a kernel, which releases the GIL. It compiles, or loads, when it is first called."""
    kernel: Callable[..., Answer] = _kernel(inlined(function))
    return kernel


_kernels: dict[str, Any] = {}


def _kernel(entry: Inlined) -> Any:
    """Functions that mean the same share one kernel."""
    kernel = numba.njit(entry.function, nogil=True, no_cfunc_wrapper=True)
    kernel._cache, kernel.compile = _Cache(entry.fingerprint), partial(_compile, entry, kernel.compile)
    return _kernels.setdefault(entry.fingerprint, kernel)


def _compile(entry: Inlined, compile_kernel: Callable[[Any], Any], signature: Any) -> Any:
    games = [FunctionsType.functions[kind.name] for kind in signature if isinstance(kind, FunctionsType)]
    helpers = [entry, *(helper for game in games for helper in game.values())]
    with making(_key(entry.fingerprint, signature)), blamed_on_users(helpers):
        return compile_kernel(signature)


def _key(fingerprint: str, signature: Any) -> str:
    return f"{fingerprint} {signature}"


class _Cache(NullCache):
    """numba's own cache misses edits to helpers."""

    def __init__(self, fingerprint: str) -> None:
        self.fingerprint = fingerprint

    def load_overload(self, signature: Any, context: Any) -> Any:
        if stored := load(_key(self.fingerprint, signature)):
            rtsys.initialize(context)
            with suppress(ImportError, AttributeError, pickle.PickleError):  # it names a class of a user's
                return CompileResult._rebuild(context, *pickle.loads(stored))
        load_libraries()  # before numba does so in its slower way
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # which are addresses of this process
            save(_key(self.fingerprint, signature), dumps(result._reduce()))
