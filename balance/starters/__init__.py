"""What `balance new` writes. Each folder here is a starter, whose files are copied and never imported."""

import os
import re
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from balance.errors import BalanceError, suggest

HERE = Path(__file__).parent
EXAMPLES = "examples"
ABOUT = {
    "track": ("A race on a board", "Dice, ladders, snakes, lives and chance cards. It needs no code."),
    "cards": ("A card game", "Its cards are in a spreadsheet, and its rules in a short Python file."),
    "game": ("Any other game", "A small push-your-luck game in Python, to turn into your own."),
    "bot": ("A bot of your own", "A strategy in a few lines of Python, against the built-in ones."),
    "space-race": ("Space Race", "A dice-drafting race to Mars, with every rule open to change."),
    "space": ("Space!", "Two teams race a captain and three drones to a colony."),
}


def names() -> list[str]:
    folders = (path.name for path in HERE.iterdir() if any(path.glob("*.yaml")))
    return [*sorted(folders), EXAMPLES]


def copy(name: str, folder: Path) -> list[Path]:
    """Writes all of a starter's files, or none."""
    if name not in names():
        raise BalanceError(f"There is no starter '{name}'.", suggest(name, names()))
    source = HERE / name
    if name == EXAMPLES:
        source, folder = _examples(), folder / "scenarios"  # where the manual says
    return _write({folder / path: (source / path).read_bytes() for path in _files(source)}, folder)


def scenarios() -> dict[str, Path]:
    """Each starter's scenario under the starter's name, and then each example as `examples/cards/duel`."""
    examples = (path for path in _files(_examples()) if path.suffix == ".yaml")
    found = {name: next((HERE / name).glob("*.yaml")) for name in ABOUT}
    return found | {f"{EXAMPLES}/{path.with_suffix('').as_posix()}": _examples() / path for path in examples}


def copy_scenario(scenario: Path, folder: Path) -> Path:
    """With the files that it needs. If one of their names is taken, they all go in a new folder."""
    needed = [scenario]
    for file in needed:  # which grows
        text = file.read_text(encoding="utf-8")
        others = (each for each in sorted(scenario.parent.iterdir()) if each.suffix in (".py", ".csv"))
        needed += [each for each in others if each not in needed and re.search(rf"\b{re.escape(each.name)}", text)]
    if any(os.path.lexists(folder / file.name) for file in needed):
        folder = next(free for number in count(2) if not os.path.lexists(free := folder / f"{scenario.stem}-{number}"))
    return _write({folder / file.name: file.read_bytes() for file in needed}, folder)[0]


def _examples() -> Path:
    """A wheel holds them, and a checkout has them at its top."""
    return shipped if (shipped := HERE.parent / EXAMPLES).is_dir() else HERE.parents[1] / "scenarios"


def _write(files: dict[Path, bytes], folder: Path) -> list[Path]:
    for path in files:
        if os.path.lexists(path):
            cause = "This file exists, so nothing was written."
            raise BalanceError(cause, "Rename it, or use another folder.", str(path))
    try:
        _create(files)
    except OSError as error:
        cause = f"Cannot write here. {error.strerror}."
        raise BalanceError(cause, "Use another folder.", str(error.filename or folder.resolve())) from error
    return list(files)


def _files(source: Path) -> list[Path]:
    """Without hidden files, or the caches that pip and Python leave beside a .py file."""
    paths = (path.relative_to(source) for path in source.rglob("*") if path.is_file())
    return sorted(path for path in paths if not any(part.startswith((".", "__")) for part in path.parts))


def _create(files: dict[Path, bytes]) -> None:
    with ExitStack() as undo:
        for path, content in files.items():
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            with path.open("xb") as stream:
                undo.callback(path.unlink)
                stream.write(content)
        undo.pop_all()
