"""What the command line adds to a call that plays: files, printing, Ctrl-C and the exit status."""

import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout

import click

from balance import report
from balance.analysis.watcher import Watcher
from balance.api import PartialResults, Results, check
from balance.api.output import REPORTS, Output, stem_of
from balance.api.results import data_of
from balance.api.runners import watching
from balance.cli.options import Options
from balance.cli.output import NO_SUMMARY, open_in_browser, publish
from balance.cli.status import INTERRUPTED
from balance.cli.summary import Printer
from balance.failures import contained
from balance.results import ResultsData
from balance.terminal import show

DOUBLE_TAP = 2  # seconds in which another Ctrl-C counts as the same one


def call(function: Callable[..., Results], options: Options, **flags: object) -> Results:
    """Calls a function of the API with the command's flags, and publishes its results. Exits if they are partial."""
    # With --json, whatever users' code prints must stay out of the results.
    users_prints = sys.stderr if options.json else sys.stdout
    with redirect_stdout(users_prints):
        scenario = options.scenario()
    kind = "run" if function is check else function.__name__
    whole, partial = (
        Output(options.out or REPORTS, stem_of(scenario.name, kind, cut), scenario, options.csv, options.figures)
        for cut in (False, True)
    )
    whole.check(winner=kind == "tune")
    partial.check(winner=False)

    from balance.compiler.cache import why_unusable  # loading numba would delay the errors above

    printer = Printer()

    def print_early(figures: ResultsData) -> None:
        if not options.json:
            with contained(NO_SUMMARY):
                printer.opening(report.opening(figures))

    watcher = Watcher(counted=print_early)
    flags |= {"threads": options.threads, "cluster": options.cluster, "interpret": options.interpret}
    with redirect_stdout(users_prints), _on_interrupt(_stop_once()), watching(watcher), warnings.catch_warnings():
        warnings.simplefilter("ignore", PartialResults)  # the summary says so
        results = function(scenario, **flags)
    with _on_interrupt(signal.SIG_IGN):  # the games are played, and saving them takes a moment
        data = data_of(results)
        page = publish(data, options, partial if data["partial"] else whole, printer)
    if not options.interpret and (notice := why_unusable()):
        show(notice, err=True)
    if options.open:
        open_in_browser(page)
    if data["partial"]:
        raise click.exceptions.Exit(INTERRUPTED)
    return results


def _stop_once() -> Callable[..., None]:
    """A hasty second Ctrl-C must not throw away the results that the first one asked for."""
    last = -float("inf")

    def handle(*_: object) -> None:
        nonlocal last
        if time.monotonic() - last > DOUBLE_TAP:
            last = time.monotonic()
            raise KeyboardInterrupt

    return handle


@contextmanager
def _on_interrupt(handler: Callable[..., None] | signal.Handlers) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
