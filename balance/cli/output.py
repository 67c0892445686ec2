"""Handing results over: as files, on the terminal and in a browser."""

import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from balance.api import files
from balance.cli.options import Options
from balance.results import stored
from balance.terminal import show, write


def publish(results: dict[str, Any], options: Options, folder: Path, stem: str, more: Mapping[str, str]) -> Path:
    """Writes the report and `more` texts, by ending, then prints the results. Returns the report's path."""
    from balance import report
    from balance.cli.summary import summary

    texts = {"html": report.html(results), **more}
    contents = {f"{stem}.{ending}": text.encode("utf-8", "replace") for ending, text in texts.items()}
    if options.csv:
        from balance.api.frames import spreadsheets

        contents |= {f"{stem}.{name}.csv": sheet for name, sheet in spreadsheets(results).items()}
    parts = summary(results)  # before writing, so that results which cannot be shown replace nothing
    files.check(folder, contents, keep=options.file)
    written = files.replace(folder, contents)
    if options.json:
        write(stored.dumps(results), sys.stdout)
    else:
        show(*parts)
    show(*(f"Wrote {path}" for path in written), err=options.json, wrap=False)
    return written[0]


def open_in_browser(page: Path) -> None:
    # From a child process, because browsers chatter on the standard output that they inherit.
    program = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"
    if subprocess.call([sys.executable, "-I", "-c", program, page.resolve().as_uri()], stdout=2):
        show(f"Found no browser to open {page} in.", err=True, wrap=False)
