"""The stages of a search. Each plays fewer candidates than the last, for more games."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from balance.analysis.figures.targets import MET
from balance.analysis.run.precision import usual_need
from balance.analysis.tune import trials
from balance.analysis.tune.sampler import explore
from balance.analysis.tune.space import Point, Space
from balance.analysis.tune.trials import Candidate, Trial
from balance.errors import BalanceError
from balance.model import Target
from balance.running.runner import Runner
from balance.scenario import Scenario, changed

USUAL_CANDIDATES, MOST_CANDIDATES = 500, 10_000
MOST_GAMES = 10_000_000_000  # over the whole search, in plain games
SCREENING, HEAT, FINAL, CONFIRMATION = "screening", "heat", "final", "confirmation"
PLACES = {HEAT: 60, FINAL: 10}  # for candidates that may meet the targets
SURE = 3  # once this many have met the targets, larger changes need not go on
TRADE_OFFS = 6
NEAREST = 3
BATCH = 50


class Search:
    """Raises BalanceError if there is nothing to search, or too much."""

    def __init__(self, scenario: Scenario, runner: Runner, candidates: int | None = None) -> None:
        _check(scenario)
        self.scenario, self.runner, self.space = scenario, runner, Space(scenario)
        self.budget = min(candidates or USUAL_CANDIDATES, self.space.combinations)
        self.exhaustive = self.budget == self.space.combinations
        full = min(scenario.games, usual_need(scenario.precision)) if scenario.precision else scenario.games
        self.games = {
            SCREENING: min(max(full // 100, min(-(-full // 4), 2000)), 100_000),
            HEAT: max(full // 10, min(-(-full // 2), 10_000)),
            FINAL: full,
            CONFIRMATION: full,
        }
        # A candidate is chosen on one seed, so only another can say how good it is.
        seed = scenario.seed
        self.seeds = {SCREENING: seed, HEAT: seed, FINAL: seed + 1, CONFIRMATION: seed + 2}
        self._check_size()
        self.guards: list[Target] = []
        self.seen: dict[Point, Trial | None] = {}  # the latest trial of each point; None if it is forbidden
        self.skipped: dict[Point, str] = {}
        self.entered = dict.fromkeys(self.games, 0)
        self.reports: dict[Point, dict[str, Any]] = {}  # the ordinary runs

    def _check_size(self) -> None:
        scenario, finalists = self.scenario, PLACES[FINAL] + SURE + TRADE_OFFS + NEAREST
        if self.budget > MOST_CANDIDATES:
            cause = f"The search is too large: it has {self.budget:,} candidates, and the limit is {MOST_CANDIDATES:,}."
            raise BalanceError(cause, "Lower --candidates.", scenario.file)
        entries = {SCREENING: self.budget, HEAT: PLACES[HEAT] + finalists, FINAL: finalists, CONFIRMATION: 1}
        games = sum(min(entries[stage], self.budget) * each for stage, each in self.games.items())
        effort = games * self._cost()
        if effort > MOST_GAMES:
            slow = f", which with its slow bots count as {effort:,}" if effort > games else ""
            size = f"{self.budget:,} candidates need up to {games:,} games{slow}"
            cause = f"The search is too large: {size}, and the limit is {MOST_GAMES:,}."
            raise BalanceError(cause, "Lower --games or --candidates.", scenario.file)

    def _cost(self) -> int:
        costs = [self.scenario.cost]
        for path, values in self.scenario.tune.items():
            for value in values[:20] if path.startswith("players") else ():
                with suppress(BalanceError):
                    costs.append(changed(self.scenario, {path: value}).cost)
        return max(costs)

    def run(self) -> Trial:
        """The winner, confirmed; or else the nearest, whose status is not met."""
        base = self._start()
        if base.status == MET and (base := self._confirm(base.candidate)).status == MET:
            return base
        if self.exhaustive:
            points = self.space.everything()
            for start in range(0, len(points), BATCH):
                self._screen(points[start : start + BATCH])
        else:
            explore(self.space, self.budget, self._screen, self.seen)
        field = self.latest()
        for stage, label in (HEAT, "Playing the best again"), (FINAL, "Playing the finalists on a fresh seed"):
            going_on = [each for each in promoted(field, PLACES[stage]) if each is not base.candidate]
            field = [base, *self._play(going_on, stage, label)]
        for trial in sorted(field, key=lambda trial: trial.merit):
            if trial.status == MET and (again := self._confirm(trial.candidate)).status == MET:
                return again
        # The nearest is not played a second time, or a near miss would get a second chance to be lucky.
        finalists = [trial for trial in self.latest() if trial.stage in (FINAL, CONFIRMATION)]
        nearest = min(finalists, key=lambda trial: (bool(trial.broken), not trial.hopeful, trial.merit))
        if nearest.stage != CONFIRMATION:
            self._report(nearest.candidate, FINAL)
        return nearest

    def latest(self) -> list[Trial]:
        return [trial for trial in self.seen.values() if trial]

    def _start(self) -> Trial:
        """The scenario itself goes straight to the final. Its figures there set the guards."""
        base = Candidate(self.space.origin, 0.0, {}, changed(self.scenario, {}))
        games, seed = self.games[FINAL], self.seeds[FINAL]
        for _, figures in trials.measure([base.scenario], games, seed, self.runner, "Playing the scenario as it is"):
            self.guards = trials.guards(self.scenario, figures)
            trial = self._note(base, FINAL, figures)
        return trial

    def _screen(self, points: Sequence[Point]) -> None:
        label, candidates = f"Screening from candidate {len(self.seen) + 1:,} of {self.budget:,}", []
        for point in dict.fromkeys(point for point in points if point not in self.seen):
            try:
                candidates.append(Candidate(point, self.space.size(point), *self.space.build(point)))
            except BalanceError as error:
                self.seen[point], self.skipped[point] = None, error.cause
        self._play(candidates, SCREENING, label)

    def _play(self, candidates: Sequence[Candidate], stage: str, label: str) -> list[Trial]:
        scenarios = [candidate.scenario for candidate in candidates]
        played = trials.measure(scenarios, self.games[stage], self.seeds[stage], self.runner, label)
        return [self._note(candidates[number], stage, figures) for number, figures in played]

    def _note(self, candidate: Candidate, stage: str, figures: trials.Figures) -> Trial:
        trial = self.seen[candidate.point] = trials.weigh(candidate, stage, self.seeds[stage], figures, self.guards)
        self.entered[stage] += 1
        return trial

    def _report(self, candidate: Candidate, stage: str) -> dict[str, Any]:
        results = trials.in_full(candidate.scenario, self.games[stage], self.seeds[stage], self.runner)
        if self.runner.interrupted:
            raise KeyboardInterrupt
        self.reports[candidate.point] = results
        return results

    def _confirm(self, candidate: Candidate) -> Trial:
        return self._note(candidate, CONFIRMATION, self._report(candidate, CONFIRMATION))


def _check(scenario: Scenario) -> None:
    if not scenario.tune:
        fix = "Name the settings that may change, such as `tune: {rules.NAME: {from: 1, to: 5}}`."
        raise BalanceError("There is nothing to tune.", fix, scenario.file)
    if not scenario.targets:
        fix = "Say what to aim for, such as `targets: {seat_gap: {max: 3%}}`."
        raise BalanceError("There are no targets to tune for.", fix, scenario.file)
    for target in scenario.targets:
        if target.path[0] == "variants":
            cause = f"A search plays no variants, so it cannot aim for {target.name}."
            raise BalanceError(cause, "Remove that target.", scenario.file)


def promoted(field: Sequence[Trial], places: int) -> list[Candidate]:
    """The smallest changes that may meet the targets, the nearest if none may, and some to show the trade-offs."""
    by_size = sorted(field, key=lambda trial: (trial.candidate.size, trial.miss))
    sure = [trial for trial in by_size if trial.status == MET][:SURE]
    largest = sure[-1].candidate.size if len(sure) == SURE else float("inf")
    hopeful = [trial for trial in by_size if trial.hopeful and trial.candidate.size <= largest]
    hopeful.sort(key=lambda trial: trial.merit)
    nearest = sorted(field, key=lambda trial: trial.merit)[:NEAREST]
    best = front(field)
    spread = [best[round(n * (len(best) - 1) / TRADE_OFFS)] for n in range(1, TRADE_OFFS + 1)] if best else []
    return list(dict.fromkeys(trial.candidate for trial in [*hopeful[:places], *sure, *nearest, *spread]))


def front(field: Iterable[Trial]) -> list[Trial]:
    """Those within the guards that do better than every smaller change, smallest first."""
    best: list[Trial] = []
    for trial in sorted(field, key=lambda trial: (trial.candidate.size, trial.miss)):
        if not trial.broken and (not best or trial.miss < best[-1].miss):
            best.append(trial)
    return best
