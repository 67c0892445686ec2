"""Every effect and amount that a board lists, and what each effect can set off through decks and counters."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from balance.games.track.language.counters import Trigger
from balance.games.track.language.effects import CHANGES, Do, Effect
from balance.games.track.language.fields import WrittenRules
from balance.games.track.language.squares import Square
from balance.games.track.language.values import listed
from balance.notation.amounts import Amount
from balance.notation.text import Where

RECURSION = 40  # the room in `pending` for effects that can set themselves off
MOST_PENDING = 300


class Listed(NamedTuple):
    effect: Effect
    label: str  # what a message calls its place
    where: Where


def grouped(squares: dict[int, Square]) -> Iterator[tuple[Square, list[int]]]:
    """Each key's effect, with its squares."""
    groups: dict[Where, list[int]] = {}
    for square, (_, where) in squares.items():
        groups.setdefault(where, []).append(square)
    return ((squares[group[0]], group) for group in groups.values())


def written_effects(rules: WrittenRules) -> Iterator[Listed]:
    for (effect, where), squares in grouped(rules.squares.meaning):
        yield Listed(effect, listed(squares), where)
    for index, face in enumerate(rules.dice.meaning.faces if rules._rolls_dice else ()):
        yield Listed(face.effect, "a face of the die", ("dice", index))
    for seat, die in rules.seat_dice.meaning.items():
        for index, face in enumerate(die.faces):
            yield Listed(face.effect, f"a face of seat {seat}'s die", ("seat_dice", seat, index))
    for role in rules._every_role:
        for index, face in enumerate(role.dice.faces if role.dice else ()):
            yield Listed(face.effect, f"a face of {role.name}'s die", (*role.where, "dice", index))
    for index, entry in enumerate(rules.rolls.meaning):
        yield Listed(entry.effect, f"entry {index + 1} of rolls", entry.where)
    if rules.last_place.meaning:
        yield Listed(rules.last_place.meaning, "last_place", ("last_place",))
    for (effect, where), squares in grouped(rules.passing.meaning):
        yield Listed(effect, f"passing {listed(squares)}", where)
    for name, counter in rules.counters.meaning.items():
        yield from (Listed(effect, f"{name} at {value}", where) for value, effect, where in counter.at)
    for name, cards in rules.decks.meaning.items():
        yield from (Listed(effect, f"a card of {name}", where) for effect, _, where in cards)


def written_parts(rules: WrittenRules) -> list[Effect]:
    """Each effect, and each that it is made of."""
    return [part for effect, _, _ in written_effects(rules) for part in effect.walk()]


def written_amounts(rules: WrittenRules) -> Iterator[Amount]:
    """Conditions too."""
    yield from (part.amount for part in written_parts(rules))
    yield from (entry.test for entry in rules.rolls.meaning)
    yield from (die.amount for die in rules._every_die)
    yield from filter(None, [rules.enter.meaning, rules.occupied.meaning.distance])


class Consequences:
    def __init__(self, rules: WrittenRules) -> None:
        self.rules = rules
        self._kinds: dict[tuple[Do, str, Amount], frozenset[Do]] = {}
        self._depths: dict[tuple[Do, str, Amount], int] = {}
        self._recurs = False

    def triggers(self, change: Effect) -> list[Trigger]:
        """The entries of `at` that a change of a counter could fire."""
        counter, (least, most) = self.rules.counters.meaning[change.subject], change.amount.span()
        up, down = (most > 0, least < 0) if change.do == Do.gain else (least < 0, most > 0)

        def can_fire(value: int) -> bool:
            rises, falls = (value <= most, value >= least) if change.do == Do.set else (up, down)
            return (rises and value > counter.min) or (falls and value < counter.max)

        return [each for each in counter.at if can_fire(each.value)]

    def set_off_by(self, part: Effect) -> list[Effect]:
        if part.do == Do.draw_card:
            return [card.effect for card in self.rules.decks.meaning[part.subject]]
        return [trigger.effect for trigger in self.triggers(part)] if part.do in CHANGES else []

    def kinds(self, effect: Effect) -> frozenset[Do]:
        """All that it can do, itself or through what it sets off."""
        return frozenset().union(*map(self._kinds_of_one, effect.walk()))

    def _kinds_of_one(self, part: Effect) -> frozenset[Do]:
        if (key := _key(part)) not in self._kinds:
            seen, stack = {key}, [part]
            while stack:
                reached = {_key(each): each for effect in self.set_off_by(stack.pop()) for each in effect.walk()}
                stack += [each for other, each in reached.items() if other not in seen]
                seen.update(reached)
            self._kinds[key] = frozenset(do for do, _, _ in seen)
        return self._kinds[key]

    @cached_property
    def most_pending(self) -> int:
        """How much can be waiting to be done at once."""
        rules, effects = self.rules, [effect for effect, _, _ in written_effects(self.rules)]
        passing = max((2 + self._depth(each.effect, 0) for each in rules.passing.meaning.values()), default=0)
        tested = rules.enter.meaning or any(part.do == Do.stuck_until for part in written_parts(rules))
        depth = max((self._depth(effect, 0) for effect in effects), default=0) + passing
        return min(max(depth + RECURSION * self._recurs, int(bool(tested))), MOST_PENDING)

    def _depth(self, effect: Effect, calls: int) -> int:
        if effect.parts:
            within = max(self._depth(part, calls) for part in effect.parts)
            return within + (1 + self.rules.players) * (effect.do == Do.who)
        if not (called := self.set_off_by(effect)):
            return 0
        if (key := _key(effect)) not in self._depths and calls < RECURSION:
            self._depths[key] = 0  # until it is known
            waiting = 1 if effect.do == Do.draw_card else 1 + len(called)
            self._depths[key] = waiting + max(self._depth(each, calls + 1) for each in called)
        self._recurs |= not self._depths.get(key)
        return self._depths.get(key, 0)


def _key(part: Effect) -> tuple[Do, str, Amount]:
    """All that decides what one effect sets off."""
    return part.do, part.subject, part.amount if part.do in CHANGES else _NO_AMOUNT


_NO_AMOUNT = Amount()
