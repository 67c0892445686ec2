"""The two versions that are timed: the working tree, and the release, which git unpacks beside it.

Both run on this Python and its libraries, so only balance's own code differs.
"""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

COMMIT = "9bb48b4"
ROOT = Path(__file__).parents[1]
SCRATCH = ROOT / "build" / "bench"  # git ignores it


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    printed: str


class Tree(NamedTuple):
    folder: Path  # that holds the package
    cache: Path  # of its compiled code

    def python(self, *arguments: object) -> Cost:
        """It runs in an empty folder, so that the first balance that it finds is this one."""
        command = [sys.executable, *map(str, arguments)]
        environment = os.environ | {"PYTHONPATH": str(self.folder), "BALANCE_CACHE": str(self.cache)}
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as errors:
            start, streams = time.perf_counter(), {"stdout": subprocess.PIPE, "stderr": errors}
            with subprocess.Popen(command, cwd=folder, env=environment, text=True, **streams) as process:
                printed = process.stdout.read()
                _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            if status:
                errors.seek(0)
                raise SystemExit(f"{errors.read()}Failed in {self.folder}: {' '.join(command)}")
        return Cost(seconds, usage.ru_maxrss / 1024, printed)

    def balance(self, *arguments: object) -> Cost:
        return self.python("-m", "balance", *arguments)

    def warm(self, *arguments: object) -> Cost:
        self.balance(*arguments)
        return self.balance(*arguments)

    def cached(self) -> set[Path]:
        return set(self.cache.rglob("*"))

    def emptied(self) -> "Tree":
        """The same code, with another cache, which is empty."""
        folder = self.cache.with_name(f"{self.cache.name}-emptied")
        shutil.rmtree(folder, ignore_errors=True)
        return self._replace(cache=folder)


def _ready(folder: Path, name: str) -> Tree:
    compileall.compile_dir(folder / "balance", quiet=1)  # as pip would, so that no heat pays for bytecode
    tree = Tree(folder, SCRATCH / f"cache-{name}")
    found = tree.python("-c", "import balance; print(balance.__file__)").printed.strip()
    if Path(found).parent != folder / "balance":
        raise SystemExit(f"Python imports {found}, and not the balance in {folder}.")
    return tree


@cache
def working() -> Tree:
    return _ready(ROOT, "working")


@cache
def release() -> Tree:
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        subprocess.run(["git", "archive", "--output", archive, COMMIT], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, SCRATCH / COMMIT)
    return _ready(SCRATCH / COMMIT, COMMIT)


def released(path: str) -> Path:
    """A file as it was released. Both versions are timed on these."""
    return release().folder / path


def in_turn(measure: Callable[[Tree], float], heats: int) -> list[tuple[float, ...]]:
    """The working tree's heats and the release's. They alternate, because the host's speed drifts."""
    return list(zip(*([measure(working()), measure(release())] for _ in range(heats)), strict=True))
