"""Paths into a race's `roles`, which may be a plain list, and whose parts default to the race's own rules."""

from collections.abc import Callable

from balance.kit.game import Game
from balance.scenario.errors import Key, SettingError, quoted
from balance.scenario.syntax.values import choose, is_none, is_number, match

RULE = "roles"

Path = tuple[Key, ...]  # from the rule's name on


def reaches(game: Game, rule: Key) -> bool:
    return bool(game.course) and rule == RULE


def _names(roles: object) -> list[str]:
    return list(map(str, roles)) if isinstance(roles, dict | list) else []


def spelt(roles: object, path: Path, value: object) -> tuple[Path, object]:
    """A change, with each role under its proper name. A path to a part never adds a role, as a slip would."""
    names = _names(roles)
    if not path[1:]:
        keys = value.items() if isinstance(value, dict) else ()
        return path, {match(name, names) or name: own for name, own in keys} or value
    if not path[2:] and not is_none(value):
        return (path[0], match(path[1], names) or path[1]), value
    if not names:
        raise SettingError(f"There is no role {quoted(path[1])}.", "Add it under rules, as in roles: [Hare, Tortoise].")
    return (path[0], choose(path[1], names, "role"), *path[2:]), value


def with_default(roles: object, path: Path, rule: Callable[[str], object]) -> object:
    """The roles as a map, with what the path leads into filled in from `rule`, where its role does not set that."""
    roles = {name: {} for name in _names(roles)} if isinstance(roles, list) else roles
    if not (isinstance(roles, dict) and path[2:] and isinstance(own := roles.get(path[1]) or {}, dict)):
        return roles
    usual: dict[Key, object] = {}
    match path[2:]:
        case ("dice", *_) if not rule("seat_dice"):
            usual = {"dice": rule("dice")}
        case ("start",):
            usual = {"start": _lowest(rule("start"))}
        case ("counters", name) if isinstance(counters := rule("counters"), dict) and name in counters:
            start = counters[name].get("start", 0) if isinstance(counters[name], dict) else counters[name]
            if isinstance(given := own.get("counters") or {}, dict):
                own = own | {"counters": {name: _lowest(start)} | given}
    return roles | {path[1]: usual | own}


def _lowest(starts: object) -> object:
    return min(filter(is_number, starts), default=None) if isinstance(starts, list) else starts
