"""Finds the rules of a board that do nothing."""

from collections.abc import Iterator
from functools import reduce

from balance.games.track.board.checks import conditions, dice_for
from balance.games.track.board.listing import written_amounts, written_parts
from balance.games.track.board.possible import Possible, TooIntricate
from balance.games.track.board.rules import Rules
from balance.games.track.board.survey import surveys
from balance.games.track.board.tables import TRAP
from balance.games.track.language.dice import Entry
from balance.games.track.language.effects import CHANGES, ENDINGS, MOVES, Do
from balance.games.track.language.squares import Occupied
from balance.games.track.language.values import listed
from balance.kit import NONE
from balance.notation.amounts import Op, joined
from balance.notation.parser import denied
from balance.notation.text import Where, quoted

EFFORT = 0.05  # of a full survey; a larger board goes without the notices that need it
MOST_EARLIER = 8  # entries of `rolls` that are tried together, to see whether they hide one


def unused(rules: Rules, possible: Possible) -> Iterator[tuple[str, Where]]:
    """For each, why that is so and what to do, and its path."""
    yield from _unused_rules(rules, possible)
    yield from _unused_by_roles(rules)
    yield from _unused_entries(rules, possible)


def _unused_rules(rules: Rules, possible: Possible) -> Iterator[tuple[str, Where]]:
    """Whole rules, counters and decks that do nothing."""
    parts, used = written_parts(rules), rules._tables.used
    if rules.clash == Occupied.share and rules.shared != (rules.home,):
        yield "shared does nothing, because every square can be shared. Set occupied too, or remove it.", ("shared",)
    read = {each.name for amount in written_amounts(rules) for each in amount.leaves}
    changed, drawn = ({part.subject for part in parts if part.do in kinds} for kinds in (CHANGES, {Do.draw_card}))
    for name in (name for name in rules.counters.meaning if name not in read | changed):
        yield f"No effect changes {name}. Add one, such as 'gain 1 {name}'.", ("counters", name)
    for name in (name for name in rules.decks.meaning if name not in drawn):
        yield f"No effect draws from {name}. Give a square 'draw {name}', or write dice: draw {name}.", ("decks", name)
    if rules.home in rules.passing.meaning and not rules.ring and rules.overshoot != "wrap":
        fix = "For a ring, add laps: 2, or laps: endless."
        yield f"No move passes square {rules.home}, since it is home. {fix}", rules.passing.meaning[rules.home].where
    if rules.passing.meaning and not (
        used & {Do.forward, Do.back} or any(die.gives_numbers for die in rules._every_die)
    ):
        cause = "passing never applies, since it counts only rolls and 'forward', and never a 'go to'."
        yield f"{cause} Put its effects under squares, or beside each 'go to'.", ("passing",)
    for condition, numbers_only, where in conditions(rules):
        by_count = condition.reads & {Op.rank, Op.seat}
        if by_count and not possible.can_hold(condition, dice_for(rules, numbers_only), numbers_only):
            yield (
                f"{quoted(str(condition))} never holds with {rules.players} playing. Change it, or add players.",
                where,
            )
    yield from _unused_endings(rules, bool(used & (ENDINGS - {Do.all_lose})))


def _unused_by_roles(rules: Rules) -> Iterator[tuple[str, Where]]:
    if all(role.dice for role in rules._every_role) and rules.dice.written != Rules.model_fields["dice"].default:
        yield "dice does nothing, because every role has its own. Change theirs, or remove it.", ("dice",)
    if all(role.start is not None for role in rules._every_role) and min(rules.start) == max(rules.start) > 0:
        yield "start does nothing, because every role has its own. Change theirs, or remove it.", ("start",)


