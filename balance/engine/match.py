"""A scenario made ready to play."""

import hashlib
from bdb import BdbQuit
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from balance.compiler import WIDTH, Code, CompileError, Packed, compiled
from balance.engine.batches import play_batches
from balance.engine.records import EVENTS
from balance.engine.setup import Setup, Way
from balance.engine.single import play_singly
from balance.errors import BalanceError
from balance.model import Scenario
from balance.usercode import faults

MOST_EVENTS = 1000
WORTH_COMPILING = 2_000_000  # games; fewer take less time than compiling a kernel that only some rules can use


class Match(Setup):
    """Compiles, or loads, a scenario's bots. `run` calls any kernel that starts with `play`'s first arguments."""

    def __init__(self, scenario: Scenario, way: Way) -> None:
        super().__init__(scenario, way)
        self.events = scenario.rules.events(scenario.game.Event)
        if len(self.events) > MOST_EVENTS:
            raise BalanceError(f"The game has {len(self.events):,} named events.", f"Keep to {MOST_EVENTS:,}.")
        # A bot that prepares is set up for each seating, because it may depend on who sits where.
        self._players = [None if p.bot.prepare else self._player(p, scenario) for p in scenario.players]
        digest = hashlib.sha256(f"balance {scenario.seed}".encode()).digest()
        self._seed = np.frombuffer(digest, "<u4").tolist()
        self._seated: dict[int, Any] = {}

    def seated(self, index: int) -> Any:
        seating = index % len(self.scenario.seatings)
        if seating not in self._seated:
            order, players = self.scenario.seatings[seating], self.scenario.players
            table = replace(self.scenario, players=tuple(players[p] for p in order), seating="fixed")
            lineup = [cell for p in order for cell in self._players[p] or self._player(players[p], table)]
            self._seated[seating] = self.values(
                lineup=lineup, seed=self._seed, max_rounds=self.scenario.max_rounds, events=len(self.events)
            )
        return self._seated[seating]

    def run(self, kernel: Callable[..., Any], first: int, stride: int, games: int, *more: Any) -> Any:
        """Runs a kernel over `games` games, from index `first`, at a stride that keeps to one seating.

        A fault in users' code raises `GameFault`, for the first of these games that has one.
        """
        if not faults.has_users_code(self.scenario) or self.way == "lanes":
            return self._call(kernel, first, stride, games, more)
        if self.way == "interpreted":
            return self._interpret(kernel, first, stride, games, more)
        try:
            return self._call(kernel, first, stride, games, more)
        except (BalanceError, CompileError):
            raise
        except Exception as error:
            raise self._fault(kernel, first, stride, games, more, error) from None

    def _call(self, kernel: Any, first: int, stride: int, games: int, more: Any, code: Code | None = None) -> Any:
        kernel = kernel if self.way == "interpreted" else compiled(kernel)
        return kernel(code or self._code, self.like, self.rules, self.seated(first), first, stride, games, *more)

    def _interpret(self, kernel: Callable[..., Any], first: int, stride: int, games: int, more: Any) -> Any:
        """Counts the games as they start, so that none need be played twice to name the one at fault."""
        index = first - stride

        def start(*arguments: Any) -> None:
            nonlocal index
            index += stride
            self._code.start(*arguments)

        try:
            return self._call(kernel, first, stride, games, more, _changed(self._code, start=start))
        except BdbQuit:
            raise KeyboardInterrupt from None
        except (Exception, SystemExit) as error:
            raise faults.explained(self.scenario, max(index, first), error) or error from None

    def _fault(self, kernel: Any, first: int, stride: int, games: int, more: Any, error: Exception) -> Exception:
        def attempt(skipped: int, some: int) -> None:
            self._call(kernel, first + skipped * stride, stride, some, _spare(more, self))

        skipped, error = faults.first_failing(attempt, games, error)
        index, plain = first + skipped * stride, match(self.scenario, "interpreted")
        return faults.replayed(
            self.scenario, index, error, lambda: plain._call(kernel, index, stride, 1, _spare(more, plain))
        )

    def blank_records(self, games: int) -> NDArray[np.int32]:
        return np.empty((EVENTS + len(self.events), games + WIDTH), np.int32)  # lanes write whole vectors

    def records(self, first: int, stride: int, games: int, into: NDArray[np.int32] | None = None) -> NDArray[np.int32]:
        """Plays games, and returns a column for each."""
        records = self.blank_records(games) if into is None else into
        try:
            self.run(play_batches if self.way == "lanes" else play_singly, first, stride, games, records)
        except Exception:
            if self.way != "lanes":
                raise
            # A bot outgrew its lane, or has a fault, which one game at a time will meet again.
            match(self.scenario, "compiled").run(play_singly, first, stride, games, records)
        return records[:, :games]


def _changed(code: Code, **functions: Callable[..., Any]) -> Code:
    return Code(**{name: each for name, each in vars(code).items() if not name.startswith("_")} | functions)


def _spare(argument: Any, played: Match) -> Any:
    """A kernel's argument for this match, copied so that the search for a fault leaves the caller's alone."""
    if isinstance(argument, tuple):
        items = [_spare(item, played) for item in argument]
        return type(argument)(*items) if hasattr(argument, "_fields") else tuple(items)
    if isinstance(argument, Packed) and "given" in vars(argument):
        return played.values(**vars(argument)["given"])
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
