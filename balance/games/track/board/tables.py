"""A board as the tables that play reads."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from balance.games.track.board.program import END, Program
from balance.games.track.language.effects import Do, Effect
from balance.games.track.language.fields import WrittenRules
from balance.games.track.language.reading import Face
from balance.kit import NONE
from balance.kit.rules import MOST_PLAYERS

T = TypeVar("T")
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

        self.first_face: list[int] = []  # for each seat, or NONE for summed dice
        self.faces: list[tuple[int, int, int]] = []  # each one's number, effect and name. A number's effect is END
        for die in self.dice:
            self.first_face.append(len(self.faces) if die.faces else NONE)
            self.faces += map(self._face, die.faces)
        self.roll_table: list[int] = []
        for entry in rules.rolls.meaning:
            self.roll_table += [entry.origin, program.add(entry.effect), len(entry.faces), *entry.faces]
        self.catch_up = program.add(rules.last_place.meaning) if rules.last_place.meaning else END
        self.used = {effect.do for effect in program.effects.values()}  # every `Do` that the board has

    def _face(self, face: Face) -> tuple[int, int, int]:
        if face.number is None:
            return 0, self.program.add(face.effect), NONE
        return face.number, END, self.program.number(face.effect.name)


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
    dice_count = _table(lambda tables: [die.amount.dice for die in tables.dice])
    dice_sides = _table(lambda tables: [die.amount.sides for die in tables.dice])
    dice_plus = _table(lambda tables: [die.amount.plus for die in tables.dice])
    first_face = _table(lambda tables: tables.first_face)
    face_number = _table(lambda tables: [number for number, _, _ in tables.faces])
    face_effect = _table(lambda tables: [effect for _, effect, _ in tables.faces])
    face_name = _table(lambda tables: [name for _, _, name in tables.faces])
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

    @cached_property
    def vain_waits(self) -> list[int]:
        """The `wait_key` of each total that a seat could be stuck until, and that its dice cannot show."""
        totals = {effect.amount.plus for effect in self._tables.program.effects.values() if effect.do == Do.stuck_until}
        seats = list(enumerate(self._tables.dice))
        return [wait_key(seat, total) for total in sorted(totals) for seat, die in seats if not die.can_total(total)]


def wait_key(seat: int, total: int) -> int:
    return total * MOST_PLAYERS + seat
