"""What is probably a slip in a board that can be played."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from balance.errors import Notice
from balance.games.track.board.listing import written_effects, written_parts
from balance.games.track.board.possible import Possible
from balance.games.track.board.rules import Rules
from balance.games.track.board.unused import unused
from balance.games.track.language.dice import Entry
from balance.games.track.language.effects import CHANGES, ENDINGS, Do, Effect
from balance.games.track.language.phrases import WHO
from balance.kit import NONE
from balance.notation.amounts import Amount, Op
from balance.notation.names import find
from balance.notation.text import Where, quoted, tidy


def notices(rules: Rules) -> Iterator[Notice]:
    places: dict[str, list[tuple[str, Where]]] = {}
    possible, squares = Possible(rules, rules.players), {where: at for at, (_, where) in rules.squares.meaning.items()}
    for effect, label, where in written_effects(rules):
        doubts = (_doubt(rules, possible, part, squares.get(where)) for part in effect.walk())
        for doubt in dict.fromkeys(filter(None, doubts)):
            places.setdefault(doubt, []).append((label, where))
    for doubt, ((label, where), *others) in places.items():
        yield Notice(f"On {label}{' and elsewhere' if others else ''}, {doubt}", where)
    owners = {role.number: (f"{role.name}'s", role.where) for role in rules._every_role if role.dice}
    for doubt, (whose, where) in {die.doubt: owners.get(die.role, ("the", ())) for die in rules._every_die}.items():
        yield from [Notice(f"On {whose} die, {doubt}", (*where, "dice"))] * bool(doubt)
    yield from _sent_back_from_the_finish(rules)
    yield from _fired_twice(rules)
    yield from _near_the_usual_max(rules)
    yield from _unclear_rolls(rules)
    for text, where in unused(rules, possible):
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
    if effect.do == Do.stuck_until and not possible.can_hold(effect.amount, rules._every_die, True):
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
    causes = ((_still_moved(entry), entry.where) for entry in rules.rolls.meaning if entry.moves is None)
    for cause, where in [(cause, where) for cause, where in causes if cause][:1]:
        yield Notice(f"{cause} Add move: false to drop that, or move: true to keep it.", where)


def _still_moved(entry: Entry) -> str:
    """For an entry of `rolls` that seems to stand in for the roll's move, but does not always."""
    effect, by_role = entry.effect, Op.role in entry.test.reads
    for part in effect.certain:
        if part.do == Do.who and part.moves and (part.seat or (part.subject not in WHO and not by_role)):
            return f"After this effect for {part.subject}, any other player who rolled it moves the roll too."
    by_roll = any(part.do == Do.forward and part.amount.op == Op.roll for part in effect.walk())
    always = all(branch.moves for part in effect.walk() if part.do != Do.all for branch in part.parts)
    return "Where this effect does not move the player, the roll is still moved." if by_roll and not always else ""


def _sent_back_from_the_finish(rules: Rules) -> Iterator[Notice]:
    """As when the finish is moved onto a snake. A board whose survey can tell that nobody finishes is refused."""
    if rules.has_finish and not rules.ring and (square := rules.squares.meaning.get(finish := rules.finish)):
        target = square.effect.leads_to(finish, rules.home, finish)
        if target is not None and target < finish and not rules._tables.used & ENDINGS and rules.last_round == NONE:
            cause = (
                f"Square {finish} is the finish, but its effect sends every piece that lands there back to {target}."
            )
            yield Notice(f"{cause} Remove the effect, or move the finish.", square.where)


def _fired_twice(rules: Rules) -> Iterator[Notice]:
    """`at: {10: [lose 10 coins, ...]}` takes 11 coins back across 10."""
    parts = [part for part in written_parts(rules) if part.do in CHANGES]
    for name, counter in rules.counters.meaning.items():
        for value, effect, where in counter.at:
            undone = [each for each in effect.certain if each.do in CHANGES and each.subject == name]
            leaps = any(each.subject == name and each not in undone and each.amount.fixed != 1 for each in parts)
            if undone and leaps and effect.certain[1:] and counter.min < value < counter.max:
                test = f"{name} {'>=' if value > rules._every_counter_start[name][0] else '<='} {value}"
                cause = f"If {name} jumps past {value}, its at brings it back across, and so fires twice."
                yield Notice(f"{cause} To fire once, write {{if: {test}, do: [...]}} there.", where)


def _near_the_usual_max(rules: Rules) -> Iterator[Notice]:
    gains = [part for part in written_parts(rules) if part.do in (Do.gain, Do.set)]
    for name, counter in rules.counters.meaning.items():
        sizes = [part.amount.span(lambda _: (0, 0))[1] for part in gains if part.subject == name]
        sizes += rules._every_counter_start[name]
        if counter.usual_max and max(sizes) >= counter.max / 10 and any(part.subject == name for part in gains):
            cause = f"{name} cannot go above {counter.max:,}, the usual max, and what it gains beyond that is lost."
            yield Notice(
                f"{cause} Give it its own, as in {{start: {counter.start[0]}, max: 100000}}.", ("counters", name)
            )
