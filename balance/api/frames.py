"""Tables as pandas DataFrames, and as CSV for spreadsheets."""

import csv
import re

import pandas as pd
from pandas.api.types import is_numeric_dtype

from balance.api.tables import SETTINGS, TABLES, settings
from balance.results import ResultsData

CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


def table(name: str, results: ResultsData) -> pd.DataFrame:
    columns, rows = TABLES[name]
    columns = [each for column in columns for each in (settings(results) if column == SETTINGS else [column])]
    frame = pd.DataFrame([list(row) for row in rows(results)], columns=columns)
    whole = [column for column in ("place", *["cost", "suggested_cost"] * (name == "cards")) if column in frame]
    return frame.astype(dict.fromkeys(whole, "Int64"))  # or their gaps would make them floats


def spreadsheets(results: ResultsData) -> dict[str, bytes]:
    """The CSV of each table that has rows. Without a byte-order mark, Excel would not read it as UTF-8."""
    frames = {name: table(name, results) for name in TABLES}
    return {
        name: frame.apply(lambda column: column if is_numeric_dtype(column) else column.map(as_text))
        .rename(columns=as_text)
        .to_csv(index=False, lineterminator="\r\n", quoting=csv.QUOTE_NONNUMERIC)
        .encode("utf-8-sig", "replace")
        for name, frame in frames.items()
        if len(frame)
    }


def as_text(cell: object) -> object:
    """An apostrophe stops a spreadsheet from running a name as a formula. Terminal codes are spelled out."""
    if not isinstance(cell, str):
        return cell
    text = CONTROL.sub(lambda found: ascii(found[0])[1:-1], cell)
    return f"'{text}" if FORMULA.match(text) else text
