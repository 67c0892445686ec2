"""The compiled meaning of `reversed`, and of a slice with a step."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, overload, register_model

from balance.compiler.native import I64, NATIVE, native
from balance.compiler.rows import RowType
from balance.compiler.users import standins

SEQUENCES = RowType | types.List | types.UniTuple | types.RangeType | types.Array


@overload(standins.sliceable)
def _sliceable(items):  # type: ignore[no-untyped-def]
    """A slice of the state or of an array shares its cells. Any other is a copy, which play may change."""
    if isinstance(items, types.List | types.Array) or (
        isinstance(items, RowType) and items.storage.access != "constant"
    ):
        return lambda items: items
    return (lambda items: list(items)) if isinstance(items, RowType | types.UniTuple) else None


NATIVE[standins.sliceable] = standins.sliceable


class Backwards(types.SimpleIteratorType):
    """Reads each item only when it is reached, as Python does."""

    def __init__(self, items: Any) -> None:
        self.items = items
        super().__init__(f"backwards({items})", items.iterator_type.yield_type)


@register_model(Backwards)
class _Model(models.StructModel):
    def __init__(self, manager: Any, kind: Backwards) -> None:
        super().__init__(manager, kind, [("items", kind.items), ("left", types.EphemeralPointer(types.int64))])


def _length(context: Any, builder: Any, kind: Any, items: Any) -> Any:
    return context.compile_internal(builder, lambda items: len(items), types.int64(kind), [items])


@native(standins.backwards)
def _backwards(typing: Any, items: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        walk = context.make_helper(builder, signature.return_type)
        walk.items, walk.left = args[0], cgutils.alloca_once_value(builder, _length(context, builder, items, args[0]))
        context.nrt.incref(builder, items, args[0])
        return walk._getvalue()

    return (Backwards(items)(items), emit) if isinstance(items, SEQUENCES) or hasattr(items, "members") else None


def _item(items: Any, index: int) -> Any:
    return items[index]


def _item_of_range(items: range, index: int) -> int:
    return items.start + index * items.step


@lower_builtin("iternext", Backwards)
@iternext_impl(RefType.NEW)
def _next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    (kind,), walk = signature.args, context.make_helper(builder, signature.args[0], args[0])
    index = builder.sub(builder.load(walk.left), I64(1))
    more = builder.icmp_unsigned("<", index, _length(context, builder, kind.items, walk.items))
    result.set_valid(more)
    builder.store(builder.select(more, index, I64(0)), walk.left)
    with builder.if_then(more):
        item = _item_of_range if isinstance(kind.items, types.RangeType) else _item
        result.yield_(
            context.compile_internal(builder, item, kind.yield_type(kind.items, types.int64), [walk.items, index])
        )
