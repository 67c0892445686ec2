"""Targets: bounds on figures in the results, which docs/results.md lists."""

from collections.abc import Callable, Sequence
from math import isfinite
from typing import Any, NamedTuple

from balance.errors import suggest
from balance.model import Scenario, Target
from balance.scenario.errors import Key, SettingError, inside, quoted
from balance.scenario.values import as_key, keyed, mapping, match, number, number_hint

MOST_TARGETS = 100
SHARES = ("seat_gap", "player_gap", "fair_share", "no_winner", "blamed_on_chance", "unfinished")
LENGTHS = ("rounds", "turns", "minutes")


class Figure(NamedTuple):
    share: bool
    signed: bool = False


class Group(NamedTuple):
    parts: dict[str, "Node"]
    usual: str | None = None  # the part that is meant if the path stops here


class Listed(NamedTuple):
    names: Sequence[str]  # an item goes by its name or its number
    item: Callable[[int], "Node"]


class Absent(NamedTuple):
    analysis: str


Node = Figure | Group | Listed | Absent
SHARE, AMOUNT, DIFFERENCE = Figure(True), Figure(False), Figure(True, signed=True)


def _lists(scenario: Scenario, seat: Group, team: Group, player: Group) -> dict[str, Node]:
    seats = [*scenario.game.seats, *(f"Seat {n + 1}" for n in range(len(scenario.game.seats), 8))]
    count = len(scenario.players)
    teams = [name for name, members in scenario.game.teams.items() if min(members) < count]
    return {
        "seats": Listed(seats[:count], lambda _: seat),
        "teams": Listed(teams, lambda _: team),
        "players": Listed([each.name for each in scenario.players], lambda _: player),
    }


def _events(scenario: Scenario) -> list[str]:
    return [event.name for event in scenario.rules.events(scenario.game.Event) if event.counted]


def _figures(scenario: Scenario, **of_players: Node) -> dict[str, Node]:
    rates: dict[str, Node] = {"win_rate": SHARE, "blamed": SHARE}
    by_seat = Listed([""] * len(scenario.players), lambda _: SHARE)
    player = Group({**rates, "by_seat": by_seat, **of_players}, "win_rate")
    details = Group({"share_of_games": SHARE}, "share_of_games")
    return {
        **dict.fromkeys(SHARES, SHARE),
        **dict.fromkeys(LENGTHS, Group(dict.fromkeys(("mean", "median", "p95"), AMOUNT), "mean")),
        **_lists(scenario, Group(rates, "win_rate"), Group({"win_rate": SHARE}, "win_rate"), player),
        "events": Group(dict.fromkeys(_events(scenario), AMOUNT)),
        "event_details": Group(dict.fromkeys(_events(scenario), details)),
    }


def _variant(base: Scenario, variant: Scenario) -> Group:
    rate, amount = Group({"win_rate": DIFFERENCE}, "win_rate"), Figure(False, signed=True)
    change: dict[str, Node] = {
        **dict.fromkeys(("seat_gap", "no_winner", "unfinished"), DIFFERENCE),
        **dict.fromkeys(LENGTHS, Group({"mean": amount}, "mean")),
        **(_lists(variant, rate, rate, rate) if len(variant.players) == len(base.players) else {}),
        "events": Group({name: amount for name in _events(variant) if name in _events(base)}),
    }
    return Group({**_figures(variant), "change": Group(change)})


def _results(scenario: Scenario) -> Group:
    def after(analysis: str, node: Node) -> Node:
        return node if analysis in scenario.analyses else Absent(analysis)

    kinds, variants = scenario.game.kinds, scenario.variants
    gains = Group(dict.fromkeys(("all", "chosen"), Group({"gain": DIFFERENCE}, "gain")))
    unlike = {(each.bot.name, *each.parameters.values(), each.mistakes) for each in scenario.players}
    return Group(
        {
            **_figures(scenario, action_values=after("actions", Group(dict.fromkeys(kinds, DIFFERENCE)))),
            "positions": after("actions", Group(dict.fromkeys(kinds, gains))),
            "mirrors": after("mirror", Listed([""] * len(unlike), lambda _: Group(_figures(scenario)))),
            "variants": Listed([v.name for v in variants], lambda n: _variant(scenario, variants[n].scenario)),
        }
    )


