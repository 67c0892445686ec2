"""Puts the rules in a form in which a variant, a sweep or `--set` can reach any one square."""

from collections.abc import Mapping

from balance.games.track.language.squares import keys_by_square

BY_SQUARE = "squares", "passing"


def ungroup(rules: Mapping[str, object]) -> dict[str, object]:
    """These rules with a key for each single square, so that a change can reach one of a group."""
    maps = {rule: value for rule in BY_SQUARE if isinstance(value := rules.get(rule), dict)}
    single = {rule: {at: value[key] for at, key in keys_by_square(value, rule).items()} for rule, value in maps.items()}
    return {**rules, **single}
