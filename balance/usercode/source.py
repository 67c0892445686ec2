"""Runs a user's file, and the helpers beside it, from their text, as a private package.

That way no bytecode is read or written, so none is stale, and two folders may hold modules of the same name.
"""

import ast
import builtins
import difflib
import hashlib
import importlib.util
import itertools
import linecache
import os
import re
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from importlib.util import decode_source, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from balance.errors import BalanceError
from balance.kit.game import FUNCTIONS
from balance.usercode import loops
from balance.usercode.frames import PACKAGE, QUIET, TEXT, at_users_line, short_path, watched
from balance.usercode.reading import drop_docstrings

FORMATTED = b"{\\rtf", b"PK\x03\x04"  # how word processors' files start
# What pasting from a web page or a word processor leaves in a line, and its cure.
PASTED = {
    "[\u2018\u2019\u201c\u201d]": "Use straight quotes.",
    "[\xa0\u2000-\u200b\u202f\u3000]": "Pasting left special spaces here. Replace them with ordinary ones.",
    "[\u2013\u2014\u2212]": "Use - for minus.",
    "^```": "Remove the lines of ```.",
}

_numbers = itertools.count(1)
_lock = threading.RLock()
_sources: dict[Path, "Source"] = {}
_unpacked: dict[str, tempfile.TemporaryDirectory[str]] = {}
_reading: ContextVar["Source | None"] = ContextVar("reading", default=None)


class Source(Loader):
    """One run of a file: its module, and all that it read. It is also the import system's finder and loader for it."""

    def __init__(self, path: Path) -> None:
        self.path, self.package = path, f"{PACKAGE}{next(_numbers)}"
        self.read: dict[Path, bytes | None] = {}  # None: looked for, and not there
        self._texts: dict[Path, str] = {}  # of those that are Python
        self._search_path, self._roots = list(sys.path), [path.parent]
        self._builtins = {**vars(builtins), "__import__": self._import, "print": _print}
        sys.modules[self.package] = module_from_spec(ModuleSpec(self.package, None, is_package=True))
        name = f"{self.package}.{path.stem.replace('.', '_')}"
        self.module = sys.modules[name] = module_from_spec(ModuleSpec(name, self, origin=str(path)))
        with self._running():
            self.exec_module(self.module)

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels as the contents of its files, so another machine needs no copy of them."""
        files = {path: content for path, content in self.read.items() if content is not None}
        root = Path(os.path.commonpath([path.parent for path in files]))
        inside = {path.relative_to(root).as_posix(): content for path, content in files.items()}
        return _unpack, (str(root), self.path.relative_to(root).as_posix(), inside)

    def meaning(self) -> str:
        """A hash of all that it read, without what cannot bear on play, such as paths, comments and `describe`."""
        files = [
            _for_play(self._texts[path]) if path in self._texts else content
            for path, content in self.read.items()
            if content is not None
        ]
        return hashlib.sha256(repr(files).encode()).hexdigest()

    def is_current(self) -> bool:
        return all(_content(path) == content for path, content in self.read.items())

    @contextmanager
    def _running(self) -> Iterator[None]:
        """While the file runs: notes what it reads, keeps its prints off standard output, and words its errors."""
        token = _reading.set(self)
        sys.meta_path.insert(0, self)
        try:
            with redirect_stdout(sys.stderr), watched(f"Loading {short_path(self.path)}"):
                yield
        except (Exception, SystemExit) as error:
            raise _explained(error, self.path) from None
        finally:
            _reading.reset(token)
            sys.meta_path.remove(self)
            sys.path[:] = self._search_path

    def _import(
        self, name: str, scope: Any = None, local: Any = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> ModuleType:
        """The `import` of users' code, which looks beside the file first, as a script's does."""
        top = name.partition(".")[0]
        if _reading.get() is self:
            self._roots += [Path(each).resolve() for each in sys.path if each not in self._search_path]
            self._roots = list(dict.fromkeys(self._roots))
        if level == 0 and not self._is_helper(top):
            token = _reading.set(None)  # what a library reads is no part of the game
            try:
                return builtins.__import__(name, scope, local, fromlist)
            finally:
                _reading.reset(token)
        sys.meta_path.insert(0, self)
        try:
            if level:
                return builtins.__import__(name, scope, local, fromlist, level)
            module = builtins.__import__(f"{self.package}.{name}", scope, local, fromlist)
            return module if fromlist else sys.modules[f"{self.package}.{top}"]
        finally:
            sys.meta_path.remove(self)

    def _is_helper(self, name: str) -> bool:
        if name == "balance" or name in sys.builtin_module_names:
            return False
        found = self._find([name])
        # A plain folder, such as one of data, must not hide a library of its name.
        return found is not None and (found.is_file() or importlib.util.find_spec(name) is None)

    def _find(self, parts: Sequence[str]) -> Path | None:
        for root in self._roots:
            base = root.joinpath(*parts)
            for path in base / "__init__.py", base.with_name(f"{base.name}.py"):
                if path.is_file():
                    return path
                self.read.setdefault(path, None)
        return next((root.joinpath(*parts) for root in self._roots if root.joinpath(*parts).is_dir()), None)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, *parts = name.split(".")
        if package != self.package or not (found := self._find(parts)):
            return None
        if found.is_dir():
            return ModuleSpec(name, None, is_package=True)
        return ModuleSpec(name, self, origin=str(found), is_package=found.name == "__init__.py")

    def exec_module(self, module: ModuleType) -> None:
        path = Path(module.__spec__.origin)  # type: ignore[union-attr, arg-type]
        self.read[path] = content = path.read_bytes()
        self._texts[path] = text = _text(content, path)
        # Tracebacks and debuggers must show the text that ran.
        linecache.cache[str(path)] = len(text), None, text.splitlines(keepends=True), str(path)
        vars(module).update({"__file__": str(path), "__builtins__": self._builtins, TEXT: text})
        exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
        loops.uncounted.append(module)


def source(path: Path) -> Source:
    """The file's latest run. It runs again once it, a helper or a file that they read has changed."""
    try:
        whole = path.resolve()
        if not whole.is_file():
            raise BalanceError(f"There is no file {path}.", _where_it_may_be(path))
    except (OSError, ValueError, RuntimeError) as error:
        raise BalanceError(f"Cannot read {str(path)[:200]!r}.", "Check its name.") from error
    with _lock:
        if whole not in _sources or not _sources[whole].is_current():
            _sources[whole] = Source(whole)
        return _sources[whole]


