"""What a cell means, by the type of its column, in the forms that spreadsheets of many countries show."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import get_args
from unicodedata import normalize

from pydantic.fields import FieldInfo

from balance.errors import BalanceError
from balance.kit.cards import Value
from balance.scenario.errors import quoted
from balance.scenario.spreadsheets.grid import UNCOMPUTED, Cell, Unreadable, error_cell
from balance.scenario.syntax.text import clean
from balance.scenario.syntax.values import BOOLEANS, fold

YES = "y", "x", "1", "✓", "✔", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "si", "vero", "waar", "verdadeiro"
NO = "n", "-", "–", "0", "falsch", "nein", "faux", "non", "falso", "onwaar", "nee"
TRUTHS = BOOLEANS | dict.fromkeys(YES, True) | dict.fromkeys(NO, False)
UNTICKED = {word for word, truth in TRUTHS.items() if not truth}

# Saved as text, an error is spelt in the spreadsheet's language: #REF!, #BEZUG!, #NOM?, #N/A, Err:502.
_ERROR = re.compile(r"#(?:[¡¿]?[A-Z]{3,}(?:/0)? ?[!?]|N/?[ADV])|(?:Err|Fehler) ?:\d{3}")
_UNSIGNED = {
    mark: re.compile(rf"(?=\D?\d)(?:[1-9]\d{{0,2}}(?:[{groups} '’]\d{{3}})+|\d*)(?:[{mark}]\d*)?(?:e[-+]?\d{{1,2}})?")
    for mark, groups in (".,", ",.")
}


def as_text(cell: bool | float | str) -> str:
    """As a spreadsheet shows it."""
    if isinstance(cell, str):
        return normalize("NFC", clean(cell.replace("\v", "\n"))).strip()
    return str(cell).upper() if isinstance(cell, bool) else f"{cell:.15g}"


def _readings(text: str) -> dict[str, Decimal]:
    """The number that this spells, by each decimal mark with which it spells one."""
    plain = re.sub(r" ?[$€£¥] ?", "", text.lower()).replace("−", "-").replace("–", "-")
    if not (parts := re.fullmatch(r"([-+]?)(.{1,40}?) ?(%?)", plain)):
        return {}
    sign, digits, percent = parts.groups()
    return {
        mark: Decimal(sign + re.sub(rf"[^\d{mark}e+-]", "", digits).replace(mark, ".")).scaleb(-2 if percent else 0)
        for mark, pattern in _UNSIGNED.items()
        if pattern.fullmatch(digits)
    }


def decimal_mark(cells: Iterable[Cell]) -> str | None:
    """The one that these numbers use, if they show it: 2,5 does, and 1,250 does not."""
    readings = (_readings(cell.strip()) for cell in cells if isinstance(cell, str) and re.search("[.,]", cell))
    marks = {mark for each in readings if len(each) == 1 for mark in each}
    return marks.pop() if len(marks) == 1 else None


def meaning(cell: Cell, field: FieldInfo, mark: str | None, separator: str) -> Value | None:
    """None for a blank that takes the default. What fits nothing is left as text, for the card's validation."""
    kind = field.annotation
    if isinstance(cell, str) and _ERROR.fullmatch(cell.strip()):
        cell = error_cell(cell.strip())
    elif isinstance(cell, str) and kind in (int, float, bool) and cell.startswith("="):
        cell = UNCOMPUTED
    if isinstance(cell, Unreadable):
        raise BalanceError(f"The cell {cell.cause}.", cell.fix)
    if not (text := as_text(cell)):
        return _blank(field)
    if kind is bool:
        return TRUTHS.get(text.casefold(), text)
    if kind in (int, float):
        return _number(text, kind is int, mark if isinstance(cell, str) else ".", separator)
    words: tuple[str, ...] = get_args(kind)
    return text if text in words else next((word for word in words if fold(word) == fold(text)), text)


def _blank(field: FieldInfo) -> Value | None:
    if not field.is_required():
        return None
    if field.annotation is bool:  # a column of ticks
        return False
    if field.annotation is str or "" in get_args(field.annotation):
        return ""
    raise BalanceError("The cell is blank.", "Fill it in, or give the column a default in the game's class of card.")


def _number(text: str, whole: bool, mark: str | None, separator: str) -> Value:
    readings = _readings(text)
    if mark in readings:
        readings = {mark: readings[mark]}
    elif whole:
        readings = {each: value for each, value in readings.items() if value == int(value)} or readings
    elif separator == "," and "." in text and "." in readings:
        readings = {".": readings["."]}
    if not (values := sorted(set(readings.values()))):
        return text
    if len(values) > 1:
        low, high = (f"{value.normalize():f}" for value in values)
        plainly = f"{low}0" if re.search(r"\.\d{3}$", low) else low
        raise BalanceError(f"{quoted(text)} could be {low} or {high}.", f"Write {plainly} or {high}.")
    return int(values[0]) if whole and values[0] == int(values[0]) else float(values[0])
