"""Handing results over: as files, on the terminal and in a browser."""

import subprocess
import sys
import warnings
from pathlib import Path

from balance import report
from balance.api.output import Output
from balance.cli.options import Options
from balance.cli.summary import Printer
from balance.failures import contained, is_collected
from balance.results import ResultsData, stored
from balance.terminal import show, write

NO_SUMMARY = "The summary was not printed."


def publish(results: ResultsData, options: Options, output: Output, printer: Printer | None = None) -> Path:
    """Writes the files, then prints the results even if that failed. Returns the report's path."""
    notes: list[str] = []
    try:
        with warnings.catch_warnings(record=True) as warned:
            written = output.write(results)
    finally:
        if options.json:
            write(stored.dumps(results), sys.stdout)
        with contained(NO_SUMMARY):
            found = report.summary(results)
            notes = [note for note in found.notes if not is_collected(note)]  # those end the command, as errors
            if not options.json:
                (printer or Printer()).summary(found)
    removed = (f"Removed {path}, which was from another run" for path in written.removed)
    show(*removed, *(f"Wrote {path}" for path in written.paths), err=options.json, wrap=False)
    show(*notes, err=options.json)
    show(*(str(warning.message) for warning in warned), err=True)
    return written.paths[0]


def open_in_browser(page: Path | str) -> None:
    """A file, or an address."""
    # From a child process, because browsers chatter on the standard output that they inherit.
    program = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"
    address = page if isinstance(page, str) else page.resolve().as_uri()
    if subprocess.call([sys.executable, "-I", "-c", program, address], stdout=2):
        show(f"Found no browser to open {page} in.", err=True, wrap=False)
