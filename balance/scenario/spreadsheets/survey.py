"""What calamine does not tell of a workbook, read from its XML before calamine opens it.

calamine sets memory aside for every cell up to a sheet's furthest, and reads a formula without a value as a blank.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from balance.errors import BalanceError
from balance.scenario.errors import quoted
from balance.scenario.spreadsheets.grid import letters

MOST_UNPACKED_MB = 20  # without the pictures, which nothing unpacks
MOST_CELLS = 2_000_000  # from A1 to the last row and column that hold anything
PICTURES = "xl/media/", "Pictures/"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


@dataclass
class Survey:
    """Of one sheet. Rows and columns count from 0."""

    height: int = 0
    width: int = 0
    uncomputed: dict[int, list[int]] = field(default_factory=dict)  # the columns of such formulas, by row

    def add(self, row: int, column: int, uncomputed: bool) -> None:
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
        if uncomputed:
            self.uncomputed.setdefault(row, []).append(column)

    def check_size(self, name: str) -> None:
        if self.height * self.width > MOST_CELLS:
            reach = f"row {self.height:,} and column {letters(self.width - 1)}"
            cause = f"The sheet {quoted(name)} reaches {reach}, which is more than {MOST_CELLS:,} cells."
            raise BalanceError(cause, "Delete what lies far from the cards.")


def survey(archive: ZipFile) -> dict[str, Survey]:
    """By each sheet's name."""
    parts = [part for part in archive.infolist() if not part.filename.startswith(PICTURES)]
    if sum(part.file_size for part in parts) > MOST_UNPACKED_MB * 2**20:
        cause = f"The workbook unpacks to more than {MOST_UNPACKED_MB} MB, the limit."
        raise BalanceError(cause, "Save the cards in a file of their own.")
    # Reading a part fails if it is larger than it says.
    contents = {part.filename: archive.open(part).read(part.file_size) for part in parts}
    return dict(_ods(contents) if "content.xml" in contents else _xlsx(contents))


def _xlsx(contents: dict[str, bytes]) -> Iterator[tuple[str, Survey]]:
    book, links = fromstring(contents["xl/workbook.xml"]), fromstring(contents["xl/_rels/workbook.xml.rels"])
    parts = {link.get("Id"): posixpath.join("/xl", link.attrib["Target"])[1:] for link in links}
    # A program that computes nothing may store 0 for each formula, and ask the spreadsheet to compute them all.
    missing = (None, "", "0") if book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None else (None, "")
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        found, row = Survey(), -1
        for cells in fromstring(contents[parts[link]]).iterfind("{*}sheetData/{*}row"):
            row, column = int(cells.get("r", row + 2)) - 1, -1
            for cell in cells:
                column = _column(cell.attrib["r"]) if "r" in cell.attrib else column + 1
                if held := {part.tag.rpartition("}")[2]: part.text for part in cell}:
                    found.add(row, column, "f" in held and held.get("v") in missing and cell.get("t") != "str")
        yield sheet.attrib["name"], found


def _column(reference: str) -> int:
    number = 0
    for letter in re.sub("[^A-Z]", "", reference.upper())[:4]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _ods(contents: dict[str, bytes]) -> Iterator[tuple[str, Survey]]:
    for sheet in fromstring(contents["content.xml"]).iter(f"{TABLE}table"):
        name, found, row = sheet.get(f"{TABLE}name", ""), Survey(), -1
        for cells in sheet.iter(f"{TABLE}table-row"):
            row, column = row + _repeats(cells, "rows"), -1
            for cell in cells:
                column += _repeats(cell, "columns")
                valued = f"{OFFICE}value-type" in cell.attrib
                if valued or f"{TABLE}formula" in cell.attrib:
                    found.add(row, column, not valued and len(cell) == 0)
        found.check_size(name)  # calamine reads every sheet of an ods file at once
        yield name, found


def _repeats(element: Element, what: str) -> int:
    return int(element.get(f"{TABLE}number-{what}-repeated", 1))
