"""A search's changes to cards, as a list and as a new sheet."""

import csv
import io

from balance.api.frames import as_text
from balance.kit.cards import Values
from balance.model import Scenario
from balance.results.commands import Tuning
from balance.scenario import changed
from balance.scenario.cards.sheet.copy import BOM, copy_of, new_sheet
from balance.scenario.cards.table import Table, by_name
from balance.scenario.cards.typed import CardsRule, cards_rule


def changes(base: Scenario, tuning: Tuning) -> str:
    """From the designer's sheet to the new one. A new card has no `from`, and one that is removed no copies."""
    rule, cards, table = _winner(base, tuning)
    old = table.in_sheet if table and table.sheet else by_name(base.settings["rules"][rule.name])
    new = {name: card | {"copies": 0} for name, card in old.items()} | cards
    cells = (
        (name, column, old.get(name, {}).get(column), value) for name in new for column, value in new[name].items()
    )
    rows = [["card", "column", "from", "to"], *(map(as_text, row) for row in cells if row[2] != row[3])]
    written = io.StringIO()
    csv.writer(written, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return BOM + written.getvalue()


def sheet(base: Scenario, tuning: Tuning) -> str:
    rule, cards, table = _winner(base, tuning)
    if table and table.sheet:
        return copy_of(table.sheet, rule.kind, cards, lambda text: str(as_text(text)))
    return new_sheet(rule.kind, cards.values())


def _winner(base: Scenario, tuning: Tuning) -> tuple[CardsRule, dict[str, Values], Table | None]:
    """Its cards have any changes that the scenario itself makes to the designer's sheet."""
    winner, rule = changed(base, tuning["shown"]["changes"]), cards_rule(base.game)
    assert rule
    table = winner.written["rules"].get(rule.name)
    return rule, by_name(winner.settings["rules"][rule.name]), table if isinstance(table, Table) else None