def files_read(path: Path) -> set[Path]:
    """All that the file's latest run read or looked for, if it has been run."""
    return set(_sources[path].read) if path in _sources else set()


def _where_it_may_be(path: Path) -> str:
    """Notepad adds .txt to a name, and Windows then hides it."""
    if (as_text := path.with_name(f"{path.name}.txt")).is_file():
        return f"Rename {as_text.name} to {path.name}."
    beside = {each.name.lower(): each.name for each in path.parent.glob("*.py")}
    if near := difflib.get_close_matches(path.name.lower(), beside, 1, 0.8):
        return f"Did you mean {beside[near[0]]}?"
    return "A Python file's path starts at the scenario's folder."


def _unpack(root: str, main: str, files: Mapping[str, bytes]) -> Source:
    """Unpickles a source: from its own files if this machine has the same, or else from a temporary copy."""
    if all(_content(Path(root, name)) == content for name, content in files.items()):
        return source(Path(root, main))
    key = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()
    with _lock:
        if key not in _unpacked:
            _unpacked[key] = tempfile.TemporaryDirectory(prefix="balance-")
            for name, content in files.items():
                Path(_unpacked[key].name, name).parent.mkdir(parents=True, exist_ok=True)
                Path(_unpacked[key].name, name).write_bytes(content)
        return source(Path(_unpacked[key].name, main))


def _content(path: Path) -> bytes | None:
    """What a file holds, or None. This read is not noted as one of the user's."""
    token = _reading.set(None)
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError:
        return None
    finally:
        _reading.reset(token)


def _text(content: bytes, path: Path) -> str:
    if content.startswith(FORMATTED):
        raise BalanceError("This is a formatted document.", "Save it as plain text.", short_path(path))
    try:
        text = content.decode("utf-16") if content[:2] in (b"\xff\xfe", b"\xfe\xff") else decode_source(content)
    except (SyntaxError, UnicodeError):
        raise BalanceError("This file is not UTF-8 text.", "Save it as UTF-8.", short_path(path)) from None
    return text.rstrip("\x1a\x00")


def _for_play(text: str) -> str:
    """A file's syntax, with its functions in the order of their names."""
    tree, wording = ast.parse(text), [name for name, function in FUNCTIONS.items() if not function.compiled]
    drop_docstrings(tree)
    tree.body = [each for each in tree.body if not (isinstance(each, ast.FunctionDef) and each.name in wording)]
    for part in ast.walk(tree):
        if isinstance(part, ast.Module | ast.ClassDef):
            part.body.sort(key=lambda each: each.name if isinstance(each, ast.FunctionDef) else "")
    return ast.dump(tree)


def _print(*values: object, **options: Any) -> None:
    if not QUIET.get():
        print(*values, **options)


def _note_data_file(event: str, details: tuple[Any, ...]) -> None:
    """An audit hook, which notes each file that users' code reads while loading, whichever library opens it."""
    if event == "open" and (reader := _reading.get()) and isinstance(details[0], str | os.PathLike):
        path = Path(details[0]).resolve()
        library = path.suffix in (".py", ".pyc") or "site-packages" in path.parts
        if not library and not details[2] & (os.O_WRONLY | os.O_RDWR) and path.parts[1:2] not in (("proc",), ("sys",)):
            reader.read[path] = _content(path)


sys.addaudithook(_note_data_file)


def _explained(error: BaseException, path: Path) -> BalanceError:
    plain = at_users_line(error, "Loading the file")
    file, line = plain.file or short_path(path), plain.line
    if isinstance(error, SyntaxError) and error.filename in linecache.cache:
        fix = next((fix for pattern, fix in PASTED.items() if re.search(pattern, error.text or "")), "")
        return BalanceError(f"This is not valid Python: {error.msg}.", fix, short_path(error.filename), error.lineno)
    if isinstance(error, SystemExit):
        fix = 'Put code that is meant for a script under `if __name__ == "__main__":`.'
        return BalanceError("The file exits while it is loaded.", fix, file, line)
    if isinstance(error, ModuleNotFoundError) and error.name:
        name = error.name.partition(".")[2] if error.name.startswith(PACKAGE) else error.name
        return BalanceError(f"There is no module '{name}'.", "Install it, or put it beside this file.", file, line)
    return BalanceError(plain.cause, plain.fix, file, line)
