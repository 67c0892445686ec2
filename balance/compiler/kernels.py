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

from balance.compiler.cache import load, save
from balance.compiler.functions import FunctionsType, Inlined, failures, inlined, users_error
from balance.compiler.packed import Packed
from balance.compiler.rows import RowType, Storage
from balance.compiler.users.hints import PLAIN, at_line
from balance.errors import NeedsPython
from balance.kit import Dice, View

Answer = TypeVar("Answer")


@cache
def compiled(function: Callable[..., Answer]) -> Callable[..., Answer]:
    """The function as a kernel, which releases the GIL. It compiles, or loads, when it is first called."""
    kernel: Callable[..., Answer] = _kernel(function, from_python=True)
    return kernel


def bot_types(state: Packed, rules: Packed, dice: Any) -> tuple[Any, Any, Any]:
    """Of a bot's view, legal actions and dice. `dice` is the class `Dice`, or another named tuple of rows."""
    storage, number = state.type.storage, numba.int64
    row, named = RowType(storage), numba.types.BaseTuple.from_types
    key = RowType(Storage(32, True)) if storage.lanes else row
    view = [state.type.stored_as(storage._replace(access="read")), rules.type, number]
    insides = [key, row, number, number] if dice is Dice else [row] * len(dice._fields)
    return named(view, View), storage.value, named(insides, dice)


def bot_address(entry: Callable[..., int], parameters: Packed, state: Packed, rules: Packed, dice: Any) -> int:
    """Compiles a bot's entry for `call_bot` to call."""
    kinds = parameters.type, *bot_types(state, rules, dice)
    kernel = _kernel(entry, from_python=False)
    kernel.compile(kinds)
    result = kernel.overloads[kinds]
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


_kernels: dict[tuple[str, bool], Any] = {}


def _kernel(function: Callable[..., Any], from_python: bool) -> Any:
    """Functions that mean the same share one kernel."""
    fingerprint = inlined(function).fingerprint
    if (fingerprint, from_python) not in _kernels:
        options = {"nogil": True, "no_cfunc_wrapper": True, "no_cpython_wrapper": not from_python}
        kernel = numba.njit(inlined(function).function, **options)
        kernel._cache = _Cache(f"{fingerprint} {from_python}")
        kernel.compile = partial(_compile, inlined(function), kernel.compile)
        _kernels.setdefault((fingerprint, from_python), kernel)
    return _kernels[fingerprint, from_python]


def _compile(entry: Inlined, compile_kernel: Callable[[Any], Any], signature: Any) -> Any:
    failures.chain = ()
    try:
        return compile_kernel(signature)
    except Exception as error:
        # numba remembers a failure, and raises it again without translating anything.
        if plain := vars(error).setdefault("users_error", users_error() or _at_first_users(entry, signature, error)):
            raise plain from None
        raise


def _at_first_users(entry: Inlined, signature: Any, error: Exception) -> NeedsPython | None:
    """For a failure that numba puts down to no function, such as one in linking them."""
    games = [FunctionsType.functions[kind.name] for kind in signature if isinstance(kind, FunctionsType)]
    for helper in entry, *(helper for game in games for helper in game.values()):
        if helper.users:
            cause = f"numba failed on this function, or on another of yours, with {type(error).__name__}."
            code = helper.users.__code__
            return NeedsPython(at_line(cause, PLAIN, code.co_filename, code.co_firstlineno))
    return None


class _Cache(NullCache):
    """numba's own cache misses edits to helpers."""

    def __init__(self, key: str) -> None:
        self.key = key

    def load_overload(self, signature: Any, context: Any) -> Any:
        if stored := load(f"{self.key} {signature}"):
            rtsys.initialize(context)
            with suppress(ImportError, AttributeError, pickle.PickleError):  # it names a class of a user's
                return CompileResult._rebuild(context, *pickle.loads(stored))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # which are addresses of this process
            save(f"{self.key} {signature}", dumps(result._reduce()))
