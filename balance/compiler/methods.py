"""Lets compiled code call the methods of a named tuple, such as `dice.roll(6)`."""

from types import FunctionType
from typing import Any

from numba import types
from numba.core.targetconfig import ConfigStack
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import register_model

from balance.compiler.functions import inlined


class Method(types.BoundFunction):
    def get_impl_key(self, call: Any) -> Any:
        return self.template(None).get_impl_key(call)


register_model(Method)(lambda manager, method: manager[method.this])


@infer_getattr
class _Methods(AttributeTemplate):
    key = types.BaseNamedTuple

    def generic_resolve(self, owner: Any, name: str) -> Any:
        method = getattr(owner.instance_class, name, None)
        # Only our own classes: the cache key covers their source, and would miss an edit to a user's.
        if not isinstance(method, FunctionType) or not method.__module__.startswith("balance."):
            return None
        caller = ConfigStack().top_or_none()
        return Method(inlined(method, bool(caller and caller.boundscheck)).template, owner)
