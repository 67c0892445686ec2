"""One scenario as a variant of another."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, Self

from balance.errors import BalanceError
from balance.model import Scenario, Written
from balance.scenario.cards.table import Table, by_name, difference
from balance.scenario.cards.typed import cards_rule
from balance.scenario.editing import Edited, edited, meaning
from balance.scenario.editing.writing import typed_players
from balance.scenario.errors import quoted
from balance.scenario.reader import with_written
from balance.scenario.settings import KEYS, SHARED, dumped
from balance.scenario.syntax.values import MOST_NAME, label, match

VARIED = tuple(key for key in KEYS if key not in (*SHARED, "title"))


class Pinned(NamedTuple):
    """A scenario's settings at one time, as plain data."""

    written: Written
    rules: Mapping[str, object]  # with their defaults, which a game's Python may change later

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        return cls(scenario.written, dumped(scenario.rules) | scenario.settings["rules"])


def with_rules_of(scenario: Scenario, pinned: Pinned) -> Written:
    """The scenario's settings, but with the pinned ones for all that a variant can change."""
    if pinned.written["game"] != scenario.written["game"]:
        raise BalanceError("The pinned rules are those of another game.", "Pin these instead.")
    rules = dict(pinned.written["rules"])
    for rule, table in scenario.written["rules"].items():
        if isinstance(table, Table) and isinstance(rules.get(rule), Table):  # the sheet may have been edited since
            rules[rule] = replace(table, cards=rules[rule].cards)
    written = {key: value for key, value in scenario.written.items() if key not in VARIED}
    written |= {key: pinned.written[key] for key in VARIED if key in pinned.written} | {"rules": rules}
    if scenario.game.trusted:
        return written
    now = with_written(scenario, written).settings["rules"]
    moved = {rule: was for rule, was in pinned.rules.items() if rule not in rules and now.get(rule, was) != was}
    return written | {"rules": rules | moved}


def patch_between(base: Scenario, variant: Scenario) -> dict[str, object]:
    """What a variant of the base would have to say. Empty if they play alike."""
    old, new = meaning(base), meaning(variant)
    patch = {key: new[key] for key in VARIED if old[key] != new[key]}
    if "players" in patch:
        patch["players"] = typed_players(variant.written.get("players", len(variant.players)))
    if "rules" in patch:
        was, now = base.written["rules"], variant.written["rules"]
        found = _changed(old["rules"], new["rules"])  # with any default that follows another setting
        rules = patch["rules"] = {rule: found[rule] for rule in found if was.get(rule, ...) != now.get(rule, ...)}
        if (cards := cards_rule(base.game)) and cards.name in rules:
            rules[cards.name] = difference(*(by_name(each["rules"][cards.name]) for each in (old, new)))
    return {key: value for key, value in patch.items() if value != {}}


def _changed(old: Mapping[str, object], new: Mapping[str, object]) -> dict[str, object]:
    """Maps merge key by key, and none removes a key."""
    patch: dict[str, object] = {key: None for key in old if key not in new}
    for key, value in new.items():
        if (was := old.get(key, ...)) != value:
            patch[key] = _changed(was, value) if isinstance(was, dict) and isinstance(value, dict) else value
    return patch


def kept_as_variant(scenario: Scenario, text: str, pinned: Pinned, name: str) -> Edited:
    """The scenario goes back to the pinned rules, and its own become a variant."""
    written, name = with_rules_of(scenario, pinned), label(name, "variant's name", MOST_NAME)
    variants = written.get("variants") or {}
    if match(name, variants):
        raise BalanceError(f"There is a variant {quoted(name)} already.", "Give this one another name.")
    if not (patch := patch_between(with_written(scenario, written), scenario)):
        raise BalanceError("Nothing differs from the pinned rules.", "Change something first.")
    kept = edited(scenario, text, written | {"variants": {**variants, name: patch}})
    if patch_between(next(each.scenario for each in kept.scenario.variants if each.name == name), scenario):
        raise BalanceError("No variant can say these changes.", "Save them as a copy of the scenario instead.")
    return kept
