"""YAML or Python data as a bounded tree of maps, lists and values.

Every value read from YAML stays text, as it was typed, or is None where it was left blank. Only the setting
that it belongs to can say whether `007`, `no` or `+3` is a number, a word or a name.
"""

import os
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from enum import Enum
from numbers import Real
from types import ModuleType, SimpleNamespace
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.scanner import Scanner
from ruamel.yaml.tokens import ScalarToken

from balance.errors import BalanceError
from balance.kit.cards import Card, Cards, values_of
from balance.scenario.errors import IN_A_FILE, Key, SettingError, Where, inside, quoted
from balance.scenario.notices import notice
from balance.scenario.syntax.text import MOST_BYTES, as_yaml, clean
from balance.scenario.syntax.values import fold

MOST_NODES = 100_000
MOST_DEPTH = 32
QUOTE_IT = "If it is text, put it in quotes."

_SMART_QUOTED = re.compile(r"(?:[“”„«]([^\n“”«»]{0,1000}?)[”“»\"]|[‘’‚]([^\n]{0,1000}?)[’‘'])(?= *(?:[,:\]}#\n\0]|$))")


class Map(dict[Key, Any]):
    """A map from a file, with the line of each key."""

    lines: dict[Key, int]


class Items(list[Any]):
    """A list from a file, with the line of each item."""

    lines: dict[Key, int]


class _Scanner(Scanner):
    def scan_plain(self) -> Any:
        """Reads smart quotes as quotes where they enclose a whole value, and as text anywhere else."""
        found = _SMART_QUOTED.match(self.reader.buffer, self.reader.pointer)
        if not found:
            return super().scan_plain()
        start = self.reader.get_mark()
        self.reader.forward(len(found[0]))
        return ScalarToken(found[1] or found[2] or "", False, start, self.reader.get_mark(), '"')


def parse(text: str) -> Any:
    text = as_yaml(text)
    if max(text.count(","), text.count("\n")) > MOST_NODES:  # parsing as far as the limit would take seconds
        raise BalanceError(f"The scenario has more than {MOST_NODES:,} values or lines.", "Make it smaller.")
    try:
        return _Builder(text, events_in(text)).document()
    except MarkedYAMLError as error:
        raise _explained(error, text) from None
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:  # odd escapes and directives
        raise BalanceError(f"This is not valid YAML: {error}.") from None


def events_in(text: str) -> Iterator[events.Event]:
    yaml = YAML(typ="safe", pure=True)
    yaml.Scanner = _Scanner
    yield from yaml.parse(text)


def _explained(error: MarkedYAMLError, text: str) -> BalanceError:
    problem, context = error.problem or "", error.context or ""
    opened = any(word in context for word in ("flow", "quoted", "simple key"))
    mark = (error.context_mark if opened else None) or error.problem_mark
    lines = text.split("\n")
    number = min(mark.line, len(lines) - 1)
    line = lines[number]
    if re.search(r":\s+[<>]=?\s*[\d.]", line):
        return _comparison(number + 1)
    if "mapping values" in problem and re.search(r":\s.*:(\s|$)", line):
        cause, fix = "A second colon starts another key.", 'Put text in quotes: title: "Dash: a race".'
    elif "mapping values" in problem:
        cause = "This key does not fit under the line above."
        fix = "Check its indentation, and that the line above has a colon and then a space."
    elif "simple key" in context:
        cause, fix = "This line is not a key and a value.", "Write key: value, with a space after the colon."
    elif "escape" in problem:
        cause, fix = "A backslash in double quotes starts an escape.", "Use single quotes, or /."
    elif "quoted" in context:
        cause, fix = "A quote opens here and is never closed.", "Close it."
    elif "flow" in context:
        cause = "A bracket that opens here is not closed, or a comma is missing."
        fix = "Text that holds a colon, comma or bracket needs quotes: add them around it."
    elif "block" in context:
        cause = "This line does not fit with those above."
        fix = "Line it up with its neighbours. Text that starts with a bracket or quote needs quotes around it."
    else:
        cause, fix = f"This is not valid YAML: {problem}.", QUOTE_IT
    return BalanceError(cause, fix, line=number + 1)


