"""The checks of the scorecard."""

from collections.abc import Mapping
from typing import Literal

Targets = Mapping[str, Mapping[str, float]]  # as a scenario writes them
CheckName = Literal["seats", "roles", "cards", "length", "endings", "leader", "strategy", "choices", "rules"]
# The check that answers for a target, by how the target's path starts.
OWNERS: dict[CheckName, tuple[str, ...]] = {
    "seats": ("seat_gap", "seats.", "teams.", "mirrors."),
    "roles": ("role_gap", "roles."),
    "cards": ("card_gap", "cards."),
    "length": ("rounds.", "turns.", "minutes."),
    "endings": ("no_winner", "shared_win", "unfinished", "stuck"),
    "leader": ("flow.lead.",),
    "strategy": ("player_gap", "players."),
    "choices": ("flow.choices.", "positions."),
    "rules": ("events.", "event_details."),
}


def check_of(path: str) -> CheckName | None:
    """The check that answers for a target, if one does."""
    if ".action_values." in path:
        return "choices"
    return next((check for check, starts in OWNERS.items() if path.startswith(starts)), None)
