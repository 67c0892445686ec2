"""What every command that plays does: load, play, write and print."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

import click

from balance.api import Analysis, analyse, files
from balance.cli import INTERRUPTED
from balance.cli.options import Options
from balance.cli.output import open_in_browser, publish
from balance.results import stored
from balance.terminal import show

DOUBLE_TAP = 2  # seconds in which another Ctrl-C counts as the same one


def play(
    options: Options,
    analysis: Analysis,
    kind: str = "run",
    more_files: Callable[[dict[str, Any]], Mapping[str, str]] = lambda results: {},
) -> dict[str, Any]:
    """Returns the results of a finished run, and exits after an interrupted one.

    `more_files` gives the text of any further files to write with the report, by ending, such as "yaml".
    """
    # With --json, whatever users' code prints must stay out of the results.
    users_prints = sys.stderr if options.json else sys.stdout
    with redirect_stdout(users_prints):
        scenario = options.scenario()
    folder = options.out or Path("reports")
    stem = scenario.name if kind == "run" else f"{scenario.name}.{kind}"
    names = [f"{stem}{partial}.{ending}" for partial in ("", ".partial") for ending in ("html", "json")]
    files.check(folder, names, keep=options.file)

    from balance import report
    from balance.report.sections import left_out

    report.warm_up()  # now, so that Ctrl-C need not wait for it
    with redirect_stdout(users_prints), _on_interrupt(_stop_once()):
        results = analyse(scenario, analysis, options.threads, options.cluster, options.interpret)
    with _on_interrupt(signal.SIG_IGN):  # the games are played, and saving them takes a moment
        more = {"json": stored.dumps(results), **more_files(results)}
        page = publish(results, options, folder, f"{stem}.partial" if results["partial"] else stem, more)
    if notes := left_out.sentences(results):
        show(*notes, err=options.json)
    if options.open:
        open_in_browser(page)
    if results["partial"]:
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
