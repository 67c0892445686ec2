"""Effects, read from the words that a designer types."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Literal

from balance.errors import suggest
from balance.games.track.language.amounts import Amount, Where, amount, quoted, tidy, whole
from balance.kit import RuleError
from balance.kit.actions import MOST_ACTIONS

MOST_NESTED = 12
MOST_PARTS = 1000
LONGEST_NAME = 60

Context = Literal["square", "within a square", "face", "elsewhere"]  # decides what a bare number means


class Do(IntEnum):
    # Those up to `roll` move the piece.
    go_to = 0
    forward = 1
    back = 2
    repeat_move = 3
    roll = 4  # the move that the dice gave; no board names it
    miss = 5
    roll_again = 6
    trap = 7
    stuck_until = 8
    out = 9
    draw = 10
    choose = 11
    all = 12  # a list, or a name around one effect
    knock_back = 13  # what `occupied` does to rivals


@dataclass(frozen=True)
class Effect:
    do: Do
    amount: Amount = Amount()  # noqa: RUF009
    parts: tuple["Effect", ...] = ()
    name: str = ""
    doubt: str = field(default="", compare=False)  # how its words were taken, if they could mean something else

    def walk(self) -> Iterator["Effect"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def moves(self) -> bool:
        return any(each.do <= Do.roll for each in self.walk())

    @property
    def certain(self) -> list["Effect"]:
        """The single effects that it always has, in order."""
        return [each for part in self.parts for each in part.certain] if self.do == Do.all else [self]

    def leads_to(self, square: int) -> int | None:
        """Where it always sends a piece from this square, if it makes one fixed move. That may be off the board."""
        moves = [each for each in self.certain if each.moves]
        if len(moves) != 1 or moves[0].do > Do.back or moves[0].amount.dice:
            return None
        do, number = moves[0].do, moves[0].amount.plus
        return number if do == Do.go_to else square + number if do == Do.forward else square - number

    def __str__(self) -> str:
        if self.name:
            return self.name
        if self.do == Do.all:
            return ", then ".join(map(str, self.parts))
        if self.parts:
            return f"{self.do.name} {' or '.join(map(str, self.parts))}"
        words = self.do.name.replace("_", " ")
        return f"{words} {self.amount}" if self.do in _WITH_AMOUNT else words


_WITH_AMOUNT = Do.go_to, Do.forward, Do.back, Do.miss, Do.stuck_until
_SQUARES = "(?: (?:squares?|spaces?|steps?))?"
_PHRASES = {
    Do.go_to: "(?:go|move|jump|advance|return)(?: back| forward)? ?to ?(?:square |space )?(.+)",
    Do.forward: f"(?:(?:go |move )?(?:forwards?|ahead)|advance) ?(.+?){_SQUARES}",
    Do.back: f"(?:go |move )?back(?:wards?)? ?(.+?){_SQUARES}",
    Do.miss: "(?:miss|skip|lose) ?(?:the |your )?(.+?)(?: (?:turns?|go|goes|rounds?))?",
    Do.stuck_until: "stuck until ?(?:you roll )?(?:an? )?(.+)",
    Do.roll_again: "(?:roll|spin|throw|go|play)[ _-]again|(?:extra|another) turn",
    Do.repeat_move: "repeat(?: the)?[ _-]move",
    Do.trap: "trap(?:ped)?",
    Do.out: "out",
}
_SMALL = {"a": "1", "next": "1", "turn": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}


def read_effect(value: object, context: Context, where: Where) -> Effect:
    if len(where) > 2 * MOST_NESTED:
        raise RuleError("These effects are nested too deeply. Flatten them.", *where)
    if isinstance(value, list | tuple):
        return Effect(Do.all, parts=_parts(value, context, where))
    if isinstance(value, dict):
        return _read_map(value, context, where)
    if (number := whole(value, where)) is not None:
        return _read_number(number, str(value).lstrip().startswith("+"), context, where)
    if not isinstance(value, str) or not value.strip():
        given = "An effect is missing" if value is None or isinstance(value, str) else f"{quoted(value)} is no effect"
        raise RuleError(f"{given}. Write one, such as 'forward 2' or 'miss 1'.", *where)
    return _read_words(value, where)


def _parts(values: object, context: Context, where: Where, most: int = MOST_PARTS) -> tuple[Effect, ...]:
    if not isinstance(values, list | tuple) or not 1 <= len(values) <= most:
        raise RuleError(f"This needs a list of 1 to {most:,} effects, such as [forward 2, miss 1].", *where)
    context = "within a square" if context == "square" else context
    return tuple(read_effect(value, context, (*where, index)) for index, value in enumerate(values))


def keyed(value: dict[Any, Any], keys: tuple[str, ...], where: Where) -> dict[str, Any]:
    """A map's keys under their proper spelling, each leading to the key as it was typed."""
    typed: dict[str, Any] = {}
    for key in value:
        proper = tidy(str(key))
        if proper not in keys:
            fix = _effect_as_key(value, key) or suggest(proper, keys)
            raise RuleError(f"There is no key {quoted(key)} here. {fix}", *where, key)
        if typed.setdefault(proper, key) != key:
            raise RuleError(f"{proper} is given twice. Keep one.", *where, key)
    return typed


