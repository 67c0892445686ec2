"""Compiles kernels, and keeps their machine code in a private cache, keyed by all that shaped it."""

import hashlib
import os
import pickle
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core import registry
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from balance.compiler.functions import failures, inlined, users_error
from balance.compiler.packed import Packed
from balance.compiler.rows import RowType, Storage
from balance.compiler.vectors import WIDTH
from balance.kit import Dice, View

Answer = TypeVar("Answer")

MOST_FILES = 2000
PACKAGE = Path(__file__).parents[1]


@cache
def compiled(function: Callable[..., Answer]) -> Callable[..., Answer]:
    """The function as a kernel, which releases the GIL. It compiles, or loads, when it is first called."""
    kernel: Callable[..., Answer] = _kernel(function, from_python=True)
    return kernel


def bot_address(entry: Callable[..., int], parameters: Packed, state: Packed, rules: Packed, dice: Any) -> int:
    """Compiles a bot's entry for `call_bot` to call. `dice` is the class `Dice`, or another named tuple of rows."""
    storage, number = state.type.storage, numba.int64
    row, named = RowType(storage), numba.types.BaseTuple.from_types
    key = RowType(Storage(32, True)) if storage.lanes else row
    view = [state.type.stored_as(storage._replace(access="read")), rules.type, number]
    insides = [key, row, number, number] if dice is Dice else [row] * len(dice._fields)
    kinds = parameters.type, named(view, View), storage.value, named(insides, dice)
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
        kernel.compile = partial(_compile, kernel.compile)
        _kernels.setdefault((fingerprint, from_python), kernel)
    return _kernels[fingerprint, from_python]


def _compile(compile_kernel: Callable[[Any], Any], signature: Any) -> Any:
    failures.chain = ()
    try:
        return compile_kernel(signature)
    except Exception as error:
        # numba remembers a failure, and raises it again without translating anything.
        if plain := vars(error).setdefault("users_error", users_error()):
            raise plain from None
        raise


def cache_folder() -> Path:
    if chosen := os.environ.get("BALANCE_CACHE"):
        return Path(chosen)
    caches = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(caches, "balance")


@cache
def _toolchain() -> str:
    """What shapes machine code without being reachable from a kernel's own text."""
    # Code calls the methods of dice, logs and players without naming their class, so no fingerprint covers those.
    sources = [path for folder in ("kit", "compiler", "engine", "exact") for path in (PACKAGE / folder).rglob("*.py")]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()
    machine = registry.cpu_target.target_context.codegen().magic_tuple()
    settings = numba.config.OPT, numba.config.BOUNDSCHECK, WIDTH
    return repr((digest, sys.version, numba.__version__, np.__version__, machine, settings))


class _Cache(NullCache):
    """numba's own cache misses edits to helpers. A cache that cannot be read or written only costs time."""

    def __init__(self, key: str) -> None:
        self.key = key

    def _file(self, signature: Any) -> Path:
        folder = cache_folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        found = folder.stat()
        if hasattr(os, "getuid") and (found.st_uid != os.getuid() or found.st_mode & 0o022):
            raise PermissionError("others could put code in this folder")
        name = hashlib.sha256(f"{_toolchain()} {self.key} {signature}".encode()).hexdigest()
        return folder / f"{name}.kernel"

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(OSError, RuntimeError):  # RuntimeError: no home folder
            file = self._file(signature)
            stored = file.read_bytes()
            if stored[:32] == hashlib.sha256(stored[32:]).digest():
                with suppress(OSError):
                    file.touch()
                rtsys.initialize(context)
                with suppress(ImportError, AttributeError, pickle.PickleError):  # it names a class of a user's
                    return CompileResult._rebuild(context, *pickle.loads(stored[32:]))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            return  # it holds addresses of this process
        code = dumps(result._reduce())
        with suppress(OSError, RuntimeError):
            file = self._file(signature)
            with tempfile.TemporaryDirectory(dir=file.parent) as folder:
                draft = Path(folder, "draft")
                draft.write_bytes(hashlib.sha256(code).digest() + code)
                draft.replace(file)
            for stale in sorted(file.parent.glob("*.kernel"), key=os.path.getmtime)[:-MOST_FILES]:
                stale.unlink()
