"""Lets compiled code call the methods of a named tuple, such as `dice.roll(6)`."""

from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.base import BaseContext
from numba.core.imputils import lower_getattr
from numba.core.targetconfig import ConfigStack
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.cpython.tupleobj import namedtuple_getattr
from numba.extending import register_model

from balance.compiler.functions import inlined
from balance.kit import View


def answer_type(function: Callable[..., object] | None, *arguments: types.Type) -> types.Type:
    """Of a function of the kit's, which checks for itself whatever a user's code gives it."""
    assert function
    return inlined(function).translate(arguments).signature.return_type


def call(
    context: BaseContext,
    builder: ir.IRBuilder,
    function: Callable[..., object],
    kinds: Sequence[types.Type],
    arguments: Sequence[ir.Value],
) -> ir.Value:
    translation = inlined(function).translate(tuple(kinds))
    context.add_linking_libs(translation.with_callees())
    return translation.call(builder, arguments)


class Method(types.BoundFunction):
    def get_impl_key(self, call: Any) -> Any:
        return self.template(None).get_impl_key(call)


register_model(Method)(lambda manager, method: manager[method.this])


@infer_getattr
class _Methods(AttributeTemplate):
    key = types.BaseNamedTuple

    def generic_resolve(self, owner: Any, name: str) -> Any:
        method = getattr(owner.instance_class, name, None)
        if owner.instance_class is View and name == "memory":
            return answer_type(vars(View)["memory"].fget, owner)
        # Only our own classes: the cache key covers their source, and would miss an edit to a user's.
        if not isinstance(method, FunctionType) or not method.__module__.startswith("balance."):
            return None
        caller = ConfigStack().top_or_none()
        return Method(inlined(method, bool(caller and caller.boundscheck)).template, owner)


@lower_getattr(types.BaseNamedTuple, "memory")
def _memory(context: BaseContext, builder: ir.IRBuilder, owner: types.BaseNamedTuple, value: ir.Value) -> ir.Value:
    if owner.instance_class is View:
        return call(context, builder, vars(View)["memory"].fget, [owner], [value])
    return namedtuple_getattr(context, builder, owner, value, "memory")