def _comparison(line: int) -> BalanceError:
    fix = 'Put a condition in quotes, as in ">= 5". Write a target\'s bound as {min: 6}.'
    return BalanceError("YAML cannot read > as 'more than'.", fix, line=line)


class _Builder:
    """Builds the tree from the parser's events, so that it can stop as soon as a limit is passed."""

    def __init__(self, text: str, stream: Iterator[Any]) -> None:
        self.text, self.stream = text, stream
        self.anchors: dict[str, tuple[Any, int, int, int]] = {}  # a value, its nodes, letters and height
        self.nodes = self.letters = self.deepest = 0

    def document(self) -> Any:
        found = None
        for event in self.stream:
            if isinstance(event, events.NodeEvent) and (value := self.node(event, 0)) is not None:
                if found is not None:
                    raise self.error(event, "A second document starts here.", "Remove the --- above it.")
                found = value
        return found

    def error(self, event: Any, cause: str, fix: str) -> BalanceError:
        return BalanceError(cause, fix, line=event.start_mark.line + 1)

    def grow(self, event: Any, nodes: int, letters: int, depth: int) -> None:
        self.nodes += nodes
        self.letters += letters
        self.deepest = max(self.deepest, depth)
        if depth > MOST_DEPTH:
            raise self.error(event, f"This is nested more than {MOST_DEPTH} deep.", "Flatten it.")
        if self.nodes > MOST_NODES or self.letters > MOST_BYTES:
            cause = f"The scenario grows past {MOST_NODES:,} values or 1 MB here, counting each use of an alias."
            raise self.error(event, cause, "Make it smaller.")

    def node(self, event: Any, depth: int) -> Any:
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error(event, f"No anchor {quoted('&' + event.anchor)} ends above this.", QUOTE_IT)
            value, nodes, letters, height = self.anchors[event.anchor]
            self.grow(event, nodes, letters, depth + height)
            return value
        if event.tag is not None:
            raise self.error(event, "A leading ! starts a YAML tag, and scenarios have none.", QUOTE_IT)
        nodes, letters, deepest = self.nodes, self.letters, self.deepest
        self.deepest = 0
        self.grow(event, 1, len(getattr(event, "value", "")), depth)
        if isinstance(event, events.ScalarEvent):
            value = self.scalar(event)
        elif isinstance(event, events.SequenceStartEvent):
            value = self.items(event, depth + 1)
        else:
            value = self.map(event, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = value, self.nodes - nodes, self.letters - letters, self.deepest - depth
        self.deepest = max(self.deepest, deepest)
        return value

    def scalar(self, event: Any) -> str | None:
        if event.style == ">" and not event.value.strip():
            raise _comparison(event.start_mark.line + 1)
        if not event.style:
            return event.value or None
        try:  # JSON escapes an emoji as two halves, and escapes can spell control characters
            return clean(event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
        except BalanceError as error:
            raise self.error(event, error.cause, error.fix) from None

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.stream), events.CollectionEndEvent):
            yield event

    def check_thousands(self, event: Any, digits: str) -> None:
        at = event.start_mark.index
        if re.match(rf"\d,{digits}", self.text[max(at - 2, 0) : at + 20]):
            cause = "Inside brackets a comma separates values, so it splits this number."
            raise self.error(event, cause, "Write 1_000_000, 1M or 2.5, or put a space after the comma.")

    def notice_comment(self, event: Any, value: str) -> None:
        """`name: Player #1` is the name Player, and a comment."""
        at = event.end_mark.index
        if not getattr(event, "style", None) and re.match(r" #\d", self.text[at : at + 3]):
            cause = f"A # starts a comment, so this was read as {quoted(value)}."
            notice(f"{cause} Put the text in quotes, or a space after the #.", line=event.end_mark.line + 1)

    def items(self, start: Any, depth: int) -> Items:
        items = Items()
        items.lines = {}
        for event in self.children():
            if start.flow_style:
                self.check_thousands(event, r"0\d\d\b")
            items.lines[len(items)] = event.start_mark.line + 1
            items.append(self.node(event, depth))
        return items

    def map(self, start: Any, depth: int) -> Map:
        own, merged = Map(), []
        own.lines = {}
        for event in self.children():
            key = self.node(event, depth)
            if isinstance(key, Items) and all(isinstance(item, str) for item in key):
                key = ", ".join(key)
            if not isinstance(key, str):
                raise self.error(
                    event, "A key must be a word or a number.", "Write key: value, or put the items in a list."
                )
            value = self.node(last := next(self.stream), depth)
            if value is None and start.flow_style and not event.style and re.fullmatch(r"\d+:[-+]?\w.*", key):
                key, value = key.split(":", 1)  # {16:6}, whose colon has no space after it
            if fold(key) in ("title", "name") and isinstance(value, str):
                self.notice_comment(last, value)
            if start.flow_style and value is None and own and own[next(reversed(own))] is not None:
                self.check_thousands(event, r"\d+\s*%?\s*[,}]")
            if key == "<<" and not event.style:
                merged += value if isinstance(value, Items) else [value]
                if not all(isinstance(each, Map) for each in merged):
                    raise self.error(event, "<< merges maps only.", "Give it an alias of a map.")
            elif key in own:
                cause = f"{quoted(key)} is given twice, here and on line {own.lines[key]}."
                raise self.error(event, cause, "Keep one.")
            else:
                own[key], own.lines[key] = value, event.start_mark.line + 1
        for other in merged:
            for key in other:
                if key not in own:
                    own[key], own.lines[key] = other[key], other.lines[key]
        return own


