"""How a variant is set up differently from the scenario: its lineup and its settings."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from balance.report import words
from balance.report.judge import names
from balance.results import Figures, ResultsData
from balance.results.figures import PlayerChange, PlayerFigures, VariantFigures
from balance.results.settings import cards_in, setting_name

MOST_CARD_EDITS = 8


class Pair(NamedTuple):
    """One player in the scenario and in a variant."""

    before: PlayerFigures
    after: PlayerFigures
    change: PlayerChange

    @property
    def bots(self) -> tuple[str, str]:
        """Before and after, with their settings wherever a name alone would hide a difference."""
        same = self.before["mistakes"] == self.after["mistakes"]
        old, new = (p["bot"] if same and not p["parameters"] else names.strategy(p) for p in (self.before, self.after))
        return old, new

    @property
    def edit(self) -> str:
        """Such as "as bold instead of as steady"; empty if the player plays as it did."""
        if self.before["bot"] != self.after["bot"]:
            return f"as {self.bots[1]} instead of as {self.bots[0]}"
        old, new = ({**p["parameters"], "mistakes": words.percent(p["mistakes"])} for p in (self.before, self.after))
        keys = [key for key in new if new[key] != old.get(key)]
        now, was = (words.listed(f"{key}: {words.setting(each.get(key))}" for key in keys) for each in (new, old))
        return f"with {words.quoted(now)} instead of with {words.quoted(was)}" if keys else ""


def pairs(base: Figures, variant: VariantFigures) -> list[Pair]:
    """Empty if the number of players differs."""
    rows = enumerate(zip(variant["players"], variant["change"]["players"], strict=False), 1)
    return [Pair(base["players"][change.get("was", number) - 1], player, change) for number, (player, change) in rows]


def reordered(variant: VariantFigures) -> bool:
    return any(change.get("was", number) != number for number, change in enumerate(variant["change"]["players"], 1))


def edits(base: ResultsData, variant: VariantFigures) -> list[str]:
    """What the variant sets, and what each setting was."""
    patch = dict(variant["patch"])
    lineup = _lineup(base, variant) if patch.pop("players", None) is not None else ()
    return [*lineup, *_settings(base, patch, base["scenario"])]


def _lineup(base: Figures, variant: VariantFigures) -> Iterator[str]:
    old, new = base["players"], variant["players"]
    if len(old) != len(new):
        yield f"{words.plural(len(new), 'player')} instead of {len(old)}"
        if not names.play_alike(old + new):
            yield f"a lineup of {words.listed(names.short_strategy(player, old + new) for player in new)}"
    if reordered(variant):
        yield f"the players in the order {words.listed(player['name'] for player in new)}"
    for before, after, _ in pairs(base, variant):
        if "role" in before and "role" in after and before["role"] != after["role"]:
            now, was = (each["role"] or "each role in turn" for each in (after, before))
            yield f"{before['name']} taking {now} instead of {was}"
    by_edit: dict[str, list[str]] = {}
    for pair in pairs(base, variant):
        by_edit.setdefault(pair.edit, []).append(pair.before["name"])
    yield from (f"{words.listed(players)} playing {edit}" for edit, players in by_edit.items() if edit)


def _settings(base: ResultsData, patch: Mapping[str, object], old: object, path: str = "") -> Iterator[str]:
    stated = old if isinstance(old, Mapping) else {}  # it lacks any default that follows other settings
    for key, value in patch.items():
        name = setting_name(base, f"{path}{key}")
        if (
            path == "rules."
            and (cards := cards_in(stated.get(key)))
            and (isinstance(value, Mapping) or cards_in(value))
        ):
            yield from _cards(base, f"{path}{key}", cards, value)
        elif isinstance(value, Mapping):
            yield from _settings(base, value, stated.get(key), f"{path}{key}.")
        elif value is None and path.count(".") > 1 and isinstance(stated.get(key), Mapping | str):
            yield f"{name} is removed"
        elif key not in stated:
            yield f"{name} is {_value(value)}"
        elif value != stated[key]:
            yield f"{name} is {_value(value)} instead of {_value(stated[key])}"


def _cards(base: ResultsData, path: str, old: Mapping[str, Mapping[str, object]], patch: object) -> list[str]:
    if not isinstance(patch, Mapping):
        return [f"another table of {words.plural(len(cards_in(patch)), 'kind')} of card"]
    said: list[str] = []
    for name, values in patch.items():
        if name in old and values:
            said += _settings(base, values, old[name], f"{path}.{name}.")
        else:
            said.append(f"{name} is {'added' if values else 'removed'}")
    rest = len(said) - MOST_CARD_EDITS
    return [*said[:MOST_CARD_EDITS], f"{rest:,} more changes to cards"] if rest > 1 else said


def _value(value: object) -> str:
    return words.quoted(value) if isinstance(value, str) else words.setting(value)
