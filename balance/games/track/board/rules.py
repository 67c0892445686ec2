"""The rules of a race as play takes them: checked, and with every table. Tables are data, so no board compiles."""

from functools import cached_property
from typing import Self

from pydantic import model_validator

from balance import kit
from balance.games.track.board import known_rolls, summary
from balance.games.track.board.checks import Surveyed, check_layout, survey_board
from balance.games.track.board.events import NAMED
from balance.games.track.board.tables import STALLED, TRAP, TabulatedRules
from balance.games.track.language.effects import Do
from balance.games.track.language.reading import Occupied
from balance.kit.events import EventInfo
from balance.kit.lanes import LARGEST, byte_table

UNNAMED = 0  # in `jump_name`
MOST_JUMP_NAMES = 16  # the shortcut tests for each on every turn


class Rules(TabulatedRules):
    @model_validator(mode="after")
    def _playable(self) -> Self:
        check_layout(self)
        _ = self._surveyed
        return self

    def events(self, declared: type[kit.Event]) -> list[EventInfo]:
        return summary.events(self, self._tables)

    def rulings(self) -> list[kit.Ruling]:
        return list(summary.rulings(self, self._tables, self._surveyed.proved))

    def landmarks(self) -> dict[int, str]:
        return {self.finish: "Finish"}

    def fit_lanes(self) -> bool:
        return bool(self._jumps)

    @cached_property
    def _surveyed(self) -> Surveyed:
        return survey_board(self, self._tables)

    @cached_property
    def _spaces(self) -> list[kit.Space]:
        return summary.spaces(self)

    @cached_property
    def can_stall(self) -> bool:
        """Whether a piece could ever be unable to move."""
        stops = self.overshoot == "lose" or self._tables.used & {Do.trap, Do.stuck_until, Do.out}
        return bool(stops) or any(mark & TRAP or mark >= STALLED for mark in self.marks)

    @cached_property
    def _jumps(self) -> list[tuple[int, int]]:
        """For each square, where it leads and its name's event, or UNNAMED. Empty unless the board is plain.

        A plain board has one die and squares that only jump, and so can take `play.shortcut`.
        """
        tables, die, squares = self._tables, self._tables.dice[0], self.squares.meaning
        one_die = len(set(tables.dice)) == 1 and not die.faces and die.amount.dice == 1 and not die.amount.plus
        alone = self.players == 1 or self.clash == Occupied.share
        extras = self.can_stall or self.rolls.meaning or self.last_place.meaning or self.ending != "first"
        small = self.finish + die.amount.sides <= LARGEST
        if extras or not (one_die and small and alone and self.overshoot in ("win", "stay", "bounce")):
            return []
        jumps = [(square, UNNAMED) for square in range(self.finish + 1)]
        for square, (effect, _) in squares.items():
            target, names = effect.leads_to(square), [part.name for part in effect.walk() if part.name]
            if target is None or target == square or not self.home <= target <= self.finish:
                return []
            if len(effect.certain) > 1 or len(names) > 1 or (self.chain and target in squares):
                return []
            jumps[square] = target, NAMED + tables.program.number(names[0]) if names else UNNAMED
        return jumps if max(name for _, name in jumps) < NAMED + MOST_JUMP_NAMES else []

    @cached_property
    def jump_to(self) -> list[int]:
        return byte_table([square for square, _ in self._jumps])

    @cached_property
    def jump_name(self) -> list[int]:
        return byte_table([name for _, name in self._jumps])

    @cached_property
    def last_name(self) -> int:
        return max((name for _, name in self._jumps), default=UNNAMED)

    @cached_property
    def plain_die(self) -> int:
        """The sides of the one die, on a board that allows the shortcut; otherwise 0."""
        return self._tables.dice[0].amount.sides if self._jumps else 0

    @cached_property
    def marks(self) -> list[int]:
        return self._surveyed.marks

    @cached_property
    def choice_keys(self) -> list[int]:
        return list(self._surveyed.choices)

    @cached_property
    def best_option(self) -> list[int]:
        return list(self._surveyed.choices.values())

    @cached_property
    def _known(self) -> known_rolls.KnownRolls:
        return known_rolls.work_out(self, self.marks)

    known_squares = cached_property(lambda rules: rules._known.squares)
    known_hands = cached_property(lambda rules: rules._known.hands)
    seat_hands = cached_property(lambda rules: rules._known.seat_hands)
    first_hand = cached_property(lambda rules: rules._known.first_hand)
    known_at = cached_property(lambda rules: rules._known.roll_at)
    known_cells = cached_property(lambda rules: rules._known.cells)
    known_blocks = cached_property(lambda rules: rules._known.blocks)
    known_counts = cached_property(lambda rules: rules._known.counts)
