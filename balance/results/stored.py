"""The results file: writing its text, and reading it back."""

import json
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from balance.errors import BalanceError
from balance.version import FORMAT

LARGEST = 100_000_000  # bytes
RUN_AGAIN = "Run its scenario again."
UPDATE = "Update balance, or run the scenario again."
# Each kind, and the keys without which its figures would pass for those of a plain run.
KINDS = {"run": [], "solve": [], "tournament": ["ranking", "tournament"], "tune": ["tuning"]}

_encode = json.JSONEncoder(allow_nan=False).encode


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Estimate(_Strict):
    value: float
    low: float
    high: float


class _Side(_Strict):
    name: str
    win_rate: _Estimate


class _Results(_Strict):
    """What every kind of results holds. `blamed_for_faults` covers the rest."""

    kind: str
    exact: bool
    partial: bool
    scenario: dict[str, Any]
    game: dict[str, Any]
    run: dict[str, Any]
    seats: list[_Side] = []
    teams: list[_Side] = []
    players: list[_Side] = []


def dumps(results: Mapping[str, Any]) -> str:
    """Strict JSON in ASCII, which survives any terminal and pipe."""
    return _laid_out(results, "\n") + "\n"


def _laid_out(value: Any, margin: str) -> str:
    """A map or list of plain values, such as an estimate or a histogram, takes one line."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    if not any(isinstance(item, dict | list | tuple) and item for item in items):
        return _encode(value)
    inner = f"{margin} "
    lines = [_laid_out(item, inner) for item in items]
    if isinstance(value, dict):
        lines = [f"{_encode(str(key))}: {line}" for key, line in zip(value, lines, strict=True)]
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}{inner}{f',{inner}'.join(lines)}{margin}{closing}"


def read(path: Path) -> dict[str, Any]:
    file = str(path)
    try:
        with path.open("rb") as stream:
            content = stream.read(LARGEST + 1)
    except OSError as error:
        fix = "Give the .json file that a run wrote."
        raise BalanceError(f"Cannot read it: {error.strerror}.", fix, file) from error
    if len(content) > LARGEST:
        raise BalanceError(f"A results file may be at most {LARGEST // 1_000_000} MB.", file=file)
    not_results = BalanceError(
        "This is not a results file.",
        "Give the .json file that a run wrote, or play a scenario with `balance run`.",
        file,
    )
    try:
        results = json.loads(content, parse_float=_finite, parse_constant=_finite)
    except (ValueError, RecursionError) as error:
        if path.suffix.lower() != ".json":
            raise not_results from error
        cause = "The results are cut short or damaged."
        raise BalanceError(cause, RUN_AGAIN, file, getattr(error, "lineno", None)) from error
    if not isinstance(results, dict) or type(results.get("format")) is not int or results["format"] < 1:
        raise not_results
    if results["format"] > FORMAT:
        cause = f"These results are in format {results['format']}, and this version reads format {FORMAT}."
        raise BalanceError(cause, UPDATE, file)
    try:
        _Results.model_validate(results)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(str(key + 1 if isinstance(key, int) else key) for key in fault["loc"])
        what = "is missing" if fault["type"] == "missing" else "holds the wrong kind of value"
        raise BalanceError(f"The results are damaged: {where} {what}.", RUN_AGAIN, file) from error
    if results["kind"] not in KINDS:
        raise BalanceError(f"This version cannot show results of the kind {results['kind'][:40]!r}.", UPDATE, file)
    for key in KINDS[results["kind"]]:
        if results.get(key) is None:
            raise BalanceError(f"The results are damaged: {key} is missing.", RUN_AGAIN, file)
    return results


@contextmanager
def blamed_for_faults(path: Path) -> Iterator[None]:
    """Stored results may have been edited anywhere, so a failure to show them is put down to the file."""
    try:
        yield
    except BalanceError:
        raise
    except Exception as error:
        detail = str(error).partition("\n")[0][:200]
        cause = f"{detail} is missing" if isinstance(error, KeyError) else f"a value makes no sense ({detail})"
        raise BalanceError(f"The results are damaged: {cause}.", RUN_AGAIN, str(path)) from error


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number
