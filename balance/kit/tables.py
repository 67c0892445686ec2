"""The picture of a game with piles that draws none of its own: all that its state holds."""

from typing import Any

from balance.kit import Board, Pile, Rules, State, Table, Zone
from balance.kit.declarations import Declared

MOST_PARTS = 200


def whole_table(state: State, rules: Rules) -> Table:
    structure, parts = state._structure, list[Board | Zone]()
    for name in structure.numbers:
        if name != "turn":  # each step's words say whose it is, and they count from 1
            parts.append(Zone(_title(name), getattr(state, name), None, name in structure.secrets))
    for name, declared in structure.named("row", "grid", "pile", "piles").items():
        parts += _parts(_title(name), getattr(state, name), declared)
    return Table(parts[:MOST_PARTS])


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _parts(title: str, value: Any, declared: Declared) -> list[Board | Zone]:
    hidden, owned = declared.is_secret, declared.sizes[:1] == ("players",)
    if declared.sort == "pile" or (declared.sort == "row" and not owned):
        return [Zone(title, _items(value, declared), None, hidden)]
    return [
        Zone(title if owned else f"{title} {index + 1}", _items(each, declared), index if owned else None, hidden)
        for index, each in enumerate(value)
    ]


def _items(value: Any, declared: Declared) -> list[object] | int:
    if not isinstance(value, Pile):
        return value if isinstance(value, int) else [" ".join(map(str, value))]  # as one item, to keep their places
    counters = [(name.replace("_", " "), getattr(value, name)) for name in declared.counters]
    notes = [", ".join(f"{name} {row[at]}" for name, row in counters if row[at]) for at in range(len(value))]
    return [(card, note) if note else card for card, note in zip(value, notes, strict=True)]
