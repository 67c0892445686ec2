"""The way in from Python."""

import os
import warnings
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from balance.api.results import Results
from balance.errors import BalanceError
from balance.scenario import Scenario, load
from balance.terminal import progress, show

if TYPE_CHECKING:
    from balance.running.runner import Runner

__all__ = ["Results", "run"]

MOST_THREADS = 1024

Analysis = Callable[[Scenario, "Runner"], dict[str, Any]]


def run(
    scenario: str | os.PathLike[str] | Mapping[str, Any],
    /,
    *,
    threads: int | None = None,
    cluster: str | None = None,
    interpret: bool = False,
    **overrides: Any,
) -> Results:
    """Plays a scenario, given as a path or a dict, and returns its results. It writes no report.

    Any other keyword changes a scenario key or a rule, as in `run("race.yaml", games="1M", sides=8)`.
    Bad input raises `BalanceError`. An interrupted run warns, and returns the games played so far.
    """
    results = analyse(load(scenario, overrides), run_analysis, threads, cluster, interpret)
    if results["partial"]:
        why = results["run"].get("stopped", "")
        warnings.warn(f"The run was interrupted, so these results are partial. {why}".strip(), stacklevel=2)
    return Results(results)


def run_analysis(scenario: Scenario, runner: "Runner") -> dict[str, Any]:
    """The analysis behind `balance run`, loaded only once a scenario has been accepted."""
    from balance.analysis.run import run

    return run(scenario, runner)


def analyse(
    scenario: Scenario, analysis: Analysis, threads: int | None, cluster: str | None, interpret: bool
) -> dict[str, Any]:
    """Gives an analysis the runner that was asked for, and shows its progress."""
    if threads is not None and not (isinstance(threads, int) and 1 <= threads <= MOST_THREADS):
        raise BalanceError(f"Cannot play on {threads!r} threads.", f"Give a number from 1 to {MOST_THREADS}.")
    if cluster is not None and interpret:
        raise BalanceError("Interpreted games cannot be played on a cluster.", "Choose one of the two.")
    if cluster is not None:
        return _on_cluster(scenario, analysis, cluster, threads)
    from balance.running.threads import Threads

    # A bar would draw over a debugger's prompt.
    with progress(hidden=interpret) as shown, Threads(threads, shown, interpret) as runner:
        return analysis(scenario, runner)


def _on_cluster(scenario: Scenario, analysis: Analysis, address: str, threads: int | None) -> dict[str, Any]:
    from balance.running.cluster import Cluster

    results = None
    # Closing takes a moment, in which Ctrl-C must not lose the results.
    try:
        with progress() as shown, Cluster(address, threads, shown) as cluster:
            results = analysis(scenario, cluster)
    except KeyboardInterrupt:
        if results is None:
            raise
    assert results is not None
    for note in cluster.notes:
        show(note, err=True)
    if cluster.stopped:
        results["run"]["stopped"] = cluster.stopped
        show(f"{cluster.stopped} The results so far are kept.", err=True)
    return results
