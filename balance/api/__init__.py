"""The whole product, for Python. The commands are thin calls of these functions.

Most take a scenario as a path or a dict. A keyword that is not named changes a scenario key or a rule, as in
`run("race.yaml", games="1M", sides=8)`. The analyses load numba, so each is imported once its scenario is accepted.
"""

import os
import re
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from balance import report
from balance.api.results import Results
from balance.api.runners import Analysis, analyse, watcher
from balance.errors import BalanceError
from balance.failures import contained
from balance.model import Scenario
from balance.results import Kind, ResultsData, stored
from balance.terminal import quiet

if TYPE_CHECKING:
    import pandas as pd

    from balance.running.runner import Runner

__all__ = ["PartialResults", "Results", "check", "load", "odds", "quiet", "run", "solve", "tournament", "tune"]

Source = str | os.PathLike[str] | Mapping[str, Any] | Scenario

MEMORY_UNITS = {"m": 10**6, "g": 10**9, "t": 10**12}
LARGEST_COUNT = 10**9


class PartialResults(UserWarning):
    """A run was interrupted, and its results cover only the games played so far."""


def run(
    scenario: Source,
    /,
    *,
    threads: int | None = None,
    cluster: str | None = None,
    interpret: bool = False,
    **overrides: object,
) -> Results:
    """Plays a scenario, given as a path or a dict, and returns its results. It writes no file.

    Any other keyword changes a scenario key or a rule, as in `run("race.yaml", games="1M", sides=8)`.
    Bad input raises `BalanceError`. An interrupted run warns, and returns the games played so far.
    """
    return _results(_read(scenario, overrides), run_analysis, threads, cluster, interpret)


def run_analysis(scenario: Scenario, runner: "Runner") -> ResultsData:
    from balance.analysis.run import run

    return run(scenario, runner, watcher.get())


def check(
    scenario: Source,
    /,
    *,
    strict: bool = False,
    threads: int | None = None,
    cluster: str | None = None,
    interpret: bool = False,
    **overrides: object,
) -> Results:
    """Does what `run` does. The results' `passed` is false if one of the scenario's targets is missed.

    With `strict`, so it is if one is too close to call, or has no figure.
    """
    scenario = _read(scenario, overrides)
    if not scenario.targets:
        fix = "Add some, such as `targets: {seat_gap: {max: 3%}}`, or use `balance run`."
        raise BalanceError("There are no targets to check.", fix, scenario.file)
    results = _results(scenario, run_analysis, threads, cluster, interpret)
    data, results.passed = results._data, False
    with contained("The targets were not checked."):
        lost = data.get("failed") and data.get("unmeasured_targets")  # the failure may have cost a target its figure
        results.passed = not (data["partial"] or lost) and report.check(data, strict).passed
    return results


def solve(
    scenario: Source,
    /,
    *,
    memory: str = "4GB",
    best_response: bool | None = None,
    threads: int | None = None,
    cluster: None = None,
    interpret: bool = False,
    **overrides: object,
) -> Results:
    """Computes a small game's figures exactly, and refuses one that needs more than `memory`.

    `best_response` says whether to try perfect play in each player's place. By default it does if that is quick.
    """
    limit = _in_bytes(str(memory))
    if cluster:
        raise BalanceError("A solve runs on one machine.", "Leave out --cluster.")

    def analysis(scenario: Scenario, runner: "Runner") -> ResultsData:
        from balance.analysis.solve import solve

        return solve(scenario, runner, limit, best_response)

    return _results(_read(scenario, overrides), analysis, threads, None, interpret, "solve")


