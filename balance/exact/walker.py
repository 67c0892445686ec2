"""Runs the solver's kernels for one seating, with its bots compiled for dice that roll every outcome."""

import threading
from bdb import BdbQuit
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from balance.compiler import CompileError, Packed
from balance.engine.players import PLAYER_CELLS, default_bot
from balance.engine.records import Ints
from balance.engine.setup import Setup
from balance.errors import BalanceError
from balance.exact.choices import MOST_OUTCOMES, TooManyMoves, poll
from balance.exact.dice import MOST_DRAWS, Endless, EveryRoll
from balance.exact.memory import Memory, blank_memory
from balance.exact.walk import walk
from balance.kit import can
from balance.kit.actions import MOST_ACTIONS
from balance.model import Player, Scenario
from balance.usercode import faults

Tokens = tuple[list[Ints], int, int]  # in parts; then the steps that the walk took, and the choices that it met
USE_RUN = "Use `balance run`, which simulates it."


def check_bot(scenario: Scenario, player: Player) -> None:
    if scenario.game.State._structure.named("memory"):
        raise BalanceError("A game whose bots have a memory cannot be solved.", USE_RUN, scenario.file)
    if player.bot.cost > 1:
        reason = "plays games out with random numbers of its own, too many to go through"
        raise BalanceError(f"The bot {player.bot.name} cannot be solved: it {reason}.", USE_RUN, scenario.file)


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.memory: Memory = blank_memory()


class Walker(Setup):
    """In the `free` seats every allowed action is walked, the one that the game's default bot takes first."""

    _dice = EveryRoll

    def __init__(self, seated: Scenario, free: int, interpreted: bool) -> None:
        super().__init__(seated, "interpreted" if interpreted else "compiled")
        self.free, self._thread, self._players = free, _PerThread(), list[object]()
        default = default_bot(seated.game)
        for seat, own in enumerate(seated.players):
            player = replace(own, bot=default, parameters=default.defaults, mistakes=0) if can(free, seat) else own
            check_bot(seated, player)
            self._players += self._player_cells(player, seated)

    def walk(self, positions: Ints, table: Ints, with_decisions: bool) -> Tokens:
        memory, width = self._thread.memory, self.size + 1

        def again(plain: Walker) -> object:
            return plain._walk(positions[memory.walking * width :][:width], table, with_decisions)

        with self._explained(again, lambda: memory.asking - 1):
            return self._walk(positions, table, with_decisions)

    def _walk(self, positions: Ints, table: Ints, with_decisions: bool) -> Tokens:
        memory, parts = self._thread.memory, list[Ints]()
        memory.steps = memory.choices = memory.asking = memory.walking = 0
        values = self.values(
            players=self._players, free=self.free, events=len(self.events), with_decisions=with_decisions
        )
        given = (memory, table.data, positions.data) if self.interpreted else (Packed.state(memory), table, positions)
        while not parts or memory.walking * (self.size + 1) < len(positions):
            self.kernel(walk)(self.code, self.layout, self.rules, values, *given)
            parts.append(np.array(memory.tokens[: memory.written]))
        return parts, memory.steps, memory.choices

    def poll(self, seats: Ints, legals: Ints, states: Ints) -> NDArray[np.float64]:
        """The chance that the first player would take each action, in each of these positions."""

        def ask(walker: Walker) -> NDArray[np.float64]:
            chances = np.zeros((len(seats), MOST_ACTIONS))
            cases = [each.tolist() if walker.interpreted else each.copy() for each in (seats, legals, states)]
            in_every_seat = walker.values(players=walker._players[:PLAYER_CELLS] * self.scenario.rules.players)
            walker.kernel(poll)(walker.layout, walker.rules, in_every_seat, *cases, chances)
            return chances

        with self._explained(ask, lambda: 0):
            return ask(self)

    @contextmanager
    def _explained(self, again: Callable[["Walker"], object], asked: Callable[[], int]) -> Iterator[None]:
        """Words a fault in users' code, by doing the work `again` interpreted. `asked` is the seat then choosing."""
        try:
            with self.limits(), self.placed():
                yield
        except Endless:
            raise self._endless(asked()) from None
        except TooManyMoves:
            cause = f"The game is too large to solve: a position has more than {MOST_ACTIONS} moves."
            raise BalanceError(cause, USE_RUN, self.scenario.file) from None
        except BdbQuit:
            raise KeyboardInterrupt from None
        except (BalanceError, CompileError):
            raise
        except (Exception, SystemExit) as error:
            if not self.scenario.has_users_code:
                raise
            fault: BalanceError | None
            if self.interpreted or not isinstance(error, Exception):
                fault = faults.explained(self.scenario, None, error)
            else:
                fault = faults.replayed(
                    self.scenario, None, error, lambda: again(Walker(self.scenario, self.free, True))
                )
            if fault is None:
                raise
            raise fault from None

    def _endless(self, seat: int) -> BalanceError:
        draws = f"draws more than {MOST_DRAWS} times"
        if seat < 0:
            cause = f"The game is too large to solve: one step {draws}, or one position can go on in too many ways."
        else:
            name = (default_bot(self.scenario.game) if can(self.free, seat) else self.scenario.players[seat].bot).name
            ways = f"its dice can fall in more than {MOST_OUTCOMES:,} ways"
            cause = f"The bot {name} cannot be solved: in one decision it {draws}, or {ways}."
        return BalanceError(cause, USE_RUN, self.scenario.file)
