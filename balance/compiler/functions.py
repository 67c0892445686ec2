"""Makes a plain function, and every function that it reaches, callable from compiled code.

numba would optimise and emit each helper on its own, and again in each caller. Here a helper is only
translated, and is optimised once, inlined in its kernel, which makes compiling several times quicker.
"""

import dis
import hashlib
import inspect
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import EnumType
from functools import cache
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba import typeof, types
from numba.core import ir
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import TypingError
from numba.core.imputils import lower_getattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, fold_arguments, infer_getattr
from numba.extending import NativeValue, models, register_model, typeof_impl, unbox

from balance.compiler.frontend import Lowering, Translation, Typed, translate
from balance.compiler.native import NATIVE, compiled_form
from balance.compiler.packed import PackedType
from balance.compiler.rows import check_store
from balance.compiler.users import sequences, values  # noqa: F401 (it registers types)
from balance.compiler.users.agreement import Differs, check_types, check_unchanging
from balance.compiler.users.hints import PLAIN, at_line, hint
from balance.compiler.users.limits import Checked
from balance.compiler.users.rewrite import rewritten
from balance.compiler.users.subset import lines_at_fault
from balance.errors import BalanceError, NeedsPython
from balance.kit import bit
from balance.kit.primitives import Code
from balance.usercode.frames import is_users
from balance.usercode.reading import is_users_class

LIBRARIES = {"builtins", "math", "cmath", "operator", "numpy", "numba"}  # numba compiles these itself


class _Failures(threading.local):
    """numba buries a helper's error in pages about its callers, so the chain of calls that failed is kept here."""

    chain: tuple[tuple["Inlined", Exception], ...] = ()


failures = _Failures()


def users_error() -> BalanceError | None:
    """Why the last compilation on this thread failed, if users' code is the cause."""
    chain = failures.chain
    for depth, (helper, error) in reversed(list(enumerate(chain))):
        if isinstance(error, Differs):
            return error.error
        if is_users(helper.source):
            code, at = helper.function.__code__, getattr(error, "loc", None)
            line = at.line if at and at.filename == code.co_filename else code.co_firstlineno
            return hint(code.co_filename, line, [str(each) for _, each in chain[depth:]])
    return None


@contextmanager
def blamed_on_users(entries: Sequence["Inlined"]) -> Iterator[None]:
    """Words a failure to compile these functions, if they reach users' code."""
    failures.chain = ()
    try:
        yield
    except Exception as error:
        # numba remembers a failure, and raises it again without translating anything.
        if plain := vars(error).setdefault("users_error", users_error() or at_first_users(entries, error)):
            raise plain from None
        raise


def at_first_users(entries: Sequence["Inlined"], error: Exception) -> NeedsPython | None:
    """For a failure that numba puts down to no function, such as one in linking them."""
    for helper in entries:
        if helper.users:
            cause = f"numba failed on this function, or on another of yours, with {type(error).__name__}."
            code = helper.users.__code__
            return NeedsPython(at_line(cause, PLAIN, code.co_filename, code.co_firstlineno))
    return None


class Inlined:
    """A function as compiled code sees it. `checked` gives it Python's bounds checks.

    `wider` has the lines of a user's function whose lists must be made of wider numbers than they are written with.
    """

    def __init__(self, function: FunctionType, checked: bool, wider: Mapping[int, type] = {}) -> None:
        self.source, self.checked, self.wider = function, checked, wider
        self._results: dict[tuple[Any, ...], Any] = {}
        fit = function
        if is_users(function) and not hasattr(function, "rewritten"):
            if lines := lines_at_fault(function):
                raise NeedsPython(*lines)
            fit = rewritten(function, wider)
        binder = _Binder(fit, checked)
        self.function, self.fingerprint = binder.rebound(), binder.digest.hexdigest()[:32]
        self.users = fit if is_users(function) else binder.users  # the first of the users' that it reaches
        # Machine code from different processes meets in one address space, so names must not collide.
        self.function.__qualname__ = f"{fit.__name__}_{self.fingerprint}"
        self.function.__module__ = __name__
        vars(self.function)["is_users"] = is_users(function)
        self.template = _template(self)
        self._numba_type_ = types.Function(self.template)

    def translate(self, arguments: tuple[Any, ...]) -> Any:
        if arguments not in self._results:
            earlier, failures.chain = failures.chain, ()
            try:
                self._results[arguments] = self._translate(arguments)
                failures.chain = earlier
            except Exception as error:  # numba asks again, and would pay for the failure twice
                self._results[arguments] = [(self, error), *failures.chain]
        if isinstance(result := self._results[arguments], list):
            failures.chain = tuple(result)
            raise result[0][1]
        return result

    def _translate(self, arguments: tuple[Any, ...]) -> Translation:
        users = is_users(self.source)
        lowering = Checked if users or (self.checked and self.source is bit) else Lowering
        typed, translation = translate(self.function, arguments, self.checked, users, lowering)
        _check_stores(typed)
        if inspect.isgeneratorfunction(self.source) and not hasattr(self.source, "fills"):
            check_unchanging([*arguments, typed.signature.return_type.dtype], self.function)
        try:
            if users:
                check_types(typed)
        except Differs as error:
            if (wider := {**self.wider, **error.wider}) == self.wider:
                raise
            try:
                return Inlined(self.source, self.checked, wider)._translate(arguments)
            except Differs:
                raise
            except Exception:  # it would be about the widened text, which the user never wrote
                failures.chain = ()
                raise error from None
        return translation


