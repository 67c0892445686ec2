"""What a column says of each kind of card, as words, numbers or ticks."""

import difflib
import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from balance.errors import BalanceError
from balance.notation.amounts import Amount, Op, operate
from balance.notation.parser import LONGEST
from balance.notation.text import LARGEST, quoted, tidy
from balance.scenario.cards.sheet import Column, Entry
from balance.scenario.spreadsheets.cells import TRUTHS

MOST_CHOICES = 14  # that an error lists


class Unknown(NamedTuple):
    """A cell that holds no number. It is an error only if an answer turns on it."""

    entry: Entry

    def error(self) -> BalanceError:
        text = self.entry.text
        cause = f"{quoted(text)} is no whole number of up to {LARGEST:,}." if text else "The cell is blank."
        fix = "Write one, or in a count rule the card out, as in count(type is creature and power > 2)."
        return BalanceError(cause, fix, self.entry.place)


Reading = int | Unknown


class Trait:
    """One column, such as the cards' cost."""

    def __init__(self, column: Column) -> None:
        self.title, self._column = column.titles[0], column
        spellings = (re.split(r"[ _-]+", tidy(title)) for title in column.titles)
        titles = "|".join("[ _-]*".join(map(re.escape, words)) for words in spellings if any(words))
        self.pattern = rf"(?![0-9]+\b)(?:{titles or '(?!)'})(?!\w)"  # a number is never a title

    @cached_property
    def numbers(self) -> list[Reading]:
        return [
            Unknown(each) if each.number is None or abs(each.number) > LARGEST else each.number
            for each in self._column.entries()
        ]

    @cached_property
    def words(self) -> list[str]:
        """The same for cards that are alike: 2 and 2.0, Land and land."""
        return [tidy(each.text) if each.number is None else str(each.number) for each in self._column.entries()]

    @cached_property
    def meanings(self) -> dict[str, str]:
        """Each way to write one of its words."""
        written = {tidy(each.text): word for each, word in zip(self._column.entries(), self.words, strict=True)}
        return written | {word: word for word in self.words}

    @cached_property
    def word_pattern(self) -> str:
        """Matches any of its words, in quotes or without."""
        short = (word for word in self.meanings if len(word) <= LONGEST)
        words = "|".join(map(re.escape, sorted(short, key=len, reverse=True))) or "(?!)"
        return rf"""(?:["']({words})["']|(?=[^ ,)])({words})(?!\w))"""

    def has(self, word: str) -> bool:
        try:
            return word in self.meanings
        except BalanceError:  # a column that was not asked about may have a broken cell
            return False

    @cached_property
    def ticks(self) -> list[int] | None:
        """If it holds nothing but yes, no and the like."""
        if all(not word or word in TRUTHS for word in self.words):
            return [int(TRUTHS.get(word, False)) for word in self.words]
        return None

    def filled_numbers(self) -> list[int | None]:
        """None for a blank."""
        for each in self.numbers:
            if isinstance(each, Unknown) and each.entry.text:
                raise BalanceError(each.error().cause, "Write one, or leave the cell blank.", each.entry.place)
        return [None if isinstance(each, Unknown) else each for each in self.numbers]

    def lacks(self, word: str) -> BalanceError:
        written = [each for each in dict.fromkeys(tidy(each.text) for each in self._column.entries()) if each]
        return BalanceError(f"No card's {self.title} is {quoted(word)}.", nearest(word, written))


def nearest(word: str, valid: Sequence[str]) -> str:
    if not word.isdigit() and (near := difflib.get_close_matches(word, [tidy(each) for each in valid], 1)):
        return f"Did you mean {quoted(near[0])}?"
    more = f" and {len(valid) - MOST_CHOICES:,} more" if valid[MOST_CHOICES:] else ""
    return f"Choose from: {', '.join(map(quoted, valid[:MOST_CHOICES]))}{more}." if valid else "Its cells are blank."


def of_each_card(condition: Amount, readings: dict[str, Sequence[Reading]], kinds: int) -> Sequence[Reading]:
    """A condition's value for each kind of card, given those of its counters."""
    if not condition.parts:
        return readings[condition.name] if condition.op == Op.counter else [condition.number] * kinds
    left, right = (of_each_card(part, readings, kinds) for part in condition.parts)
    return [_joined(condition.op, one, other) for one, other in zip(left, right, strict=True)]


def _joined(op: Op, one: Reading, other: Reading) -> Reading:
    if op in (Op.both, Op.either) and (settling := int(op == Op.either)) in (one, other):
        return settling
    return one if isinstance(one, Unknown) else other if isinstance(other, Unknown) else operate(op, one, other)
