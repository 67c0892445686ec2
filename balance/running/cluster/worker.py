"""What runs on a worker. Jobs and totals travel as bytes, so the scheduler needs no copy of balance."""

import hashlib
import pickle
from collections import OrderedDict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from balance.errors import BalanceError
from balance.running.runner import Job, timed_work

MOST_JOBS = 32  # several people's runs may share a worker
PACKAGE = Path(__file__).parents[2]
NOT_PLAYING = "api", "cli", "examples", "report", "starters"  # the folders that no job runs

_jobs: OrderedDict[str, Job[Any]] = OrderedDict()


class Call:
    """Unpickles as the function's result. So every task is `pickle.loads`, which any scheduler can import."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self.call = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self.call


@cache
def code() -> str:
    """A digest of the code that plays. Two checkouts may share a version number, and not their rules."""
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py")):
        if name.partition("/")[0] not in NOT_PLAYING:
            digest.update(name.encode() + (PACKAGE / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def prepare(key: str, pickled: bytes) -> str | None:
    """Compiles a job, and keeps it, since matches are cached by their scenarios' identity. Returns what went wrong."""
    try:
        job = _jobs.get(key) or pickle.loads(pickled)
        job.work(0, 0, False)
    except (Exception, SystemExit) as error:
        return _failure(error)
    _jobs[key] = job
    _jobs.move_to_end(key)
    while len(_jobs) > MOST_JOBS:
        _jobs.popitem(last=False)
    return None


def play(key: str, first: int, games: int) -> bytes | str | None:
    """What `timed_work` gives, pickled; what went wrong; or None from a worker that no longer holds the job."""
    try:
        _jobs.move_to_end(key)
        job = _jobs[key]
    except KeyError:
        return None
    try:
        return pickle.dumps(timed_work(job, first, games, False))
    except (Exception, SystemExit) as error:
        return _failure(error)


def _failure(error: BaseException) -> str:
    return str(error) if isinstance(error, BalanceError) else f"{type(error).__name__}: {error}"
