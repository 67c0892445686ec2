"""Guards a user's functions, and supplies those that a small game leaves out."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from balance import kit
from balance.errors import BalanceError
from balance.usercode import guards
from balance.usercode.frames import catching_users_errors, location


def complete(given: dict[str, Any]) -> None:
    """Changes the names that a game's file defines into those that play calls."""
    for name in guards.GAME:
        if given.get(name):
            given[name] = guards.guarded(name, given[name])
    if score := given.get("score"):
        given["winners"] = given.get("winners") or _highest(score, given.get("TEAMS", {}), given["PLAYERS"][2])
        given["standing"] = given.get("standing") or score
    given["round_over"] = given.get("round_over") or _turn_goes_back(given["mover"], given["over"])
    for name, kind in ("describe", str), ("picture", kit.Picture):
        if given.get(name):
            given[name] = _story(name, given[name], kind)


def _highest(score: Callable[..., float], teams: Mapping[str, Any], seats: int) -> Callable[..., int]:
    """The `winners` of a game that gives only scores: the sides with the highest total."""
    sides = tuple(sum(map(kit.bit, next((t for t in teams.values() if s in t), [s]))) for s in range(seats))

    def winners(state: Any, rules: Any) -> int:
        best, found = -math.inf, 0
        for seat in range(rules.players):
            total = 0.0
            for member in kit.each(sides[seat] & (kit.bit(rules.players) - 1)):
                total += score(state, rules, member)
            if total > best:
                best, found = total, 0
            if total == best:
                found |= kit.bit(seat)
        return found

    return winners


def _turn_goes_back(mover: Callable[..., int], over: Callable[..., bool]) -> Callable[..., bool]:
    def round_over(state: Any, rules: Any, seat: int) -> bool:
        # A finished game need not have a mover.
        return seat != kit.CHANCE and (over(state, rules) or mover(state, rules) < seat or rules.players == 1)

    return round_over


def _story(name: str, function: Callable[..., Any], kind: type) -> Callable[..., Any]:
    def tell(*arguments: Any) -> Any:
        with catching_users_errors(f"The game's {name}"):
            answer = function(*arguments)
            if isinstance(answer, kit.Picture):
                answer = _checked_picture(answer, arguments[1].players)
        if not isinstance(answer, kind):
            fix = f"It must return {'text' if kind is str else 'a kit.Picture'}."
            raise BalanceError(f"The game's {name} returned {answer!r:.40}.", fix, *location(function))
        return answer

    return tell


def _checked_picture(picture: kit.Picture, players: int) -> kit.Picture:
    spaces = [kit.Space(*space) if isinstance(space, tuple) else kit.Space(space) for space in picture.spaces]
    pieces = [kit.Piece(*piece) for piece in picture.pieces]
    for index in [space.leads_to for space in spaces] + [piece.space for piece in pieces]:
        if index is not None and index not in range(len(spaces)):
            raise BalanceError(f"The game's picture has no space {index!r}.", "Spaces count from 0.")
    if any(piece.seat not in range(players) for piece in pieces):
        raise BalanceError("The game's picture has a piece of no seat.", "Seats count from 0.")
    return kit.Picture([space._replace(label=str(space.label)) for space in spaces], pieces, str(picture.caption))
