"""`balance run`: plays a scenario and gathers its results."""

import time
from dataclasses import replace

from balance.analysis.budget import Budget
from balance.analysis.figures.match import sampled_figures
from balance.analysis.figures.results import add_variants, finish, new_results
from balance.analysis.figures.variants import Pairs, variant_figures
from balance.analysis.jobs.checking import check_compiled
from balance.analysis.jobs.tallies import Tally
from balance.analysis.optional import Played, analysis
from balance.analysis.run.ahead import compiling_ahead
from balance.analysis.run.plan import Plan
from balance.analysis.run.precision import Checkpoints
from balance.analysis.watcher import NO_WATCHER, Watcher
from balance.failures import contained
from balance.model import Scenario, Target
from balance.results import ResultsData, stored
from balance.results.analyses import Analyses
from balance.results.figures import VariantFigures
from balance.results.sizes import MOST_MATCH_GAMES
from balance.running.runner import Runner
from balance.usercode.faults import IgnoredBar


def run(scenario: Scenario, runner: Runner, watcher: Watcher = NO_WATCHER) -> ResultsData:
    """Raises KeyboardInterrupt if it is interrupted before any games are counted."""
    try:
        with compiling_ahead(scenario, runner):
            return _Run(scenario, runner, watcher).results()
    except IgnoredBar:
        # The bot plays by the rules, so all else can still be measured.
        others = tuple(name for name in scenario.analyses if name != "actions")
        return _Run(replace(scenario, analyses=others), runner, watcher).results() | {"left_out": {"actions": "bot"}}


def run_for_targets(scenario: Scenario, runner: Runner) -> ResultsData:
    """A run of the scenario alone, which works out only the figures that its targets name."""
    needed = tuple(name for name in scenario.analyses if any(each.analysis == name for each in scenario.targets))
    return run(replace(scenario, analyses=needed, only_targets=True, precision=None, variants=(), sweep={}), runner)


def _analysed_alone(target: Target) -> bool:
    return target.path[0] in Analyses.__annotations__ or target.analysis == "cards"


class _Run:
    """Holds all that is done so far, so that it can carry on to partial results wherever Ctrl-C lands."""

    def __init__(self, scenario: Scenario, runner: Runner, watcher: Watcher) -> None:
        self.scenario, self.runner, self.start = scenario, runner, time.perf_counter()
        self.watcher = watcher
        self.plan = plan = Plan(scenario)
        matches = [match.scenario for match in plan.matches]
        matches += [match for name in scenario.analyses for match in analysis(name).matches(scenario)]
        check_compiled([(match, plan.games, 0) for match in matches], runner, scenario.only_targets)
        self.checkpoints = Checkpoints(scenario.precision, plan.games, plan.cycle) if scenario.precision else None
        self.tallies: list[Tally] = []  # for each of the plan's matches
        self.variants: dict[int, VariantFigures] = {}
        self.found: ResultsData | None = None
        self.analyses, self.analyses_left = list(scenario.analyses), list(scenario.analyses)
        self.failed: list[str] = []

    def results(self) -> ResultsData:
        while True:
            try:
                return self._carry_on()
            except KeyboardInterrupt:
                self.runner.interrupted = True
                if not self.tallies:
                    raise

    def _carry_on(self) -> ResultsData:
        while not self.runner.interrupted and (checkpoint := self._next_checkpoint()):
            self._play_up_to(*checkpoint)
        if not self.tallies:
            raise KeyboardInterrupt
        if self.watcher.counted:
            self.watcher.counted(self._figures())
        while (results := self._analysed()) is None:
            # It may have left half of its figures, or spoilt the sample, so the others start afresh without it.
            others = [name for name in self.analyses if name != self.analyses_left[0]]
            self.found, self.variants, self.analyses, self.analyses_left = None, {}, others, list(others)
        if self.failed:
            results["failed"] = self.failed
        self._analyse_variants(results)
        if self.checkpoints:
            results["precision"] = self.checkpoints.outcome(results)
        return finish(results, self.scenario, self.runner, self.start)

    def _analysed(self) -> ResultsData | None:
        """None if the first of `analyses_left` fails."""
        results, scenario = self._figures(), replace(self.scenario, analyses=tuple(self.analyses))
        played = Played(scenario, self.runner, self.tallies[0], Budget(scenario, results), self.failed)
        results["analysis_budget"] = played.budget.steps
        for name in list(self.analyses_left):
            with contained(f"The analysis “{name}” was left out.", self.failed):
                analysis(name).add(played, results)
                added = {key: results.get(key) for key in Analyses.__annotations__}
                stored.dumps(added)  # which raises if a figure has overflowed
                self.analyses_left.remove(name)
            if name in self.analyses_left:
                return None
        return results

    def _analyse_variants(self, results: ResultsData) -> None:
        """Variants go without the analyses, but for the figures that targets name."""
        targets = tuple(each for each in self.scenario.targets if _analysed_alone(each))
        games = min(results["games"], MOST_MATCH_GAMES)
        for variant, figures in zip(self.scenario.variants, results["variants"], strict=True):
            if targets and not self.runner.interrupted:
                alone = replace(variant.scenario, targets=targets, games=games)
                figures["targets"] = run_for_targets(alone, self.runner)["targets"]

    def _next_checkpoint(self) -> tuple[int, str] | None:
        if self.checkpoints:
            return self.checkpoints.after(self._figures() if self.tallies else None)
        return None if self.tallies else (self.plan.games, "Playing")

    def _play_up_to(self, games: int, label: str) -> None:
        first = self.tallies[0].games if self.tallies else 0
        job = self.plan.job(games - first, self.runner.interpreted)

        def in_all(tallies: list[Tally]) -> list[Tally]:
            return job.merge(self.tallies, tallies) if self.tallies else tallies

        def so_far(tallies: list[Tally]) -> None:
            if self.watcher.so_far:
                self.watcher.so_far(first + tallies[0].games, lambda: self._early(in_all(tallies)))

        if tallies := self.runner.run(job, games, label, first, so_far)[0]:
            self.tallies = in_all(tallies)

    def _early(self, tallies: list[Tally]) -> ResultsData:
        """Without a sweep's points, which may be too many to work out again and again."""
        results = new_results(self.scenario, "run", sampled_figures(self.scenario, tallies[0]))
        named = (number for number, variant in enumerate(self.scenario.variants, 1) if not variant.point)
        results["variants"] = [self._variant(number, tallies, results) for number in named]
        return finish(results, self.scenario, self.runner, self.start)

    def _variant(self, number: int, tallies: list[Tally], results: ResultsData) -> VariantFigures:
        variant = self.scenario.variants[number - 1]
        figures = sampled_figures(variant.scenario, tallies[number])
        pairs = Pairs(variant.scenario, tallies[number], self.scenario, tallies[0])
        return variant_figures(variant, figures, self.scenario, results, pairs)

    def _figures(self) -> ResultsData:
        """The results without the analyses, over all the games so far."""
        scenario, tally = self.scenario, self.tallies[0]
        if self.found and self.found["games"] == tally.games:
            return self.found
        results = new_results(scenario, "run", sampled_figures(scenario, tally))
        for number in range(1, len(scenario.variants) + 1):
            if number not in self.variants or self.variants[number]["games"] != tally.games:
                self.variants[number] = self._variant(number, self.tallies, results)
                self.runner.progress("Comparing", number / len(scenario.variants))
        add_variants(results, scenario, list(self.variants.values()))
        self.found = results
        return results
