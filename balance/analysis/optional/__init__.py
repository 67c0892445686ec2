"""The analyses that a scenario may list. Each is a module here, under that name, which defines `ANALYSIS`.

docs/internals/architecture.md walks through adding one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

from balance.analysis.budget import Budget, sample_size
from balance.analysis.jobs.sample import Observer, Sample, Sampling
from balance.analysis.jobs.tallies import Tally
from balance.analysis.replays.examples import examples
from balance.analysis.replays.pictures import Pictures
from balance.analysis.replays.tables import Tables
from balance.engine.replay import Replay
from balance.failures import contained, describing
from balance.kit import Table
from balance.model import Scenario
from balance.results import ResultsData
from balance.results.analyses import Replays
from balance.running.runner import Runner

SAMPLING = "Following games"


@dataclass(frozen=True)
class Played:
    """A run whose games have been tallied. What costs more is worked out once, when an analysis first needs it."""

    scenario: Scenario
    runner: Runner
    tally: Tally
    budget: Budget
    failed: list[str]  # a notice for each part that has failed

    @cached_property
    def sample(self) -> Sample | None:
        """What the analyses' observers saw in the run's first games. None if the run is interrupted."""
        scenario, runner, cycle = self.scenario, self.runner, len(self.scenario.seatings)
        runner.run(Sampling(scenario, 1, (), cycle=cycle), 0, SAMPLING)  # compiles where Ctrl-C is heard
        if runner.interrupted:
            return None
        observers = [each for name in scenario.analyses for each in analysis(name).observers(self)]
        job = Sampling(scenario, self.budget.game_steps, observers, cycle=cycle)
        observed, _ = runner.run(job, sample_size(scenario, self.budget), SAMPLING)
        return Sample.of(observed) if observed and not runner.interrupted else None

    @cached_property
    def pictures(self) -> Pictures | Tables | None:
        if draw := self.scenario.game.picture:
            with contained("The report shows no board.", self.failed):
                replay = self._replay(0)
                with describing():
                    first = draw(replay.start, replay.scenario.rules)
                    if isinstance(first, Table):
                        return Tables(self.scenario, draw, first)
                    return Pictures(self.scenario, draw, first)
        return None

    @cached_property
    def examples(self) -> Replays | None:
        """A typical game of the sample, the shortest and the longest, step by step."""
        if self.sample:
            with contained("The replays, and any maps of the board, were left out.", self.failed):
                return examples(self.sample.games, self._replay, self.pictures, self.failed)
        return None

    def _replay(self, index: int) -> Replay:
        return Replay(self.scenario, index, self.runner.interpreted, self.runner.call)


@dataclass(frozen=True)
class Analysis:
    # Adds its keys to the results. If Ctrl-C breaks into it, it is called again, and the runner then plays nothing.
    add: Callable[[Played, ResultsData], None]
    observers: Callable[[Played], Sequence[Observer]] = lambda played: ()  # of the sample
    # The other matches that it plays, so that users' code can be checked in them first.
    matches: Callable[[Scenario], Sequence[Scenario]] = lambda scenario: ()


def analysis(name: str) -> Analysis:
    found: Analysis = import_module(f"{__name__}.{name}").ANALYSIS
    return found
