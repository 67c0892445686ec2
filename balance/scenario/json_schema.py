"""The JSON Schema that gives editors completion for scenario files."""

from collections.abc import Collection
from typing import Any

from balance import bots, games
from balance.kit.game import Game
from balance.results.analyses import ANALYSES
from balance.scenario.settings import MOST_TITLE, SHARED, Options
from balance.scenario.syntax.shapes import JSON_TYPES, Schema
from balance.scenario.syntax.values import BOOLEANS, MOST_NAME
from balance.scenario.targets import TOP_LEVEL


def _any_case(word: str) -> str:
    """A pattern for the word in any case and spacing. JSON Schema's patterns have no flag to ignore case."""
    letters = [f"[{c.upper()}{c.lower()}]" if c.isalpha() else c for c in word if c.isalnum()]
    return "[ _!-]*".join(letters) + "!?"


def _spelling(words: Collection[str]) -> Schema:
    return {"type": "string", "pattern": f"^({'|'.join(map(_any_case, words))})$"}


def _words(words: Collection[str]) -> Schema:
    """The enum is for completion, and the pattern accepts other spellings."""
    return {"anyOf": [{"enum": list(words)}, _spelling(words)]}


_NUMERAL = {"type": "string", "pattern": r"^[-+−]?[0-9.][0-9,_.' ]*([eE][-+]?[0-9]+)? ?(%|[kKmMbB]|bn|[a-z]+ion)?$"}
_NUMBER = {"anyOf": [{"type": "number"}, _NUMERAL]}
_BOUND = {"anyOf": [_NUMBER, {"type": "string", "pattern": r"^[-+]?([\d.]+ ?[HhMmSs][a-z]* ?)+$"}]}  # or a time
_NONE = {"anyOf": [{"type": "null"}, _spelling(["none"])]}
_TEXT = {"type": ["string", "number", "boolean"]}


def _as_typed(schema: object) -> Any:
    """Widens a schema of pydantic's to the forms that the reader accepts."""
    if isinstance(schema, list):
        return [_as_typed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    wide = dict(schema)
    for key in ("anyOf", "oneOf", "items", "prefixItems", "additionalProperties"):
        if key in wide:
            wide["anyOf" if key == "oneOf" else key] = _as_typed(wide.pop(key))
    for key in ("properties", "patternProperties", "$defs"):
        if key in wide:
            wide[key] = {name: _as_typed(part) for name, part in wide[key].items()}
    kind, others = wide.get("type"), []
    if words := [word for word in wide.get("enum", [wide.get("const")]) if isinstance(word, str)]:
        others = [_spelling(words)]
    elif kind in ("integer", "number"):
        others = [_NUMERAL]
    elif kind == "boolean":
        others = [_spelling(BOOLEANS)]
    elif kind == "null":
        others = [_NONE]
    if not others:
        return _closed(wide) if wide.get("additionalProperties") is False else wide
    notes = {key: wide.pop(key) for key in ("title", "description", "default") if key in wide}
    return {**notes, "anyOf": [wide, *others]}


def _closed(schema: Schema) -> Schema:
    """Allows a map's own keys, however they are spelt, and no others."""
    spellings: Schema = {_spelling([key])["pattern"]: {} for key in schema.get("properties", ())}
    spellings |= schema.get("patternProperties", {})
    return {**schema, "type": "object", "patternProperties": spellings, "additionalProperties": False}


def _players(game: Game | None) -> Schema:
    known = [bots.load(game, name) for name in bots.names(game)] if game else []
    file = {"type": "string", "pattern": r"\.py ?:"}
    bot = {"anyOf": [_words([each.name for each in known]), file]} if game else {"type": "string"}
    parameters = {
        name: _as_typed(
            {"type": JSON_TYPES.get(type(default), "array"), "default": default, "description": f"For {each.name}."}
        )
        for each in known
        for name, default in each.defaults.items()
    }
    own = {
        "bot": bot,
        "name": {**_TEXT, "maxLength": MOST_NAME},
        "mistakes": {**_NUMBER, "description": "The share of its choices that it makes at random: 10%."},
        "role": {**_TEXT, "maxLength": MOST_NAME, "description": "The role that it keeps, in a game with roles."},
        "peeks": _as_typed({"type": "boolean", "description": "Whether it sees every secret."}),
    }
    fewest, _, most = game.players if game else (1, 2, 8)
    player = {"anyOf": [bot, {"type": "object", "properties": {**own, **parameters}}]}
    return {
        "description": "A count, which seats the game's default bot, or a bot for each player.",
        "anyOf": [
            {"type": "integer", "minimum": fewest, "maximum": most},
            {"type": "array", "items": player, "minItems": fewest, "maxItems": most},
            {"type": "string", "pattern": "^[0-9]+$|,"},
        ],
    }


def _for_game(name: str, definitions: Schema) -> Schema:
    game = games.load(name)
    rules = game.Rules.model_json_schema(ref_template=f"#/definitions/{name}.{{model}}")
    del rules["properties"]["players"]
    rules.pop("required", None)  # a variant or an override may give them
    rules = _as_typed(rules)
    definitions |= {f"{name}.{key}": part for key, part in rules.pop("$defs", {}).items()}
    # A variant may write none anywhere, so its rules are named but their values are left open.
    patch = {key: {"description": part.get("description", "")} for key, part in rules["properties"].items()}
    variant = {"properties": {"rules": {"anyOf": [_closed({"properties": patch}), _NONE]}}}
    return {
        "if": {"properties": {"game": _spelling([name])}, "required": ["game"]},
        "then": {
            "properties": {
                "rules": {"anyOf": [rules, _NONE]},
                "players": _players(game),
                "variants": {"additionalProperties": variant},
            }
        },
    }


def _block(description: str, entry: Schema, **more: object) -> Schema:
    return {"description": description, "type": ["object", "null"], "additionalProperties": entry, **more}


def schema() -> Schema:
    """The JSON Schema of a scenario file, with each built-in game's rules and bots."""
    options = _as_typed(Options.model_json_schema())["properties"]
    options["title"] = {**_TEXT, "maxLength": MOST_TITLE, "description": options["title"]["description"]}
    options["analyses"] |= {"type": ["array", "string"], "items": _words(ANALYSES)}
    span = _closed({"properties": dict.fromkeys(("from", "to", "step"), _NUMBER)})
    values = {"anyOf": [span, {"type": "array", "minItems": 1}]}
    bounds = _closed({"properties": dict.fromkeys(("min", "max"), _BOUND), "minProperties": 1})
    variant = {"type": ["object", "null"], "properties": dict.fromkeys(SHARED, False)}
    properties = {
        "game": {
            "description": "A built-in game, or a Python file.",
            "anyOf": [_words(games.names()), {"type": "string", "pattern": r"\.py$"}],
        },
        "rules": _block("The rules that differ from the game's defaults.", {}),
        "players": _players(None),
        **options,
        "variants": _block("Each is this scenario with some keys changed.", variant),
        "sweep": _block("One or two settings, each with a range or a list.", values, maxProperties=2),
        "targets": _block("Bounds on figures in the results.", bounds, properties=dict.fromkeys(TOP_LEVEL, bounds)),
        "tune": _block("The settings that `balance tune` may change.", values),
    }
    definitions: Schema = {}
    each_game = [_for_game(name, definitions) for name in games.names()]
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A scenario for balance",
        **_closed({"properties": properties, "patternProperties": {r"^(x-|\.|\$schema)": {}}}),
        "not": {"propertyNames": {"not": _spelling(["game"])}},  # game is required, in any spelling
        "allOf": each_game,
        "definitions": definitions,
    }
