"""What is probably a slip in a board that can be played."""

from collections.abc import Iterator

from balance.errors import Notice
from balance.games.track.board.checks import written_effects
from balance.games.track.board.rules import Rules
from balance.games.track.board.survey import Survey, TooIntricate
from balance.games.track.board.tables import TRAP
from balance.games.track.language.amounts import Where, listed
from balance.games.track.language.effects import Do, Effect
from balance.games.track.language.reading import Occupied
from balance.kit import NONE

EFFORT = 0.05  # of a full survey; a larger board goes without the notices that need it


def notices(rules: Rules) -> Iterator[Notice]:
    places: dict[str, list[tuple[str, Where]]] = {}
    for effect, label, where in written_effects(rules):
        for doubt in dict.fromkeys(filter(None, (_doubt(rules, part) for part in effect.walk()))):
            places.setdefault(doubt, []).append((label, where))
    for doubt, ((label, where), *others) in places.items():
        yield Notice(f"On {label}{' and elsewhere' if others else ''}, {doubt}", where)
    for text, where in _unused(rules):
        yield Notice(text, where, unused=True)


def _doubt(rules: Rules, effect: Effect) -> str:
    """What an effect does, if that is not what it seems to say."""
    if effect.do == Do.go_to and effect.amount.totals[0] < rules.home:
        fix = f"Name a square from {rules.home}, or start further back."
        return f"'{effect}' stops on {rules.home}, because no piece goes below the lowest start. {fix}"
    if effect.do == Do.stuck_until and not any(die.can_total(effect.amount.plus) for die in rules._tables.dice):
        return f"'{effect}' waits for a total that the dice never show. Name one that they do, or write trap or out."
    return effect.doubt


def _unused(rules: Rules) -> Iterator[tuple[str, Where]]:
    """Rules that do nothing."""
    if rules.clash == Occupied.share and rules.shared != (rules.home,):
        yield "shared does nothing, because every square can be shared. Set occupied too, or remove it.", ("shared",)
    try:
        fired, rests = Survey(rules, rules._tables, EFFORT).visited()
    except TooIntricate:
        fired = rests = set(range(rules.home, rules.finish + 1))
    squares: dict[str, list[int]] = {}
    for square in rules.squares.meaning:
        if reason := _why_unused(rules, square, square in fired, square in rests):
            squares.setdefault(reason, []).append(square)
    for reason, group in squares.items():
        yield f"The effect of {listed(group)} {reason}", ("squares", rules.squares.meaning[group[0]].key)
    entries = rules.rolls.meaning
    for index, entry in enumerate(entries):
        earlier = [other for other in entries[:index] if other.origin in (NONE, entry.origin)]
        if not entry.faces and all(die.amount.dice < 2 for die in rules._tables.dice):
            reason = "doubles take two dice, and nobody rolls two. Give the faces, or change the dice."
        elif any(other.faces == entry.faces or (entry.faces and other.matches(entry.faces)) for other in earlier):
            reason = "an earlier one matches the same roll, and only the first counts. Reorder them, or join them."
        elif entry.origin != NONE and entry.origin not in rests - {rules.finish}:
            reason = f"no turn begins on square {entry.origin}. Change from, or remove it."
        else:
            continue
        yield f"Entry {index + 1} of rolls never applies: {reason}", ("rolls", index)


def _why_unused(rules: Rules, square: int, fires: bool, rests: bool) -> str:
    effect = rules.squares.meaning[square].effect
    if square == rules.finish and not any(part.moves or part.do == Do.out for part in effect.walk()):
        return "changes nothing, because a piece on the finish has won. Remove it, or raise the finish."
    if rules.marks[square] & TRAP and rests:  # a trap holds a piece however it came
        return ""
    if square in rules.start:
        return (
            "does not apply as the game begins, only to a piece that lands there later. "
            "Move it or the start. To change a first roll, use rolls with from."
        )
    if not fires:
        return "never applies, because no move can set it off. Move it, or check start, dice and chain."
    if rules.overshoot == "stay" and effect.certain == [effect] and (effect.leads_to(square) or 0) > rules.finish:
        return "does nothing, because it leads past the finish and overshoot is stay. Shorten the move."
    return ""
