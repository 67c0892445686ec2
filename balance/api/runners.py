"""Gives an analysis the threads or the cluster that were asked for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING

from balance.analysis.watcher import NO_WATCHER, Watcher
from balance.errors import BalanceError, NeedsPython
from balance.model import Scenario
from balance.results import Kind, ResultsData
from balance.terminal import progress, show

if TYPE_CHECKING:
    from balance.running.runner import Runner

MOST_THREADS = 1024

Analysis = Callable[[Scenario, "Runner"], ResultsData]

watcher = ContextVar("watcher", default=NO_WATCHER)


@contextmanager
def watching(watch: Watcher) -> Iterator[None]:
    """A run in this block is watched. That is no keyword, since those name rules."""
    token = watcher.set(watch)
    try:
        yield
    finally:
        watcher.reset(token)


def analyse(
    scenario: Scenario,
    analysis: Analysis,
    threads: int | None,
    cluster: str | None,
    interpret: bool,
    kind: Kind = "run",
) -> ResultsData:
    """If users' code turns out to need plain Python, whatever was played compiled is thrown away."""
    if threads is not None and not (isinstance(threads, int) and 1 <= threads <= MOST_THREADS):
        raise BalanceError(f"Cannot play on {threads!r} threads.", f"Give a number from 1 to {MOST_THREADS}.")
    if cluster is not None and interpret:
        raise BalanceError("Interpreted games cannot be played on a cluster.", "Choose one of the two.")
    from balance.running.processes import Processes
    from balance.running.threads import Threads

    def attempt(analysis: Analysis, plain: bool) -> ResultsData:
        if cluster is not None:
            return _on_cluster(scenario, analysis, cluster, threads, plain)
        # A bar would draw over a debugger's prompt.
        with nullcontext(own) if (own := watcher.get().progress) else progress(hidden=interpret) as shown:
            apart = plain and not interpret and kind != "solve"  # the solver's threads share one graph
            with Processes(threads, shown) if apart else Threads(threads, shown, interpret) as runner:
                return analysis(scenario, runner)

    try:
        return attempt(analysis, plain=False)
    except NeedsPython as needed:
        lines = needed.lines
    from balance.analysis.plain import fitted

    return attempt(lambda given, runner: analysis(fitted(given, lines, runner, kind), runner), plain=True)


def _on_cluster(scenario: Scenario, analysis: Analysis, address: str, threads: int | None, plain: bool) -> ResultsData:
    from balance.running.cluster import Cluster

    results = None
    # Closing takes a moment, in which Ctrl-C must not lose the results.
    try:
        with progress() as shown, Cluster(address, threads, shown, plain) as cluster:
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
