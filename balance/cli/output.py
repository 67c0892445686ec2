"""Handing results over: as files, on the terminal and in a browser."""

import subprocess
import sys
import warnings
from pathlib import Path

from balance import report
from balance.api import Results
from balance.cli.options import Options
from balance.cli.summary import summary
from balance.results import stored
from balance.terminal import show, write


def publish(results: Results, options: Options, out: Path) -> Path:
    """Writes the files, then prints the results. Returns the report's path."""
    found = report.summary(results._data)  # before writing, so that results which cannot be shown replace nothing
    with warnings.catch_warnings(record=True) as warned:
        written = results.write(out, csv=options.csv, figures=options.figures)
    if options.json:
        write(stored.dumps(results._data), sys.stdout)
    else:
        show(*summary(found))
    show(*(f"Wrote {path}" for path in written), err=options.json, wrap=False)
    show(*found.notes, err=options.json)
    show(*(str(warning.message) for warning in warned), err=True)
    return written[0]


def open_in_browser(page: Path) -> None:
    # From a child process, because browsers chatter on the standard output that they inherit.
    program = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"
    if subprocess.call([sys.executable, "-I", "-c", program, page.resolve().as_uri()], stdout=2):
        show(f"Found no browser to open {page} in.", err=True, wrap=False)
