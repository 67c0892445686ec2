"""The sheets of an xlsx or ods file, with the values that the spreadsheet computed."""

import io
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CellError, SheetVisibleEnum, load_workbook

from balance.errors import BalanceError
from balance.scenario.spreadsheets.grid import UNCOMPUTED, Cell, Grid, Row, Unreadable, error_cell
from balance.scenario.spreadsheets.survey import Survey, survey
from balance.scenario.syntax.values import choose

# A zip file can be damaged, locked or packed in an unknown way, and its XML can lack or garble any part.
DAMAGED = CalamineError, BadZipFile, zlib.error, EOFError, RuntimeError, ParseError, LookupError, ValueError
DATE = Unreadable("holds a date or a time", "If the spreadsheet made it one, format the column as text and retype it.")


def grids(raw: bytes, name: str | None) -> Iterator[Grid]:
    """The named sheet, or else each that is not hidden."""
    try:
        with ZipFile(io.BytesIO(raw)) as archive:
            surveys = survey(archive)
        with load_workbook(io.BytesIO(raw)) as book:
            shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
            for each in shown if name is None else [choose(name, book.sheet_names, "sheet")]:
                surveys[each].check_size(each)
                yield Grid(_rows(book.get_sheet_by_name(each, load_merged_cells=False), surveys[each]), each)
    except DAMAGED:
        raise BalanceError(
            "This is not a workbook, or it is damaged.", "Save it again as .xlsx, .ods or .csv."
        ) from None


def _rows(sheet: CalamineSheet, found: Survey) -> Iterator[Row]:
    values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for row in range(found.height):
        cells = [_cell(value) for value in values[row]] if row < len(values) else []
        for column in found.uncomputed.get(row, ()):
            cells += [""] * (column + 1 - len(cells))
            cells[column] = UNCOMPUTED
        if any(cell != "" for cell in cells):
            yield Row(row + 1, cells)


def _cell(value: object) -> Cell:
    if isinstance(value, CellError):
        return error_cell(value.value)
    return value if isinstance(value, bool | int | float | str) else DATE
