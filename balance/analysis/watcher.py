"""What a caller is told of a run before it ends."""

from collections.abc import Callable
from typing import NamedTuple

from balance.results import ResultsData
from balance.terminal import ShowProgress


class Watcher(NamedTuple):
    # Given the scenario's own figures as soon as they are final, before the analyses. It may be given them again.
    counted: Callable[[ResultsData], None] | None = None
    # Told of the games played so far, with a function that works out their figures, should it want them.
    so_far: Callable[[int, Callable[[], ResultsData]], None] | None = None
    progress: ShowProgress | None = None  # in place of the terminal's


NO_WATCHER = Watcher()
