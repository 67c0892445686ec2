"""A scenario made ready to play."""

import hashlib
from bdb import BdbQuit
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from balance.compiler import WIDTH, CompileError, Packed
from balance.engine.batches import play_batches
from balance.engine.records import EVENTS, Records
from balance.engine.setup import Answer, MatchValues, Setup, Way
from balance.engine.single import play_singly
from balance.errors import BalanceError
from balance.kit import Dice, Rules, State
from balance.kit.primitives import Code
from balance.model import Scenario
from balance.usercode import faults

More = tuple[object, ...]  # a kernel's own arguments

MOST_EVENTS = 1000
WORTH_COMPILING = 2_000_000  # games; fewer take less time than compiling a kernel that only some rules can use


class Match(Setup):
    """Compiles, or loads, a scenario's bots, and runs kernels over its games."""

    def __init__(self, scenario: Scenario, way: Way) -> None:
        super().__init__(scenario, way)
        if len(self.events) > MOST_EVENTS:
            raise BalanceError(f"The game has {len(self.events):,} named events.", f"Keep to {MOST_EVENTS:,}.")
        # A bot that prepares is set up for each seating, because it may depend on who sits where.
        self._players = [None if p.bot.prepare else self._player_cells(p, scenario) for p in scenario.players]
        self._seed = np.frombuffer(hashlib.sha256(f"balance {scenario.seed}".encode()).digest(), "<u4").tolist()
        self._by_seating: dict[tuple[int, ...], MatchValues] = {}

    def values_for(self, index: int) -> MatchValues:
        """Under the seating of this game."""
        scenario = self.scenario
        seating = scenario.seatings[index % len(scenario.seatings)]
        if seating not in self._by_seating:
            seated = scenario.seated(seating)
            cells = [c for p in seating for c in self._players[p] or self._player_cells(scenario.players[p], seated)]
            self._by_seating[seating] = self.values(
                players=cells, seed=self._seed, max_rounds=scenario.max_rounds, events=len(self.events)
            )
        return self._by_seating[seating]

    def run(self, kernel: Callable[..., Answer], first: int, stride: int, games: int, *more: object) -> Answer:
        """Runs a kernel over `games` games, from index `first`, at a stride that keeps to one seating.

        The kernel's arguments are those of `play_singly`, with `more` in place of the records.
        A fault in users' code raises `GameFault`, for the first of these games that has one.
        """
        if not faults.has_users_code(self.scenario) or self.way == "lanes":
            return self._call(kernel, first, stride, games, more)
        if self.interpreted:
            return self._interpret(kernel, first, stride, games, more)
        try:
            return self._call(kernel, first, stride, games, more)
        except (BalanceError, CompileError):
            raise
        except Exception as error:
            raise self._fault(kernel, first, stride, games, more, error) from None

    def _call(self, kernel: Callable[..., Answer], first: int, stride: int, games: int, more: More) -> Answer:
        return self.kernel(kernel)(
            self.code, self.layout, self.rules, self.values_for(first), first, stride, games, *more
        )

    def _interpret(self, kernel: Callable[..., Answer], first: int, stride: int, games: int, more: More) -> Answer:
        """Counts the games as they start, so that none need be played twice to name the one at fault."""
        index = first - stride

        def start(state: State, rules: Rules, dice: Dice) -> None:
            nonlocal index
            index += stride
            self.code.start(state, rules, dice)

        code = Code(**vars(self.code) | {"start": start})
        try:
            return kernel(code, self.layout, self.rules, self.values_for(first), first, stride, games, *more)
        except BdbQuit:
            raise KeyboardInterrupt from None
        except (Exception, SystemExit) as error:
            raise faults.explained(self.scenario, max(index, first), error) or error from None

    def _fault(
        self, kernel: Callable[..., object], first: int, stride: int, games: int, more: More, error: Exception
    ) -> Exception:
        """Finds the first game that raises, and plays it again, interpreted, to say why."""

        def attempt(skipped: int, some: int) -> None:
            self._call(kernel, first + skipped * stride, stride, some, _copied(more, self))

        skipped, error = faults.first_failing(attempt, games, error)
        index, plain = first + skipped * stride, match(self.scenario, "interpreted")
        return faults.replayed(
            self.scenario, index, error, lambda: plain._call(kernel, index, stride, 1, _copied(more, plain))
        )

    def blank_records(self, games: int) -> Records:
        return np.empty((EVENTS + len(self.events), games + WIDTH), np.int32)  # lanes write whole vectors

    def records(self, first: int, stride: int, games: int, into: Records | None = None) -> Records:
        """Plays games, and returns their records."""
        records = self.blank_records(games) if into is None else into
        try:
            self.run(play_batches if self.way == "lanes" else play_singly, first, stride, games, records)
        except Exception:
            if self.way != "lanes":
                raise
            # A bot outgrew its lane, or has a fault, which one game at a time will meet again.
            match(self.scenario, "compiled").run(play_singly, first, stride, games, records)
        return records[:, :games]


def _copied(argument: Any, played: Match) -> Any:
    """A kernel's argument for this match, copied so that the search for a fault leaves the caller's alone."""
    if isinstance(argument, tuple):
        items = [_copied(item, played) for item in argument]
        return type(argument)(*items) if hasattr(argument, "_fields") else tuple(items)
    if isinstance(argument, Packed):
        return played.values(**argument.given)
    return argument.copy() if isinstance(argument, np.ndarray) else argument


def fastest_way(scenario: Scenario) -> Way:
    """Lanes, unless the game or its numbers rule them out, or its bots think for so long that they would not help."""
    quick = scenario.cost == 1 and not any(player.bot.prepare for player in scenario.players)
    if scenario.game.on_lanes and scenario.games <= WORTH_COMPILING:
        return "compiled"
    return "lanes" if quick and scenario.game.trusted and scenario.rules.fit_lanes() else "compiled"


@lru_cache(maxsize=1024)
def match(scenario: Scenario, way: Way) -> Match:
    return Match(scenario, way)
