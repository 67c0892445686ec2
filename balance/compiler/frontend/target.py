"""numba's context for emitting code, with shorter ways to do what it does most often."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Self

from llvmlite import ir
from numba import types
from numba.core import callconv, cpu, registry
from numba.core.datamodel import default_manager
from numba.core.runtime.context import NRTContext
from numba.core.typing import Signature

from balance.compiler.frontend.numbers import direct
from balance.compiler.packed import PackedType
from balance.compiler.rows import RowType


@cache
def is_counted(kind: types.Type) -> bool:
    """Whether it holds memory that is freed with its last reference, as a list or an array does."""
    return bool(default_manager[kind].contains_nrt_meminfo())


class _References(NRTContext):
    def get_meminfos(self, builder: ir.IRBuilder, kind: types.Type, value: ir.Value) -> list[object]:
        return super().get_meminfos(builder, kind, value) if is_counted(kind) else []


class _Members:
    """A struct's members as attributes, without numba's copy of it on the stack. Set none inside a branch."""

    def __init__(self, builder: ir.IRBuilder, kind: types.Type, value: ir.Value | None) -> None:
        model = default_manager[kind]
        value = model.get_value_type()(None) if value is None else value
        vars(self).update(_builder=builder, _position=model.get_field_position, _value=value)

    def __getattr__(self, name: str) -> ir.Value:
        return self._builder.extract_value(self._value, self._position(name))

    def __setattr__(self, name: str, member: ir.Value) -> None:
        vars(self)["_value"] = self._builder.insert_value(self._value, member, self._position(name))

    def _getvalue(self) -> ir.Value:
        return self._value


_emitters: dict[tuple[object, Signature], Callable[..., ir.Value]] = {}


class Target(cpu.CPUContext):
    """It shares all that is registered with numba's own."""

    @classmethod
    @cache
    def of(cls, checked: bool) -> Self:
        usual, target = registry.cpu_target.target_context, cls.__new__(cls)
        target.__dict__ = vars(usual) | {"enable_nrt": True}
        target.error_model = callconv.create_error_model("python", usual)
        target.enable_boundscheck, target.nrt = checked, _References(target, True)
        return target

    def refresh(self) -> None:
        """numba calls this whenever it finds no code for something. Only an intrinsic's can be new."""
        for each in self._registries:
            self.install_registry(each)

    def make_helper(
        self, builder: ir.IRBuilder, kind: types.Type, value: ir.Value | None = None, ref: ir.Value | None = None
    ) -> object:
        if isinstance(kind, RowType | PackedType) and ref is None:
            return _Members(builder, kind, value)
        return super().make_helper(builder, kind, value, ref)

    def get_function(self, function: object, call: Signature, _firstcall: bool = True) -> Callable[..., ir.Value]:
        if (function, call) not in _emitters:
            if found := direct(function, call.args):
                _emitters[function, call] = lambda *given, loc: found[1](*given)
            else:
                _emitters[function, call] = super().get_function(function, call, _firstcall)._imp
        emit = _emitters[function, call]

        def bound(builder: ir.IRBuilder, args: Sequence[ir.Value], loc: object = None) -> ir.Value:
            answer = emit(self, builder, call.as_function(), args, loc=loc)
            self.add_linking_libs(getattr(emit, "libs", ()))
            return answer

        bound._imp = emit  # type: ignore[attr-defined]
        return bound
