"""`int`, `min` and `max` of plain numbers, for each of which numba would compile a whole function."""

import operator
from collections.abc import Callable, Sequence

from llvmlite import ir
from numba import types
from numba.core import registry
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.cpython.builtins import do_minmax

Emit = Callable[[BaseContext, ir.IRBuilder, Signature, Sequence[ir.Value]], ir.Value]


def direct(function: object, arguments: Sequence[types.Type]) -> tuple[Signature, Emit] | None:
    """The signature and the code of a call, if it is one of these."""
    called, kinds = getattr(function, "typing_key", None), [types.unliteral(each) for each in arguments]
    if not all(isinstance(each, types.Integer | types.Boolean | types.Float) for each in kinds):
        return None
    if called is int and len(kinds) == 1:
        return (kinds[0] if isinstance(kinds[0], types.Integer) else types.intp)(*kinds), _convert
    if (called is min or called is max) and len(kinds) > 1:
        beats = operator.lt if called is min else operator.gt

        def best(context: BaseContext, builder: ir.IRBuilder, call: Signature, args: Sequence[ir.Value]) -> ir.Value:
            return do_minmax(context, builder, kinds, args, beats)

        return registry.cpu_target.typing_context.unify_types(*kinds)(*kinds), best
    return None


def _convert(context: BaseContext, builder: ir.IRBuilder, call: Signature, args: Sequence[ir.Value]) -> ir.Value:
    return context.cast(builder, args[0], call.args[0], call.return_type)
