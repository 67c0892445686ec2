"""What is probably a slip in a board that can be played."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import dropwhile

from balance.errors import Notice
from balance.games.track.board.checks import conditions
from balance.games.track.board.listing import written_amounts, written_effects
from balance.games.track.board.possible import Possible, TooIntricate
from balance.games.track.board.rules import Rules
from balance.games.track.board.survey import Survey
from balance.games.track.board.tables import TRAP
from balance.games.track.language.amounts import Amount, Op, joined
from balance.games.track.language.dice import Entry
from balance.games.track.language.effects import CHANGES, ENDINGS, MOVES, Do, Effect
from balance.games.track.language.names import find
from balance.games.track.language.parser import denied
from balance.games.track.language.squares import Occupied
from balance.games.track.language.values import Where, listed, quoted, tidy
from balance.kit import NONE

EFFORT = 0.05  # of a full survey; a larger board goes without the notices that need it
MOST_EARLIER = 8  # entries of `rolls` that are tried together, to see whether they hide one


def notices(rules: Rules) -> Iterator[Notice]:
    places: dict[str, list[tuple[str, Where]]] = {}
    possible, squares = Possible(rules, rules.players), {where: at for at, (_, where) in rules.squares.meaning.items()}
    for effect, label, where in written_effects(rules):
        doubts = (_doubt(rules, possible, part, squares.get(where)) for part in effect.walk())
        for doubt in dict.fromkeys(filter(None, doubts)):
            places.setdefault(doubt, []).append((label, where))
    for doubt, ((label, where), *others) in places.items():
        yield Notice(f"On {label}{' and elsewhere' if others else ''}, {doubt}", where)
    for doubt in dict.fromkeys(die.doubt for die in rules._dice if die.doubt):
        yield Notice(f"On the die, {doubt}", ("dice",))
    yield from _fired_twice(rules)
    yield from _near_the_usual_max(rules)
    yield from _unclear_rolls(rules)
    for text, where in (*_unused_rules(rules, possible), *_unused(rules, possible)):
        yield Notice(text, where, unused=True)


def _doubt(rules: Rules, possible: Possible, effect: Effect, square: int | None) -> str:
    """What an effect does, if that is not what it seems to say. `square` is the one that has it, if any."""
    if effect.do == Do.go_to and not effect.amount.reads and effect.amount.span()[0] < rules.home:
        fix = f"Name a square from {rules.home}, or lower home, as in home: 0."
        return f"'{effect}' stops on {rules.home}, because no piece goes below home. {fix}"
    if effect.way and (target := effect.amount.fixed) is not None:
        if rules.ring and effect.way > 0 and (square is None or target < square):
            return f"'{effect}' stays on its lap, so it can lead back. To go on round, mark the square: go to next X."
        if square is not None and (target - square) * effect.way < 0:
            return (
                f"'{effect}' leads {'back' if target < square else 'forward'}, against its wording. Check the number."
            )
    if effect.do == Do.stuck_until and not possible.can_hold(effect.amount, rules._dice, True):
        return f"'{effect}' waits for what the dice never show. Name a roll that they do, or write trap or out."
    later = [*dropwhile(lambda part: part.do != Do.out, effect.certain)][1:]
    if any(part.do > Do.out and part.do not in (Do.draw, Do.choose) for part in later):
        return "whatever follows 'out' is dropped. Put out last."
    return _toss_or_counter(rules, effect.amount) or effect.doubt


def _toss_or_counter(rules: Rules, amount: Amount) -> str:
    counter = find("coin", rules.counters.meaning)
    if counter and amount.pools and re.search(r"\bcoin\b", amount.text) and tidy(counter) != "coin":
        return f"'coin' tosses a coin in {quoted(amount.text)}. Write {counter} for the counter, or d[0,1] for a toss."
    return ""


def _unclear_rolls(rules: Rules) -> Iterator[Notice]:
    for number, entry in enumerate(rules.rolls.meaning, 1):
        if entry.condition and (doubt := _toss_or_counter(rules, entry.condition)):
            yield Notice(f"On entry {number} of rolls, {doubt}", entry.where)
    for entry in (entry for entry in rules.rolls.meaning if entry.moves is None):
        if part := next(
            (p for p in entry.effect.certain if p.do == Do.who and p.subject[:4] == "seat" and p.moves), None
        ):
            cause = f"After this effect for {part.subject}, any other player who rolled it moves the roll too."
            yield Notice(f"{cause} Add move: false to drop that, or move: true to keep it.", entry.where)
            return
        by_roll = any(part.do == Do.forward and part.amount.op == Op.roll for part in entry.effect.walk())
        branches = (branch for part in entry.effect.walk() if part.do != Do.all for branch in part.parts)
        if by_roll and not all(branch.moves for branch in branches):
            cause = "Where this effect does not move the player, the roll is still moved."
            yield Notice(f"{cause} Add move: false to drop that, or move: true to keep it.", entry.where)
            return


def _fired_twice(rules: Rules) -> Iterator[Notice]:
    """`at: {10: [lose 10 coins, ...]}` takes 11 coins back across 10."""
    parts = [part for effect, _, _ in written_effects(rules) for part in effect.walk() if part.do in CHANGES]
    for name, counter in rules.counters.meaning.items():
        for trigger in (
            each for each in counter.at if counter.min < each.value < counter.max and each.effect.certain[1:]
        ):
            undone = [each for each in trigger.effect.certain if each.do in CHANGES and each.subject == name]
            leaps = any(each.subject == name and each not in undone and each.amount.fixed != 1 for each in parts)
            if undone and leaps:
                test = f"{name} {'>=' if trigger.value > counter.start[0] else '<='} {trigger.value}"
                cause = f"If {name} jumps past {trigger.value}, its at brings it back across, and so fires twice."
                yield Notice(f"{cause} To fire once, write {{if: {test}, do: [...]}} there.", trigger.where)


def _near_the_usual_max(rules: Rules) -> Iterator[Notice]:
    gains = [part for effect, _, _ in written_effects(rules) for part in effect.walk() if part.do in (Do.gain, Do.set)]
    for name, counter in rules.counters.meaning.items():
        sizes = [*counter.start, *(part.amount.span(lambda _: (0, 0))[1] for part in gains if part.subject == name)]
        if counter.usual_max and max(sizes) >= counter.max / 10 and any(part.subject == name for part in gains):
            cause = f"{name} cannot go above {counter.max:,}, the usual max, and what it gains beyond that is lost."
            yield Notice(
                f"{cause} Give it its own, as in {{start: {counter.start[0]}, max: 100000}}.", ("counters", name)
            )


def _unused_rules(rules: Rules, possible: Possible) -> Iterator[tuple[str, Where]]:
    """Whole rules, counters and decks that do nothing."""
    parts, used = [part for effect, _, _ in written_effects(rules) for part in effect.walk()], rules._tables.used
    if rules.clash == Occupied.share and rules.shared != (rules.home,):
        yield "shared does nothing, because every square can be shared. Set occupied too, or remove it.", ("shared",)
    for name in rules.counters.meaning.keys() - {part.subject for part in parts if part.do in CHANGES}:
        if not any(each.name == name for amount in written_amounts(rules) for each in amount.walk()):
            yield f"No effect changes {name}. Add one, such as 'gain 1 {name}'.", ("counters", name)
    for name in rules.decks.meaning.keys() - {part.subject for part in parts if part.do == Do.draw_card}:
        yield f"No effect draws from {name}. Give a square 'draw {name}', or write dice: draw {name}.", ("decks", name)
    if rules.home in rules.passing.meaning and not rules.ring and rules.overshoot != "wrap":
        fix = "For a ring, add laps: 2, or laps: endless."
        yield f"No move passes square {rules.home}, since it is home. {fix}", rules.passing.meaning[rules.home].where
    for condition, numbers_only, where in conditions(rules):
        if condition.reads & {Op.rank, Op.seat} and not possible.can_hold(condition, rules._dice, numbers_only):
            yield (
                f"{quoted(str(condition))} never holds with {rules.players} playing. Change it, or add players.",
                where,
            )
    yield from _unused_endings(rules, bool(used & (ENDINGS - {Do.all_lose})))


def _unused_endings(rules: Rules, effects_win: bool) -> Iterator[tuple[str, Where]]:
    judged = rules.has_finish or (rules.last_round != NONE and not rules.cooperative)
    if not (judged or effects_win):
        yield "Nobody can ever win. Add a finish, a last_round, or an effect such as win.", ("finish",)
    elif rules.has_finish and not rules._surveyed.reached:
        yield f"No seat can reach the finish, on {rules.finish}. Change the dice or the squares.", ("finish",)
    if rules.by_counter and not judged:
        yield (
            "winner does nothing, since no piece finishes. Add last_round, or end the game by go to finish.",
            ("winner",),
        )
    if judged and not (rules.has_board or rules.by_counter) and rules.players > 1:
        yield "With no board all are level, so the last round ends in a tie. Add winner: most X.", ("last_round",)


def _unused(rules: Rules, possible: Possible) -> Iterator[tuple[str, Where]]:
    """Squares and entries of `rolls` that do nothing."""
    try:
        fired, rests = Survey(rules, EFFORT).visited()
        rests = {each % rules.ring for each in rests} if rules.ring else rests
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
        if entry.faces and entry.faces.op == Op.doubles and all(die.size < 2 for die in rules._dice):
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
    return bool(tests) and not possible.can_hold(left, rules._dice, True)


def _why_unused(rules: Rules, square: int, fires: bool, rests: bool) -> str:
    effect = rules.squares.meaning[square].effect
    if not effect.certain:  # a blank, which may be there only for its name
        return ""
    if square == rules.finish and not rules._tables.consequences.kinds(effect) & {*MOVES, *CHANGES, *ENDINGS, Do.out}:
        return "changes nothing, because a piece on the finish has won. Remove it, or raise the finish."
    if rules.flags[square] & TRAP and rests:  # a trap holds a piece however it came
        return ""
    if square in rules.start and not rules.ring:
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