_binding: list[FunctionType] = []


@cache
def _inlined(function: FunctionType, checked: bool) -> Inlined:
    if function in _binding:
        raise RecursionError(f"{function.__name__} calls itself")  # compiled code has no guard on its stack
    _binding.append(function)
    try:
        return Inlined(function, checked)
    finally:
        _binding.pop()


def inlined(function: Callable[..., Any], checked: bool = False) -> Inlined:
    """A user's function is checked whoever calls it, and so is all that it calls."""
    with global_compiler_lock:
        return _inlined(function, checked or is_users(function))


class _Binder:
    """Copies a function with each value that it reads made fit for numba, and hashes them all."""

    def __init__(self, function: FunctionType, checked: bool) -> None:
        self.function, self.checked = function, checked
        self.users: FunctionType | None = None
        self.digest = hashlib.sha256(repr((checked, function.__name__)).encode())
        codes = list(_nested(function.__code__))
        self.names = sorted({name for code in codes for name in code.co_names})
        loads = (step for code in codes for step in dis.get_instructions(code))
        self.globals = sorted({step.argval for step in loads if step.opname == "LOAD_GLOBAL"})
        for code in codes:
            constants = [_stable(each) for each in code.co_consts if not isinstance(each, CodeType)]
            shape = code.co_argcount, code.co_kwonlyargcount, code.co_varnames, code.co_names, constants
            self.digest.update(code.co_code + code.co_exceptiontable + repr(shape).encode())
            if is_users(function):  # its errors name a place in its outline
                self.digest.update(code.co_filename.encode() + repr(list(code.co_lines())).encode())

    def rebound(self) -> FunctionType:
        function = self.function
        scope = {n: self.bind(n, function.__globals__[n]) for n in self.globals if n in function.__globals__}
        cells = tuple(CellType(self.bind("", cell.cell_contents)) for cell in function.__closure__ or ())
        defaults = tuple(self.bind("", value) for value in function.__defaults__ or ()) or None
        copy = FunctionType(function.__code__, scope, function.__name__, defaults, cells)
        copy.__kwdefaults__ = {n: self.bind(n, v) for n, v in (function.__kwdefaults__ or {}).items()} or None
        return copy

    def bind(self, name: str, value: Any, within: tuple[Any, ...] = ()) -> Any:
        value = compiled_form(getattr(value, "py_func", value))  # it may be under numba's own decorator
        home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
        library = str(home).partition(".")[0] in LIBRARIES
        if isinstance(value, FunctionType) and not library:
            if value in NATIVE:
                self.digest.update(f"{name}={value.__qualname__};".encode())
                return NATIVE[value]
            helper = inlined(value, self.checked)
            self.users = self.users or helper.users
            self.digest.update(f"{name}={helper.fingerprint};".encode())
            return helper
        if isinstance(value, Code):
            self.digest.update(f"{name}={code_type(value)};".encode())
            return value
        if isinstance(value, ModuleType | EnumType) and not library:
            proxy = ModuleType(value.__name__)
            members = value.__members__ if isinstance(value, EnumType) else vars(value)
            for used in self.names:
                if used in members and value not in within:
                    setattr(proxy, used, self.bind(f"{name}.{used}", members[used], (*within, value)))
            return proxy
        value = values.plain_value(value)
        if isinstance(value, type) and issubclass(value, tuple) and str(home).startswith("balance."):
            self.digest.update(_methods(value))
        if is_users(self.function):
            value = values.constant(value)
        if type(value) is tuple or (isinstance(value, tuple) and is_users(self.function)):
            self.digest.update(f"{name}={_stable(type(value))}{len(value)};".encode())
            return tuple.__new__(type(value), [self.bind(name, item, within) for item in value])
        self.digest.update(f"{name}={_stable(value)};".encode())
        return value