def _follow(node: Node, text: str) -> tuple[tuple[Key, ...], Figure]:
    path: list[Key] = []
    parts = [part.strip() for part in text.split(".")]
    while not isinstance(node, Figure):
        here = _name(path) or "the results"
        if isinstance(node, Absent):
            raise SettingError(f"{here} needs the {node.analysis} analysis.", "Add it to analyses.")
        names = list(node.parts if isinstance(node, Group) else node.names)
        if not names:
            raise SettingError(f"This scenario has no {here}.", "Remove the target.")
        if not parts and isinstance(node, Group) and node.usual:
            parts = [node.usual]
        if not parts:
            example = names[0] if isinstance(node, Group) else 1
            raise SettingError(f"{here} holds several figures.", f"Name one, such as {here}.{example}.")
        # A name may itself hold dots, so the longest that fits is taken.
        fits = [(n, match(".".join(parts[:n]), filter(None, names))) for n in range(min(len(parts), 8), 0, -1)]
        used, name = next((fit for fit in fits if fit[1]), (1, None))
        typed, parts = as_key(parts[0]), parts[used:]
        if isinstance(node, Group):
            if name is None:
                raise SettingError(f"There is no {quoted(typed)} in {here}.", suggest(str(typed), names))
            path.append(name)
            node = node.parts[name]
            continue
        if isinstance(typed, int) and 1 <= typed <= len(names) and used == 1:
            index = typed - 1
        elif name is not None:
            index = names.index(name)
        else:
            raise SettingError(f"There is no {quoted(typed)} in {here}.", f"Give a number from 1 to {len(names)}.")
        path.append(index)
        node = node.item(index)
    if parts:
        fix = f"Write just {_name(path)}."
        if "events" in path:
            fix += f" For its share of games, write event_details.{path[-1]}."
        raise SettingError(f"{_name(path)} has no part {quoted(parts[0])}.", fix)
    return tuple(path), node


def _name(path: Sequence[Key]) -> str:
    return ".".join(str(part + 1) if isinstance(part, int) else part for part in path)


def _bound(typed: Any, name: str, figure: Figure) -> float:
    value = number(typed)
    if value is None or not isfinite(value):
        raise SettingError(f"A bound on {name} must be a number, not {quoted(typed)}.", number_hint(typed))
    percent = isinstance(typed, str) and not typed.strip()[-1].isdigit() and isinstance(value, float)
    if figure.share and not percent and (abs(value) > 1 or (abs(value) == 1 and isinstance(value, int))):
        fix = f"Write {value:g}% or {value / 100:g}."
        raise SettingError(f"{name} is a share, so a bare {quoted(value)} is ambiguous.", fix)
    if figure.share and abs(value) > 1:
        raise SettingError(f"{name} is a share, so it cannot pass 100%.")
    if "%" in str(typed) and not figure.share and "events." not in name:
        raise SettingError(f"{name} is not a share.", "Leave out the %.")
    if value < 0 and not figure.signed:
        raise SettingError(f"{name} is never below 0.")
    return float(value)


def read_targets(scenario: Scenario, given: Any) -> tuple[Target, ...]:
    entries = mapping(given, "targets", "{seat_gap: {max: 3%}}")
    if len(entries) > MOST_TARGETS:
        raise SettingError(f"There are {len(entries):,} targets.", f"The limit is {MOST_TARGETS}.")
    results = _results(scenario) if entries else Group({})
    targets: dict[str, Target] = {}
    for key, limits in entries.items():
        with inside(key):
            path, figure = _follow(results, str(key))
            name = _name(path)
            if name in targets:
                raise SettingError(f"{name} has two targets.", "Give min and max together.")
            if not limits or not isinstance(limits, dict):
                example = "{max: 3%}" if figure.share else "{min: 6, max: 10}"
                raise SettingError(f"The target for {name} needs a min or a max.", f"Write it like {example}.")
            bounds = {}
            for side, typed in keyed(limits, ("min", "max"), "bound").items():
                with inside(side):
                    bounds[side] = _bound(typed, name, figure)
            if len(bounds) == 2 and bounds["min"] > bounds["max"]:
                raise SettingError(f"The min of {name} is above its max.", "Swap them.")
            targets[name] = Target(name, path, figure.share, **bounds)
    return tuple(targets.values())


def as_setting(target: Target) -> dict[str, float]:
    return {side: bound for side, bound in [("min", target.min), ("max", target.max)] if bound is not None}
