"""One lineup, made ready to walk: its bots compiled for dice that roll every outcome."""

import threading
from bdb import BdbQuit
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from balance.bots.best_response import usual_bot
from balance.compiler import CompileError, Packed, compiled
from balance.engine.setup import Setup
from balance.errors import BalanceError
from balance.exact import choices, dice, stream, walk
from balance.exact.dice import Endless, EveryRoll
from balance.kit import can
from balance.kit.actions import MOST_ACTIONS
from balance.model import Player, Scenario
from balance.usercode import faults

Words = NDArray[np.int64]
USE_RUN = "Use `balance run`, which simulates it."


def seated(scenario: Scenario, seating: Sequence[int]) -> Scenario:
    """The scenario with its players fixed in these seats."""
    players = tuple(scenario.players[player] for player in seating)
    return replace(scenario, players=players, seating="fixed", variants=())


def essence(lineup: Scenario) -> tuple[Any, ...]:
    """Equal for lineups that play alike, whatever the players are called."""
    players = tuple((p.bot.function, tuple(p.parameters.items()), p.mistakes, p.barred) for p in lineup.players)
    return lineup.game, lineup.rules.model_dump_json(), players


def check_bot(scenario: Scenario, player: Player) -> None:
    if player.bot.cost > 1:
        reason = "plays games out with random numbers of its own, too many to go through"
        raise BalanceError(f"The bot {player.bot.name} cannot be solved: it {reason}.", USE_RUN, scenario.file)


class Seating(Setup):
    """In the `free` seats every legal action is walked, the one that the game's default bot takes first."""

    _dice = EveryRoll

    def __init__(self, lineup: Scenario, free: int, interpreted: bool) -> None:
        super().__init__(lineup, "interpreted" if interpreted else "compiled")
        self.free, self.interpreted = free, interpreted
        self.events = len(lineup.rules.events(lineup.game.Event))
        usual = usual_bot(lineup.game)
        self._players: list[Any] = []
        for seat, own in enumerate(lineup.players):
            player = replace(own, bot=usual, parameters=usual.defaults, mistakes=0) if can(free, seat) else own
            check_bot(lineup, player)
            self._players += self._player(player, lineup)
        self._threads = threading.local()

    def _seated(self, telling: bool = False) -> Any:
        return self.values(lineup=self._players, free=self.free, events=self.events, telling=telling)

    def _kernel(self, function: Callable[..., Any]) -> Any:
        return function if self.interpreted else compiled(function)

    def _desk(self) -> Any:
        if not hasattr(self._threads, "desk"):
            forks = 2 * walk.LEVELS
            lengths = SimpleNamespace(
                now=walk.SORT,
                frames=forks * walk.FRAME_CELLS,
                fans=(forks + 1) * stream.FAN_CELLS,
                states=(walk.LEVELS + 1) * self.size,
                paths=(walk.LEVELS + 1) * dice.PATH_CELLS,
                odds=walk.LEVELS * MOST_ACTIONS,
                notes=dice.MOST_NOTES + 1,
                stream=stream.MOST_WORDS,
            )
            self._threads.desk = stream.blank_desk(lengths)
        return self._threads.desk

    def walk(self, positions: Words, table: Words, telling: bool) -> tuple[list[Words], int, int]:
        """The streams from these positions, the steps that they took, and the choices that they met."""
        desk, width = self._desk(), self.size + 1

        def again(plain: Seating) -> object:
            return plain._walk(positions[desk.walking * width :][:width], table, telling)

        with self._explained(again, lambda: desk.asking - 1):
            return self._walk(positions, table, telling)

    def _walk(self, positions: Words, table: Words, telling: bool) -> tuple[list[Words], int, int]:
        desk, streams, done = self._desk(), list[Words](), 0
        desk.steps = desk.choices = desk.asking = 0
        given = (desk, table.data, positions.data) if self.interpreted else (Packed.state(desk), table, positions)
        game = self._code, self.like, self.rules, self._seated(telling)
        while not streams or done * (self.size + 1) < len(positions):
            done = self._kernel(walk.walk)(*game, *given, done)
            streams.append(np.array(desk.stream[: desk.written]))
        return streams, desk.steps, desk.choices

    def poll(self, seats: Words, legals: Words, states: Words) -> NDArray[np.float64]:
        """The chance that the first player takes each action, in each of these positions."""

        def ask(seating: Seating) -> NDArray[np.float64]:
            chances = np.zeros((len(seats), MOST_ACTIONS))
            cases = [each.tolist() if seating.interpreted else each.copy() for each in (seats, legals, states)]
            seating._kernel(choices.poll)(seating.like, seating.rules, seating._seated(), *cases, chances)
            return chances

        with self._explained(ask, lambda: 0):
            return ask(self)

    @contextmanager
    def _explained(self, again: Callable[["Seating"], object], asked: Callable[[], int]) -> Iterator[None]:
        """Words a fault in users' code, by doing the work `again` interpreted. `asked` is the seat then choosing."""
        try:
            yield
        except Endless:
            raise self._endless(asked()) from None
        except BdbQuit:
            raise KeyboardInterrupt from None
        except (BalanceError, CompileError):
            raise
        except (Exception, SystemExit) as error:
            if not faults.has_users_code(self.scenario):
                raise
            if self.interpreted or not isinstance(error, Exception):
                fault = faults.explained(self.scenario, None, error)
            else:
                fault = faults.replayed(
                    self.scenario, None, error, lambda: again(Seating(self.scenario, self.free, True))
                )
            if fault is None:
                raise
            raise fault from None

    def _endless(self, seat: int) -> BalanceError:
        draws = f"draws more than {dice.MOST_DRAWS} times"
        if seat < 0:
            cause = f"The game is too large to solve: one step {draws}, or one position can go on in too many ways."
        else:
            name = (usual_bot(self.scenario.game) if can(self.free, seat) else self.scenario.players[seat].bot).name
            ways = f"its dice can fall in more than {choices.MOST_OUTCOMES:,} ways"
            cause = f"The bot {name} cannot be solved: in one decision it {draws}, or {ways}."
        return BalanceError(cause, USE_RUN, self.scenario.file)
