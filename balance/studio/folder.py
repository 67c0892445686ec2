"""The scenarios in a folder. Listing them reads their YAML, and runs no Python."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from balance.errors import BalanceError
from balance.scenario.files import is_within
from balance.scenario.syntax import document, text

MOST_LISTED = 200
MOST_FOLDERS = 500  # it may be a home folder
DEEPEST = 2
LARGEST_READ = 20_000  # bytes; a larger file is listed without its title


class Listed(NamedTuple):
    name: str  # its path from the folder
    title: str


def scenarios_in(folder: Path) -> list[Listed]:
    found = (Listed(path.relative_to(folder).as_posix(), title) for path, title in _titled(folder))
    return list(islice(found, MOST_LISTED))


def _titled(folder: Path) -> Iterator[tuple[Path, str]]:
    for above, folders, names in islice(os.walk(folder), MOST_FOLDERS):
        deeper = len(Path(above).relative_to(folder).parts) < DEEPEST
        folders[:] = sorted(name for name in folders if deeper and not name.startswith("."))
        for path in (Path(above, name) for name in sorted(names) if name.lower().endswith((".yaml", ".yml"))):
            if is_within(folder, path) and path.is_file() and (title := title_of(path)) is not None:
                yield path, title


def title_of(path: Path) -> str | None:
    """None for YAML that is no scenario. One that cannot be read has no title, and opens at its error."""
    try:
        if path.stat().st_size > LARGEST_READ:
            return ""
        tree = document.parse(text.read(path))
    except (BalanceError, OSError):
        return ""
    title = document.at(tree, ("title",))
    return None if document.line_of(tree, ("game",)) is None else title if isinstance(title, str) else ""
