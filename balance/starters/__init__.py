"""What `balance new` writes. Each folder here is a starter, whose files are copied and never imported."""

import os
from contextlib import ExitStack
from pathlib import Path

from balance.errors import BalanceError, suggest

HERE = Path(__file__).parent
EXAMPLES = "examples"


def names() -> list[str]:
    folders = (path.name for path in HERE.iterdir() if any(path.glob("*.yaml")))
    return [*sorted(folders), EXAMPLES]


def copy(name: str, folder: Path) -> list[Path]:
    """Writes all of a starter's files, or none."""
    if name not in names():
        raise BalanceError(f"There is no starter '{name}'.", suggest(name, names()))
    source = HERE / name
    if name == EXAMPLES:
        # A wheel holds them, and a checkout has them at its top. Their copy is where the manual says.
        shipped = HERE.parent / EXAMPLES
        source = shipped if shipped.is_dir() else HERE.parents[1] / "scenarios"
        folder /= "scenarios"
    files = {folder / path: (source / path).read_bytes() for path in _files(source)}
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
