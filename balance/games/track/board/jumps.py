"""Finds the plain boards, which have one die and squares that only jump, and so can take `play.shortcut`."""

from balance.games.track.board.events import NAMED
from balance.games.track.board.tables import Tables
from balance.games.track.language.fields import WrittenRules
from balance.games.track.language.reading import Occupied

UNNAMED = 0
MOST_NAMES = 16  # each is tested for on every turn


def jumps(rules: WrittenRules, tables: Tables) -> list[tuple[int, int]]:
    """For each square, where it leads and its name's event, or UNNAMED. Empty unless the board is plain."""
    die = tables.dice[0]
    plain_die = len(set(tables.dice)) == 1 and not die.faces and die.amount.dice == 1 and not die.amount.plus
    alone = rules.players == 1 or rules.clash == Occupied.share
    extras = rules.rolls.meaning or rules.last_place.meaning or rules.ending != "first"
    if extras or not (plain_die and alone and rules.overshoot in ("win", "stay", "bounce")):
        return []
    table = [(square, UNNAMED) for square in range(rules.finish + 1)]
    for square, (effect, _) in rules.squares.meaning.items():
        target, names = effect.leads_to(square), [part.name for part in effect.walk() if part.name]
        if target is None or target == square or not rules.home <= target <= rules.finish:
            return []
        if len(effect.certain) > 1 or len(names) > 1 or (rules.chain and target in rules.squares.meaning):
            return []
        table[square] = target, NAMED + tables.program.number(names[0]) if names else UNNAMED
    return table if max(name for _, name in table) < NAMED + MOST_NAMES else []
