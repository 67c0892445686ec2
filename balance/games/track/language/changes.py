"""Lets a variant, a sweep or `--set` reach any one square."""

from collections.abc import Collection, Mapping

from balance.games.track.language.squares import JUMPS, keys_by_square, read_jumps

BY_SQUARE = "squares", "passing"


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
