"""An effect in any of its forms: words, a bare number, a list, or a map with `do`, `draw` or `choose`."""

import re
from dataclasses import replace
from typing import Literal

from balance.games.track.language.effects import NOTHING, Do, Effect
from balance.games.track.language.phrases import is_phrase, read_who, read_words
from balance.games.track.language.values import Map, read_name, read_weights
from balance.kit import RuleError
from balance.kit.actions import MOST_ACTIONS
from balance.notation.amounts import number
from balance.notation.names import Names, known
from balance.notation.parser import read_condition
from balance.notation.text import Where, misspelt, quoted, tidy, whole

MOST_NESTED = 12
MOST_PARTS = 1000
KINDS = "do", "draw", "choose"
KEYS = "name", *KINDS, "if", "else", "who"
_OTHER_WORDS = {"then": "do", "effect": "do", "action": "do", "otherwise": "else", "when": "if", "condition": "if"}

Context = Literal["square", "within a square", "face", "elsewhere"]  # decides what a bare number means


def read_effect(value: object, context: Context, names: Names, where: Where) -> Effect:
    if len(where) > 2 * MOST_NESTED:
        raise RuleError("These effects are nested too deeply. Flatten them.", *where)
    if isinstance(value, list | tuple):
        return Effect(Do.all, parts=read_parts(value, context, names, where))
    if isinstance(value, dict):
        return _read_map(value, context, names, where)
    if (size := whole(value, where)) is not None:
        return _read_number(size, str(value).lstrip().startswith("+"), context, where)
    if not isinstance(value, str) or not value.strip():
        given = "An effect is missing" if value is None or isinstance(value, str) else f"{quoted(value)} is no effect"
        raise RuleError(f"{given}. Write one, such as 'forward 2', 'miss 1' or 'nothing'.", *where)
    return read_words(value, names, where)


def read_parts(
    values: object, context: Context, names: Names, where: Where, most: int = MOST_PARTS
) -> tuple[Effect, ...]:
    """The effects of a list, or those that are a map's keys."""
    if not isinstance(values, list | tuple | dict) or not 1 <= len(values) <= most:
        raise RuleError(f"This needs a list of 1 to {most:,} effects, such as [forward 2, miss 1].", *where)
    context = "within a square" if context == "square" else context
    places = values if isinstance(values, dict) else range(len(values))
    return tuple(read_effect(value, context, names, (*where, at)) for at, value in zip(places, values, strict=True))


def keyed(value: Map, keys: tuple[str, ...], where: Where) -> dict[str, str | int]:
    """A map's keys under their proper spelling, each leading to the key as it was typed."""
    typed: dict[str, str | int] = {}
    for key in value:
        proper = tidy(str(key))
        if proper not in keys:
            raise RuleError(f"There is no key {quoted(key)} here. {_fix_for(value, key, keys)}", *where, key)
        if typed.setdefault(proper, key) != key:
            raise RuleError(f"{proper} is given twice. Keep one.", *where, key)
    return typed


def _fix_for(value: Map, key: str | int, keys: tuple[str, ...]) -> str:
    """YAML takes text for a key after a comma within { }, or before a colon."""
    text, given = tidy(str(key)), value[key]
    if "do" in keys and (is_phrase(text) or is_phrase(f"{text} 1")):
        if isinstance(given, str | int):
            return f"Write it with no colon, as in {quoted(f'{text} {given}')}."
        if given is None:
            kind = next((each for each in value if tidy(str(each)) in KINDS), None)
            first = [str(value[kind])] if kind and isinstance(value[kind], str) else []
            effects = [*first, *(str(each) for each in value if value[each] is None)]
            return f"Put the effects in a list, as in {kind or 'do'}: [{', '.join(effects)[:150]}]."
    if given is None and re.match("[0-9]", text):
        return "Inside { } a comma starts another key, so put the text before it in quotes."
    meant = _OTHER_WORDS[text] if _OTHER_WORDS.get(text) in keys else misspelt(text, keys)
    return f"Did you mean '{meant}'?" if meant else f"Choose from: {', '.join(keys)}."


def _read_map(value: Map, context: Context, names: Names, where: Where) -> Effect:
    typed = keyed(value, KEYS, where)
    given = {proper: (value[key], (*where, key)) for proper, key in typed.items()}
    kinds = [kind for kind in typed if kind in KINDS]
    if len(kinds) != 1:
        fix = "To have several, list them: do: [..., ...]." if kinds else "Add one, such as do: miss 1 or do: nothing."
        raise RuleError(f"An effect needs exactly one of do, draw and choose. {fix}", *where)
    if context == "square" and "who" in typed:
        context = "within a square"
    effect = _read_kind(kinds[0], given[kinds[0]][0], context, names, given[kinds[0]][1])
    if "who" in given:
        if any(part.do == Do.roll_again for part in effect.walk()):
            raise RuleError("'roll again' is only for the player whose turn it is. Move it out of who.", *where)
        effect = Effect(Do.who, parts=(effect,), subject=read_who(given["who"][0], names, given["who"][1]))
    if "if" in given:
        otherwise = read_effect(given["else"][0], "elsewhere", names, given["else"][1]) if "else" in given else NOTHING
        effect = Effect(Do.when, read_condition(given["if"][0], names, given["if"][1]), (effect, otherwise))
    elif "else" in given:
        raise RuleError("else needs an if beside it. Add one, such as if: coins >= 2.", *given["else"][1])
    return Effect(Do.all, parts=(effect,), name=read_name(*given["name"])) if "name" in given else effect


def _read_kind(kind: str, value: object, context: Context, names: Names, where: Where) -> Effect:
    if kind == "do":
        return read_effect(value, context, names, where)
    if kind == "choose":
        options = list(value) if isinstance(value, list | tuple) else None
        return Effect(Do.choose, parts=read_parts(options, context, names, where, MOST_ACTIONS))
    if isinstance(value, str) and not is_phrase(value):
        return Effect(Do.draw_card, subject=known(tidy(value), names.decks, "deck", where))
    draw = Effect(Do.draw, parts=read_parts(value, context, names, where))
    if not isinstance(value, dict):
        return draw
    weights, doubt = read_weights(value, where)
    parts = tuple(part for part, weight in zip(draw.parts, weights, strict=True) if weight)
    return replace(draw, parts=parts, weights=tuple(filter(None, weights)), doubt=doubt)


def _read_number(size: int, plus_sign: bool, context: Context, where: Where) -> Effect:
    move = Effect(Do.back if size < 0 else Do.forward, number(abs(size)))
    if context == "face" or (context != "elsewhere" and (plus_sign or size < 0)):
        return move
    if context == "square":
        return Effect(Do.go_to, move.amount)
    fix = f"'{move}'" if size < 0 or plus_sign else f"'go to {size}' or '{move}'"
    raise RuleError(f"A bare {size:{'+' if plus_sign else ''}} is ambiguous here. Write {fix}.", *where)