def _effect_as_key(value: dict[Any, Any], key: object) -> str:
    """The fix where YAML took an effect for a key: after a comma within { }, or before a colon."""
    text, given = tidy(str(key)), value[key]
    if not any(re.fullmatch(phrase, each) for phrase in _PHRASES.values() for each in (text, f"{text} 1")):
        return ""
    if given is not None:
        return f"Write it with no colon, as in {quoted(f'{text} {given}')}." if isinstance(given, str | int) else ""
    kind = next((each for each in value if tidy(str(each)) in ("do", "draw", "choose")), None)
    first = [value[kind]] if kind and isinstance(value[kind], str) else []
    effects = [*first, *(str(each) for each in value if value[each] is None)]
    return f"Put the effects in a list, as in {kind or 'do'}: [{', '.join(effects)}]."


def _read_map(value: dict[Any, Any], context: Context, where: Where) -> Effect:
    typed = keyed(value, ("name", "do", "draw", "choose"), where)
    kinds = [kind for kind in typed if kind != "name"]
    if len(kinds) != 1:
        fix = "To have several, list them: do: [..., ...]." if kinds else "Add one, such as do: miss 1."
        raise RuleError(f"An effect needs exactly one of do, draw and choose. {fix}", *where)
    inner, below = value[typed[kinds[0]]], (*where, typed[kinds[0]])
    if kinds == ["do"]:
        effect = read_effect(inner, context, below)
    else:
        most = MOST_ACTIONS if kinds == ["choose"] else MOST_PARTS
        effect = Effect(Do[kinds[0]], parts=_parts(inner, context, below, most))
    if "name" not in typed:
        return effect
    name = value[typed["name"]]
    name = " ".join(str(name).split()) if isinstance(name, str | int | float) else ""
    if not 1 <= len(name) <= LONGEST_NAME:
        raise RuleError(f"A name is text of 1 to {LONGEST_NAME} characters.", *where, typed["name"])
    return Effect(Do.all, parts=(effect,), name=name)


def _read_number(number: int, plus_sign: bool, context: Context, where: Where) -> Effect:
    move = Effect(Do.back if number < 0 else Do.forward, Amount(plus=abs(number)))
    if context == "face" or (context != "elsewhere" and (plus_sign or number < 0)):
        return move
    if context == "square":
        return Effect(Do.go_to, move.amount)
    fix = f"'{move}'" if number < 0 or plus_sign else f"'go to {number}' or '{move}'"
    raise RuleError(f"A bare {number:{'+' if plus_sign else ''}} is ambiguous here. Write {fix}.", *where)


def _read_words(typed: str, where: Where) -> Effect:
    text = tidy(typed[:200]).rstrip(".!")
    for do, phrase in _PHRASES.items():
        if not (found := re.fullmatch(phrase, text)):
            continue
        if do not in _WITH_AMOUNT:
            return Effect(do)
        if size := amount(_SMALL.get(found[1], found[1]), where):
            least = 1 if do in (Do.miss, Do.stuck_until) else 0
            if least and size.dice:
                raise RuleError(f"{quoted(typed)} needs a plain number. For a random one, use draw.", *where)
            if do != Do.go_to and not size.dice and size.plus < least:
                raise RuleError(f"{quoted(typed)} needs a number from {least}.", *where)
            return Effect(do, size, doubt=_doubt(text, found[1], Effect(do, size)))
    raise RuleError(f"{quoted(typed)} is no effect. {_hint(text)}", *where)


def _doubt(text: str, number: str, effect: Effect) -> str:
    if effect.do == Do.go_to and number.startswith("+"):
        meant, other = f"goes to square {effect.amount}", "forward"
    elif effect.do == Do.miss and not text.startswith("miss") and text.endswith(number) and number != "turn":
        meant, other = "counts turns, not squares", "forward" if text.startswith("skip") else "back"
    else:
        return ""
    return f"{quoted(text)} {meant}. Write '{effect}' or '{other} {effect.amount}'."


def _hint(text: str) -> str:
    if re.search(r",| and | then ", text):
        return "Put several effects in a list, such as [forward 2, miss 1]."
    if re.search(r"\b(start|home)\b", text):
        return "Give the square's number, as in 'go to 0'."
    if square := re.fullmatch(r"\D*\b(?:on|in)?to ?(?:square |space )?([0-9]+)", text):
        return f"Did you mean 'go to {square[1]}'?"
    size = re.search(r"[0-9]*d[0-9]+|[0-9]+", text)
    valid = [str(Effect(do)).replace("0", size[0] if size else "N") for do in _PHRASES]
    if nearest := difflib.get_close_matches(text, valid, n=1):
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(str(Effect(do)).replace('0', 'N') for do in _PHRASES)}."
