"""Plays candidates, and judges their figures against the targets and the guards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from balance.analysis.figures.match import sampled_figures
from balance.analysis.figures.targets import judge, status
from balance.analysis.jobs import schedule
from balance.analysis.lineups import is_mirror_match
from balance.analysis.run import run, run_for_targets
from balance.analysis.tune.space import Point
from balance.model import Scenario
from balance.results import ResultsData
from balance.results.cards import pack_of
from balance.results.commands import CandidateStatus, Guard, NewOutlier, Stage
from balance.results.figures import MET, MISSED, TOO_CLOSE, Figures, JudgedTarget, Setting
from balance.running.runner import Runner
from balance.scenario.changes.each_card import card_cell

LEEWAY = 0.02  # how far a guarded share may rise above the scenario's own

Ordinary = Set[tuple[str, str]]  # each card, with each kind of outlier that it must not become


@dataclass(frozen=True, eq=False)
class Candidate:
    point: Point
    size: float
    changes: Mapping[str, Setting]
    scenario: Scenario

    @cached_property
    def cards(self) -> set[str]:
        """Those that it changes."""
        return {cell.card for path in self.changes if (cell := card_cell(self.scenario.game, path))}


class Evaluation:
    """How a candidate did in one stage."""

    def __init__(
        self, candidate: Candidate, stage: Stage, figures: Figures, guards: Mapping[Guard, float], ordinary: Ordinary
    ) -> None:
        self.candidate, self.stage, self.figures = candidate, stage, figures
        self.guards, self.ordinary = guards, ordinary
        self.targets, self.unmeasured = judge(candidate.scenario.targets, figures)
        # The guards' leeway allows for chance, so no interval is needed.
        self.broken: list[Guard | NewOutlier] = [name for name, most in guards.items() if figures[name]["value"] > most]
        changed = [card for card in figures.get("cards", ()) if card["name"] in candidate.cards]
        self.new_outliers = {card["name"] for card in changed if (card["name"], card["outlier"]) in ordinary}
        self.broken += ["outlier"] if self.new_outliers else []

    @property
    def unjudged(self) -> bool:
        """Whether some target has no figure, or only a bound, which more games would not mend."""
        return bool(self.unmeasured) or any("cut_off" in target for target in self.targets)

    def seems_to_meet(self, paths: Iterable[str]) -> bool:
        """Whether these targets' figures lie within their bounds, leaving their intervals aside."""
        return set(paths) <= {target["path"] for target in self.targets if _excess(target) <= 0}

    @property
    def status(self) -> CandidateStatus:
        statuses = {target["status"] for target in self.targets}
        if self.broken:
            return "breaks a guard"
        return MISSED if self.unjudged or MISSED in statuses else TOO_CLOSE if TOO_CLOSE in statuses else MET

    @property
    def hopeful(self) -> bool:
        """Whether more games could yet show that it meets everything."""
        guards = [status(self.figures[name], None, most) for name, most in self.guards.items()]
        statuses = [*guards, *(target["status"] for target in self.targets)]
        return not (self.unjudged or self.new_outliers or MISSED in statuses)

    @property
    def miss(self) -> float:
        """How far its figures lie outside the targets, in all; if none does, minus the mean room to spare."""
        excesses = [_excess(target) for target in self.targets] + [1.0] * len(self.unmeasured)
        return sum(excess for excess in excesses if excess > 0) or fmean(excesses or [0])

    @property
    def merit(self) -> tuple[bool, float, float, float]:
        """Lowest is best: within the guards, then on target, then a small change, then with room to spare."""
        return bool(self.broken), max(0, self.miss), self.candidate.size, self.miss


def _excess(target: JudgedTarget) -> float:
    """As a part of the bound, so that shares and lengths can be added."""
    bounds = [(bound, sign) for bound, sign in [(target["min"], -1), (target["max"], 1)] if bound is not None]
    excess = max(sign * (target["figure"]["value"] - bound) / max(abs(bound), 0.01) for bound, sign in bounds)
    return max(excess, 0) + target["cut_off"] if "cut_off" in target else excess


def guards(scenario: Scenario, figures: Figures) -> dict[Guard, float]:
    """Limits on the games that nobody wins or finishes, but for those that have a target of their own."""
    # With one side, a game that nobody wins is a plain loss, and a designer may well want more of them.
    names: list[Guard] = ["no_winner", "unfinished"] if len(scenario.sides) > 1 else ["unfinished"]
    targeted = {target.name for target in scenario.targets}
    return {name: min(1.0, round(figures[name]["high"] + LEEWAY, 3)) for name in names if name not in targeted}


def ordinary_cards(scenario: Scenario, figures: Figures) -> Ordinary:
    """Roles are easily levelled by breaking a card. One that already lies outside its pack is not held to it."""
    found = set()
    for card in figures.get("cards", ()) if all(target.name != "card_gap" for target in scenario.targets) else ():
        if (worth := card["draw_worth"]) and (pack := pack_of(figures, card)):
            inside = {"weak": worth["value"] > pack[0], "strong": worth["value"] < pack[1]}
            found |= {(card["name"], side) for side in inside if inside[side]}
    return found


def full_run(scenario: Scenario, games: int, seed: int, runner: Runner) -> ResultsData:
    """An ordinary run. It has no replays, whose numbers would lead to other games in the user's own file."""
    analyses = tuple(name for name in scenario.analyses if name != "replays")
    return _whole(run(replace(scenario, games=games, seed=seed, precision=None, analyses=analyses), runner))


def _whole(results: ResultsData) -> ResultsData:
    if results["partial"]:
        raise KeyboardInterrupt
    return results


def measure(
    scenarios: Sequence[Scenario], games: int, seed: int, runner: Runner, label: str, cards: bool = False
) -> Iterator[tuple[int, Figures]]:
    """Each one's index and figures, on the same dice. Raises KeyboardInterrupt after the last that was played."""
    if scenarios and any(target.analysis for target in scenarios[0].targets):
        for number, scenario in enumerate(scenarios):
            with _shown_as(runner, label, number / len(scenarios)):
                results = run_for_targets(replace(scenario, games=games, seed=seed), runner)
            yield number, _whole(results)
    else:
        matches = [schedule.ScheduledMatch(_quickest(replace(scenario, seed=seed)), games) for scenario in scenarios]
        cards = cards or any(scenario.targets_cards for scenario in scenarios)
        for number, tally in sorted(schedule.tally_all(matches, runner, label, cards).items()):
            runner.progress(label, 1)
            yield number, sampled_figures(matches[number].scenario, tally)
    if runner.interrupted:
        raise KeyboardInterrupt


@contextmanager
def _shown_as(runner: Runner, label: str, done: float) -> Iterator[None]:
    """Shows the search's progress in place of a run's own, unless that is waiting for the compiler."""
    show = runner.progress
    runner.progress = lambda own, share: show(own, None) if share is None else show(label, done)
    try:
        yield
    finally:
        runner.progress = show


def _quickest(scenario: Scenario) -> Scenario:
    """Players who play alike play the same games in any order, so one seating will do, unless a target names one."""
    by_player = any(target.path[0] in ("players", "player_gap") for target in scenario.targets)
    # With roles, another seating would give each game another lineup, and a full run other figures.
    alike = is_mirror_match(scenario) and not scenario.roles
    return replace(scenario, seating="fixed") if alike and not by_player else scenario