def from_python(data: object) -> Any:
    """A copy made of JSON's types, under the same limits as a file."""
    nodes = 0

    def copy(value: Any, depth: int) -> Any:
        nonlocal nodes
        nodes += 1
        if depth > MOST_DEPTH or nodes > MOST_NODES:
            raise SettingError(f"A scenario holds at most {MOST_NODES:,} values, nested {MOST_DEPTH} deep.")
        if isinstance(value, Enum):
            return copy(value.value, depth + 1)
        if isinstance(value, str | os.PathLike):
            with inside():
                return clean(str(value))
        if isinstance(value, int) and value.bit_length() > 256:
            raise SettingError("A number is too large.", "Numbers must fit in 64 bits.")
        if value is None or type(value) in (bool, int, float):
            return value
        if isinstance(value, Mapping):
            keys = [copy(key, depth + 1) for key in value]
            if wrong := [key for key in keys if type(key) not in (str, int)]:
                raise SettingError(f"The key {quoted(wrong[0])} must be a word or a whole number.")
            return {key: copy(item, depth + 1) for key, item in zip(keys, value.values(), strict=True)}
        if isinstance(value, Card):
            return copy(values_of(value), depth)
        if isinstance(value, list | tuple | range | Cards):
            return [copy(item, depth + 1) for item in value]
        if hasattr(value, "tolist"):  # numpy's numbers and arrays
            return copy(value.tolist(), depth + 1)
        if isinstance(value, Real | Decimal):
            return float(value)
        if is_code(value):
            raise SettingError(f"A scenario cannot hold the code of {getattr(value, '__name__', 'a game')}.", IN_A_FILE)
        raise SettingError(f"A scenario cannot hold a {type(value).__name__}.", "Use text, numbers, lists and dicts.")

    return copy(data, 0)


def is_code(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType | SimpleNamespace)


def line_of(tree: object, where: Where) -> int | None:
    """The line of a setting, or of the nearest parent that the file gives."""
    line = None
    for part in where:
        if not isinstance(tree, Map | Items) or (key := _key_for(tree, part)) is None:
            break
        line, tree = tree.lines[key], tree[key]  # type: ignore[index]
    return line


def at(tree: object, where: Where) -> object:
    """A setting as it was typed, or None."""
    for part in where:
        if not isinstance(tree, Map | Items) or (key := _key_for(tree, part)) is None:
            return None
        tree = tree[key]  # type: ignore[index]
    return tree


def _key_for(tree: Map | Items, part: Key) -> Key | None:
    if part in tree.lines:
        return part
    for key in tree.lines:
        if isinstance(key, str) and fold(key) == fold(part) and (isinstance(part, str) or key.isdigit()):
            return key
    if isinstance(tree, Map) and isinstance(part, int):  # one number of a group, as in "5, 9" or "10-14"
        for key in tree:
            for first, last in re.findall(r"(\d{1,9})(?:\s*(?:[-–]|\.\.|to)\s*(\d{1,9}))?", str(key)):
                if int(first) <= part <= int(last or first):
                    return key
    return None
