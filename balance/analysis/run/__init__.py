"""A whole run: plays a scenario and gathers its results."""

import time
from dataclasses import replace
from functools import reduce
from typing import Any

from balance.analysis.figures.targets import judge, unmeasured
from balance.analysis.header import header
from balance.analysis.jobs.tallies import Tally
from balance.analysis.optional.actions import value_actions
from balance.analysis.positions import positions
from balance.analysis.run.plan import Plan
from balance.analysis.run.precision import Precision
from balance.analysis.stories import stories
from balance.model import Scenario
from balance.running.runner import Runner
from balance.usercode.faults import IgnoredBar


def run(scenario: Scenario, runner: Runner) -> dict[str, Any]:
    """Raises KeyboardInterrupt if it is interrupted before any games are counted."""
    try:
        return _run(scenario, runner)
    except IgnoredBar:
        # The bot plays by the rules, so all else can still be measured.
        others = tuple(name for name in scenario.analyses if name != "actions")
        return _run(replace(scenario, analyses=others), runner) | {"left_out": {"actions": "bot"}}


def _run(scenario: Scenario, runner: Runner) -> dict[str, Any]:
    work = _Run(scenario, runner)
    while True:
        try:
            return work.finish()
        except KeyboardInterrupt:
            runner.interrupted = True
            if not work.played:
                raise


class _Run:
    """Holds all that is done so far, so that `finish` can be called again wherever Ctrl-C lands."""

    def __init__(self, scenario: Scenario, runner: Runner) -> None:
        self.scenario, self.runner, self.start = scenario, runner, time.perf_counter()
        self.plan = plan = Plan(scenario, runner.interpreted)
        self.precision = Precision(scenario.precision, plan.games, plan.cycle) if scenario.precision else None
        self.played: list[list[Tally]] = []  # stretches of games, in order
        self.found: dict[str, Any] | None = None
        # An analysis that Ctrl-C breaks into is not begun again.
        self.analyses = iter([self._value_variants, self._value_positions, self._tell_stories])

    def finish(self) -> dict[str, Any]:
        scenario, runner = self.scenario, self.runner
        while not runner.interrupted and (stretch := self._next_stretch()):
            self._play(*stretch)
        if not self.played:
            raise KeyboardInterrupt
        found = self._figures()
        for analysis in self.analyses:
            analysis(found)
        if self.precision:
            found["precision"] = self.precision.outcome(found)
        for figures in found, *found["variants"]:
            figures["targets"] = judge(scenario.targets, figures)
            figures["unmeasured_targets"] = unmeasured(scenario.targets, figures)
        return header(scenario, "run", runner.interrupted, time.perf_counter() - self.start, runner.workers) | found

    def _games(self) -> int:
        return sum(tallies[0].games for tallies in self.played)

    def _next_stretch(self) -> tuple[int, str] | None:
        if self.precision:
            return self.precision.checkpoint(self._figures() if self.played else None)
        return None if self.played else (self.plan.games, "Playing")

    def _play(self, games: int, label: str) -> None:
        first = self._games()
        if tallies := self.runner.run(self.plan.job(games - first), games, label, first)[0]:
            self.played.append(tallies)

    def _figures(self) -> dict[str, Any]:
        if self.found is None or self.found["games"] != self._games():
            self.played = [reduce(self.plan.job(0).merge, self.played)]
            found = self.plan.results(self.played[0], lambda done: self.runner.progress("Comparing", done))
            self.found = found | {"positions": {}}
        return self.found

    def _value_variants(self, found: dict[str, Any]) -> None:
        if found["action_games"]:
            value_actions(self.scenario, found, self.runner)

    def _value_positions(self, found: dict[str, Any]) -> None:
        if found["action_games"]:
            found["positions"] = positions(self.scenario, self.played[0][0], self.runner)

    def _tell_stories(self, found: dict[str, Any]) -> None:
        found |= stories(self.scenario, self.played[0][0], self.runner)
