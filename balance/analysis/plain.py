"""Fits a scenario to plain Python, for users' code that cannot be played compiled, and says so."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from balance.analysis.jobs import EvenJob
from balance.analysis.run.plan import Plan
from balance.analysis.run.precision import expected_games
from balance.engine.comparison import PASSES_A_STEP, step_weight
from balance.engine.match import match
from balance.engine.records import ROUNDS, TURNS
from balance.errors import BalanceError
from balance.model import Scenario
from balance.results import Kind
from balance.running.runner import Runner
from balance.scenario.settings import FEWEST_USUAL_GAMES
from balance.terminal import show
from balance.usercode import loops

# Work is counted in steps, and never timed, so that the results are the same on every machine.
STEPS_A_SECOND = 120_000  # on one core
USUAL_STEPS = 1_200_000  # over all the matches of a run, unless the scenario says how many games
TUNING_STEPS, TUNING_MATCHES = 5_000_000, 30  # the same for a search, and how many whole matches it comes to
TRIAL_STEPS = 10_000
LONG_SECONDS = 60  # of one core, above which the notice says how long
WAIT_SECONDS = 20  # a run that may take longer gives its notice at the start too
SLOWER = "which is hundreds of times slower than compiled play"


def notice(lines: Sequence[BalanceError], speed: str = "") -> str:
    """`speed` is whole sentences."""
    alike: dict[tuple[str | None, str], list[int]] = {}
    for each in lines:
        words = " ".join([each.cause, *each.fix.splitlines()[:1]]).strip()
        alike.setdefault((each.file, words), []).extend([each.line] if each.line else [])
    listed = (": ".join(filter(None, [_place(file, numbers), words])) for (file, words), numbers in alike.items())
    opening = f"This is played as plain Python, {SLOWER}. {speed}".strip()
    return "\n".join([f"{opening} To have it compiled, change:", *(f"- {each}" for each in listed)])


def _place(file: str | None, lines: list[int]) -> str:
    numbers = " and ".join(", ".join(map(str, lines)).rsplit(", ", 1))
    return ", ".join(filter(None, [file, numbers and f"{'lines' if lines[1:] else 'line'} {numbers}"]))


@dataclass(frozen=True)
class _Trial(EvenJob):
    """A job of one chunk, which finds the steps that a game of the scenario takes."""

    scenario: Scenario

    def merge(self, earlier: float, later: float) -> float:
        return later

    def work(self, first: int, games: int, interpreted: bool) -> float:
        scenario, meter, steps, played = self.scenario, loops.Meter(), 0, 0
        weight = max(player.cost for player in scenario.players) * step_weight(scenario)
        with loops.as_if_compiled(meter):
            while games and played < scenario.games and steps + meter.passes // PASSES_A_STEP < TRIAL_STEPS:
                counts = match(scenario, "interpreted").records(played, 1, 1)[:, 0].tolist()
                steps, played = steps + weight * (1 + counts[TURNS] + counts[ROUNDS]), played + 1
        return (steps + meter.passes / PASSES_A_STEP) / max(1, played)


def fitted(scenario: Scenario, lines: Sequence[BalanceError], runner: Runner, kind: Kind) -> Scenario:
    """The scenario as plain Python, with a default number of games that allows for it. The runner gets the notice."""
    scenario = as_plain(scenario)
    if kind == "solve":
        _tell(notice(lines), runner, at_once=True)  # how long a solve takes cannot be foreseen
        return scenario
    matches = [each.scenario for each in Plan(_with_games(scenario, 1)).matches if each.scenario.interpreted]
    tried = replace((matches or [scenario])[0], games=scenario.games)
    steps, _ = runner.run(_Trial(tried, cycle=1), 1, "Trying plain Python")
    if steps is None:
        raise KeyboardInterrupt
    if kind == "tune":
        usual_steps, in_all = TUNING_STEPS, steps * TUNING_MATCHES
    else:
        usual_steps, in_all = USUAL_STEPS, steps * max(1, sum(each.cost for each in matches) / tried.cost)
    speed = f"A core plays roughly {_rounded(60 * STEPS_A_SECOND / steps):,} games a minute."
    affordable = max(FEWEST_USUAL_GAMES, _rounded(usual_steps / in_all))
    if "games" not in scenario.written and not scenario.precision and affordable < scenario.games:
        speed += f" So the default is {affordable:,} games, not {scenario.games:,}; --games sets another number."
        scenario = _with_games(scenario, affordable)
    seconds = expected_games(scenario) * in_all / STEPS_A_SECOND
    if seconds > LONG_SECONDS:
        speed += f" This work may take {_duration(seconds)}, divided by the number of cores."
    _tell(notice(lines, speed), runner, at_once=seconds > WAIT_SECONDS * runner.workers)
    return scenario


def _tell(text: str, runner: Runner, at_once: bool) -> None:
    runner.notices.append(text)
    if at_once:
        show(text, err=True)


def as_plain(scenario: Scenario) -> Scenario:
    variants = tuple(replace(each, scenario=as_plain(each.scenario)) for each in scenario.variants)
    return replace(scenario, plain=True, variants=variants)


def _with_games(scenario: Scenario, games: int) -> Scenario:
    variants = tuple(replace(each, scenario=_with_games(each.scenario, games)) for each in scenario.variants)
    return replace(scenario, games=games, settings={**scenario.settings, "games": games}, variants=variants)


def _rounded(number: float) -> int:
    """To one significant digit, and at least 1."""
    return max(1, int(float(f"{number:.1g}")))


def _duration(seconds: float) -> str:
    unit, size = ("hours", 3600) if seconds > 2 * 3600 else ("minutes", 60)
    return f"about {max(2, _rounded(seconds / size)):,} {unit}"
