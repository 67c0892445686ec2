"""The work on each version of a scenario, from reading it to its settled answer. A newer version cancels the last."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal, TypeVar, get_args

from balance.errors import BalanceError
from balance.results import CheckName
from balance.scenario.editing.differences import Pinned
from balance.studio.child import Channel, plain_error
from balance.studio.jobs import Answer, Fix, Inputs, Progress, Reading, Source, edits, playing, reading
from balance.studio.workers import Worker

T = TypeVar("T")
Role = Literal["read", "preview", "run", "compare", "tune"]  # each has a worker

SETTLING = 0.15  # seconds before the whole run starts, so that a slider that is still moving does not start one
EDITS_A_PROCESS = 8  # of Python files. A process never frees the code that it has compiled


@dataclass(eq=False)
class Version:
    number: int
    tasks: dict[Role, asyncio.Task[object]] = field(default_factory=dict)
    progress: dict[Role, Progress] = field(default_factory=dict)  # of the jobs that have not ended
    errors: dict[Role, BalanceError] = field(default_factory=dict)
    reading: Reading | None = None
    stopped: bool = False
    changing: bool = False  # whether a control's change is being made in it, so that its answer is already old
    fix: Fix | None = None


class Answers:
    def __init__(self, folder: Path, changed: Callable[[], None]) -> None:
        self._changed, self._python_edits = changed, 0
        self._workers = {role: Worker(folder, role not in ("read", "preview")) for role in get_args(Role)}
        for role in "read", "preview", "run":
            self._workers[role].start()
        self.version = Version(0)
        self.forget()

    def forget(self) -> None:
        """All that belongs to the scenario that was open."""
        self._supersede()
        self.unpin()
        self._oldest = self.version.number  # whose answers may be shown
        self.inputs = Inputs()
        self.reading: Reading | None = None  # the last that had no error
        self.latest: dict[Literal["first", "settled", "comparison"], tuple[int, Answer]] = {}  # with their versions

    async def end(self) -> None:
        self._supersede()
        for worker in self._workers.values():
            worker.end()
        await asyncio.gather(*(worker.ended() for worker in self._workers.values()))

    def begin(self, source: Source, read: Reading | None = None, pause: float = 0) -> None:
        """`read` is the source's reading, if there is one already."""
        self._supersede()
        self.version.reading, self.reading = read, read or self.reading
        self._start("run", self._answer(self.version, source, pause))

    def stop(self) -> None:
        """What has been found so far stays."""
        version = self.version
        playing = any(role in version.progress for role in ("run", "compare"))
        version.stopped |= playing
        # A change that is being made is not lost for that. It takes a Stop of its own.
        self._cancel(*(role for role in version.tasks if not (playing and role == "read")))

    @property
    def settled(self) -> Answer | None:
        number, answer = self.latest.get("settled", (0, None))
        return answer if number == self.version.number and not self.version.changing else None

    def files_changed(self, paths: set[Path], source: Source) -> None:
        python = {path for path in paths if path.suffix == ".py"}
        # A file that fails to load does not say which helpers it would have read.
        if paths & self.inputs or (python and "read" in self.version.errors):
            self._python_edits += bool(python)
            if python and self._python_edits % EDITS_A_PROCESS == 0:
                for worker in self._workers.values():
                    worker.renew()
            self.begin(source)

    async def edited(self, source: Source, edit: edits.Edit | None) -> Reading:
        task = self.version.tasks["read"] = asyncio.create_task(
            self._job(self.version, "read", partial(reading.read, source, edit))
        )
        (version := self.version).progress["read"] = Progress("Making the change" if edit else "Pinning", None)
        version.changing = edit is not None
        self._changed()
        await asyncio.wait([task])
        version.progress.pop("read", None)
        version.changing = False
        if task.cancelled():
            raise BalanceError("That was not done, since its work was stopped.", "Try it again.")
        return task.result()

    def pin(self, pinned: Pinned) -> None:
        self._cancel("compare")
        self.latest.pop("comparison", None)
        self.version.errors.pop("compare", None)
        self.pinned: Pinned | None = pinned
        self._pinned_at = self.version.number
        self._workers["compare"].start()

    def unpin(self) -> None:
        self._cancel("compare")
        self._workers["compare"].end()
        self.pinned = None

    def find_fix(self, check: CheckName) -> None:
        version = self.version
        if not (self.settled and version.reading and check in self.settled.problems):
            raise BalanceError("The scorecard shows no such problem now.", "Wait for the answer to settle.")
        self.drop_fix()
        self._start(
            "tune", self._tune(version, partial(playing.fix, version.reading.source, check, self.settled.problems))
        )

    def drop_fix(self) -> None:
        self._cancel("tune")
        self.version.fix = None
        self.version.errors.pop("tune", None)

    async def _answer(self, version: Version, source: Source, pause: float) -> None:
        await asyncio.sleep(pause)
        if not version.reading:
            try:
                version.reading = self.reading = await self._job(version, "read", partial(reading.read, source, None))
            except BalanceError as error:
                version.errors["read"] = error
                return
        await self._job(version, "preview", partial(playing.preview, source))
        if self.pinned and version.number > self._pinned_at:
            self._start("compare", self._compare(version, source, self.pinned))
        await asyncio.sleep(SETTLING)
        answer = await self._job(version, "run", partial(playing.run, source))
        self.latest["first"] = self.latest["settled"] = version.number, answer

    async def _compare(self, version: Version, source: Source, pinned: Pinned) -> None:
        answer = await self._job(version, "compare", partial(playing.compare, source, pinned))
        self.latest["comparison"] = version.number, answer

    async def _tune(self, version: Version, job: Callable[[Channel], Fix]) -> None:
        version.fix = await self._job(version, "tune", job)
        self._workers["tune"].end()

    async def _job(self, version: Version, role: Role, job: Callable[[Channel], T]) -> T:
        return await self._workers[role].run(job, partial(self._told, version, role))

    def _told(self, version: Version, role: Role, news: object) -> None:
        """A cancelled job's first figures are still shown, so that they follow a slider that keeps moving."""
        if isinstance(news, Progress) and (task := role if role in ("compare", "tune") else "run") in version.progress:
            version.progress[task] = news
        elif isinstance(news, Inputs) and version is self.version:
            self.inputs = Inputs(self.inputs | news)
        elif isinstance(news, Answer) and version.number >= self._oldest and not version.stopped:
            part: Literal["first", "comparison"] = "comparison" if role == "compare" else "first"
            number, shown = self.latest.get(part, (0, news))
            if (version.number, news.games) > (number, shown.games) and (
                part == "first" or version.number > self._pinned_at
            ):
                self.latest[part] = version.number, news
        self._changed()

    def _start(self, role: Role, work: Coroutine[object, object, None]) -> None:
        version = self.version

        def ended(task: asyncio.Task[object]) -> None:
            if not task.cancelled():
                version.progress.pop(role, None)
                if error := task.exception():
                    version.errors[role] = plain_error(error)
            self._changed()

        version.progress[role] = Progress("Starting", None)
        version.tasks[role] = asyncio.create_task(work)
        version.tasks[role].add_done_callback(ended)

    def _cancel(self, *roles: Role) -> None:
        for role in roles:
            self.version.progress.pop(role, None)
            if (task := self.version.tasks.pop(role, None)) and task.cancel() and role == "tune":
                self._workers[role].end()

    def _supersede(self) -> None:
        self._cancel(*self.version.tasks)
        self.version = Version(self.version.number + 1)
