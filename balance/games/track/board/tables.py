"""A board as the tables that play reads."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from balance.games.track.board.program import DICE, END, SIDES, Program
from balance.games.track.language.effects import Do, Effect
from balance.games.track.language.fields import WrittenRules
from balance.games.track.language.reading import Die
from balance.kit import NONE

T = TypeVar("T")
# A seat's cells in `seat_table`. Its die's faces begin at FIRST_FACE, which is NONE for summed dice.
SEAT_DICE, SEAT_SIDES, SEAT_PLUS, FIRST_FACE, SEAT_WIDTH = range(5)
# A face's cells in `face_table`. A number has END for its effect.
FACE_NUMBER, FACE_EFFECT, FACE_NAME, FACE_WIDTH = range(4)
# An entry's cells in `roll_table`. Its faces follow them, largest first; doubles have none.
ROLL_FROM, ROLL_EFFECT, ROLL_DICE, ROLL_WIDTH = range(4)
# The bits of a square in `marks`.
TRAP = 1
SHARED = 2
CATCH_UP = 4  # the `last_place` effect could move a piece from here
STALLED = 8  # shifted by the seat: none of its rolls moves a piece from here


class Tables:
    def __init__(self, rules: WrittenRules) -> None:
        self.program = program = Program(rules.occupied.meaning.distance)
        self.dice = [rules.seat_dice.meaning.get(seat + 1, rules.dice.meaning) for seat in range(rules.players)]
        self.effect_at = [END] * (rules.finish + 1)
        self.marks = [0] * (rules.finish + 1)
        by_key: dict[str | int, tuple[int, int]] = {}
        for square, (effect, key) in rules.squares.meaning.items():
            if key not in by_key:
                by_key[key] = program.add(effect, on_square=True), TRAP | SHARED if _is_trap(effect) else 0
            self.effect_at[square], self.marks[square] = by_key[key]
        for square in (*rules.shared, rules.finish):
            self.marks[square] |= SHARED

        self.seat_table: list[int] = []
        self.face_table: list[int] = []
        for die in self.dice:
            self.seat_table += [*die.amount, len(self.face_table) if die.faces else NONE]
            self._add_faces(die)
        self.roll_table: list[int] = []
        for entry in rules.rolls.meaning:
            self.roll_table += [entry.origin, program.add(entry.effect), len(entry.faces), *entry.faces]
        self.catch_up = program.add(rules.last_place.meaning) if rules.last_place.meaning else END
        self.used = {effect.do for effect in program.effects.values()}  # every `Do` that the board has

    def _add_faces(self, die: Die) -> None:
        for effect, number in die.faces:
            if number is None:
                self.face_table += [0, self.program.add(effect), NONE]
            else:
                self.face_table += [number, END, self.program.number(effect.name)]


def _is_trap(effect: Effect) -> bool:
    return not effect.moves and any(each.do == Do.trap for each in effect.certain)


def _table(read: Callable[[Tables], T]) -> "cached_property[T]":
    return cached_property(lambda rules: read(rules._tables))


class TabulatedRules(WrittenRules):
    """The rules with their tables, each as a property, because compiled play reads nothing else."""

    code = _table(lambda tables: tables.program.code)
    branches = _table(lambda tables: tables.program.branches)
    effect_at = _table(lambda tables: tables.effect_at)
    catch_up = _table(lambda tables: tables.catch_up)
    seat_table = _table(lambda tables: tables.seat_table)
    face_table = _table(lambda tables: tables.face_table)
    roll_table = _table(lambda tables: tables.roll_table)

    @cached_property
    def _tables(self) -> Tables:
        return Tables(self)

    @cached_property
    def most_dice(self) -> int:
        """The most that are ever rolled together."""
        effects = self._tables.program.effects.values()
        return max(*(die.amount.dice for die in self._tables.dice), *(effect.amount.dice for effect in effects))

    @cached_property
    def repeats(self) -> bool:
        return Do.repeat_move in self._tables.used


def roll_size(rules: TabulatedRules, seat: int) -> tuple[int, int]:
    """How many dice this seat rolls, and their sides."""
    return rules.seat_table[SEAT_WIDTH * seat + SEAT_DICE], rules.seat_table[SEAT_WIDTH * seat + SEAT_SIDES]


def waits(rules: TabulatedRules, at: int) -> bool:
    """Whether this instruction needs dice or a choice, and so a step of its own."""
    return rules.code[at + SIDES] > 0


def effect_size(rules: TabulatedRules, at: int) -> tuple[int, int]:
    """The dice that an instruction rolls. A draw rolls one, with a side for each branch."""
    return max(rules.code[at + DICE], 1), rules.code[at + SIDES]


def can_roll(rules: TabulatedRules, seat: int, total: int) -> bool:
    """Whether this seat's dice can show this total."""
    own = SEAT_WIDTH * seat
    count, sides = roll_size(rules, seat)
    first_face = rules.seat_table[own + FIRST_FACE]
    if first_face == NONE:
        return count <= total - rules.seat_table[own + SEAT_PLUS] <= count * sides
    found = False
    for face in range(sides):
        found |= rules.face_table[first_face + FACE_WIDTH * face + FACE_NUMBER] == total
    return found
