"""Looks over a scenario that has been read, and over its variants, for what was probably not meant."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches

from balance.errors import Notice
from balance.kit.cards import values_of
from balance.kit.courses import Course
from balance.kit.roles import Roles, roles_of
from balance.model import Scenario, Variant
from balance.scenario.changes.paths import rule_of_cards
from balance.scenario.errors import Key, as_written, quoted, shortened
from balance.scenario.notices import notice
from balance.scenario.settings import KEYS
from balance.scenario.syntax.shapes import shape_of
from balance.scenario.syntax.values import match
from balance.usercode.winners import seat_for_set
from balance.usercode.words import unknown_words

SHARED = {
    "neutral",
    "all",
    "any",
    "none",
    "shared",
    "common",
    "generic",
    "basic",
    "colourless",
    "colorless",
    "-",
    "n/a",
}


def review(scenario: Scenario) -> None:
    """Gives each notice once: of the scenario if it holds there, or else of the first variant in which it does."""
    said = set()
    for found in (*_notices(scenario), *unknown_words(scenario)):  # a variant may well remove a card that play names
        said |= {found.text, _without_numbers(found.text)}
        notice(found.text, *found.where)
    for variant in scenario.variants:
        for found in (*_notices(variant.scenario), *_defaults_for_none(variant)):
            side_effect = found.unused and not _sets(variant, *found.where[1:3])
            if side_effect or (_without_numbers(found.text) if variant.point else found.text) in said:
                continue
            said |= {found.text, _without_numbers(found.text)}
            if variant.point:
                notice(f"At {shortened(variant.name)}: {found.text}", "sweep")
            else:
                notice(f"In the variant {quoted(variant.name)}: {found.text}", "variants", variant.name, *found.where)
    _review_named_variants(scenario)


def _sets(variant: Variant, rule: Key, key: Key | None = None) -> bool:
    """Whether the variant itself sets this rule, or this key of it."""
    value = variant.scenario.game.ungroup(variant.patch.get("rules") or {}).get(str(rule))
    return key in value if isinstance(value, dict) else value is not None


def _without_numbers(text: str) -> str:
    """What the points of a sweep have in common."""
    return re.sub(r"\d+", "", text)


def _notices(scenario: Scenario) -> Iterator[Notice]:
    for found in scenario.game.notices(scenario.rules):
        yield found._replace(where=("rules", *found.where))
    if scenario.course:
        yield from _of_race(scenario, scenario.course)
    yield from _roles_against_cards(scenario)
    yield from seat_for_set(scenario.game, len(scenario.players))
    if not isinstance(lineup := scenario.written.get("players"), list):
        return
    for index, player in enumerate(lineup):
        if player.get("mistakes") == 1 and isinstance(player["mistakes"], int):
            cause = f"mistakes: 1 means 100%, so {scenario.players[index].name} makes every choice at random."
            yield Notice(f"{cause} Write 100% or 1%.", ("players", index, "mistakes"))
        if not scenario.players[index].role and (role := match(player.get("name"), scenario.roles)):
            cause = f"{role} is only this player's name, so the player does not keep that role."
            yield Notice(f"{cause} Write role: {role} to give it, or use another name.", ("players", index, "name"))
    if "seating" not in scenario.written:
        yield from _roles_that_rotate(scenario, [index for index, player in enumerate(lineup) if "name" in player])


def _of_race(scenario: Scenario, course: Course) -> Iterator[Notice]:
    if course.last_round and course.last_round > scenario.max_rounds:
        cause = f"Games are stopped unfinished after {scenario.max_rounds:,} rounds, before last_round comes."
        yield Notice(f"{cause} Write max_rounds: {course.last_round} above rules.", ("rules", "last_round"))
    if course.needs_plans and all(player.bot.name == "greedy" for player in scenario.players):
        cause = "These choices may need a plan, and greedy looks only at this move, so it may play them badly."
        yield Notice(f"{cause} Seat lookahead to compare, or write the players' habit as an if.", ("rules",))


def _roles_that_rotate(scenario: Scenario, named: list[int]) -> Iterator[Notice]:
    """Players who seem to be named after their seats, which they do not keep."""
    game, players = scenario.game, scenario.players
    strategies = [player.strategy for player in players]
    # A name may only label a strategy: if nobody else plays that way, or if players are named after their bots.
    roles = [index for index in named if len(named) == len(players) or strategies.count(strategies[index]) > 1]
    labels = any(_words(players[index].name) & _words(players[index].bot.name) for index in named)
    if roles and not labels and (rule := _rule_by_seat(scenario)):
        whose = f"{rule} differs by seat"
    elif roles := [index for index in named if match(players[index].name, [*game.seats, *scenario.teams])]:
        whose = "the game gives a seat or a team that name"
    else:
        return
    if any(seating.index(roles[0]) != roles[0] for seating in scenario.seatings):
        cause = f"{players[roles[0]].name} changes seats from game to game, though {whose}."
        fix = "Write seating: fixed to keep each player in their own seat, or seating: all if they should change."
        yield Notice(f"{cause} {fix}", ("players", roles[0], "name"))


def _roles_against_cards(scenario: Scenario) -> Iterator[Notice]:
    """Roles that do not agree with the cards, which leaves one of them with no cards of its own."""
    if not (roles := roles_of(scenario.rules)) or not scenario.cards:
        return
    if roles._column:
        yield from _roles_from_column(scenario, roles)
    rows = list(map(values_of, scenario.cards)) if not roles._column else []
    for column in (name for name in rows[0] if name != "name") if rows else ():
        words = {row[column] for row in rows if isinstance(row[column], str)}
        for role in (role for role in roles if role not in words) if words & set(roles) else ():
            others = {word.casefold(): word for word in map(str, words - set(roles))}
            if near := get_close_matches(role.casefold(), others, n=1):
                yield Notice(
                    f"No card's {column} is the role {quoted(role)}. Did you mean {quoted(others[near[0]])}?", ()
                )


def _roles_from_column(scenario: Scenario, roles: Roles) -> Iterator[Notice]:
    """Every word in the column becomes a role, meant or not."""
    cards = Counter(str(values_of(card)[roles._column]) for card in scenario.cards)
    for role in roles:
        cause = f"{quoted(role)} is played as a role, since it is some card's {roles._column}."
        if role.casefold() in SHARED:
            yield Notice(f"{cause} If every role shares such cards, leave that cell blank, or list the roles.", ())
        elif near := get_close_matches(role, [other for other in roles if cards[other] > 3 * cards[role]], 1, 0.75):
            yield Notice(f"{cause} Did you mean {quoted(near[0])}?", ())


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]{3,}", name.lower()))


def _rule_by_seat(scenario: Scenario) -> str | None:
    """A rule that treats seats differently: numbers, one for each seat or team, or a map with `seat` in its name."""
    counts = len(scenario.players), len(scenario.sides)
    for rule, value in scenario.settings["rules"].items():
        if isinstance(value, list) and len(value) in counts and not rule_of_cards(scenario.game, ("rules", rule)):
            differs = not shape_of(scenario.game.Rules).child(rule).child(0).textual and _unequal(value)
        else:
            by_seat = "seat" in rule and isinstance(value, dict) and len(value) > 0
            differs = by_seat and (len(value) < len(scenario.players) or _unequal(list(value.values())))
        if differs:
            return str(rule)
    return scenario.course.by_seat if scenario.course else None


def _unequal(values: list[object]) -> bool:
    return any(value != values[0] for value in values)


def _defaults_for_none(variant: Variant) -> Iterator[Notice]:
    for rule, value in (variant.patch.get("rules") or {}).items():
        default = variant.scenario.settings["rules"].get(rule)
        if value is None and default and isinstance(default, int | float):
            cause = f"none does not switch {rule} off, but returns it to its default, {as_written(default)}."
            yield Notice(f"{cause} Write the value that you want.", ("rules", rule))


def _review_named_variants(scenario: Scenario) -> None:
    earlier = [("the scenario itself", _as_played(scenario))]
    for variant in (each for each in scenario.variants if not each.point):
        name, played = quoted(variant.name), _as_played(variant.scenario)
        if twin := next((other for other, same in earlier if same == played), None):
            fix = "Change something, or remove it. Maps merge, so clear one with none."
            notice(f"The variant {name} plays the same games as {twin}. {fix}", "variants", variant.name)
        if variant.name in KEYS:
            notice(
                f"{name} was read as a variant's name. Check its indentation, or rename it.", "variants", variant.name
            )
        earlier.append((name, played))


def _as_played(scenario: Scenario) -> object:
    rules, strategies = scenario.game.ungroup(scenario.settings["rules"]), [each.strategy for each in scenario.players]
    return rules, strategies, scenario.cycle, scenario.max_rounds, scenario.seconds_per_turn
