"""What workers do, and what passes between them and the server. Only a job may run a user's Python."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from balance.model import Scenario
from balance.results import CheckName
from balance.results.checks import Targets
from balance.scenario import load
from balance.scenario.editing.differences import Pinned
from balance.scenario.files import confined_to


class Source(NamedTuple):
    folder: Path  # the studio's, in which every worker runs
    file: str
    text: str

    def scenario(self) -> Scenario:
        with confined_to(self.folder):
            return load(self.file, unsaved=self.text)


class Inputs(frozenset[Path]):
    """The Python files, sheets and other data that a scenario is read from."""


class Reading(NamedTuple):
    source: Source
    settings: Pinned  # ready for a pin
    controls: str  # HTML
    board: Mapping[str, object] | None


class Progress(NamedTuple):
    stage: str
    done: float | None


class Answer(NamedTuple):
    games: int
    first: str  # the HTML of the first screen, or of a comparison
    sections: str = ""
    report: str = ""
    problems: Mapping[CheckName, Targets] = {}  # that a search can aim at


class Fix(NamedTuple):
    html: str
    changes: Mapping[str, object]  # by path
    mends: bool  # if not, it is only the nearest
