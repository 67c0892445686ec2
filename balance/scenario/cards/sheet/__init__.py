"""Reads a designer's sheet of cards, as a spreadsheet or a card-printing tool saved it."""

from balance.scenario.cards.sheet.columns import Column, Entry, read_columns
from balance.scenario.cards.sheet.table import Sheet, read

__all__ = ["Column", "Entry", "Sheet", "read", "read_columns"]
