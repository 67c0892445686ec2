"""The designer's own names for counters, marks, decks, roles and squares, found in any case, singular or plural."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from balance.kit import RuleError
from balance.notation.text import Where, misspelt, quoted, tidy

# The endings of a singular and of its plural.
_ENDINGS = (
    *(("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves")),
    *(("ouse", "ice"), ("ooth", "eeth"), ("oot", "eet"), ("oose", "eese"), ("man", "men")),
    *(("person", "people"), ("child", "children"), ("die", "dice"), ("a", "ae"), ("us", "i")),
)
_ORDINARY = re.findall(  # nobody means these for names
    r"\w+",
    "a an the i you your my go turn half double twice all some any each have has of by to from in at it that this same "
    "again card true false yes no none player players leader last next other others everyone",
)
_EXAMPLES = {"counter": "0", "mark": "[4, 9]", "deck": "[forward 2, miss 1]"}


@dataclass(frozen=True)
class Names:
    counters: Sequence[str] = ()
    marks: Mapping[str, Sequence[int]] = field(default_factory=dict)  # with the names of squares, which serve as marks
    decks: Sequence[str] = ()
    roles: Sequence[str] = ()


@lru_cache(maxsize=4096)
def forms(name: str) -> frozenset[str]:
    """The name in lower case, with what may be its singular and its plural."""
    word = tidy(name)
    swaps = [*_ENDINGS, *(pair[::-1] for pair in _ENDINGS)]
    return frozenset({word, *(word.removesuffix(old) + new for old, new in swaps if word.endswith(old))} - {""})


def find(word: str, names: Collection[str]) -> str | None:
    exact = next((name for name in names if tidy(name) == word), None)
    return exact or next((name for name in names if word in forms(name)), None)


def pattern(names: Collection[str]) -> str:
    """Matches any form of these names, as whole words."""
    words = sorted({form for name in names for form in forms(name)}, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, words)) or '(?!)'})(?!\\w)"


def known(word: str, names: Collection[str], kind: str, where: Where) -> str:
    """The name of a counter, a mark or a deck, as it was declared."""
    if name := find(word, names):
        return name
    if word in _ORDINARY:
        fix = "Amounts are numbers, dice and counters, as in 'lose 2 coins' or coins >= 3."
        raise RuleError(
            f"{quoted(word)} cannot be read here. {fix if kind == 'counter' else f'Name a {kind}.'}", *where
        )
    if meant := misspelt(word, names):
        raise RuleError(f"There is no {kind} {quoted(word)}. Did you mean {quoted(meant)}?", *where)
    fix = f"Add it under rules, as in {kind}s: {{{word[:40]}: {_EXAMPLES[kind]}}}."
    raise RuleError(f"There is no {kind} {quoted(word)}. {fix}", *where)


def counted(count: int, name: str, one: str = "1") -> str:
    """Such as "3 lives" or "1 life"."""
    if count != 1:
        return f"{count:,} {name}"
    singular = re.sub(r"(?<=[^aeiou]{2})ies$", "y", re.sub(r"(?<=[lLn]i)ves$", "fe", name))
    return f"{one} {re.sub(r'(?<=x)es$|(?<=[cs]h)es$|(?<![siu])s$', '', singular)}"
