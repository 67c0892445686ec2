"""A file's bytes as text, however an editor saved them."""

import codecs
import re
from pathlib import Path

from balance.errors import BalanceError, suggest

MOST_BYTES = 2**20

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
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
    return _decoded(raw)


def _decoded(raw: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), "utf-8")
    if encoding == "utf-8" and raw.count(0) > len(raw) / 4:
        encoding = "utf-16-le" if raw[1::2].count(0) > raw[::2].count(0) else "utf-16-be"
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
    # Western Windows text has an accent here and there. Runs of them mean another alphabet, or a mixture.
    if encoding == "utf-8" and not re.search(rb"[\xc0-\xff]{3}|[\xc2-\xc5\xe2][\x80-\xbf]|[\x81\x8d\x8f\x90\x9d]", raw):
        return raw.decode("cp1252")
    raise BalanceError("The text is in an unknown encoding.", "Save the file as UTF-8.", line=line)


def clean(text: str) -> str:
    """Drops invisible marks, which pasting leaves behind, and refuses control characters."""
    text = _SPACE.sub(" ", _INVISIBLE.sub("", re.sub("\r{1,2}\n|[\r\x85\u2028\u2029]", "\n", text)))
    if found := _CONTROL.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise BalanceError(f"The text holds the control character {found[0]!a}.", "Remove it.", line=line)
    return text


def as_yaml(text: str) -> str:
    """Undoes what keyboards and word processors do to YAML's layout. Every line keeps its number."""
    text = clean(text.rstrip("\x1a\x00").replace("\f", ""))
    # Drops the fences of a pasted code block, and indentation before nothing or a comment.
    text = re.sub(r"(?m)^```\w* *$|^[ \t]+(?=#|$)", "", text)
    tabbed = re.search(r"(?m)^ *\t", text)
    if tabbed and re.search(r"(?m)^ ", text):
        line = text.count("\n", 0, tabbed.start()) + 1
        raise BalanceError("The file indents with both tabs and spaces.", "Use only spaces.", line=line)
    text = re.sub(r"(?m)^\t+", lambda tabs: "    " * len(tabs[0]), text).replace("\t", " ")
    return re.sub(r"(?m)^( *)[–—−•] ", r"\1- ", text)