def _methods(kind: type) -> bytes:
    """A named tuple's methods are found only once its type is known, so the hash takes the whole of their file."""
    own = any(getattr(each, "__module__", None) == kind.__module__ for each in vars(kind).values() if callable(each))
    return Path(inspect.getfile(kind)).read_bytes() if own else b""


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _stable(value: Any) -> str:
    """The whole value as text that is the same in every process."""
    if isinstance(value, np.ndarray):
        return f"{value.dtype}{value.shape}{hashlib.sha256(value.tobytes()).hexdigest()}"
    if isinstance(value, frozenset):
        return repr(sorted(map(_stable, value)))
    if isinstance(value, tuple):
        return f"{_stable(type(value))}({', '.join(map(_stable, value))})"
    if isinstance(value, ModuleType) or (callable(value) and hasattr(value, "__name__")):
        fields = getattr(value, "_fields", ""), getattr(value, "_field_defaults", "")
        home = "" if is_users_class(value) else getattr(value, "__module__", "")  # a user's file may be renamed
        return f"{home}.{value.__name__}{fields}"
    return repr(value)


def _template(helper: Inlined) -> Any:
    """How numba types a call of the helper: by translating it for these arguments."""
    signature = inspect.signature(helper.function)

    class Call(AbstractTemplate):
        key = helper.function
        this: Any = None  # numba sets it for a method

        def generic(self, args: Any, keywords: Any) -> Any:
            this = [self.this] if self.this else []
            arguments = fold_arguments(
                signature,
                [*this, *args],
                keywords,
                lambda index, parameter, kind: types.unliteral(kind),
                lambda index, parameter, default: typeof(default),
                lambda index, parameter, kinds: types.StarArgTuple(kinds),
            )
            call = helper.translate(arguments).signature.replace(pysig=signature)
            return call.as_method() if this else call

        def get_impl_key(self, call: Any) -> Any:
            return helper.translate(call.as_function().args)

    return Call


def _check_stores(typed: Typed) -> None:
    """numba would let `state.field = value` through whatever the state's access or the value's type."""
    for block in typed.blocks.values():
        for store in block.find_insts(ir.SetAttr):
            target = typed.typemap[store.target.name]
            if isinstance(target, PackedType):
                try:
                    check_store(target.storage, typed.typemap[store.value.name])
                except TypingError as error:
                    raise TypingError(str(error), loc=store.loc) from None


class FunctionsType(types.Dummy):
    """The type of a `Code`. It pickles as its name alone, so that no user's code enters the cache index."""

    functions: dict[str, dict[str, Inlined]] = {}  # noqa: RUF012


@typeof_impl.register(Code)
def code_type(code: Code, context: object = None) -> Any:
    """Raises if users' code in it is refused. Call it before a kernel does, where numba would hide the reason."""
    if not hasattr(code, "_numba_type_"):
        helpers = {name: inlined(function) for name, function in vars(code).items()}
        listing = repr({name: helper.fingerprint for name, helper in helpers.items()})
        kind = FunctionsType(f"code_{hashlib.sha256(listing.encode()).hexdigest()[:32]}")
        FunctionsType.functions[kind.name], code._numba_type_ = helpers, kind
    return code._numba_type_


register_model(FunctionsType)(models.OpaqueModel)
unbox(FunctionsType)(lambda kind, code, unboxing: NativeValue(unboxing.context.get_dummy_value()))
lower_getattr_generic(FunctionsType)(lambda context, builder, kind, value, name: context.get_dummy_value())


@infer_getattr
class _Functions(AttributeTemplate):
    key = FunctionsType

    def generic_resolve(self, code: FunctionsType, name: str) -> Any:
        return FunctionsType.functions[code.name][name]._numba_type_
