"""A scenario made ready to play."""

import hashlib
from bdb import BdbQuit
from collections.abc import Callable
from copy import deepcopy
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from balance.compiler import WIDTH, CompileError, GameUnits
from balance.engine.batches import play_batches
from balance.engine.code import needs_sight
from balance.engine.draws import DrawTally, no_tally
from balance.engine.interpreted import play_interpreted
from balance.engine.linking import linked_kernel
from balance.engine.records import EVENTS, Ints, Records, shares_by_outcome
from balance.engine.repeats import Repeats
from balance.engine.setup import Answer, MatchValues, Setup, Way
from balance.engine.single import play_singly, play_with_piles
from balance.errors import BalanceError
from balance.kit import Dice, Log, Rules, State
from balance.kit.primitives import Code
from balance.model import Scenario
from balance.usercode import faults

KERNELS = {"lanes": play_batches, "compiled": play_singly, "interpreted": play_interpreted}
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
        seed = np.frombuffer(hashlib.sha256(f"balance {scenario.seed}".encode()).digest(), "<u4").tolist()
        kinds, events = list(scenario.game.kinds.values()), len(self.events)
        self._shared = {"seed": seed, "max_rounds": scenario.max_rounds, "events": events, "kinds": kinds}
        self._by_seating: dict[tuple[int, ...], MatchValues] = {}
        self._by_lineup: dict[Scenario, Match] = {scenario: self}
        self._kernels: dict[object, Callable[..., Any]] = {}
        self._repeats = Repeats(lambda index: self._records(index, 1, 1, self.blank_records(1))[:, 0])

    def in_game(self, index: int) -> "Match":
        """Each lineup of roles has rules of its own, and so a match of its own."""
        scenario = self.scenario.in_game(index)
        if scenario not in self._by_lineup:
            if (other := Match(scenario, self.way)).events != self.events:
                raise BalanceError("The game's events differ from one lineup of roles to another.", "List them all.")
            if (scenario.card_names, scenario.routes) != (self.scenario.card_names, self.scenario.routes):
                fix = "Keep them the same for all, and let `start` deal each role its own."
                raise BalanceError("The game's cards, or its piles, differ from one lineup of roles to another.", fix)
            self._by_lineup.setdefault(scenario, other)
        return self._by_lineup[scenario]

    def values_for(self, index: int) -> MatchValues:
        """Under the seating of this game."""
        scenario = self.scenario
        seating = scenario.seatings[index % len(scenario.seatings)]
        if seating not in self._by_seating:
            seated = scenario.seated(index)
            by_seat = zip(seating, seated.players, strict=True)
            cells = [cell for p, player in by_seat for cell in self._players[p] or self._player_cells(player, seated)]
            self._by_seating[seating] = self.values(players=cells, **self._shared)
        return self._by_seating[seating]

    def run(self, kernel: Callable[..., Answer], first: int, stride: int, games: int, into: object) -> Answer:
        """Runs a kernel over `games` games, from index `first`, at a stride that keeps to one seating.

        The kernel is made by `over_games`, and writes what it finds `into` arrays.
        A fault in users' code raises `GameFault`, for the first of these games that has one.
        """
        if (own := self.in_game(first)) is not self:
            return own.run(kernel, first, stride, games, into)

        def call(played: Match, skipped: int, some: int, into: object, code: object = None) -> Answer:
            arguments = played.values_for(first), first + skipped * stride, stride, some, into
            return played._ready(kernel, code or played.code, arguments)(*arguments)

        if not self.scenario.has_users_code or self.way == "lanes":
            return call(self, 0, games, into)
        if self.interpreted:
            return self._interpret(lambda code: call(self, 0, games, into, code), first, stride)
        try:
            with self.placed():
                return call(self, 0, games, into)
        except (BalanceError, CompileError):
            raise
        except Exception as error:
            # Find the first game that raises, and play it again, interpreted, to say why.
            sound, cause = faults.first_failing(lambda skip, some: call(self, skip, some, deepcopy(into)), games, error)
        index, plain = first + sound * stride, match(self.scenario, "interpreted")
        raise faults.replayed(self.scenario, index, cause, lambda: call(plain, sound, 1, deepcopy(into)))

    def _ready(self, kernel: Callable[..., Answer], code: object, example: tuple[Any, ...]) -> Callable[..., Answer]:
        """The kernel, given the game, the layout and the rules."""
        if self.way != "compiled":
            return partial(self.kernel(kernel), code, self.layout, self.rules)
        if kernel not in self._kernels:
            game = GameUnits(vars(self.code), self.layout, self.rules)
            # Nearly all games are played by this one. The rest are not worth the wait for linking.
            if kernel in (play_singly, play_with_piles):
                piles = kernel is play_with_piles
                self._kernels[kernel] = linked_kernel(self.scenario, piles, game, self._bots, *example)
            else:
                self._kernels[kernel] = game.by_address(kernel)
        return self._kernels[kernel]

    def _interpret(self, play: Callable[[Code], Answer], first: int, stride: int) -> Answer:
        """Counts the games as they start, so that none need be played twice to name the one at fault."""
        index = first - stride

        def start(state: State, rules: Rules, dice: Dice, log: Log) -> None:
            nonlocal index
            index += stride
            self.code.start(state, rules, dice, log)

        try:
            with self.limits():
                return play(Code(**vars(self.code) | {"start": start}))
        except BdbQuit:
            raise KeyboardInterrupt from None
        except (Exception, SystemExit) as error:
            raise faults.explained(self.scenario, max(index, first), error) or error from None

    def blank_records(self, games: int) -> Records:
        return np.empty((EVENTS + len(self.events), games + WIDTH), np.int32)  # lanes write whole vectors

    @cached_property
    def shares(self) -> Ints:
        return shares_by_outcome(self.scenario)

    def records(
        self, first: int, stride: int, games: int, into: Records | None = None, draws: DrawTally | None = None
    ) -> Records:
        """Plays games, and returns their records."""
        records = self._records(first, stride, games, self.blank_records(games) if into is None else into, draws)
        if self.scenario.interpreted:  # compiled play can keep nothing, and --interpret must print each game once
            self._repeats.after(first, stride, records)
        return records

    def _records(
        self, first: int, stride: int, games: int, records: Records, draws: DrawTally | None = None
    ) -> Records:
        if self.scenario.game.State._structure.has_piles:
            self.run(play_with_piles, first, stride, games, (records, draws.row if draws else no_tally(), self.shares))
            return records[:, :games]
        try:
            self.run(play_singly if self.scenario.game.codes else KERNELS[self.way], first, stride, games, records)
        except Exception:
            if self.way != "lanes":
                raise
            # A bot outgrew its lane, or has a fault, which one game at a time will meet again.
            match(self.scenario, "compiled").run(play_singly, first, stride, games, records)
        return records[:, :games]


def forget_matches() -> None:
    """For a process that lives long, and reads every scenario afresh."""
    fastest_way.cache_clear()
    match.cache_clear()


@lru_cache(maxsize=1024)
def fastest_way(scenario: Scenario) -> Way:
    """Lanes, unless the game or its numbers rule them out, or its bots think for so long that they would not help."""
    bots = [player.bot for player in scenario.players]
    quick = scenario.cost == 1 and not any(bot.prepare or needs_sight(bot.function, scenario.game) for bot in bots)
    if scenario.game.on_lanes and scenario.games <= WORTH_COMPILING:
        return "compiled"
    fits = scenario.game.trusted and not scenario.roles and scenario.rules.fit_lanes()
    return "lanes" if quick and fits else "compiled"


@lru_cache(maxsize=1024)
def match(scenario: Scenario, way: Way) -> Match:
    return Match(scenario, way)


def compile_step(scenario: Scenario) -> None:
    """Puts the game's `apply` in the cache. It needs no bots, so another process can do this while they compile."""
    setup = Setup(scenario, "compiled")
    game = GameUnits(vars(setup.code), setup.layout, setup.rules)
    _ = game.units[game.names.index("apply")].bitcode
