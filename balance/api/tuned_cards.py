"""A search's changes to cards, as a list and as a new sheet."""

import csv
import io

from balance.api.frames import as_text
from balance.model import Scenario
from balance.results.commands import Tuning
from balance.scenario import changed
from balance.scenario.cards.sheet.copy import BOM, copy_of, new_sheet
from balance.scenario.cards.table import Table, by_name
from balance.scenario.cards.typed import cards_rule


def changes(tuning: Tuning) -> str:
    made = [(tuning["settings"][path], new) for path, new in tuning["shown"]["changes"].items()]
    rows = [[each["card"], each["column"], each["now"], new] for each, new in made if "card" in each]
    written = io.StringIO()
    table = [["card", "column", "from", "to"], *(map(as_text, row) for row in rows)]
    csv.writer(written, quoting=csv.QUOTE_NONNUMERIC).writerows(table)
    return BOM + written.getvalue()


def sheet(base: Scenario, tuning: Tuning) -> str:
    """The winner's cards, with any changes that the scenario itself makes to the designer's sheet."""
    winner, rule = changed(base, tuning["shown"]["changes"]), cards_rule(base.game)
    assert rule
    cards, table = winner.settings["rules"][rule.name], winner.written["rules"].get(rule.name)
    if isinstance(table, Table) and table.sheet:
        return copy_of(table.sheet, rule.kind, by_name(cards), lambda text: str(as_text(text)))
    return new_sheet(rule.kind, cards)
