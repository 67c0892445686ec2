"""Changes values in a scenario's text, and leaves its comments and layout as they were."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import Self

from balance.errors import BalanceError
from balance.scenario.editing.outline import Entry, Node, outline
from balance.scenario.errors import Key, Where
from balance.scenario.syntax.text import LINE_BREAK, as_yaml
from balance.yamltext import one_line

WIDEST = 80  # a longer list or map is set out on lines


class Renamed(str):
    """A key that takes the place of another, and so keeps its line."""

    was: Key

    def __new__(cls, key: str, was: Key) -> Self:
        renamed = super().__new__(cls, key)
        renamed.was = was
        return renamed


def rewritten(text: str, old: Mapping[str, object], new: Mapping[str, object]) -> str:
    """The text, which says `old`, changed only where `new` differs."""
    editor = _Editor(tidy := as_yaml(text))
    editor.change((), old, new)
    typed, before, after = LINE_BREAK.split(text), tidy.split("\n"), editor.text.split("\n")
    if any(line.startswith("\t") and tidied.strip()[:1] not in "#" for line, tidied in zip(typed, before, strict=True)):
        retabbed = [re.sub("^ +", lambda spaces: "\t" * -(-len(spaces[0]) // 4), line) for line in after]
    else:
        retabbed = list(after)
    for was, now, count in difflib.SequenceMatcher(None, before, after).get_matching_blocks():
        retabbed[now : now + count] = typed[was : was + count]
    return "\n".join(retabbed)


class _Editor:
    def __init__(self, text: str) -> None:
        self.text, self.root = text, outline(text)

    def change(self, path: Where, old: object, new: object) -> None:
        if _same(old, new):
            return
        node = self._entry(path).value
        if node.anchor and f"*{node.anchor}" in self.text:
            cause = f"Other settings share this one, through the anchor &{node.anchor}."
            raise BalanceError(cause, "Change it in the text.")
        if node.kind == "map" and isinstance(old, Mapping) and isinstance(new, Mapping) and node.entries:
            self._change_map(path, old, new)
        elif node.kind == "list" and isinstance(old, list) and isinstance(new, list) and old and new:
            self._change_list(path, old, new)
        else:
            self._replace(path, new)

    def _change_map(self, path: Where, old: Mapping[Key, object], new: Mapping[Key, object]) -> None:
        renamed = {key.was: key for key in new if isinstance(key, Renamed)}
        for was, name in renamed.items():
            entry = self._entry((*path, was))
            self._splice(entry.start, entry.colon, f"{one_line(str(name))}:")
        old = {renamed.get(key, key): value for key, value in old.items()}
        for key, value in new.items():
            if key in old and _same(old[key], value):
                continue
            if self._entry(path).value.entry(key):
                self.change((*path, key), old.get(key, ...), value)
            else:
                self._insert(path, _place(self._entry(path).value, key), {key: value})
        for key in old:
            if key not in new and self._entry(path).value.entry(key):
                self._remove(path, key)

    def _change_list(self, path: Where, old: list[object], new: list[object]) -> None:
        shared = min(len(old), len(new))
        first = next((index for index in range(shared) if not _same(old[index], new[index])), shared)
        while len(old) > len(new):
            self._remove(path, first)
            old = [*old[:first], *old[first + 1 :]]
        for index, item in enumerate(new):
            if index < len(old):
                self.change((*path, index), old[index], item)
            else:
                self._insert(path, index - 1, [item])

    def _entry(self, path: Where) -> Entry:
        entry = Entry("", 0, 0, self.root)
        for key in path:
            found = entry.value.entry(key)
            assert found, path
            entry = found
        return entry

    def _replace(self, path: Where, value: object) -> None:
        entry, parent = self._entry(path), self._entry(path[:-1]).value
        node = entry.value
        if parent.kind == "list":
            return self._splice(node.start, node.end, one_line(value))
        lines = _below(value, len(path), self._indent(entry) + "  ") if parent.block else ""
        # A comment on the key's line stays there.
        end = self._line_end(node.end)
        self._splice(self._line_end(entry.colon) if node.block else end, end, lines, settled=False)
        return self._splice(entry.colon, entry.colon if node.block else node.end, f" {one_line(value)}" * (not lines))

    def _insert(self, path: Where, after: int, entries: Mapping[Key, object] | Sequence[object]) -> None:
        node = self._entry(path).value
        end = node.entries[after].value.end
        if node.block:
            end = self._line_end(end)
            self._splice(end, end, _lines(entries, len(path), self._indent(node.entries[after])))
        else:
            self._splice(end, end, f", {one_line(entries)[1:-1]}")

    def _remove(self, path: Where, key: Key) -> None:
        owner, entry = self._entry(path), self._entry((*path, key))
        entries = owner.value.entries
        index, line_start = entries.index(entry), self.text.rfind("\n", 0, entry.start) + 1
        if owner.value.block and not self.text[line_start : entry.start].strip():
            self._splice(line_start, self._line_end(entry.value.end) + 1, "", settled=len(entries) > 1)
            if len(entries) == 1:
                self._splice(owner.colon, owner.colon, " {}")
        elif entries[index + 1 :]:
            self._splice(entry.start, entries[index + 1].start, "")
        elif index:
            self._splice(entries[index - 1].value.end, entry.value.end, "")
        else:
            self._replace(path, {})

    def _indent(self, entry: Entry) -> str:
        return " " * (entry.start - self.text.rfind("\n", 0, entry.start) - 1)

    def _line_end(self, at: int) -> int:
        return f"{self.text}\n".index("\n", at)

    def _splice(self, start: int, end: int, new: str, settled: bool = True) -> None:
        """Until it is `settled` by another splice, further up, the text need not be valid."""
        rest, grown = self.text[end:], len(new) - (end - start)
        if "\n" not in new + self.text[start:end] and (comment := re.match(r"[^'\"#\n]*?( {3,})#", rest)):
            rest = rest[: comment.start(1)] + " " * max(2, len(comment[1]) - grown) + rest[comment.end(1) :]
        self.text = self.text[:start] + new + rest
        if settled:
            self.root = outline(self.text)


def _same(one: object, other: object) -> bool:
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def _place(node: Node, key: Key) -> int:
    """The index of the entry that a new key follows. Numbers, such as squares, go in order."""
    numbers = [re.match(r"\d{1,9}", str(each.key)) for each in node.entries]
    lower = [index for index, found in enumerate(numbers) if found and isinstance(key, int) and int(found[0]) < key]
    return lower[-1] if lower else len(node.entries) - 1


def _below(value: object, depth: int, indent: str) -> str:
    """The value on lines below its key, or nothing if it belongs on the key's own line."""
    if value and isinstance(value, Mapping | list) and (depth < 2 or len(one_line(value)) > WIDEST):
        return _lines(value, depth, indent)
    return ""


def _lines(entries: Mapping[Key, object] | Sequence[object], depth: int, indent: str) -> str:
    if not isinstance(entries, Mapping):
        return "".join(f"\n{indent}- {one_line(item)}" for item in entries)
    return "".join(
        f"\n{indent}{one_line(key)}:{_below(value, depth + 1, indent + '  ') or ' ' + one_line(value)}"
        for key, value in entries.items()
    )
