"""Dice. A draw is a hash of the game's key and its address (stream, round and slot), so no other draw affects it.

The hash multiplies and shifts 32-bit words three times, under a 64-bit key for each game. A face's chance is within
8 millionths of itself for dice of up to 127 sides, and within 0.03% for the largest, of a million sides.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from balance.kit.lanes import LARGEST, exactly, fits_lane, happens, narrow, not_, where, widen
from balance.kit.rows import Row

Weights = Row | Sequence[float]

WORD = 0xFFFFFFFF
MOST_SIDES = 1_000_000
BAD_SIDES = "a die needs 1 to 1,000,000 sides, and a deck 1 to 1,000,000 cards, as a whole number"
BAD_WEIGHTS = "a weight, or a count of cards, must be finite and not below 0"
# One word gives several dice of a pool while they have at most this many outcomes together,
# which keeps each outcome's chance within 8 millionths of itself.
OUTCOMES_PER_WORD = 256
SMALL_BITS = 25  # of the fraction from which a small die is read


def stir(word: int) -> int:
    """Scrambles 32 bits, the upper ones best. The constants are from Chris Wellons's Hash Prospector project."""
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & WORD
    return ((word ^ (word >> 15)) * 0x735A2D97) & WORD


def mix(word: int) -> int:
    """Scrambles all 32 bits, one to one."""
    word = stir(word)
    return word ^ (word >> 15)


def sort_down(faces: Row) -> None:
    for last in range(1, len(faces)):
        face = faces[last]
        for earlier in range(last):
            other = faces[earlier]
            faces[earlier], face = where(face > other, face, other), where(face > other, other, face)
        faces[last] = face


def _check(dice: "Dice", sides: int, when: bool) -> None:
    if happens(dice.slots, when & ((sides < 1) | (widen(sides) > MOST_SIDES))):
        raise ValueError(BAD_SIDES)


def weighed(weights: Weights) -> tuple[float, bool]:
    """Their total, and whether they are all whole numbers."""
    total: float = 0
    whole = fine = True
    for weight in weights:
        total += weight
        fine &= (weight >= 0) & (weight < math.inf)
        whole &= exactly(weight) == weight
    if not fine:
        raise ValueError(BAD_WEIGHTS)
    return total, whole


def _reaching(weights: Weights, goal: float) -> int:
    """The first index at which the weights add up to the goal."""
    index, reached = 0, weights[0]
    while reached < goal:
        index += 1
        reached += weights[index]
    return index


def _fraction_bits(dice: "Dice", sides: int) -> int:
    """A word is read as a fraction, and each die is its next digit. Small dice leave room for that in a lane."""
    return where(fits_lane(dice.slots, sides), SMALL_BITS, 32)


def _next_word(dice: "Dice", when: bool) -> int:
    """The 32 random bits at the stream's next slot, which is used up only where `when` holds."""
    slot = dice.slots[dice.stream]
    dice.slots[dice.stream] = slot + where(when, 1, 0)
    word = (dice.key[0] + widen(slot) + (dice.stream << 24)) & WORD
    word = (word ^ (word >> 16)) * 0x735A2D97
    return stir(((word ^ dice.key[1]) + dice.round * 0x61C88647) & WORD)


class Dice(NamedTuple):
    """A game's dice, or a bot's own. Use only the methods: the solver and tests pass other objects that have them."""

    key: Row  # two words, from the seed and the game's index
    slots: Row  # how many draws each stream has made this round
    stream: int
    round: int

    def roll(self, sides: int, when: bool = True) -> int:
        """One die: 1 to `sides`. Where `when` is false nothing is rolled, and the answer is 0."""
        sides = exactly(sides)
        word = _next_word(self, when)
        if happens(self.slots, when & ((sides < 1) | not_(fits_lane(self.slots, sides)))):
            _check(self, sides, when)
            if not fits_lane(self.slots, sides):
                return narrow(word * widen(sides) >> 32) + 1
        return where(when, narrow((word >> (32 - SMALL_BITS)) * widen(sides) >> SMALL_BITS) + 1, 0)

    def pool(self, faces: Row, sides: int) -> None:
        """Rolls a die into each cell of a row, largest first."""
        sides = exactly(sides)
        _check(self, sides, True)
        bits = _fraction_bits(self, sides)
        word, outcomes = self.key[0], 1
        for die in range(len(faces)):
            outcomes *= sides
            if die == 0 or outcomes > OUTCOMES_PER_WORD:
                word, outcomes = _next_word(self, True) >> (32 - bits), sides
            word = word * sides
            faces[die] = narrow(word >> bits) + 1
            word &= (1 << bits) - 1
        sort_down(faces)

    def chance(self, share: float) -> bool:
        """True this share of the time, from 0 to 1."""
        return (_next_word(self, True) >> 2) < int(share * 2**30)

    def pick(self, weights: Weights) -> int:
        """An index into a row or list of numbers, each as likely as its number is large."""
        total, whole = weighed(weights)
        if whole:
            return _reaching(weights, self.roll(exactly(total)))
        return _reaching(weights, (_next_word(self, True) + 0.5) / 2**32 * total)

    def draw(self, deck: Row) -> int:
        """Takes a card from a deck, which holds the count of each kind of card, and returns its kind."""
        kind = self.pick(deck)
        deck[kind] -= 1
        return kind


class QuickDice(Dice):
    """The same dice for plain Python, with the roll of a small die written out, because calls are most of its cost."""

    __slots__ = ()

    def roll(self, sides: int, when: bool = True) -> int:
        if type(sides) is not int or not 0 < sides <= LARGEST or not when:
            return super().roll(sides, when)
        key, slots, stream, round_ = self
        slot = slots[stream]
        slots[stream] = slot + 1
        word = (key[0] + slot + (stream << 24)) & WORD
        word = (((word ^ (word >> 16)) * 0x735A2D97 ^ key[1]) + round_ * 0x61C88647) & WORD
        return ((stir(word) >> (32 - SMALL_BITS)) * sides >> SMALL_BITS) + 1
