"""Targets: bounds on figures in the results."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import get_args, get_origin

from typing_extensions import is_typeddict

from balance.errors import suggest
from balance.model import Scenario, Target
from balance.results import Figures, ResultsData
from balance.results.marks import AddedBy, Hint, Unit, mark_of, unwrapped
from balance.scenario.errors import Key, SettingError, inside, quoted
from balance.scenario.syntax.values import as_key, fold, keyed, mapping, match
from balance.scenario.targets.bounds import path_name, read_bound

MOST_TARGETS = 100
EACH_ROLE = re.compile(r"\s*roles\.\*(\.win.?rate)?\s*", re.IGNORECASE)
BY_NAME = "roles", "cards"  # a variant may have others, so a path keeps the name of one of these, and not its number
# The figure that is meant if a path stops short of it.
USUAL = (
    *("win_rate", "draw_worth", "mean", "gain"),
    *("share_of_games", "halfway_win_rate", "share_of_turns", "share_of_rounds"),
)
CHECK_FIGURES = {"length": "rounds", "endings": "no_winner", "strategy": "player_gap", "rules": "event_details"}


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
        "teams": list(scenario.teams),
        "roles": list(scenario.roles),
        "cards": scenario.card_names if path[0] != "mirrors" else None,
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


def _below(scenario: Scenario, path: Sequence[Key], hint: Hint) -> Iterator[tuple[str, list[Key]]]:
    """Each name that a path from here can pass through, with that path. Of a list, it follows the first item."""
    bare = unwrapped(hint)[0]
    if mark_of(hint, Unit):
        return
    for index, name in enumerate(_keys(scenario, path, bare) if is_typeddict(bare) else _items(scenario, path) or ()):
        further = [*path, index if _container(hint) is list and path[-1] not in BY_NAME else name]
        yield name, further
        if not (index and _container(hint)) and further != ["variants"]:
            inner = bare.__annotations__[name] if is_typeddict(bare) else get_args(bare)[-1]
            yield from _below(scenario, further, inner)


def _pointer(scenario: Scenario, typed: str) -> str:
    """The fix for a path that starts with a figure's own name, or a check's, in place of its first part."""
    found = sorted(_below(scenario, [], ResultsData), key=lambda each: len(each[1]), reverse=True)
    paths = {fold(name): path_name(path) for name, path in found if name} | CHECK_FIGURES
    nearest = get_close_matches(fold(typed)[:100], paths, n=1)
    return f"Did you mean '{paths[nearest[0]]}'?" if nearest else suggest(typed, _keys(scenario, [], ResultsData))


def _lacks(scenario: Scenario, path: Sequence[Key]) -> str:
    """Why the game can never have this figure, if it cannot."""
    if path == ["flow", "lead"] and not scenario.has_leader:
        return "A leader needs rivals, and a game with a standing or a score."
    if path[-1:] in (["roles"], ["role_gap"]) and not scenario.roles:
        return "The game has no roles."
    if path[-1:] in (["cards"], ["card_gap"]) and not scenario.cards:
        return "The game has no cards."
    if path[-1:] in (["card_gap"], ["draw_worth"]) and (not scenario.routes or path[0] == "mirrors"):
        return "It needs cards that are drawn into a pile of a player's own, outside a mirror match."
    if path[-1:] == ["choice_worth"] and not (scenario.game.codes and any(scenario.game.codes.chosen)):
        return "It needs a move with a field of kit.Chosen[Card]."
    return "It needs a game with a place." if path == ["flow", "eliminated"] and not scenario.game.place else ""


def _follow(scenario: Scenario, text: str) -> tuple[tuple[Key, ...], Unit, str | None]:
    """Walks down the model of the results, along a path as it was typed. Also gives the analysis that it needs."""
    hint: Hint = ResultsData
    path: list[Key] = []
    analysis = None
    parts = [part.strip() for part in text.split(".")]
    while (unit := mark_of(hint, Unit)) is None:
        here, bare = path_name(path) or "the results", unwrapped(hint)[0]
        names = _keys(scenario, path, bare) if is_typeddict(bare) else _items(scenario, path)
        if (why := _lacks(scenario, path)) or not names:
            raise SettingError(f"This scenario has no {here}.", f"{why} Remove the target.".strip())
        numbered = _container(hint) is list and path[-1] not in BY_NAME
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
            fix = "To bound them all, write card_gap: {max: 5%}." if path == ["cards"] and typed == "*" else fix
            raise SettingError(
                f"There is no {quoted(typed)} in {here}.", fix if path else _pointer(scenario, str(typed))
            )
        hint = bare.__annotations__[name] if is_typeddict(bare) else get_args(bare)[-1]
        if (added := mark_of(hint, AddedBy)) and (analysis := added.analysis) not in scenario.analyses:
            raise SettingError(f"{path_name(path)} needs the {added.analysis} analysis.", "Add it to analyses.")
    if why := _lacks(scenario, path):
        raise SettingError(f"This scenario has no {path_name(path)}.", f"{why} Remove the target.")
    if parts:
        fix = f"Write just {path_name(path)}."
        if "events" in path:
            fix += f" For its share of games, write event_details.{path[-1]}."
        raise SettingError(f"{path_name(path)} has no part {quoted(parts[0])}.", fix)
    return tuple(path), unit, analysis


def _expanded(scenario: Scenario, entries: Mapping[Key, object]) -> Iterator[tuple[Key, str, object]]:
    """Each key, a path that it stands for, and its bounds. `roles.*` comes first, so that one role can differ."""
    for key, limits in sorted(entries.items(), key=lambda entry: not EACH_ROLE.fullmatch(str(entry[0]))):
        roles = scenario.roles if EACH_ROLE.fullmatch(str(key)) else ()
        yield from ((key, text, limits) for text in [f"roles.{role}" for role in roles] or [str(key)])


def read_targets(scenario: Scenario, given: object) -> tuple[Target, ...]:
    entries = mapping(given, "targets", "{seat_gap: {max: 3%}}")
    if len(entries) > MOST_TARGETS:
        raise SettingError(f"There are {len(entries):,} targets.", f"The limit is {MOST_TARGETS}.")
    targets: dict[str, Target] = {}
    by_wildcard: set[str] = set()
    for key, text, limits in _expanded(scenario, entries):
        with inside(key):
            path, unit, analysis = _follow(scenario, text)
            name = path_name(path)
            by_wildcard |= {name} if text != str(key) else set()
            if name in targets and name not in by_wildcard:
                raise SettingError(f"{name} has two targets.", "Give min and max together.")
            if not limits or not isinstance(limits, dict):
                example = "{max: 3%}" if unit.share else "{min: 6, max: 10}"
                raise SettingError(f"The target for {name} needs a min or a max.", f"Write it like {example}.")
            bounds = {}
            for side, typed in keyed(limits, ("min", "max"), "bound").items():
                with inside(side):
                    bounds[side] = read_bound(typed, path, unit)
            if len(bounds) == 2 and bounds["min"] > bounds["max"]:
                raise SettingError(f"The min of {name} is above its max.", "Swap them.")
            targets[name] = Target(name, path, unit.share, bounds.get("min"), bounds.get("max"), analysis)
    return tuple(targets.values())


def as_setting(target: Target) -> dict[str, float]:
    return {side: bound for side, bound in [("min", target.min), ("max", target.max)] if bound is not None}