def _unused_endings(rules: Rules, effects_win: bool) -> Iterator[tuple[str, Where]]:
    judged = rules.has_finish or (rules.last_round != NONE and not rules.cooperative)
    if not (judged or effects_win):
        yield "Nobody can ever win. Add a finish, a last_round, or an effect such as win.", ("finish",)
    elif rules.has_finish and not (rules._surveyed.reached or _finish_has_an_ending(rules)):
        yield f"No seat can reach the finish, on {rules.finish}. Change the dice or the squares.", ("finish",)
    elif not (rules._tables.used & ENDINGS or rules.by_counter or rules.last_round != NONE or rules._teams):
        for role in rules._surveyed.stranded:
            yield (
                f"{role.name} can never reach the finish, on {rules.finish}. Change the dice or the squares.",
                role.where,
            )
    if rules.by_counter and not judged:
        yield (
            "winner does nothing, since no piece finishes. Add last_round, or end the game by go to finish.",
            ("winner",),
        )
    if judged and not (rules.has_board or rules.by_counter) and rules.players > 1:
        yield "With no board all are level, so the last round ends in a tie. Add winner: most X.", ("last_round",)


def _finish_has_an_ending(rules: Rules) -> bool:
    """Then the game can end before any piece rests on the finish, which is all that the survey looks for."""
    square = rules.squares.meaning.get(rules.finish)
    return bool(square and rules._tables.consequences.kinds(square.effect) & ENDINGS)


def _unused_entries(rules: Rules, possible: Possible) -> Iterator[tuple[str, Where]]:
    """Squares and entries of `rolls` that do nothing."""
    try:
        fired, rests = set[int](), set[int]()
        for squares_fired, places in (survey.visited() for survey in surveys(rules, EFFORT)):
            fired, rests = fired | squares_fired, rests | set(map(rules.square_of, places))
    except TooIntricate:
        fired = rests = set(range(rules.home, rules.finish + 1))
    squares: dict[str, list[int]] = {}
    for square in rules.squares.meaning:
        if reason := _why_unused(rules, square, square in fired, square in rests):
            squares.setdefault(reason, []).append(square)
    for reason, group in squares.items():
        yield f"The effect of {listed(group)} {reason}", rules.squares.meaning[group[0]].where
    entries = rules.rolls.meaning
    for index, entry in enumerate(entries):
        earlier = [other for other in entries[:index] if other.origin in (NONE, entry.origin)]
        if entry.faces and entry.faces.op == Op.doubles and all(die.size < 2 for die in rules._every_die):
            reason = "doubles take two dice, and nobody rolls two. Give the faces, or change the dice."
        elif _is_hidden(rules, possible, entry, earlier):
            reason = "an earlier one matches the same roll, and only the first counts. Reorder them, or join them."
        elif entry.origin != NONE and entry.origin not in rests - {rules.finish}:
            reason = f"no turn begins on square {entry.origin}. Change from, or remove it."
        else:
            continue
        yield f"Entry {index + 1} of rolls never applies: {reason}", entry.where


def _is_hidden(rules: Rules, possible: Possible, entry: Entry, earlier: list[Entry]) -> bool:
    """Whether the entries before it take every roll that it would match."""
    if entry.faces and any(not other.condition and other.faces == entry.faces for other in earlier):
        return True
    tests = [other.test for other in earlier if not other.test.pools and (other.condition or not other.test.faces)]
    left = reduce(lambda test, other: joined(Op.both, test, denied(other)), tests[:MOST_EARLIER], entry.test)
    return bool(tests) and not possible.can_hold(left, rules._every_die, True)


def _why_unused(rules: Rules, square: int, fires: bool, rests: bool) -> str:
    effect = rules.squares.meaning[square].effect
    if not effect.certain:  # a blank, which may be there only for its name
        return ""
    if square == rules.finish and not rules._tables.consequences.kinds(effect) & {*MOVES, *CHANGES, *ENDINGS, Do.out}:
        return "changes nothing, because a piece on the finish has won. Remove it, or raise the finish."
    if rules.flags[square] & TRAP and rests:  # a trap holds a piece however it came
        return ""
    if square in rules._every_start and not rules.ring:
        return (
            "does not apply as the game begins, only to a piece that lands there later. "
            "Move it or the start. To change a first roll, use rolls with from."
        )
    if not fires:
        return "never applies, because no move can set it off. Move it, or check start, dice and chain."
    target = effect.leads_to(square, rules.home, rules.finish) or 0
    if rules.overshoot == "stay" and effect.certain == [effect] and target > rules.goal:
        return "does nothing, because it leads past the finish and overshoot is stay. Shorten the move."
    return ""
