"""Looks over the changes that a variant, a sweep or `--set` makes, for what was probably not meant."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from balance.errors import BalanceError
from balance.kit.bot import PLAYER_SETTINGS
from balance.model import Written
from balance.scenario.changes.patches import part_of_rule
from balance.scenario.changes.paths import Change, Path, dotted, in_order, part_of, rule_of_cards
from balance.scenario.context import Context
from balance.scenario.errors import as_written, quoted
from balance.scenario.notices import notice
from balance.scenario.settings import build
from balance.scenario.settings.lineup import players_of
from balance.scenario.syntax.values import is_number, match, number, plus_signed


def _parts(path: Path, value: object) -> Iterator[Change]:
    """Each single value that a change sets. Maps merge, so they set only their own keys."""
    of_player = path[0] == "players" and len(path) == 2
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _parts((*path, (of_player and match(key, PLAYER_SETTINGS)) or key), item)
    else:
        yield Change((*path, "bot") if of_player else path, value)


def set_twice(path: str, dropped: object, kept: object) -> str:
    return f"{path} is set twice, so it is {quoted(kept)} and not {quoted(dropped)}. Keep one."


def notice_repeats(changes: Iterable[Change]) -> None:
    earlier: dict[Path, object] = {}
    for change in in_order(changes):
        for path, value in _parts(*change):
            replaced = [old for at, old in earlier.items() if at[: len(path)] == path and old != value]
            if replaced:
                notice(set_twice(dotted(path), replaced[-1], value), *path[: 1 if path[0] == "players" else 2])
        earlier |= dict(_parts(*change))


def notice_plus(context: Context, base: Written, change: Change, typed: object) -> None:
    """`finish: +5` sets the finish to 5, and does not add to it."""
    for (path, value), (_, text) in zip(_parts(*change), _parts(change.path, typed), strict=False):
        sign_dropped = is_number(value) or (path[0] == "players" and path[-1] != "name")
        if not (plus_signed(text) and sign_dropped and (new := number(text))):
            continue
        with suppress(BalanceError):  # the scenario may be whole only once it is changed
            if path[2:] and rule_of_cards(context.game, path):
                old = part_of_rule(context, base, path[1:])
            else:
                old = part_of(build(context, base).settings, ("", *path))
            old = len(old) if path == ("players",) else old
            if is_number(old) and old:
                cause = f"{text} sets {dotted(path)} to {as_written(new)}, and does not add to its {old}."
                notice(f"{cause} Write {as_written(new)}, or {old + new:g}.", *path[:2])


def notice_lost_bots(context: Context, base: Written, count: int) -> None:
    """For a variant that gives a count of players in place of the lineup."""
    usual = players_of(context, {})[0].strategy
    if any(player.strategy != usual for player in players_of(context, base)):
        cause = f"players: {count} also replaces the scenario's bots and their settings with {context.default_bot}."
        lineup = as_written([context.default_bot] * count)
        notice(f"{cause} To choose who plays, list them: players: {lineup}.", "players")
