"""The results file: writing its text, and reading it back.

It may be of any size. The largest come from sweeps of very long games, where each point has a count for every round.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import cast, get_args

from balance.errors import BalanceError
from balance.results import Kind, ResultsData
from balance.results.validation import problem
from balance.version import FORMAT

OPENING = 4096  # bytes
LONG_LIST = 1000
LARGEST_NUMBER = 1e300  # a report's arithmetic would overflow not far above it
RUN_AGAIN = "Run its scenario again."
UPDATE = "Update balance, or run the scenario again."

_encode = json.JSONEncoder(allow_nan=False).encode
_encode_tightly = json.JSONEncoder(allow_nan=False, separators=(",", ":")).encode


def dumps(results: Mapping[str, object]) -> str:
    """Strict JSON in ASCII, which survives any terminal and pipe."""
    return _laid_out(results, "\n") + "\n"


def _laid_out(value: object, margin: str) -> str:
    """A map or list of plain values, such as an estimate or a histogram, takes one line."""
    if isinstance(value, list) and len(value) > LONG_LIST and isinstance(value[0], int | float):
        return _encode_tightly(value)  # a histogram of long games is mostly zeros, so spaces would be a third of it
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    if not any(isinstance(item, dict | list | tuple) and item for item in items):
        return _encode(value)
    inner = f"{margin} "
    lines = [_laid_out(item, inner) for item in items]
    if isinstance(value, dict):
        lines = [f"{_encode(str(key))}: {line}" for key, line in zip(value, lines, strict=True)]
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}{inner}{f',{inner}'.join(lines)}{margin}{closing}"


def read(path: Path) -> ResultsData:
    file = str(path)
    try:
        with path.open("rb") as stream:
            content = stream.read(OPENING)
            if b"{" in content:  # or it is something else, and may be endless
                content += stream.read()
    except OSError as error:
        fix = "Give the .json file that a run wrote."
        raise BalanceError(f"Cannot read it: {error.strerror}.", fix, file) from error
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
    if isinstance(kind := results.get("kind"), str) and kind not in get_args(Kind):
        raise BalanceError(f"This version cannot show results of the kind {kind[:40]!r}.", UPDATE, file)
    if damage := problem(results):
        raise BalanceError(f"The results are damaged: {damage}.", RUN_AGAIN, file)
    return cast(ResultsData, results)


def _finite(text: str) -> float:
    if not abs(number := float(text)) <= LARGEST_NUMBER:
        raise ValueError(text)
    return number
