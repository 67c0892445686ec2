"""A file's bytes as text, however an editor saved them."""

import re
from pathlib import Path

import chardet

from balance.errors import BalanceError, suggest
from balance.scenario.errors import quoted
from balance.scenario.notices import notice

MOST_BYTES = 2**20
LINE_BREAK = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")

_PADDING = "\x1a\x00"  # what some old programs put at the end of a file
_UNICODE = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"
# A scenario has too few accents to tell code pages apart: with any other on offer, some Western files are misread.
_WESTERN = "cp1252"
_INVISIBLE = re.compile("[\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def read(path: Path) -> str:
    try:
        if path.is_dir():
            raise BalanceError("This is a folder.", "Name a scenario file in it.")
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        beside = sorted(each.name for each in path.parent.glob("*.y*ml"))[:20]
        fix = suggest(path.name, beside) if beside else "Check the path, or write one with `balance new`."
        raise BalanceError("There is no such file.", fix) from None
    except (OSError, ValueError) as error:
        raise BalanceError(f"The file cannot be read: {getattr(error, 'strerror', error)}.") from None
    if len(raw) > MOST_BYTES:
        raise BalanceError("The file is larger than 1 MB, the limit for a scenario.", "Is it the right file?")
    if raw.startswith((b"{\\rtf", b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")):
        raise BalanceError("This is a formatted document.", "Save the scenario as plain text.")
    return decoded(raw, "scenario")


def decoded(raw: bytes, what: str) -> str:
    size = len(raw.rstrip(_PADDING.encode())) or 1
    found = chardet.detect(raw, max_bytes=size, include_encodings=[*_UNICODE, _WESTERN], compat_names=False)
    if found["encoding"] is None:
        clean(raw.decode("ascii", "ignore"))  # names the line, if a stray control character is the cause
        raise BalanceError("This is not a text file.", f"Save the {what} as plain text.")
    try:
        text = raw.decode(found["encoding"])
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise BalanceError("The text is in an unknown encoding.", "Save the file as UTF-8.", line=line) from None
    if found["encoding"] == _WESTERN:
        _notice_guess(text)
    return text


def _notice_guess(text: str) -> None:
    for number, line in enumerate(text.splitlines(), 1):
        if not line.isascii():
            taken = "The file is not Unicode, so it was read as Western Windows text (Windows-1252)"
            notice(f"{taken}, which gives {quoted(line.strip())}. To be sure, save it as UTF-8.", line=number)
            return


def clean(text: str) -> str:
    """Drops invisible marks, which pasting leaves behind, and refuses control characters."""
    text = _SPACE.sub(" ", _INVISIBLE.sub("", LINE_BREAK.sub("\n", text)))
    if found := _CONTROL.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise BalanceError(f"The text holds the control character {found[0]!a}.", "Remove it.", line=line)
    return text


def as_yaml(text: str) -> str:
    """Undoes what keyboards and word processors do to YAML's layout. Every line keeps its number."""
    text = clean(text.rstrip(_PADDING).replace("\f", ""))
    # Drops the fences of a pasted code block, and indentation before nothing or a comment.
    text = re.sub(r"(?m)^```\w* *$|^[ \t]+(?=#|$)", "", text)
    tabbed = re.search(r"(?m)^ *\t", text)
    if tabbed and re.search(r"(?m)^ ", text):
        line = text.count("\n", 0, tabbed.start()) + 1
        raise BalanceError("The file indents with both tabs and spaces.", "Use only spaces.", line=line)
    text = re.sub(r"(?m)^\t+", lambda tabs: "    " * len(tabs[0]), text).replace("\t", " ")
    return re.sub(r"(?m)^( *)[–—−•] ", r"\1- ", text)
