"""Targets: bounds on figures in the results, which docs/results.md lists."""

from collections.abc import Sequence
from functools import cache
from math import isfinite
from typing import get_args, get_origin

from typing_extensions import is_typeddict

from balance.errors import suggest
from balance.model import Scenario, Target
from balance.results import Figures, ResultsData
from balance.results.marks import AddedBy, Hint, Unit, mark_of, unwrapped
from balance.scenario.errors import Key, SettingError, inside, quoted
from balance.scenario.values import as_key, keyed, mapping, match, number, number_hint

MOST_TARGETS = 100
USUAL = ("win_rate", "mean", "share_of_games", "gain")  # the figure that is meant if a path stops short of it


@cache
def _has_figures(hint: Hint) -> bool:
    """Whether the model marks this type, or anything in it, as open to a target."""
    bare = unwrapped(hint)[0]
    inner = bare.__annotations__.values() if is_typeddict(bare) else get_args(bare)
    return mark_of(hint, Unit) is not None or any(map(_has_figures, inner))


def _container(hint: Hint) -> object:
    """`list`, `dict` or None."""
    return get_origin(unwrapped(hint)[0])


# The targets that one word names, whatever the game.
TOP_LEVEL = [key for key, hint in Figures.__annotations__.items() if _has_figures(hint) and not _container(hint)]


def _events(scenario: Scenario) -> list[str]:
    return [event.name for event in scenario.rules.events(scenario.game.Event) if event.counted]


def _items(base: Scenario, path: Sequence[Key]) -> list[str] | None:
    """The names in the list or map at this path, blank where a number must do. None if it takes no targets."""
    scenario = base.variants[int(path[1])].scenario if path[0] == "variants" and path[1:] else base
    game, count, in_change = scenario.game, len(scenario.players), path[2:3] == ["change"]
    if path[-1] in ("events", "event_details"):
        comparable = set(_events(base if in_change else scenario))
        return [name for name in _events(scenario) if name in comparable]
    if in_change and count != len(base.players):
        return None
    return {
        "seats": scenario.seat_names,
        "teams": [name for name, seats in game.teams.items() if min(seats) < count],
        "players": [player.name for player in scenario.players],
        "by_seat": [""] * count,
        "action_values": list(game.kinds) if path[0] == "players" else None,
        "positions": list(game.kinds),
        "mirrors": [""] * len({player.strategy for player in scenario.players}),
        "variants": [variant.name for variant in scenario.variants],
    }.get(str(path[-1]))


def _keys(scenario: Scenario, path: Sequence[Key], model: Hint) -> list[str]:
    """The keys of one of the model's types that a target's path may go on to."""
    return [
        key
        for key, hint in model.__annotations__.items()
        if _has_figures(hint) and (not _container(hint) or _items(scenario, [*path, key]) is not None)
    ]


def _follow(scenario: Scenario, text: str) -> tuple[tuple[Key, ...], Unit]:
    """Walks down the model of the results, along a path as it was typed."""
    hint: Hint = ResultsData
    path: list[Key] = []
    parts = [part.strip() for part in text.split(".")]
    while (unit := mark_of(hint, Unit)) is None:
        here, bare = _name(path) or "the results", unwrapped(hint)[0]
        if (added := mark_of(hint, AddedBy)) and added.analysis not in scenario.analyses:
            raise SettingError(f"{here} needs the {added.analysis} analysis.", "Add it to analyses.")
        names = _keys(scenario, path, bare) if is_typeddict(bare) else _items(scenario, path)
        if not names:
            raise SettingError(f"This scenario has no {here}.", "Remove the target.")
        numbered = _container(hint) is list
        if not parts and is_typeddict(bare) and names[0] in USUAL:
            parts = names[:1]
        if not parts:
            example = 1 if numbered else names[0]
            raise SettingError(f"{here} holds several figures.", f"Name one, such as {here}.{example}.")
        # A name may itself hold dots, so the longest that fits is taken.
        fits = [(n, match(".".join(parts[:n]), filter(None, names))) for n in range(min(len(parts), 8), 0, -1)]
        used, name = next((fit for fit in fits if fit[1]), (1, None))
        typed, parts = as_key(parts[0]), parts[used:]
        if numbered and isinstance(typed, int) and 1 <= typed <= len(names) and used == 1:
            path.append(typed - 1)
        elif name is not None:
            path.append(names.index(name) if numbered else name)
        else:
            fix = f"Give a number from 1 to {len(names)}." if numbered else suggest(str(typed), names)
            raise SettingError(f"There is no {quoted(typed)} in {here}.", fix)
        hint = bare.__annotations__[name] if is_typeddict(bare) else get_args(bare)[-1]
    if parts:
        fix = f"Write just {_name(path)}."
        if "events" in path:
            fix += f" For its share of games, write event_details.{path[-1]}."
        raise SettingError(f"{_name(path)} has no part {quoted(parts[0])}.", fix)
    return tuple(path), unit


def _name(path: Sequence[Key]) -> str:
    return ".".join(str(part + 1) if isinstance(part, int) else part for part in path)


def _bound(typed: object, name: str, unit: Unit) -> float:
    value = number(typed)
    if value is None or not isfinite(value):
        raise SettingError(f"A bound on {name} must be a number, not {quoted(typed)}.", number_hint(typed))
    percent = isinstance(typed, str) and not typed.strip()[-1].isdigit() and isinstance(value, float)
    if unit.share and not percent and (abs(value) > 1 or (abs(value) == 1 and isinstance(value, int))):
        fix = f"Write {value:g}% or {value / 100:g}."
        raise SettingError(f"{name} is a share, so a bare {quoted(value)} is ambiguous.", fix)
    if unit.share and abs(value) > 1:
        raise SettingError(f"{name} is a share, so it cannot pass 100%.")
    if "%" in str(typed) and not unit.share and "events." not in name:
        raise SettingError(f"{name} is not a share.", "Leave out the %.")
    if value < 0 and not unit.signed:
        raise SettingError(f"{name} is never below 0.")
    return float(value)


def read_targets(scenario: Scenario, given: object) -> tuple[Target, ...]:
    entries = mapping(given, "targets", "{seat_gap: {max: 3%}}")
    if len(entries) > MOST_TARGETS:
        raise SettingError(f"There are {len(entries):,} targets.", f"The limit is {MOST_TARGETS}.")
    targets: dict[str, Target] = {}
    for key, limits in entries.items():
        with inside(key):
            path, unit = _follow(scenario, str(key))
            name = _name(path)
            if name in targets:
                raise SettingError(f"{name} has two targets.", "Give min and max together.")
            if not limits or not isinstance(limits, dict):
                example = "{max: 3%}" if unit.share else "{min: 6, max: 10}"
                raise SettingError(f"The target for {name} needs a min or a max.", f"Write it like {example}.")
            bounds = {}
            for side, typed in keyed(limits, ("min", "max"), "bound").items():
                with inside(side):
                    bounds[side] = _bound(typed, name, unit)
            if len(bounds) == 2 and bounds["min"] > bounds["max"]:
                raise SettingError(f"The min of {name} is above its max.", "Swap them.")
            targets[name] = Target(name, path, unit.share, **bounds)
    return tuple(targets.values())


def as_setting(target: Target) -> dict[str, float]:
    return {side: bound for side, bound in [("min", target.min), ("max", target.max)] if bound is not None}
