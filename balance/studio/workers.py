"""The processes that run users' Python, so that a bot that hangs or crashes costs only its own answer."""

import asyncio
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

from balance.errors import BalanceError
from balance.running.processes import send, start_child
from balance.studio import child
from balance.studio.child import Channel, Kind

T = TypeVar("T")
Told = Callable[[object], None]

PATIENCE = 2.0  # seconds for a job to stop, after which its process is ended


class Worker:
    """Takes jobs in turn. Its process starts when it is first needed, and again whenever it has been ended."""

    def __init__(self, folder: Path, background: bool = False) -> None:
        self._folder, self._background = folder, background
        self._turn = asyncio.Lock()
        self._process: _Process | None = None
        self._worn = False

    def start(self) -> "_Process":
        if not self._process or self._process.gone or self._process.last:
            self._process, self._worn = _Process(self._folder, self._background), False
        return self._process

    def end(self) -> None:
        """Cancel its job first. That is given time to stop, so that it can end any processes of its own."""
        if process := self._process:
            process.last = True
            if process.idle.is_set() or not process.used:
                process.end()

    async def ended(self) -> None:
        if self._process:
            await self._process.idle.wait()

    def renew(self) -> None:
        """Has a new process take over, once this one has finished its next job."""
        self._worn = True

    async def run(self, job: Callable[[Channel], T], told: Told = lambda _: None) -> T:
        """Raises BalanceError if the job does, or if its process dies. Cancelling this cancels the job."""
        async with self._turn:
            process = self.start()
            await process.idle.wait()
            if process.gone and process.used:  # its last job would not stop
                await (process := self.start()).idle.wait()
            outcome = await process.run(job, told)
            if self._worn:
                self.end()
                self.start()
        if isinstance(outcome, BalanceError):
            raise outcome
        return cast(T, outcome)


class _Process:
    def __init__(self, folder: Path, background: bool) -> None:
        self.idle = asyncio.Event()
        self.gone = self.used = False
        self.last = False  # whether it ends with its present job
        self._loop = asyncio.get_running_loop()
        self._outcome: asyncio.Future[object] = self._loop.create_future()
        self._told: Told = lambda _: None
        self._deadline: asyncio.TimerHandle | None = None
        self._child = start_child(child.__name__, f"serve({background})", cwd=folder)
        self._sender = ThreadPoolExecutor(1)  # a stuck process reads nothing, and must not hold up the server
        threading.Thread(target=self._listen, daemon=True).start()

    async def run(self, job: Callable[[Channel], object], told: Told) -> object:
        if self.gone:
            return self._outcome.result()
        self.idle.clear()
        self.used, self._told, self._outcome = True, told, self._loop.create_future()
        self._send(pickle.dumps(job))
        try:
            return await asyncio.shield(self._outcome)
        finally:
            if not self.idle.is_set():
                self._send(None)
                self._deadline = self._loop.call_later(PATIENCE, self.end)

    def end(self) -> None:
        self._child.kill()
        self._died("was ended")

    def _send(self, message: bytes | None) -> None:
        assert self._child.stdin
        self._sender.submit(send, message, self._child.stdin)

    def _listen(self) -> None:
        assert self._child.stdout
        with suppress(OSError, RuntimeError), self._child:  # RuntimeError: the server has stopped
            with suppress(Exception):
                while True:
                    self._loop.call_soon_threadsafe(self._heard, *pickle.load(self._child.stdout))
            with suppress(Exception):
                self._child.wait(PATIENCE)
            self._child.kill()
            self._loop.call_soon_threadsafe(self._died, f"ended, with status {self._child.wait()}")

    def _heard(self, kind: Kind, news: object) -> None:
        if self.gone:
            return
        if kind == "told":
            self._told(news)
        elif kind == "ended":
            self._outcome.set_result(news)
        elif self.last:
            self.end()
        else:
            self._become_idle()

    def _died(self, how: str) -> None:
        self.gone = True
        if not self._outcome.done():
            fix = "A game's or a bot's Python may have crashed, or run out of memory."
            self._outcome.set_result(BalanceError(f"The process that was working on this {how}.", fix))
        self._sender.shutdown(wait=False)
        self._become_idle()

    def _become_idle(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self.idle.set()
