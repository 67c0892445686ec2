"""The stages of a search. Each plays fewer candidates than the last, for more games.

Screening and the heat play on the scenario's seed, and the final and the confirmation each on a fresh one. A target is
met only if its whole 95% interval is within bounds, so a candidate that truly misses passes both fresh seeds less than
one time in a thousand. At most 23 reach the final, so even if all of them only just miss, a search names a false winner
at most about one time in 70.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Literal, get_args

from balance.analysis.jobs.checking import check_compiled
from balance.analysis.run.precision import expected_games
from balance.analysis.tune.descent import Descent
from balance.analysis.tune.evaluation import Candidate, Evaluation, Ordinary, full_run, guards, measure, ordinary_cards
from balance.analysis.tune.sampler import explore
from balance.analysis.tune.space import Point, SearchSpace
from balance.errors import BalanceError
from balance.results import ResultsData
from balance.results.commands import Guard, Stage
from balance.results.figures import MET, Figures
from balance.running.runner import Runner
from balance.scenario import Scenario, changed

USUAL_CANDIDATES, MOST_CANDIDATES = 500, 10_000
PLAIN_CANDIDATES = 40  # the usual number for plain Python
MOST_GAMES = 10_000_000_000  # over the whole search, in plain games
MOST_HOPEFUL = {"heat": 60, "final": 10}  # candidates that go on to a stage because they may meet the targets
LABELS: dict[Stage, str] = {"heat": "Playing the best again", "final": "Playing the finalists on a fresh seed"}
LAST_FIRST: tuple[Stage, ...] = get_args(Stage)[::-1]
SURE = 3  # once this many have met the targets, larger changes need not go on
TRADE_OFFS = 6  # go on to show what each size of change can do
NEAREST = 3  # go on even if none may meet the targets
KEPT = 6  # one in so many of a descent's candidates
AT_ONCE = 50  # candidates that are screened together


class Search:
    """Raises BalanceError if there is too much to search."""

    def __init__(
        self, scenario: Scenario, runner: Runner, candidates: int | None = None, suggested: Mapping[str, int] = {}
    ) -> None:
        _check(scenario)
        self.scenario, self.runner, self.space = scenario, runner, SearchSpace(scenario)
        self.most_candidates, self.suggested = candidates, suggested
        usual = PLAIN_CANDIDATES if scenario.plain else USUAL_CANDIDATES
        self.budget = min(candidates or usual, self.space.combinations)
        self.method: Literal["exhaustive", "sampled", "descent"] = (
            "exhaustive" if self.budget == self.space.combinations else "descent" if self.space.of_cards else "sampled"
        )
        full = expected_games(scenario)
        self.games: dict[Stage, int] = {
            "screening": min(max(full // 100, min(-(-full // 4), 2000)), 100_000),
            "heat": max(full // 10, min(-(-full // 2), 10_000)),
            "final": full,
            "confirmation": full,
        }
        if self.method == "descent":  # it plays few candidates, and builds on what each shows
            self.games |= {"screening": self.games["heat"], "heat": full}
        # A candidate is chosen on one seed, so only another can say how good it is.
        seed = scenario.seed
        self.seeds = {"screening": seed, "heat": seed, "final": seed + 1, "confirmation": seed + 2}
        self._check_size()
        self.guards: dict[Guard, float] = {}
        self.ordinary: Ordinary = set()
        self.seen: dict[Point, Evaluation | None] = {}  # the latest for each point; None if it is forbidden
        self.skipped: dict[Point, str] = {}
        self.played: dict[tuple[Point, Stage], Evaluation] = {}
        self.entered = dict.fromkeys(self.games, 0)
        self.full_runs: dict[Point, ResultsData] = {}

    def _check_size(self) -> None:
        scenario, finalists = self.scenario, MOST_HOPEFUL["final"] + SURE + TRADE_OFFS + NEAREST
        if self.budget > MOST_CANDIDATES:
            cause = f"The search is too large: it has {self.budget:,} candidates, and the limit is {MOST_CANDIDATES:,}."
            raise BalanceError(cause, "Lower --candidates.", scenario.file)
        most = self.budget, MOST_HOPEFUL["heat"] + finalists, finalists, 1  # candidates in each stage
        games = sum(min(count, self.budget) * each for count, each in zip(most, self.games.values(), strict=True))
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

    def run(self) -> Evaluation:
        """The winner, confirmed; or else the nearest, whose status is not met."""
        base = self._start()
        if base.status == MET and (base := self._confirm(base.candidate)).status == MET:
            return base
        if self.method == "descent":
            contenders = Descent(self.space, self._try).run(self.suggested)
        else:
            contenders = self._go_on(base, self._screened(), "heat")
        contenders = self._go_on(base, contenders, "final")
        for each in sorted(contenders, key=lambda each: each.merit):
            if each.status == MET and (again := self._confirm(each.candidate)).status == MET:
                return again
        # The nearest is not played a second time, or a near miss would get a second chance to be lucky.
        finalists = [each for each in self.latest() if each.stage in ("final", "confirmation")]
        nearest = min(finalists, key=lambda each: (bool(each.broken), not each.hopeful, each.merit))
        if nearest.stage != "confirmation":
            self._full_run(nearest.candidate, "final")
        return nearest

    def _screened(self) -> list[Evaluation]:
        if self.method == "exhaustive":
            points = self.space.everything()
            for start in range(0, len(points), AT_ONCE):
                self._screen(points[start : start + AT_ONCE])
        else:
            explore(self.space, self.budget, self._screen, self.seen)
        return self.latest()

    def _go_on(self, base: Evaluation, contenders: Sequence[Evaluation], stage: Stage) -> list[Evaluation]:
        going_on = [each for each in _promoted(contenders, MOST_HOPEFUL[stage]) if each is not base.candidate]
        return [base, *self._play(going_on, stage, LABELS[stage])]

    def leave(self, results: ResultsData) -> Evaluation:
        """Takes a run of the scenario as it is for the whole search."""
        self.seeds["final"], self.full_runs[self.space.origin] = results["seed"], results
        return self._note(Candidate(self.space.origin, 0.0, {}, self.scenario), "final", results)

    def latest(self) -> list[Evaluation]:
        return [each for each in self.seen.values() if each]

    def _start(self) -> Evaluation:
        """The scenario itself goes straight to the final. Its figures there set the guards."""
        base = Candidate(self.space.origin, 0.0, {}, changed(self.scenario, {}))
        games, seed = self.games["final"], self.seeds["final"]
        check_compiled([(base.scenario, games, 0)], self.runner)
        label, of_cards = "Playing the scenario as it is", self.space.of_cards
        for _, figures in measure([base.scenario], games, seed, self.runner, label, of_cards):
            self.guards = guards(self.scenario, figures)
            self.ordinary = ordinary_cards(self.scenario, figures) if of_cards else set()
            evaluation = self._note(base, "final", figures)
        return evaluation

    def _screen(self, points: Sequence[Point]) -> None:
        label = f"Screening from candidate {len(self.seen) + 1:,} of {self.budget:,}"
        self._play(self._built(point for point in points if point not in self.seen), "screening", label)

    def _try(self, points: Sequence[Point], stage: Stage) -> dict[Point, Evaluation]:
        """How these do in a stage, as far as the rules and the budget allow. None is played twice."""
        known = [each.candidate for point in points if (each := self.seen.get(point))]
        # The last few of the budget are kept for the heat, which alone leads to the final.
        left = self.budget - len(self.seen) - (self.budget // KEPT if stage == "screening" else 0)
        new = [point for point in points if point not in self.seen][: max(0, left)]
        label = f"Trying changes to cards, from candidate {len(self.seen) + 1:,}"
        self._play([each for each in known if (each.point, stage) not in self.played] + self._built(new), stage, label)
        return {point: self.played[point, stage] for point in points if (point, stage) in self.played}

    def _built(self, points: Iterable[Point]) -> list[Candidate]:
        candidates = []
        for point in dict.fromkeys(points):
            try:
                candidates.append(Candidate(point, self.space.size(point), *self.space.build(point)))
            except BalanceError as error:
                self.seen[point], self.skipped[point] = None, error.cause
        return candidates

    def _play(self, candidates: Sequence[Candidate], stage: Stage, label: str) -> list[Evaluation]:
        scenarios = [candidate.scenario for candidate in candidates]
        played = measure(scenarios, self.games[stage], self.seeds[stage], self.runner, label, self.space.of_cards)
        return [self._note(candidates[number], stage, figures) for number, figures in played]

    def _note(self, candidate: Candidate, stage: Stage, figures: Figures) -> Evaluation:
        evaluation = Evaluation(candidate, stage, figures, self.guards, self.ordinary)
        self.played[candidate.point, stage] = evaluation
        # A descent goes back to fewer games, to compare like with like.
        self.seen[candidate.point] = next(filter(None, (self.played.get((candidate.point, s)) for s in LAST_FIRST)))
        self.entered[stage] += 1
        return evaluation

    def _full_run(self, candidate: Candidate, stage: Stage) -> ResultsData:
        results = full_run(candidate.scenario, self.games[stage], self.seeds[stage], self.runner)
        self.full_runs[candidate.point] = results
        return results

    def _confirm(self, candidate: Candidate) -> Evaluation:
        return self._note(candidate, "confirmation", self._full_run(candidate, "confirmation"))


def _check(scenario: Scenario) -> None:
    for target in scenario.targets:
        if target.path[0] == "variants":
            cause = f"A search plays no variants, so it cannot aim for {target.name}."
            raise BalanceError(cause, "Remove that target.", scenario.file)


def by_size(contenders: Iterable[Evaluation]) -> list[Evaluation]:
    return sorted(contenders, key=lambda each: (each.candidate.size, each.miss))


def _promoted(contenders: Sequence[Evaluation], most: int) -> list[Candidate]:
    """The smallest changes that may meet the targets, the nearest if none may, and some to show the trade-offs."""
    ordered = by_size(contenders)
    sure = [each for each in ordered if each.status == MET][:SURE]
    largest = sure[-1].candidate.size if len(sure) == SURE else float("inf")
    hopeful = [each for each in ordered if each.hopeful and each.candidate.size <= largest]
    hopeful.sort(key=lambda each: each.merit)
    nearest = sorted(contenders, key=lambda each: each.merit)[:NEAREST]
    best = _front(contenders)
    spread = [best[round(n * (len(best) - 1) / TRADE_OFFS)] for n in range(1, TRADE_OFFS + 1)] if best else []
    return list(dict.fromkeys(each.candidate for each in [*hopeful[:most], *sure, *nearest, *spread]))


def _front(contenders: Iterable[Evaluation]) -> list[Evaluation]:
    """Those within the guards that do better than every smaller change, smallest first."""
    best: list[Evaluation] = []
    for each in by_size(contenders):
        if not each.broken and (not best or each.miss < best[-1].miss):
            best.append(each)
    return best
