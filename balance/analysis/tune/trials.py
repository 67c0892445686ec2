"""Plays candidates, and weighs their figures against the targets and the guards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from balance.analysis.figures.targets import MET, MISSED, TOO_CLOSE, judge, unmeasured
from balance.analysis.jobs import schedule
from balance.analysis.run import run
from balance.analysis.run.plan import measured, style
from balance.analysis.tune.space import Point
from balance.model import Scenario, Target
from balance.running.runner import Runner

Figures = Mapping[str, Any]

SPOILT = "breaks a guard"
LEEWAY = 0.02  # how far a guarded share may rise above the scenario's own


@dataclass(frozen=True, eq=False)
class Candidate:
    point: Point
    size: float
    changes: Mapping[str, Any]
    scenario: Scenario


@dataclass(frozen=True, eq=False)
class Trial:
    """How a candidate did in one stage."""

    candidate: Candidate
    stage: str
    seed: int
    figures: Figures
    targets: list[dict[str, Any]]
    guards: list[dict[str, Any]]
    unmeasured: list[str]

    @property
    def broken(self) -> list[str]:
        """The guards that it is over. Their leeway allows for chance, so no interval is needed."""
        return [guard["path"] for guard in self.guards if guard["figure"]["value"] > guard["max"]]

    @property
    def status(self) -> str:
        statuses = {target["status"] for target in self.targets}
        if self.broken:
            return SPOILT
        return MISSED if self.unmeasured or MISSED in statuses else TOO_CLOSE if TOO_CLOSE in statuses else MET

    @property
    def hopeful(self) -> bool:
        """Whether more games could yet show that it meets everything."""
        return not self.unmeasured and all(each["status"] != MISSED for each in self.targets + self.guards)

    @property
    def miss(self) -> float:
        """How far its figures lie outside the targets, in all; if none does, minus the mean room to spare."""
        excesses = [_excess(target) for target in self.targets] + [1.0] * len(self.unmeasured)
        return sum(excess for excess in excesses if excess > 0) or fmean(excesses)

    @property
    def merit(self) -> tuple[bool, float, float, float]:
        """Lowest is best: within the guards, then on target, then a small change, then with room to spare."""
        return bool(self.broken), max(0, self.miss), self.candidate.size, self.miss


def _excess(target: Figures) -> float:
    """As a part of the bound, so that shares and lengths can be added."""
    bounds = [(bound, sign) for bound, sign in [(target["min"], -1), (target["max"], 1)] if bound is not None]
    return float(max(sign * (target["figure"]["value"] - bound) / max(abs(bound), 0.01) for bound, sign in bounds))


def guards(scenario: Scenario, figures: Figures) -> list[Target]:
    """Limits on the games that nobody wins or finishes, but for those that have a target of their own."""
    # With one side, a game that nobody wins is a plain loss, and a designer may well want more of them.
    names = ["no_winner", "unfinished"] if len(scenario.sides) > 1 else ["unfinished"]
    return [
        Target(name, (name,), share=True, max=min(1.0, round(figures[name]["high"] + LEEWAY, 3)))
        for name in names
        if all(target.path != (name,) for target in scenario.targets)
    ]


def weigh(candidate: Candidate, stage: str, seed: int, figures: Figures, limits: Sequence[Target]) -> Trial:
    targets = candidate.scenario.targets
    judged = judge(targets, figures), judge(limits, figures), unmeasured(targets, figures)
    return Trial(candidate, stage, seed, figures, *judged)


def needs_analyses(scenario: Scenario) -> bool:
    """Whether a target is on a figure that takes more than playing the games."""
    return any({"action_values", "positions", "mirrors"} & set(target.path) for target in scenario.targets)


def in_full(scenario: Scenario, games: int, seed: int, runner: Runner) -> dict[str, Any]:
    """An ordinary run. It has no replays, whose numbers would lead to other games in the user's own file."""
    analyses = tuple(name for name in scenario.analyses if name != "replays")
    return run(replace(scenario, games=games, seed=seed, precision=None, analyses=analyses), runner)


def measure(
    scenarios: Sequence[Scenario], games: int, seed: int, runner: Runner, label: str
) -> Iterator[tuple[int, Figures]]:
    """Each one's index and figures, on the same dice. Raises KeyboardInterrupt after the last that was played."""
    if scenarios and needs_analyses(scenarios[0]):
        for number, scenario in enumerate(scenarios):
            yield number, in_full(scenario, games, seed, runner)
    else:
        fixtures = [schedule.Fixture(_quickest(replace(scenario, seed=seed)), games) for scenario in scenarios]
        for number, tally in sorted(schedule.play(fixtures, runner, label).items()):
            runner.progress(label, 1)
            yield number, measured(fixtures[number].scenario, tally)
    if runner.interrupted:
        raise KeyboardInterrupt


def _quickest(scenario: Scenario) -> Scenario:
    """Players who play alike play the same games in any order, so one seating will do, unless a target names one."""
    alike = len({style(player) for player in scenario.players}) == 1
    by_player = any(target.path[0] in ("players", "player_gap") for target in scenario.targets)
    return replace(scenario, seating="fixed") if alike and not by_player else scenario
