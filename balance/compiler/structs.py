"""The compiled meaning of `kit.structs`: a value that holds its fields, with its class's own methods and properties."""

import dataclasses
import hashlib
import operator
from collections.abc import Callable, Sequence
from functools import cache
from types import FunctionType
from typing import TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.imputils import RefType, iternext_impl, lower_getattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, Signature, infer_getattr, infer_global
from numba.extending import lower_builtin, models, register_model

from balance.compiler.functions import inlined
from balance.compiler.methods import Method, answer_type, call
from balance.compiler.native import compiled_form
from balance.compiler.text import Text
from balance.kit.structs import Looped, Struct, StructClass

T = TypeVar("T")
Values = list[ir.Value]


def _name(kind: type[Struct]) -> str:
    """The same in every process. The cache's key covers the text of all these classes."""
    return f"{kind.__name__}_{hashlib.sha256(repr(kind._key).encode()).hexdigest()[:16]}"


class StructType(types.Type):
    def __init__(self, kind: type[Struct], members: Sequence[types.Type]) -> None:
        names = [each.name for each in dataclasses.fields(kind)]  # type: ignore[arg-type]
        self.kind, self.members = kind, dict(zip(names, members, strict=True))
        super().__init__(f"{_name(kind)}({', '.join(map(str, members))})")


class LoopedType(StructType, types.IterableType):
    @property
    def iterator_type(self) -> "Cursor":
        return Cursor(self)


class Cursor(types.SimpleIteratorType):
    def __init__(self, items: LoopedType) -> None:
        self.items = items
        super().__init__(f"iter({items})", answer_type(items.kind._item, items, types.int64))  # type: ignore[attr-defined]


def struct_type(kind: type[Struct], *members: types.Type) -> StructType:
    return (LoopedType if issubclass(kind, Looped) else StructType)(kind, members)


@register_model(StructType)
@register_model(LoopedType)
class _Model(models.StructModel):
    def __init__(self, manager: object, kind: StructType) -> None:
        super().__init__(manager, kind, [(f"m{name}", member) for name, member in kind.members.items()])


@register_model(Cursor)
class _CursorModel(models.StructModel):
    def __init__(self, manager: object, kind: Cursor) -> None:
        super().__init__(manager, kind, [("items", kind.items), ("at", types.EphemeralPointer(types.int64))])


class _Constructor:
    def __init__(self, kind: type[Struct]) -> None:
        class Call(AbstractTemplate):
            key = _Constructor

            def generic(self, args: Sequence[types.Type], keywords: object) -> Signature:
                members = list(map(types.unliteral, args))
                return struct_type(kind, *members)(*members)

        self.name, self._numba_type_ = _name(kind), types.Function(Call)

    def __repr__(self) -> str:
        return self.name


compiled_form.register(StructClass)(cache(_Constructor))
lower_builtin(_Constructor, types.VarArg(types.Any))(
    lambda context, builder, _, args: cgutils.pack_struct(builder, args)
)


@infer_getattr
class _Members(AttributeTemplate):
    key = StructType

    def generic_resolve(self, owner: StructType, name: str) -> types.Type | None:
        if name in owner.members:
            return owner.members[name]
        found = getattr(owner.kind, name, None)
        if isinstance(found, property):
            return answer_type(found.fget, owner)
        return Method(inlined(found).template, owner) if isinstance(found, FunctionType) else None


@lower_getattr_generic(StructType)
def _member(context: BaseContext, builder: ir.IRBuilder, owner: StructType, value: ir.Value, name: str) -> ir.Value:
    if name in owner.members:
        return builder.extract_value(value, list(owner.members).index(name))
    return call(context, builder, getattr(owner.kind, name).fget, [owner], [value])


def _operator(function: Callable[..., object], method: str, negated: bool = False) -> None:
    def in_order(arguments: Sequence[T], kinds: Sequence[types.Type]) -> Sequence[T]:
        """The struct comes first, on whichever side of `==` it stands."""
        return arguments[::-1] if method == "__eq__" and not isinstance(kinds[0], StructType) else arguments

    @infer_global(function)
    class Typing(AbstractTemplate):
        def generic(self, args: Sequence[types.Type], keywords: object) -> Signature | None:
            kinds = list(map(types.unliteral, args))
            if not kinds or not isinstance(owner := in_order(kinds, kinds)[0], StructType):
                return None
            own = getattr(owner.kind, method, None)
            return answer_type(own, *in_order(kinds, kinds))(*kinds) if isinstance(own, FunctionType) else None

    @lower_builtin(function, StructType, types.VarArg(types.Any))
    def emit(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: Values) -> ir.Value:
        kinds = in_order(signature.args, signature.args)
        answer = call(context, builder, getattr(kinds[0].kind, method), kinds, in_order(args, signature.args))
        return builder.not_(answer) if negated else answer

    for words in (Text, types.UnicodeType) if method == "__eq__" else ():
        lower_builtin(function, words, StructType)(emit)


_operator(len, "__len__")
_operator(operator.getitem, "__getitem__")
_operator(operator.contains, "__contains__")
_operator(operator.eq, "__eq__")
_operator(operator.ne, "__eq__", negated=True)
_operator(bool, "__bool__")
_operator(operator.not_, "__bool__", negated=True)


@lower_builtin("getiter", LoopedType)
def _iterate(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: Values) -> ir.Value:
    first = call(context, builder, signature.args[0].kind._first, signature.args, args)
    return cgutils.pack_struct(builder, [args[0], cgutils.alloca_once_value(builder, first)])


@lower_builtin("iternext", Cursor)
@iternext_impl(RefType.UNTRACKED)
def _next(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: Values, result: object) -> None:
    items, at = signature.args[0].items, builder.extract_value(args[0], 1)
    given = [items, types.int64], [builder.extract_value(args[0], 0), builder.load(at)]
    more = call(context, builder, items.kind._more, *given)
    result.set_valid(more)  # type: ignore[attr-defined]
    with builder.if_then(more):
        result.yield_(call(context, builder, items.kind._item, *given))  # type: ignore[attr-defined]
        builder.store(call(context, builder, items.kind._next, *given), at)
