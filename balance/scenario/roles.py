"""A scenario's roles: those that its players name, and its rules under each lineup."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from balance.errors import Notice
from balance.kit.cards import values_of
from balance.kit.roles import Lineup, Roles, roles_of
from balance.kit.rules import Rules
from balance.model import ROLE, Player, Scenario
from balance.scenario.errors import SettingError, quoted
from balance.scenario.values import choose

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


def with_roles(players: Sequence[Player], roles: Roles | None) -> tuple[Player, ...]:
    """The players, with each role that one names spelt as the game spells it."""
    for index, player in enumerate(players):
        if player.role and roles is None:
            fix = "Declare them among the rules: `roles` in a track race, or a kit.Roles in Python."
            raise SettingError("This player has a role, but the game has none.", fix, index, ROLE)
    return tuple(
        replace(player, role=choose(player.role, list(roles), ROLE, index, ROLE)) if player.role and roles else player
        for index, player in enumerate(players)
    )


class RulesByLineup:
    """Validates the rules afresh for each lineup, when it is first played, since anything in them may follow it."""

    def __init__(self, validate: Callable[[Lineup], Rules]) -> None:
        self.validate, self.known = validate, dict[Lineup, Rules]()

    def __call__(self, lineup: Lineup) -> Rules:
        return self.known[lineup] if lineup in self.known else self.known.setdefault(lineup, self.validate(lineup))

    def __reduce__(self) -> tuple[type["RulesByLineup"], tuple[Callable[[Lineup], Rules]]]:
        return RulesByLineup, (self.validate,)


def of_sheet(scenario: Scenario) -> Iterator[Notice]:
    """Roles that do not agree with the cards, which leaves one of them with no cards of its own."""
    if not (roles := roles_of(scenario.rules)) or not scenario.cards:
        return
    if roles._column:
        yield from _of_column(scenario, roles)
    rows = list(map(values_of, scenario.cards)) if not roles._column else []
    for column in (name for name in rows[0] if name != "name") if rows else ():
        words = {row[column] for row in rows if isinstance(row[column], str)}
        for role in (role for role in roles if role not in words) if words & set(roles) else ():
            others = {word.casefold(): word for word in map(str, words - set(roles))}
            if near := get_close_matches(role.casefold(), others, n=1):
                yield Notice(
                    f"No card's {column} is the role {quoted(role)}. Did you mean {quoted(others[near[0]])}?", ()
                )


def _of_column(scenario: Scenario, roles: Roles) -> Iterator[Notice]:
    """Every word in the column becomes a role, meant or not."""
    cards = Counter(str(values_of(card)[roles._column]) for card in scenario.cards)
    for role in roles:
        cause = f"{quoted(role)} is played as a role, since it is some card's {roles._column}."
        if role.casefold() in SHARED:
            yield Notice(f"{cause} If every role shares such cards, leave that cell blank, or list the roles.", ())
        elif near := get_close_matches(role, [other for other in roles if cards[other] > 3 * cards[role]], 1, 0.75):
            yield Notice(f"{cause} Did you mean {quoted(near[0])}?", ())
