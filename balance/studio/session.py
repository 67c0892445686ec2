"""What a designer can do in the studio. Each open page shows the same session."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from pydantic import validate_call
from watchfiles import awatch

from balance import starters
from balance.errors import BalanceError
from balance.results import CheckName
from balance.studio import pages
from balance.studio.answers import Answers
from balance.studio.draft import Draft
from balance.studio.feed import Feed
from balance.studio.folder import scenarios_in
from balance.studio.jobs import Source, edits
from balance.studio.shown import parts
from balance.terminal import show

Command = Callable[..., Awaitable[None]]
C = TypeVar("C", bound=Command)

COMMANDS: dict[str, Command] = {}
TYPING_PAUSE = 0.3  # seconds, so that half a word is not read as an error


def command(method: C) -> C:
    """The page may call this, with arguments of the types that it declares."""
    COMMANDS[method.__name__] = validate_call(method)
    return method


class Session:
    def __init__(self, folder: Path, file: str) -> None:
        self.folder, self.feed = folder, Feed()
        self.answers = Answers(folder, self.show)
        self.draft: Draft | None = None
        self.revision = 0  # rises with each change to the text, so that a page can tell an echo from news
        self._drafts: dict[str, Draft] = {}  # each that has been opened keeps its unsaved work
        self._stops = 0  # so that a change that was under way at a Stop is made, but not played
        self._editing = asyncio.Lock()
        self._watching: asyncio.Task[None] | None = None
        self._watched: set[Path] = set()
        if file:
            self._open(file)
        else:
            self._list()

    def show(self) -> None:
        draft = self.draft
        self.feed.show(**parts(draft, self.revision, self.answers) if draft else {"draft": None})
        self._watch({path.parent for path in (draft.path.resolve(), *self.answers.inputs)} if draft else {self.folder})

    async def end(self) -> None:
        """Unsaved work is written beside its file."""
        self.feed.close()
        for draft in self._drafts.values():
            try:
                if draft.unsaved:
                    show(f"Your unsaved changes to {draft.name} are in {draft.save_copy('.unsaved')}.")
            except BalanceError as error:
                show(f"{error} These unsaved changes could not be written:", draft.text, err=True, wrap=False)
        await self.answers.end()
        if self._watching:
            self._watching.cancel()
            await asyncio.wait([self._watching])

    @command
    async def open(self, file: str) -> None:
        if file not in {*self._drafts, *(each.name for each in scenarios_in(self.folder))}:
            raise BalanceError("The studio's folder has no such scenario.", "Choose one from the list.")
        self._open(file)

    @command
    async def new(self, starter: str) -> None:
        if not (scenario := starters.scenarios().get(starter)):
            raise BalanceError("There is no such starter.", "Choose one from the list.")
        self._open(starters.copy_scenario(scenario, self.folder).relative_to(self.folder).as_posix())

    @command
    async def close(self) -> None:
        self.draft = None
        self.answers.forget()
        self._list()

    @command
    async def write(self, file: str, text: str, gesture: str) -> None:
        self._alter(file, lambda draft: draft.set(text, gesture), TYPING_PAUSE)

    @command
    async def undo(self, file: str) -> None:
        self._alter(file, Draft.undo)

    @command
    async def redo(self, file: str) -> None:
        self._alter(file, Draft.redo)

    @command
    async def reload(self, file: str) -> None:
        self._alter(file, Draft.reload)

    @command
    async def save(self, file: str) -> None:
        async with self._editing:
            self._current(file).save()

    @command
    async def save_copy(self, file: str) -> None:
        """The copy is opened, and the file itself goes back to what the disk has."""
        self._open(self._current(file).save_copy())
        del self._drafts[file]

    @command
    async def change(self, file: str, path: str, value: str, gesture: str = "") -> None:
        await self._edit(file, partial(edits.setting, path, value), gesture)

    @command
    async def square(self, file: str, square: int, effect: str, name: str) -> None:
        await self._edit(file, partial(edits.square, square, effect, name))

    @command
    async def jump(self, file: str, square: int, target: int) -> None:
        await self._edit(file, partial(edits.jump, square, target))

    @command
    async def pin(self, file: str) -> None:
        async with self._editing:
            self.answers.pin((await self.answers.edited(self._source(self._current(file)), None)).settings)

    @command
    async def unpin(self, file: str) -> None:
        self._current(file)
        self.answers.unpin()

    @command
    async def keep(self, file: str, name: str) -> None:
        if not self.answers.pinned:
            raise BalanceError("No rules are pinned.", "Pin some, and then change them.")
        await self._edit(file, partial(edits.kept, self.answers.pinned, name))

    @command
    async def fix(self, file: str, check: CheckName) -> None:
        self._current(file)
        self.answers.find_fix(check)

    @command
    async def apply_fix(self, file: str) -> None:
        if not (fix := self.answers.version.fix):
            raise BalanceError("There is no fix for the scenario as it is now.", "Ask for one again.")
        await self._edit(file, partial(edits.settings, fix.changes))

    @command
    async def drop_fix(self, file: str) -> None:
        self._current(file)
        self.answers.drop_fix()

    @command
    async def stop(self, file: str) -> None:
        self._current(file)
        self._stops += 1
        self.answers.stop()

    @command
    async def play(self, file: str) -> None:
        self.answers.begin(self._source(self._current(file)))

    def _current(self, file: str) -> Draft:
        if not (self.draft and self.draft.name == file):
            raise BalanceError("Another page has closed this scenario.", "Open it again.")
        return self.draft

    def _source(self, draft: Draft) -> Source:
        return Source(self.folder, draft.name, draft.text)

    def _list(self) -> None:
        unsaved = [name for name, draft in self._drafts.items() if draft.unsaved]
        self.feed.show(start=pages.start(self.folder, scenarios_in(self.folder), unsaved))
        self.show()

    def _open(self, file: str) -> None:
        self.draft = self._drafts[file] = self._drafts.get(file) or Draft(self.folder, file)
        with suppress(BalanceError):  # it stays in conflict, and the cause is told if it is reloaded
            self.draft.follow_file()
        self.revision += 1
        self.answers.forget()
        self.answers.begin(self._source(self.draft))
        self.show()

    def _alter(self, file: str, change: Callable[[Draft], None], pause: float = 0) -> None:
        draft = self._current(file)
        before = draft.text
        change(draft)
        if draft.text != before:
            self.revision += 1
            self.answers.begin(self._source(draft), pause=pause)

    async def _edit(self, file: str, edit: edits.Edit, gesture: str = "") -> None:
        async with self._editing:
            draft, revision, stops = self._current(file), self.revision, self._stops
            reading = await self.answers.edited(self._source(draft), edit)
            if self._current(file) is not draft or revision != self.revision:
                raise BalanceError("The text changed meanwhile.", "Make this change again.")
            if reading.source.text != draft.text:
                draft.set(reading.source.text, gesture)
                self.revision += 1
                self.answers.begin(reading.source, reading)
                if self._stops != stops:
                    self.answers.stop()

    def _watch(self, folders: set[Path]) -> None:
        """Only the folders that matter, since watching all of a home folder can fail."""
        if folders != self._watched and not self.feed.closed:
            if self._watching:
                self._watching.cancel()
            self._watched, self._watching = folders, asyncio.create_task(self._follow_files(folders))

    async def _follow_files(self, folders: set[Path]) -> None:
        try:
            async for changes in awatch(*filter(Path.is_dir, folders), watch_filter=None, recursive=False):
                self._files_changed({Path(path) for _, path in changes})
        except OSError as error:
            show(f"Files that other programs save will not be noticed: {error}", err=True)

    def _files_changed(self, paths: set[Path]) -> None:
        if not (draft := self.draft):
            return self._list()
        if draft.path.resolve() in paths:
            with suppress(BalanceError):
                self._alter(draft.name, Draft.follow_file)
        self.answers.files_changed(paths, self._source(draft))
        return self.show()
