"""The rules of a race as play takes them: checked, and with every table. Tables are data, so no board compiles."""

from functools import cached_property
from typing import Self, cast

import numpy as np
from pydantic import model_validator

from balance import kit
from balance.games.track.board import known_rolls, standings, summary
from balance.games.track.board.checks import check_layout
from balance.games.track.board.events import NAMED
from balance.games.track.board.listing import written_parts
from balance.games.track.board.outcomes import outcome_table
from balance.games.track.board.possible import Possible, TooIntricate
from balance.games.track.board.program import CHOICE, WAITS, WIDTH
from balance.games.track.board.survey import CATCH_UP, STALLED
from balance.games.track.board.surveyed import Surveyed, survey_board, too_many_ways
from balance.games.track.board.tables import TRAP, TabulatedRules
from balance.games.track.language.effects import Do
from balance.games.track.language.fields import by_lineup
from balance.games.track.language.squares import Occupied
from balance.kit import NONE
from balance.kit.courses import Course
from balance.kit.events import EventInfo
from balance.kit.lanes import LARGEST, byte_table

UNNAMED = 0  # in `jump_name`
MOST_JUMP_NAMES = 16  # the shortcut tests for each on every turn
# With only these effects, what comes of a choice depends on nothing but the piece's own move.
_OWN_MOVE = {*(do for do in Do if do <= Do.out), Do.all, Do.draw, Do.choose}


class Rules(TabulatedRules):
    @model_validator(mode="after")
    def _playable(self) -> Self:
        check_layout(self)
        _ = self._surveyed, self.outcomes
        return self

    def events(self, declared: type[kit.Event]) -> list[EventInfo]:
        return summary.events(self)

    def rulings(self) -> list[kit.Ruling]:
        return list(summary.rulings(self, self._surveyed.proved, self.searches, self._decider))

    def landmarks(self) -> dict[int, str]:
        return {self.goal: "Finish"} if self.has_finish else {}

    @cached_property
    def _course(self) -> Course:
        return summary.course(self, self.searches, self._decider)

    def fit_lanes(self) -> bool:
        return bool(self._jumps)

    @cached_property
    def _surveyed(self) -> Surveyed:
        return survey_board(self, self._chooses and not self.searches)

    @cached_property
    def _spaces(self) -> list[kit.Space]:
        return summary.spaces(self)

    @cached_property
    def can_stall(self) -> bool:
        """Whether a piece could ever be unable to move."""
        stops = self.overshoot == "lose" or self._tables.used & {Do.trap, Do.stuck_until, Do.out}
        return bool(stops) or any(flags & TRAP for flags in self.flags) or any(map(any, self._surveyed.stalls))

    @by_lineup
    def vain_waits(self) -> list[int]:
        """For each test of `stuck until`, its address plus each seat whose dice can never pass it."""
        tests = [(at, effect.amount) for at, effect in self._tables.program.effects.items() if effect.do == Do.until]
        possible, seats = Possible(self, self.players), list(enumerate(self._dice))
        return [at + seat for at, test in tests for seat, die in seats if not possible.can_hold(test, [die], True)]

    @cached_property
    def _chooses(self) -> bool:
        return CHOICE in self.code[WAITS::WIDTH]

    @cached_property
    def searches(self) -> bool:
        """Whether the greedy bot must weigh its choices during play, since more than the piece's own move decides."""
        if not self._chooses:
            return False
        plain = all(
            part.do in _OWN_MOVE
            and not part.weights
            and (part.do > Do.roll or part.amount.fixed is not None or part.amount.ordinary)
            for part in written_parts(self)
        )
        unknown = any(die.amount.reads for die in self._every_die) or self.occupied.meaning.distance.reads
        aside = self.ring or self.passing_cells or self.remembers_roll or self._decider != ""
        return bool(unknown or aside or not plain)

    @cached_property
    def outcomes(self) -> list[int]:
        try:
            return outcome_table(self._tables.program) if self.searches else []
        except TooIntricate:
            raise too_many_ways() from None

    @cached_property
    def _decider(self) -> str | None:
        return standings.decider(self)

    @cached_property
    def decider(self) -> int:
        """The number of the counter that says who is ahead, or NONE."""
        return list(self.counters.meaning).index(self._decider) if self._decider else NONE

    @cached_property
    def by_counter(self) -> bool:
        return bool(self.winner.meaning.counter)

    @cached_property
    def counter_signs(self) -> list[int]:
        signs = standings.counter_signs(self)
        return [signs.get(name, 0) for name in self.counters.meaning]

    @cached_property
    def _jumps(self) -> list[tuple[int, int]]:
        """For each square, where it leads and its name's event, or UNNAMED. Empty unless the board is plain.

        A plain board has one die and squares that only jump, and so can take `play.shortcut`.
        """
        tables, die, squares = self._tables, self._every_die[0].amount, self.squares.meaning
        one_die = len(self._every_die) == 1 and die.pool and die.pool.is_ordinary and die.pool.count == 1
        alone = self.players == 1 or self.clash == Occupied.share
        extras = self.can_stall or self.rolls.meaning or self.last_place.meaning or self.ending != "first"
        more = self.ring or self.enter.meaning or self.passing_cells or self.counter_cells or self.card_cells
        sides = self._teams or self.roles.meaning.roles
        if extras or more or sides or self.counts_rounds or not (one_die and alone and self.has_board):
            return []
        if self.finish + die.span()[1] > LARGEST or self.overshoot not in ("win", "stay", "bounce"):
            return []
        jumps = [(square, UNNAMED) for square in range(self.finish + 1)]
        for square, (effect, _) in squares.items():
            target, names = effect.leads_to(square, self.home, self.finish), [p.name for p in effect.walk() if p.name]
            if target is None or target == square or not self.home <= target <= self.finish:
                return []
            if len(effect.certain) > 1 or len(names) > 1 or (self.chain and target in squares):
                return []
            jumps[square] = target, tables.program.event(names[0]) if names else UNNAMED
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
        return self._every_die[0].amount.span()[1] if self._jumps else 0

    @by_lineup
    def stalls(self) -> list[int]:
        """Each seat's bits come from the survey of its role."""
        by_role = np.array(self._surveyed.stalls)
        own = [by_role[max(role.number, 0)] & (STALLED | CATCH_UP) << seat for seat, role in self._seated]
        return list(np.sum(own, axis=0).tolist())

    @cached_property
    def choice_keys(self) -> list[int]:
        return list(self._surveyed.choices)

    @cached_property
    def best_option(self) -> list[int]:
        return list(self._surveyed.choices.values())

    @cached_property
    def _known(self) -> known_rolls.KnownRolls:
        first = cast(Rules, self._tables.rules)  # the lineup that was validated works them out for all
        return known_rolls.work_out(self, self._surveyed.stalls) if first is self else first._known

    known_squares = cached_property(lambda rules: rules._known.squares)
    known_hands = cached_property(lambda rules: rules._known.hands)
    seat_hands = by_lineup(lambda rules: [len(rules._known.hands_of[die]) for die in rules._dice])
    first_hand = by_lineup(lambda rules: [rules._known.hands_of[die].start for die in rules._dice])
    known_at = cached_property(lambda rules: rules._known.roll_at)
    known_cells = cached_property(lambda rules: rules._known.cells)
    known_blocks = cached_property(lambda rules: rules._known.blocks)
    known_counts = cached_property(lambda rules: rules._known.counts)