def tune(
    scenario: Source,
    /,
    *,
    candidates: int | None = None,
    threads: int | None = None,
    cluster: str | None = None,
    interpret: bool = False,
    **overrides: object,
) -> Results:
    """Searches at most `candidates` combinations for the smallest change that meets the targets.

    With no targets it aims at the scorecard's problems, and with no `tune` it tries the rules that the game declares.
    The results' `passed` says whether it found a change, and left none of those problems. Their figures are that
    candidate's, or else the nearest one's.
    """
    _check_count("candidates", candidates, 2)

    def analysis(scenario: Scenario, runner: "Runner") -> ResultsData:
        from balance.analysis.tune import tune

        return tune(scenario, runner, report.aims, candidates)

    results = _results(_read(scenario, overrides), analysis, threads, cluster, interpret, "tune")
    search = results._data["tuning"]
    results.passed = bool(results._data["best"]) and not ("aims" in search and search["aims"]["left"])
    return results


def tournament(
    scenario: Source,
    /,
    *,
    all_bots: bool = False,
    slow_games: int | None = None,
    threads: int | None = None,
    cluster: str | None = None,
    interpret: bool = False,
    **overrides: object,
) -> Results:
    """Ranks the scenario's bots, and with `all_bots` the game's too, by playing each against a field of each other.

    `slow_games` sets the games for each match with a slow bot.
    """
    _check_count("slow_games", slow_games, 1)

    def analysis(scenario: Scenario, runner: "Runner") -> ResultsData:
        from balance.analysis.tournament import tournament

        return tournament(scenario, runner, all_bots, slow_games)

    return _results(_read(scenario, overrides), analysis, threads, cluster, interpret, "tournament")


def load(file: str | os.PathLike[str], /) -> Results:
    """Opens the .json file that any command wrote. It plays no game, and runs nobody's Python."""
    if not isinstance(file, str | os.PathLike):
        raise BalanceError(f"Results are loaded from a path, not a {type(file).__name__}.")
    return Results(stored.read(Path(file)), Path(file))


def odds(
    *expressions: str, cards: str | os.PathLike[str] | None = None, draw: int | str | range | None = None
) -> "pd.DataFrame":
    """The odds of dice, as in `odds("4d6kh3")`, or of a hand, as in `odds("set(rank) > 1", cards="standard", draw=5)`.

    `cards` is a sheet's path or "standard", and `draw` a number or a range such as "5-8". A condition gets a row
    with its `chance`, and an amount a row for each `value`. What is too large to count is `simulated`.
    """
    from balance.api.chances import frame
    from balance.chances import answer

    answers, notices = answer(expressions, cards, draw)
    for notice in notices:
        warnings.warn(notice, stacklevel=2)
    return frame(answers)


def _read(scenario: Source, overrides: Mapping[str, object]) -> Scenario:
    """The command line reads its scenario first, so that it can try the output folder before any game is played."""
    from balance.scenario import load  # stored results open without the reader

    return scenario if isinstance(scenario, Scenario) else load(scenario, overrides)


def _results(
    scenario: Scenario,
    analysis: Analysis,
    threads: int | None,
    cluster: str | None,
    interpret: bool,
    kind: Kind = "run",
) -> Results:
    found = analyse(scenario, analysis, threads, cluster, interpret, kind)
    with contained("The results hold no scorecard.", found.setdefault("notices", [])):
        found["checks"] = report.checks(found)
    if found["partial"]:
        message = f"The run was interrupted, so these results are partial. {found['run'].get('stopped', '')}"
        warnings.warn(message.strip(), PartialResults, stacklevel=3)
    return Results(found, scenario)


def _check_count(name: str, count: int | None, least: int) -> None:
    if count is not None and not (type(count) is int and least <= count <= LARGEST_COUNT):
        raise BalanceError(f"{name} cannot be {count!r}.", f"Give a whole number from {least} to {LARGEST_COUNT:,}.")


def _in_bytes(size: str) -> int:
    found = re.fullmatch(r"(\d{1,15}(?:\.\d*)?|\.\d+) ?(?:([mgt])(?:i?b)?)?", size.strip().lower())
    if not found or (limit := int(float(found[1]) * MEMORY_UNITS[found[2] or "g"])) < MEMORY_UNITS["m"]:
        raise BalanceError(f"--memory {size} is not a size of 1MB or more.", "Write it as 8GB or 500MB.")
    return limit
