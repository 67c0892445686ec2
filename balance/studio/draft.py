"""A scenario's text as it is being edited: its history, and how it stands to the file."""

from collections import deque
from pathlib import Path

from balance.api import files
from balance.errors import BalanceError
from balance.scenario.files import is_within
from balance.scenario.syntax import text as scenario_text
from balance.scenario.syntax.text import LINE_BREAK, MOST_BYTES

MOST_UNDONE = 200


class Draft:
    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.name, self.path = folder, name, folder / name
        self.undone, self.earlier = list[str](), deque[str](maxlen=MOST_UNDONE)
        self._gesture = ""
        self.text = self._take_file()

    @property
    def unsaved(self) -> bool:
        return self.text != self._saved or self._seen is None

    def set(self, text: str, gesture: str = "") -> None:
        """Changes in one gesture, such as a slider's drag, are undone together."""
        if len(text.encode()) > MOST_BYTES:
            raise BalanceError("The text is larger than 1 MB, the limit for a scenario.", "Make it smaller.")
        if text != self.text:
            if not (gesture and gesture == self._gesture):
                self.earlier.append(self.text)
            self.text, self._gesture = text, gesture
            self.undone.clear()

    def undo(self) -> None:
        if self.earlier:
            self.undone.append(self.text)
            self.text, self._gesture = self.earlier.pop(), ""

    def redo(self) -> None:
        if self.undone:
            self.earlier.append(self.text)
            self.text, self._gesture = self.undone.pop(), ""

    def follow_file(self) -> None:
        """Takes up a change on the disk, unless there is unsaved work."""
        found = self._on_disk()
        if found is None:
            self._seen, self.conflict = None, False
        elif found == self._seen:
            self.conflict = False
        else:
            self.conflict = True
            if self.text == self._saved:
                self.reload()

    def reload(self) -> None:
        self.set(self._take_file())

    def save(self) -> None:
        content, self._gesture = self._content(), ""
        try:
            self.conflict = not files.swap(self._real_path(), content, self._seen)
        except OSError as error:
            raise BalanceError(
                f"It was not saved: {error.strerror}.", "Your changes are still here.", self.name
            ) from None
        if self.conflict:
            raise BalanceError("It was not saved, since another program has changed it.", "", self.name)
        self._seen, self._saved = content, self.text

    def save_copy(self, ending: str = "") -> str:
        """Under the first free name beside it, which it returns."""
        path = self._real_path()
        try:
            copy = files.add(path.with_suffix(ending + path.suffix), self._content())
        except BalanceError as error:
            raise BalanceError(error.cause, "", self.name) from None
        return copy.relative_to(self.folder).as_posix()

    def _content(self) -> bytes:
        return self.text.replace("\n", self._newline).encode()

    def _real_path(self) -> Path:
        if not is_within(self.folder, self.path):
            raise BalanceError("This leads outside the studio's folder.", "Copy the file into it.", self.name)
        return self.path.resolve()

    def _on_disk(self) -> bytes | None:
        try:
            with self._real_path().open("rb") as file:
                return file.read(MOST_BYTES + 1)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise BalanceError(f"The file cannot be read: {error.strerror}.", "", self.name) from None

    def _take_file(self) -> str:
        seen = self._on_disk()  # first, so that a change between the two readings is never saved over
        try:
            text = scenario_text.read(self.path)
        except BalanceError as error:
            raise BalanceError(error.cause, error.fix, self.name, error.line) from None
        self._seen, self._saved, self.conflict = seen, LINE_BREAK.sub("\n", text), False
        self._newline = "\r\n" if "\r\n" in text else "\n"
        return self._saved
