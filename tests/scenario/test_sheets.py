"""Sheets of cards, as spreadsheets save them and as people fill them in."""

import csv
import datetime
import io
import subprocess
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from balance.errors import BalanceError
from tests.scenario.market import SHEET, TABLE, column, table

GERMAN = """\
NAME;Quantity;COST;Power;Flying;Kind;Text
Ember\xa0Drake ;2,0;4,00\xa0€;2,5;WAHR;Beast;Burns, twice
Café Owl;3;1;;FALSCH;;
Dr. No Jr.;1;2;50\xa0%;FAUX;Spell;none
007;4;3;1;VRAI;beast;007
"""
ROWS = [
    ["Card", "Count", "Cost", "Power", "Flying", "Kind", "Text"],
    ["Ember Drake", 2, 4, 2.5, True, "Beast", "Burns, twice"],
    ["Café Owl", 3, 1, None, False, None, None],
    ["Dr. No Jr.", 1, 2, 0.5, None, "spell", "none"],
    ["007", 4.0, "3", 1, 1, "beast", "007"],
]


def separated(separator, **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(csv.reader(io.StringIO(SHEET)))
    return text.getvalue()


def xlsx(**sheets):
    """A sheet is a list of rows, or a dict of cells to add to the usual ones."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        for row in content if isinstance(content, list) else ROWS:
            sheet.append(row)
        for place, value in content.items() if isinstance(content, dict) else ():
            sheet[place] = value
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_formula(xml):
    """The usual workbook, with this inside Ember Drake's cost."""
    with ZipFile(io.BytesIO(xlsx(Units={"C2": 99}))) as book:
        return zipped({name: book.read(name).replace(b"<v>99</v>", xml) for name in book.namelist()})


def ods(rows, below=""):
    def cell(value):
        if value is None or str(value).startswith("<"):
            return value or "<table:table-cell/>"
        kind = {bool: f'boolean" office:boolean-value="{str(value).lower()}', str: "string"}.get(type(value))
        kind = kind or f'float" office:value="{value}'
        return f'<table:table-cell office:value-type="{kind}"><text:p>{value}</text:p></table:table-cell>'

    spaces = (
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    sheet = f'<office:spreadsheet><table:table table:name="Units">{body}{below}</table:table></office:spreadsheet>'
    content = (
        f"<office:document-content {' '.join(spaces)}><office:body>{sheet}</office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def repeated(cell):
    cells = f'<table:table-cell table:number-columns-repeated="90" {cell}/>'
    return f'<table:table-row table:number-rows-repeated="1000000">{cells}</table:table-row>'


SAME = {
    "plain": lambda: SHEET,
    "Excel's UTF-8": lambda: separated(",").encode("utf-8-sig"),
    "Excel's Unicode text": lambda: separated("\t").encode("utf-16"),
    "old Mac": lambda: separated(",", lineterminator="\r"),
    "all quoted": lambda: separated(";", quoting=csv.QUOTE_ALL),
    "bars": lambda: separated("|"),
    "a stated separator": lambda: "sep=:\r\n" + separated(":"),
    "German": lambda: GERMAN.encode("cp1252"),
    "German Google Sheets": lambda: SHEET.replace("2.5", '"2,5"').replace("0.5", '"0,5"'),
    "spaces after commas": lambda: SHEET.replace(",", ", ").replace(",  ", ", "),
    "titles and notes": lambda: f'Card\n"My game, v2",,\n\n{SHEET},,,,,,,\n,,,,FALSE,,,redraw these\n\x1a',
    "header repeated": lambda: SHEET.replace("007,4", SHEET.splitlines()[0] + "\n007,4"),
    "xlsx": lambda: xlsx(Notes=[["Name"], ["Ann"]], Units=[["My game"], [], *([None, *row] for row in ROWS)]),
    "xlsx with a formula": lambda: with_formula(b"<f>2+2</f><v>4</v>"),
    "xlsx with faults in other columns": lambda: xlsx(Units={"H2": "#REF!", "H3": "=1+1"}),
    "ods": lambda: ods(ROWS, below=repeated("")),
}


@pytest.mark.parametrize("form", SAME)
def test_every_way_of_saving_gives_the_same_table(market, form):
    market.write("game/cards.csv", SAME[form]())
    scenario = market.load()
    assert table(scenario) == TABLE
    assert [each.partition(": The")[0] for each in scenario.notices] == ["market.yaml: game/cards.csv, line 2"] * (
        form == "German"
    )


REFUSED = {
    ('row 3, column B "Qty"', "copies is blank"): lambda: SHEET.replace("Owl,3", "Owl,"),
    ('row 4, column B "Qty"', "at least 0"): lambda: "sep=,\nTitle\n" + SHEET.replace("Owl,3", "Owl,-3"),
    ('row 6, column A "Name"', "row of totals"): lambda: SHEET + "Total:,10,,,,,,\n",
    ('row 6, column A "Name"', "'Summe' is a row"): lambda: SHEET + "Summe,10,10\nImp,1,1\n",
    ('row 7, column A "Name"', "has no name"): lambda: SHEET + "\n,10,,,,,,\n",
    ('row 6, column A "Name"', "in row 2 too"): lambda: SHEET + "ember  drake,1,1\n",
    ('row 2, column C "Cost"', "whole number, not 4.5"): lambda: SHEET.replace("2,4,", "2,4.5,"),
    ('row 2, column C "Cost"', "not '4m'"): lambda: SHEET.replace("2,4,", "2,4m,"),
    ('row 2, column C "Cost"', "64 bits"): lambda: SHEET.replace("2,4,", "2,1e30,"),
    ('row 2, column C "Cost"', "The cell is blank"): lambda: SHEET.replace("2,4,", "2,,"),
    ('row 2, column D "Power"', "finite"): lambda: SHEET.replace("2.5", "nan"),
    ('row 2, column E "Flying"', "true or false, not 'maybe'"): lambda: SHEET.replace("yes", "maybe"),
    ('row 4, column F "Kind"', "Did you mean 'spell'?"): lambda: SHEET.replace("SPELL", "spel"),
    ('row 4, column G "Text"', "error #BEZUG!"): lambda: SHEET.replace("none", "#BEZUG!"),
    ('row 4, column G "Text"', "control character"): lambda: SHEET.replace("none", "\x1b[2J"),
    ('row 2, column B "Cost"', "could be 1 or 1000"): lambda: "Name;Cost\nImp;1.000\n",
    ('row 2, column C "Power"', "Write 1.25 or 1250"): lambda: "Name\tCost\tPower\nImp\t1\t1,250\n",
    ("row 2:", "more cells than the header"): lambda: "Name,Cost,Power\nImp,1,2,5\n",
    ("row 1:", "no column 'cost'. The header has Name, Qty, Costs,"): lambda: SHEET.replace("Cost", "Costs"),
    ("row 1:", "no column 'name'"): lambda: SHEET.replace("Name", "Unit"),
    ("row 1:", 'C "Cost" and H "cost"'): lambda: SHEET.replace("Art", "cost"),
    ("row 1:", 'B "Qty" and H "Count"'): lambda: SHEET.replace("Art", "Count"),
    ("row 1:", "no cards below"): lambda: "Name,Cost\n",
    ("row 1002:", "1,000 kinds"): lambda: "Name,Cost\n" + "Imp,1\n" * 5000,
    ('row 3, column B "Qty"', "10,000 cards in all"): lambda: SHEET.replace("Owl,3", "Owl,9999"),
    ("", "A quote opens in row 4"): lambda: SHEET.replace("none", '"none'),
    ("", "far too long"): lambda: SHEET + "x" * 200_000,
    ("", "empty"): lambda: "",
    ("", "larger than 5 MB"): lambda: SHEET * 30_000,
    ("", "old Excel"): lambda: b"\xd0\xcf\x11\xe0" + bytes(100),
    ("", "not a workbook"): lambda: zipped({"word/document.xml": "<a/>"}),
    ("", "damaged"): lambda: xlsx(Units={})[:-100],
    ("", "unpacks to more than 20 MB"): lambda: zipped({"content.xml": bytes(21 * 2**20)}),
    ("", "row 1,000,000 and column CA"): lambda: xlsx(Units={"CA1000000": 1}),
    ("", "row 1,000,005 and column CL"): lambda: ods(ROWS, repeated('office:value-type="float" office:value="1"')),
    ("sheet 'Units', row 3, column D \"Power\"", "error #REF!"): lambda: xlsx(Units={"D3": "#REF!"}),
    ("sheet 'Units', row 3, column D \"Power\"", "never computed"): lambda: xlsx(Units={"D3": "=1+1"}),
    ("sheet 'Units', row 6, column A \"Card\"", "never computed"): lambda: xlsx(Units={"A6": "=A5"}),
    ("sheet 'Units', row 2, column C \"Cost\"", "never computed"): lambda: with_formula(b"<f>2+2</f><v>0</v>"),
    ("sheet 'Units', row 2, column G \"Text\"", "a date"): lambda: xlsx(Units={"G2": datetime.date(2020, 1, 2)}),
    ("sheet 'Units', row 6, column D \"Power\"", "never computed"): lambda: ods(
        [*ROWS, ["Imp", 1, 1, '<table:table-cell table:formula="of:=1+1"/>']]
    ),
}


@pytest.mark.parametrize(("place", "cause"), REFUSED)
def test_a_fault_is_named_with_its_place(market, place, cause):
    market.write("game/cards.csv", REFUSED[place, cause]())
    said = market.refusal()
    assert said.startswith(f"game/cards.csv, {place}" if place else "game/cards.csv: ")
    assert cause in said


@pytest.mark.parametrize(
    ("sheet", "costs", "powers"),
    [
        ("Name;Cost;Power\nImp;1.000;1,250\nElf;1\u202f200;0,5", [1000, 1200], [1.25, 0.5]),
        ('Name,Cost,Power\nImp,"1,000","1,250"\nElf,2.0,−0.5', [1000, 2], [1250, -0.5]),
        ('Name,Cost,Power\nImp,"1,500",1.250', [1500], [1.25]),
    ],
)
def test_other_cells_settle_whether_a_mark_is_decimal(market, sheet, costs, powers):
    market.write("game/cards.csv", sheet)
    scenario = market.load()
    assert (column(scenario, "cost"), column(scenario, "power")) == (costs, powers)


def test_a_blank_without_a_default_is_no_tick_no_text_or_no_word(market):
    market.game(card='    rare: bool\n    text: str\n    kind: Literal["a", ""]\n    cost: int = 7\n')
    market.write("game/cards.csv", "Name,Rare,Text,Kind,Cost\nSum,,,,\n-1,X,=,A,1\n1,,,,\n")
    assert [tuple(card.values()) for card in table(market.load())][:2] == [
        ("Sum", 1, False, "", "", 7),
        ("-1", 1, True, "=", "a", 1),
    ]


def test_a_declared_column_is_not_taken_for_the_name_or_the_copies(market):
    market.game(card='    title: str\n    count: int\n    hit_points: int\n    class_: str = Field(alias="class")\n')
    market.write("game/cards.csv", "Title,Card,Count,HIT POINTS,Class\nDuke,Ann,5,2,rogue\n")
    assert table(market.load(overrides={"cards.ann.class": "bard"})) == [
        {"name": "Ann", "copies": 1, "title": "Duke", "count": 5, "hit_points": 2, "class_": "bard"}
    ]


def test_a_scenario_names_a_sheet_and_maps_its_headers(market):
    market.write("all.xlsx", xlsx(Old={"C2": 9}, Units={"A1": "Unit", "C1": "Mana"}))
    named = "rules: {cards: {file: all.xlsx, sheet: units, columns: {Name: unit, cost: Mana}}}"
    assert table(market.load(named)) == TABLE
    assert "no sheet 'Unit'. Did you mean 'Units'?" in market.refusal(named, {"rules.cards.sheet": "Unit"})
    assert "no column 'Gold'" in market.refusal(named, {"rules.cards.columns.cost": "Gold"})
    assert "line 2: There is no field of a card 'cots'" in market.refusal(named.replace("cost", "cots"))
    assert column(market.load("rules: {cards: {columns: {cost: Qty, copies: none}}}"), "cost") == [2, 3, 1, 4]
    assert "A text file has no sheet" in market.refusal("rules: {cards: {sheet: Units}}")


@pytest.mark.parametrize(
    ("sheet", "said", "plainly"),
    [
        (lambda: SHEET.replace("Qty", "Anzahl"), "`columns: {copies: Anzahl}`", "columns: {copies: Anzahl}"),
        (lambda: SHEET.replace("Power", "Might"), "no column 'power'", "columns: {power: none}"),
        (lambda: xlsx(Units={}, Old={}), "'Units' alone, though 'Old' fits too", "sheet: Units"),
        (lambda: SHEET + "All,10,10,5\n", "'All' was read as a card", None),
    ],
)
def test_a_likely_slip_gets_a_notice(market, sheet, said, plainly):
    market.write("game/cards.csv", sheet())
    [notice] = market.load().notices
    assert said in notice and "cards.csv" in notice
    assert not (plainly and market.load(f"rules: {{cards: {{{plainly}}}}}").notices)


def test_a_changed_sheet_is_read_again(market):
    assert market.load().rules.cards["Ember Drake"].cost == 4
    market.write("game/cards.csv", SHEET.replace("2,4,", "2,5,"))
    assert market.load().rules.cards["Ember Drake"].cost == 5


def test_a_workbook_is_read_without_pandas(market):
    market.write("game/cards.csv", xlsx(Units={}))
    code = "import sys, balance.scenario as s; s.load({'game': 'game/market.py'}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "python_calamine" in loaded and "pandas" not in loaded


@settings(
    max_examples=100, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.integers(0, len(SHEET)), st.text(',;"\n\r\t\0 .-+e%#=01²٣x€', max_size=6))
def test_a_damaged_sheet_is_read_or_refused_by_name(market, at, junk):
    market.write("game/cards.csv", SHEET[:at] + junk + SHEET[at:])
    try:
        assert market.load().rules.cards
    except BalanceError as error:
        assert "cards.csv" in error.file
