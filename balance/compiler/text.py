"""Text in compiled play, which can only be compared: the words of a rule, and the names and words on cards."""

import operator
from collections.abc import Callable, Sequence

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.errors import TypingError
from numba.core.typing.templates import AbstractTemplate, Signature, infer_global
from numba.extending import lower_builtin, models, register_model

from balance.compiler.native import I8, I32, I64, native, unchanged
from balance.kit.columns import TEXT_FACTOR, TEXT_MASK, text_code


class Option(types.Type):
    """A rule that is one of a few words, held as its index."""

    def __init__(self, words: tuple[str, ...]) -> None:
        self.words = words
        super().__init__(f"word{words}")


class Text(types.Type):
    """Any text, held as its `text_code`."""


TEXT = Text("text")
WORDS = Option, Text, types.StringLiteral, types.UnicodeType


@register_model(Option)
@register_model(Text)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: object, kind: types.Type) -> None:
        super().__init__(manager, kind, I64)


def _code(context: BaseContext, builder: ir.IRBuilder, kind: types.Type, value: ir.Value) -> ir.Value:
    if isinstance(kind, types.StringLiteral):
        return I64(text_code(kind.literal_value))
    if isinstance(kind, Option):
        found = I64(0)
        for index, word in enumerate(kind.words):
            found = builder.select(builder.icmp_signed("==", value, I64(index)), I64(text_code(str(word))), found)
        return found
    if kind == TEXT:
        return value
    text, code = context.make_helper(builder, kind, value), cgutils.alloca_once_value(builder, I64(0))
    with cgutils.for_range(builder, text.length) as loop:
        letter = cgutils.alloca_once_value(builder, I64(0))
        for width, unit in enumerate([I8, ir.IntType(16), I32]):  # as Python stores text
            with builder.if_then(builder.icmp_signed("==", text.kind, text.kind.type(2**width))):
                place = builder.gep(builder.bitcast(text.data, unit.as_pointer()), [loop.index])
                builder.store(builder.zext(builder.load(place), I64), letter)
        so_far = builder.load(code)
        total = builder.add(
            builder.xor(so_far, builder.lshr(so_far, I64(29))), builder.add(builder.load(letter), I64(1))
        )
        builder.store(builder.and_(builder.mul(total, I64(TEXT_FACTOR)), I64(TEXT_MASK)), code)
    return builder.load(code)


def code_of(value: object) -> int | None:
    """The `text_code` of text, and None for anything else."""
    return text_code(value) if isinstance(value, str) else None


def as_text(code: int) -> str:
    """Only for compiled code."""
    raise NotImplementedError


@native(code_of, prefer_literal=True)
def _code_of(typing: object, kind: types.Type) -> object:
    if not isinstance(kind, WORDS):
        return types.none(kind), lambda context, *_: context.get_dummy_value()
    return types.int64(kind), lambda context, builder, signature, args: _code(context, builder, kind, args[0])


native(as_text)(lambda typing, code: (TEXT(types.int64), unchanged))


def _comparison(function: Callable[..., object], sign: str) -> None:
    @infer_global(function)
    class Typing(AbstractTemplate):
        prefer_literal = True

        def generic(self, args: Sequence[types.Type], keywords: object) -> Signature | None:
            if not (all(isinstance(each, WORDS) for each in args) and any(isinstance(e, Option | Text) for e in args)):
                return None
            rule, word = args
            if (
                isinstance(rule, Option)
                and isinstance(word, types.StringLiteral)
                and word.literal_value not in rule.words
            ):
                raise TypingError(f"this rule is never '{word.literal_value}'. Use one of {rule.words}")
            return types.boolean(*args) if TEXT in args or isinstance(word, types.StringLiteral) else None

    def compare(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: list[ir.Value]) -> ir.Value:
        rule, word = signature.args
        if isinstance(rule, Option) and isinstance(word, types.StringLiteral):
            return builder.icmp_signed(sign, args[0], I64(rule.words.index(word.literal_value)))
        return builder.icmp_signed(
            sign, *(_code(context, builder, *each) for each in zip(signature.args, args, strict=True))
        )

    for pair in {(Option, types.StringLiteral), *((Text, each) for each in WORDS), *((each, Text) for each in WORDS)}:
        lower_builtin(function, *pair)(compare)


def _test(function: Callable[..., object], sign: str) -> None:
    @infer_global(function)
    class Typing(AbstractTemplate):
        def generic(self, args: Sequence[types.Type], keywords: object) -> Signature | None:
            return types.boolean(TEXT) if tuple(args) == (TEXT,) else None

    lower_builtin(function, Text)(lambda context, builder, signature, args: builder.icmp_signed(sign, args[0], I64(0)))


_comparison(operator.eq, "==")
_comparison(operator.ne, "!=")
_test(bool, "!=")
_test(operator.not_, "==")
