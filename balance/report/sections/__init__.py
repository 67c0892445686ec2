"""Lays out what `judge` decides, as tables, charts and notes.

Each module here ends with a `CHAPTER`, which `contents` finds, so a new one needs no other edit. It reads the
results and nothing else, names no game, and copes with exact results, which have no intervals and no count of
games. The verdict imports them all, so none may import matplotlib or ruamel.yaml at its top.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from balance.report.blocks import Panel, Section
from balance.report.judge.findings import Finding
from balance.results import ResultsData


class Chapter(NamedTuple):
    """What one module adds to a report. Each function may yield nothing."""

    sections: Callable[[ResultsData], Iterable[Section]] = lambda _: ()
    panels: Callable[[ResultsData], Iterable[Panel]] = lambda _: ()  # for the first screen
    findings: Callable[[ResultsData], Iterable[Finding]] = lambda _: ()  # for the verdict
    needs: str = ""  # a key of the results; the chapter is left out where that is absent or empty
