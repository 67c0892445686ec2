"""Lets a variant, a sweep or `--set` reach any one square, and says where a rule that was guessed at belongs."""

import re
from collections.abc import Collection, Mapping

from balance.games.track.language.phrases import BEYOND
from balance.games.track.language.squares import JUMPS, keys_by_square, read_jumps
from balance.games.track.language.values import tidy

BY_SQUARE = "squares", "passing"
_ELSEWHERE = {
    "^(lives|coins|money|points|score|health|gold|stars|gems)$": "Make it a counter, as in counters: {lives: 3}.",
    "^(cards|chance|deck)$": "List cards under decks, as in decks: {chance: [forward 2, miss 1]}.",
    "^(colou?rs?)$": "List colours under marks, as in marks: {red: 2-22 every 4}.",
    "^(rounds|turns|time limit|round limit)$": "To end the game after a round, write last_round: 10.",
    "^(length|size|spaces|goal|end|board|board size)$": "For the winning square, write finish: 30.",
    "^(die|spinner)$": "Did you mean 'dice'?",
    "^(co ?-?op)$": "Did you mean 'cooperative'?",
    "^(roles|characters)$": "Give seats their own start, seat_dice and counters, and write seating: fixed.",
}


def ungroup(rules: Mapping[str, object]) -> dict[str, object]:
    """These rules with a key for each single square, so that a change can reach one of a group."""
    maps = {rule: value for rule in BY_SQUARE if isinstance(value := rules.get(rule), dict)}
    single = {rule: {at: value[key] for at, key in keys_by_square(value, rule).items()} for rule, value in maps.items()}
    return {**rules, **single}


def regroup(rules: Mapping[str, object], squares: Collection[object]) -> dict[str, object]:
    """These rules with any snake, chute or ladder on these squares listed under `squares` instead."""
    moved, own = dict(rules), rules.get("squares")
    for rule in (rule for rule in JUMPS if rules.get(rule)):
        jumps = read_jumps(rules[rule], rule)
        if reached := [jump for jump in jumps if jump.square in squares]:
            own = moved["squares"] = (dict(own) if isinstance(own, dict) else {}) | {
                jump.square: {"name": jump.name, "do": jump.target} if jump.name else jump.target for jump in reached
            }
            kept, written = [jump.where[1] for jump in jumps if jump not in reached], rules[rule]
            if isinstance(written, dict):
                moved[rule] = {key: written[key] for key in kept}
            elif isinstance(written, list):
                moved[rule] = [entry for index, entry in enumerate(written) if index in kept]
    return moved


def instead_of(rule: str) -> str:
    """The fix for a rule that a race does not have. The nearest in spelling would often mean something else."""
    text = tidy(rule).replace("_", " ")
    return next((fix for words, fix in (BEYOND | _ELSEWHERE).items() if re.search(words, text)), "")
