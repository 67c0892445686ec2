"""Which files of a run's name balance wrote, and so may replace or remove.

A report and a results file say so themselves. A CSV file or a chart cannot, so the report ends with a comment that
lists the others by their digests.
"""

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from balance.api import files
from balance.api.tables import TABLES
from balance.errors import BalanceError
from balance.results import ResultsData, stored

# Not plain "yaml": a run of NAME.tune.yaml would write NAME.tune.html, over the search's report.
WINNER = "best.yaml"
CHANGES, NEW_SHEET = OF_CARDS = "changes.csv", "best.csv"  # beside a winner that changes cards
SHEETS = [f"{name}.csv" for name in TABLES]
LISTING = re.compile(rb"^<!-- Written by balance((?: [^\s/\\=]+=[0-9a-f]{32})*) -->", re.MULTILINE)
MARKS = {
    "html": re.compile(
        LISTING.pattern + rb"|\A\s*<!doctype html>(?s:.*)Report by balance \S*\.</footer>", re.MULTILINE
    ),
    "json": re.compile(rb'(?:\A\{\s*|\n )"format": \d+,\s*"kind": "\w+",\s*"exact": '),  # at the top level
    WINNER: re.compile(rb"\A# Written by `balance tune`"),
}

PathOf = Callable[[str], Path]  # the file with this ending


def digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]  # git may change the ends of lines


def results_digest(results: ResultsData) -> str:
    """The same for two runs that found the same."""
    return digest(json.dumps({**results, "run": None}).encode())


def listing(results: ResultsData, digests: Mapping[str, str]) -> bytes:
    """The report's last line."""
    listed = {"results": results_digest(results), **digests} if digests else {}
    return f"\n<!-- Written by balance{''.join(f' {key}={listed[key]}' for key in sorted(listed))} -->\n".encode()


class Earlier(NamedTuple):
    """What an earlier run of the same name wrote."""

    path: PathOf
    results: str  # their digest, if any files are listed
    digests: Mapping[str, str]  # by ending, of each file that is still there

    @classmethod
    def read(cls, path: PathOf) -> "Earlier":
        if found := LISTING.search(_content(path("html"))):
            listed = dict(entry.split("=") for entry in found[1].decode(errors="replace").split())
        else:
            listed = _unlisted_sheets(path)
        results = listed.pop("results", "")
        return cls(path, results, {ending: listed[ending] for ending in listed if path(ending).is_file()})

    def wrote(self, ending: str) -> bool:
        """Whether the file is still balance's own. An empty one, as a shell makes for `> NAME.json`, is nobody's."""
        if not (content := _content(self.path(ending))):
            return self.path(ending).is_file()
        if ending in self.digests:
            return digest(content) == self.digests[ending]
        return ending in MARKS and bool(MARKS[ending].search(content))


def _unlisted_sheets(path: PathOf) -> dict[str, str]:
    """A report of release 0.1.0 lists nothing, but the results beside it give the same CSV files again."""
    if not any(path(ending).is_file() for ending in SHEETS):
        return {}
    from balance.api.frames import spreadsheets

    try:
        results = stored.read(path("json"))
    except BalanceError:
        return {}
    sheets = {f"{name}.csv": digest(sheet) for name, sheet in spreadsheets(results).items()}
    return {"results": results_digest(results), **sheets}


def _content(path: Path) -> bytes:
    with files.explained(path):
        return path.read_bytes() if path.is_file() else b""
