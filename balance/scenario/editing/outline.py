"""Where each key and value of a scenario stands in its text."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ruamel.yaml import events

from balance.scenario.errors import Key
from balance.scenario.syntax import document
from balance.scenario.syntax.values import as_key, fold


class Node(NamedTuple):
    start: int
    end: int
    kind: Literal["value", "list", "map"] = "value"
    block: bool = False  # whether it is a list or map that is set out on lines, and not in brackets
    entries: tuple["Entry", ...] = ()
    anchor: str = ""
    text: str = ""  # of a value

    def entry(self, key: Key) -> "Entry | None":
        """Under any spelling that the reader takes."""
        exact = (each for each in self.entries if as_key(each.key) == as_key(key))
        worded = isinstance(key, str) and any(map(str.isalpha, key))
        return next(exact, None) or next((e for e in self.entries if worded and fold(e.key) == fold(key)), None)


class Entry(NamedTuple):
    key: Key  # in a list, its index
    start: int  # of its key, or of the dash before an item
    colon: int  # just after the key's colon; in a list, where the item starts
    value: Node


def outline(text: str) -> Node:
    """Of text that `as_yaml` has tidied, and that the reader accepts."""
    stream = document.events_in(text)
    nodes = (_node(text, event, stream) for event in stream if isinstance(event, events.NodeEvent))
    return next(node for node in nodes if node.kind == "map")


def _node(text: str, event: events.NodeEvent, stream: Iterator[events.Event]) -> Node:
    start, anchor = event.start_mark.index, "" if isinstance(event, events.AliasEvent) else event.anchor or ""
    if not isinstance(event, events.CollectionStartEvent):
        end = start + len(text[start : event.end_mark.index].rstrip())
        return Node(start, end, anchor=anchor, text=getattr(event, "value", ""))
    children = []
    while isinstance(last := next(stream), events.NodeEvent):
        children.append(_node(text, last, stream))
    block, is_map = not event.flow_style, isinstance(event, events.MappingStartEvent)
    if is_map:
        entries = [_entry(text, key, value) for key, value in zip(children[::2], children[1::2], strict=True)]
    else:
        entries = [
            Entry(index, text.rfind("-", 0, item.start) if block else item.start, item.start, item)
            for index, item in enumerate(children)
        ]
    if is_map and not block and text[event.end_mark.index - 1] != "{":  # as in [a: b], where no other key could join it
        return Node(start, entries[-1].value.end)
    end = entries[-1].value.end if block else last.end_mark.index
    return Node(start, end, "map" if is_map else "list", block, tuple(entries), anchor)


def _entry(text: str, key: Node, value: Node) -> Entry:
    name = key.text or ", ".join(each.value.text for each in key.entries)
    blank = value.start == value.end
    if blank and (cramped := re.fullmatch(r"(\d+):(.+)", name)):  # {16:6}
        colon = key.start + cramped.start(2)
        return Entry(cramped[1], key.start, colon, Node(colon, key.end))
    found = re.compile(" *:").match(text, key.end)
    colon = found.end() if found else key.end
    return Entry(name, key.start, colon, Node(colon, colon) if blank else value)
