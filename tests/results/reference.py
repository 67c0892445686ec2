"""Writes docs/reference/results.md from the model of the results: `python -m tests.results.reference`."""

import inspect
import re
import sys
from pathlib import Path
from types import NoneType
from typing import Annotated, Literal, NotRequired, get_args, get_origin

from typing_extensions import is_typeddict

from balance.results import Estimate, Figures, Header, ResultsData
from balance.results.figures import Proportion
from balance.results.marks import AddedBy, mark_of, unwrapped

PAGE = Path(__file__).parents[2] / "docs/reference/results.md"
PLAIN = {int: "integer", float: "number", str: "text", bool: "boolean", Estimate: "E", Proportion: "E"}
OPENING = """\
<!-- Generated from balance/results/ by `python -m tests.results.reference`. Edit the comments there. -->
# Results

Every command writes `NAME.json` beside its report. It holds everything that the report shows, so
`balance report` never plays a game or runs a user's Python. This is format 1. Reading a file checks it against
this page, and keeps any keys that it does not know. Most figures also come as [tables](python.md#tables).

- An estimate, `E`, is `{"value": x, "low": a, "high": b}`: a figure and its 95% interval.
- Shares are fractions of all games played, unless a key says otherwise.
- Seats, players and sides are listed in order, with teams first among the sides. Where a key names one by number, it
  counts from 1.
- In a path, `[]` stands for each item of a list, and `*` for each key of a map. A key marked `?` may be absent.
"""


def comments(model):
    """The comment beside or above each key, inherited ones included."""
    found, above = {}, []
    for base in getattr(model, "__orig_bases__", ()):
        found |= comments(base) if is_typeddict(base) else {}
    source = inspect.getsource(sys.modules[model.__module__])
    body = re.search(rf"^(?:class )?{model.__name__}\b.*\n((?:\n| .*\n)*)", source, re.M)[1]
    for line in body.splitlines():
        if comment := re.fullmatch(" +# (.*)", line):
            above.append(comment[1])
        elif key := re.fullmatch(r' +"?(\w+)"?: .*?(?:  # (.*))?', line):
            text, above = key[2] or " ".join(above), []
            found[key[1]] = text[:1].lower() + text[1:]
    return found


def type_name(hint):
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Annotated, NotRequired):
        return type_name(parts[0])
    if origin is Literal:
        return " or ".join(f"`{part}`" for part in parts)
    if origin is dict and get_origin(parts[0]) is Literal:
        return f"map from {type_name(parts[0])} to {type_name(parts[1])}"
    if origin in (list, dict):
        kind, item = "list" if origin is list else "map", type_name(parts[-1])
        return kind if item in ("object", "any") else f"{kind} of {item}"
    if parts:
        return " or ".join("null" if part is NoneType else type_name(part) for part in parts)
    return PLAIN.get(hint, "object" if is_typeddict(hint) else "any")


def innermost(hint, path):
    """The type with keys that this one holds, or None, and the path to it."""
    bare = unwrapped(hint)[0]
    if get_origin(bare) in (list, dict):
        return innermost(get_args(bare)[-1], path + ("[]" if get_origin(bare) is list else ".*"))
    return bare if is_typeddict(bare) and bare not in PLAIN else None, path


def has_figures(model):
    return model is not Figures and Figures.__annotations__.keys() <= model.__annotations__.keys()


class Page:
    def __init__(self):
        self.described = {}  # the path under which each type's keys are listed

    def rows(self, model, prefix, keys=None, nested=True):
        said = comments(model)
        for key, hint in model.__annotations__.items():
            if key not in (keys or model.__annotations__) or (has_figures(model) and key in Figures.__annotations__):
                continue
            assert said.get(key), f"{model.__name__}.{key} has no comment"
            inner, path = innermost(hint, prefix + key)
            name, notes = f"`{prefix}{key}`", [said[key]]
            if added := mark_of(hint, AddedBy):
                notes.append(f"From the `{added.analysis}` analysis")
            if inner and not nested:
                name = f"[{name}](#{key})"
            elif inner in self.described:
                notes.append(f"It has the keys of `{self.described[inner]}`")
            elif inner and inner.__doc__:
                notes.append(inner.__doc__.rstrip("."))
            optional = " ?" if get_origin(hint) is NotRequired else ""
            yield f"| {name}{optional} | {type_name(hint)} | {'. '.join(notes)} |"
            if inner and nested and inner not in self.described:
                self.described[inner] = path
                yield from self.rows(inner, f"{path}.")

    def section(self, title, text, rows):
        table = "\n".join(["| Key | Type | Holds |", "|---|---|---|", *rows])
        return "\n\n".join(filter(None, [f"## {title}", text, table])) + "\n"

    def sections(self):
        yield OPENING
        yield self.section("What was played", "", self.rows(Header, ""))
        where = "These stand at the top level for the scenario itself, and again in each variant and mirror match."
        yield self.section("Figures", where, self.rows(Figures, ""))
        further = [key for key in ResultsData.__annotations__ if key not in comments(Header) | comments(Figures)]
        absent = "An analysis's key is empty or absent if it was not asked for, does not apply, or was interrupted."
        yield self.section("Further keys", absent, self.rows(ResultsData, "", further, nested=False))
        for key in further:
            model, path = innermost(ResultsData.__annotations__[key], key)
            if model:
                self.described[model] = path
                text = "Each also has all the [figures](#figures)." if has_figures(model) else model.__doc__
                yield self.section(f"`{key}`", text, self.rows(model, f"{path}."))


def text():
    return "\n".join(Page().sections())


if __name__ == "__main__":
    PAGE.write_text(text(), "utf-8")
