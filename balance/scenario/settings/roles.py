"""A scenario's roles: those that its players name, and its rules under each lineup."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from balance.kit.roles import Lineup, Roles
from balance.kit.rules import Rules
from balance.model import ROLE, Player
from balance.scenario.errors import SettingError
from balance.scenario.syntax.values import choose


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
