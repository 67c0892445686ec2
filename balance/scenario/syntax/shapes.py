"""Reads typed text by what a setting expects, which its JSON Schema says, and explains pydantic's errors."""

import math
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel, PydanticUserError, ValidationError
from pydantic_core import ErrorDetails

from balance.errors import suggest
from balance.kit.rules import RuleError
from balance.scenario.errors import Forbidden, Key, SettingError, Where, quoted
from balance.scenario.notices import notice
from balance.scenario.syntax.values import (
    BOOLEANS,
    LARGEST,
    as_key,
    is_none,
    is_number,
    match,
    number,
    number_hint,
    plus_signed,
)

Schema = dict[str, Any]
JSON_TYPES = {bool: "boolean", int: "integer", float: "number", type(None): "null"}
_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}
_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "bool": "true or false",
    "string": "text",
    "list": "a list, in [ ]",
    "tuple": "a list, in [ ]",
    "set": "a list, in [ ]",
    "frozen": "a list, in [ ]",
    "dict": "a map of keys and values",
    "model": "a map of keys and values",
}


class Shape:
    """What a setting may hold. An empty schema allows anything."""

    def __init__(self, schema: Schema, definitions: Schema | None = None) -> None:
        self.definitions = schema.get("$defs", {}) if definitions is None else definitions
        self.options = list(self._options(schema))
        self.types: set[str] = set()
        self.words: list[str] = []
        self.keys = [key for option in self.options for key in option.get("properties", ())]
        self._children: dict[Key | None, Shape] = {}
        for option in self.options:
            if "enum" in option or "const" in option:
                values = option.get("enum") or [option.get("const")]
                self.words += [value for value in values if isinstance(value, str)]
                self.types |= {JSON_TYPES[type(value)] for value in values if type(value) in JSON_TYPES}
            else:
                kind = option.get("type", "any")
                self.types |= {kind} if isinstance(kind, str) else set(kind)
        self.numeric = bool(self.types & {"integer", "number"})
        self.textual = bool(self.types & {"string", "any"})

    def _options(self, schema: Any) -> Iterator[Schema]:
        if not isinstance(schema, dict):
            yield {}
        elif "$ref" in schema:
            yield from self._options(self.definitions.get(schema["$ref"].rpartition("/")[2]))
        elif choices := schema.get("anyOf") or schema.get("oneOf"):
            for choice in choices:
                yield from self._options(choice)
        else:
            yield schema

    def child(self, key: Key) -> "Shape":
        """The shape under a key of a map, or at an index of a list."""
        fixed = key in self.keys or key == "name" or any("prefixItems" in each for each in self.options)
        slot = key if fixed else None
        if slot not in self._children:
            found = [part for option in self.options if (part := self._part(option, key)) is not None]
            if key == "name" and key not in self.keys and not self.child("").types - {"any"}:
                found = [{"type": "string"}]
            self._children[slot] = Shape({"anyOf": found}, self.definitions)
        return self._children[slot]

    def _part(self, option: Schema, key: Key) -> Any:
        if key in self.keys:
            return option.get("properties", {}).get(key)
        if isinstance(key, int) and 0 <= key < len(option.get("prefixItems", ())):
            return option["prefixItems"][key]
        patterned = next(iter(option.get("patternProperties", {}).values()), None)
        return option.get("items", option.get("additionalProperties") or patterned)

    def key(self, key: Key) -> Key:
        return (self.keys and match(key, self.keys)) or as_key(key)

    def read(self, value: Any, where: Where) -> Any:
        """The value with its text turned into what was meant. What fits nothing is left for validation."""
        if isinstance(value, list):
            return [self.child(index).read(item, (*where, index)) for index, item in enumerate(value)]
        if isinstance(value, dict):
            proper: dict[Key, Any] = {}
            for typed, item in value.items():
                if (key := self.key(typed)) in proper:
                    raise SettingError(f"{quoted(typed)} is given twice.", "Keep one.", *where, typed)
                proper[key] = self.child(key).read(item, (*where, key))
            return proper
        if isinstance(value, str):
            value = self._meaning(value, where)
        if isinstance(value, bool) and self.numeric and not self.types & {"boolean", "any"}:
            raise SettingError(f"{named(where)} must be a number, not {quoted(value)}.", "", *where)
        if is_number(value):
            if self.types == {"string"}:
                return str(value)
            if not math.isfinite(value) or (abs(value) > LARGEST and isinstance(value, int)):
                raise SettingError(f"{named(where)} cannot be {quoted(value)}.", "Numbers must fit in 64 bits.", *where)
        return value

    def _meaning(self, text: str, where: Where) -> Any:
        if self.types == {"string"} and not self.words:
            return text
        word = match(text, self.words)
        if is_none(text) and (word is None or "null" in self.types):
            return None
        if word is not None:
            return word
        if self.types & {"boolean", "any"} and text.strip().lower() in BOOLEANS:
            return BOOLEANS[text.strip().lower()]
        if (self.numeric or "any" in self.types) and (found := number(text)) is not None:
            if "number" not in self.types and self.numeric and re.fullmatch(r"[1-9]\d{0,2}\.\d00", text):
                fix = f"Write {text.replace('.', ',')} or {found:g}."
                raise SettingError(f"{named(where)}: {text} could be read two ways.", fix, *where)
            if self.textual and plus_signed(text):
                return text
            if text.endswith("%") and "number" not in self.types and found and found % 1 == 0:
                notice(
                    f"{text} was read as the number {found:g}, not as a share of anything. Write the number.", *where
                )
            if text.endswith("m") and where[:1] == ("rules",):
                notice(f"{text} was read as {found:,}. Write {text.upper()} for that, or leave out the unit.", *where)
            return found
        if "array" in self.types and not self.textual and "," in text:
            parts = [part.strip() for part in text.split(",")]
            if all(number(part) is not None for part in parts):
                return self.read(parts, where)
        return text


