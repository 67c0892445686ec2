"""What the page's controls do to a scenario."""

import re
from collections.abc import Callable, Mapping

from balance.errors import BalanceError
from balance.model import Scenario
from balance.scenario.editing import Edited, edited
from balance.scenario.editing.differences import Pinned, kept_as_variant
from balance.scenario.reader import written_after
from balance.scenario.syntax import document
from balance.scenario.syntax.values import match, number
from balance.studio.board import as_typed, effects
from balance.studio.controls import is_per_seat

Edit = Callable[[Scenario, str], Edited]  # of a scenario and its text


def settings(changes: Mapping[str, object], scenario: Scenario, text: str) -> Edited:
    return edited(scenario, text, written_after(scenario, changes))


def setting(path: str, value: str, scenario: Scenario, text: str) -> Edited:
    """A blank asks for the default. A map takes the old one's place, where `--set` would merge them."""
    changes: dict[str, object] = {path: value.strip() or None}
    if path == "players" and isinstance(count := number(value), int) and count > 0:
        by_seat = {rule: each for rule, each in scenario.written["rules"].items() if is_per_seat(scenario, rule, each)}
        changes |= {f"rules.{rule}": (each + each[-1:] * min(count, 8))[:count] for rule, each in by_seat.items()}
    cleared = {path: None} if value.lstrip().startswith("{") and not path.startswith("rules.roles.") else {}
    return edited(scenario, text, written_after(scenario, cleared, changes))


def square(at: int, effect: str, name: str, scenario: Scenario, text: str) -> Edited:
    path, effect, name = f"rules.squares.{at}", effect.strip(), name.strip()
    value = document.parse(effect) if effect.startswith(("[", "{")) else effect
    if name:
        if not isinstance(value, dict) or any(match(key, ["name"]) for key in value):
            value = {"do": value or "nothing"}
        value = {"name": name, **value}
    return edited(scenario, text, written_after(scenario, {path: None}, {path: value} if value else {}))


def jump(at: int, target: int, scenario: Scenario, text: str) -> Edited:
    """It goes under `ladders`, `snakes` or `chutes`, unless the scenario has that as a list."""
    if at == target:
        raise BalanceError("A ladder or a snake leads to another square.", "Choose one.")
    own = as_typed(effects(scenario).get(at, ""))
    if own["effect"] and not re.fullmatch(r"go to \d+", own["effect"]):
        raise BalanceError(f"Square {at} has an effect already.", "Click it, and clear it first.")
    if own["name"]:
        return square(at, f"go to {target}", own["name"], scenario, text)
    rules = scenario.written["rules"]
    rule = "ladders" if target > at else "chutes" if "chutes" in rules else "snakes"
    added = (
        {f"rules.squares.{at}": f"go to {target}"}
        if isinstance(rules.get(rule), list)
        else {f"rules.{rule}.{at}": target}
    )
    # Clearing a square that is empty would still copy a sheet of squares into the scenario.
    return edited(
        scenario, text, written_after(scenario, {f"rules.squares.{at}": None} if own["effect"] else {}, added)
    )


def kept(pinned: Pinned, name: str, scenario: Scenario, text: str) -> Edited:
    return kept_as_variant(scenario, text, pinned, name)