ANYTHING = Shape({})


@cache
def shape_of(model: type[BaseModel]) -> Shape:
    try:
        return Shape(model.model_json_schema())
    except PydanticUserError:  # a field of a type that JSON Schema cannot describe
        return Shape({"properties": {name: {} for name in model.model_fields}})


def named(where: Where) -> str:
    """What to call a setting in a message: its last word."""
    return next((part for part in reversed(where) if isinstance(part, str)), "The value")


def explained(failure: ValidationError, data: object, shape: Shape, *above: Key) -> SettingError:
    """The most useful of pydantic's errors, in a designer's words."""
    errors = [error for error in failure.errors() if error["type"] != "default_factory_not_called"]
    # A union fails once for each of its members; the one that got furthest is the one that was meant.
    rivals = [error for error in errors if error["loc"][:1] == errors[0]["loc"][:1]]
    error = max(rivals, key=lambda each: (len(_path_in(each, data)), "ctx" in each))
    where = _path_in(error, data)
    reason = error.get("ctx", {}).get("error")
    if isinstance(reason, RuleError) and reason.path:
        where = reason.path if reason.path[0] in shape.keys else (*where, *reason.path)
    if error["type"] == "missing":
        missing = str(error["loc"][-1])
        return SettingError(f"{missing} is required.", f"Add it under {named((*above, *where))}.", *above, *where)
    parent = shape
    for part in where[:-1]:
        parent = parent.child(part)
    own = parent.child(where[-1]) if where else shape
    where = (*above, *where)
    name, value, context = named(where), error["input"], error.get("ctx", {})
    given = "blank or none" if value is None else quoted(value)
    if reason is not None:
        return Forbidden(str(reason), "", *where)
    if bound := next((key for key in _BOUNDS if key in context), None):
        limit = context[bound]
        limit = int(limit) if is_number(limit) and limit == int(limit) else limit
        return Forbidden(f"{name} must be {_BOUNDS[bound]} {limit:,}, not {given}.", "", *where)
    if error["type"] == "extra_forbidden":
        return SettingError(f"There is no key {quoted(name)} here.", suggest(name, parent.keys), *where)
    if error["type"] in ("literal_error", "enum") and own.words:
        return SettingError(f"{name} cannot be {given}.", suggest(str(value), own.words), *where)
    kind, _, trouble = error["type"].partition("_")
    if kind in _EXPECTED and trouble in ("type", "parsing", "from_float", "number", "set_type"):
        expected = _EXPECTED[kind] + (" or none" if "null" in own.types else "")
        return SettingError(f"{name} must be {expected}, not {given}.", number_hint(value), *where)
    return SettingError(f"{name} cannot be {given}.", f"{error['msg']}.", *where)


def _path_in(error: ErrorDetails, data: Any) -> Where:
    """The parts of an error's location that are in the data. The rest name members of unions."""
    where: list[Key] = []
    for part in error["loc"]:
        in_list = isinstance(data, list) and isinstance(part, int) and part < len(data)
        if in_list or (isinstance(data, dict) and part in data):
            where.append(part)
            data = data[part]
    return tuple(where)
