"""How cards and their worths stand in a sentence."""

from collections.abc import Sequence

from balance.report import words
from balance.results import Estimate
from balance.results.figures import CardFigures

MOST_NAMED = 3  # cards in a list


def listed(cards: Sequence[CardFigures]) -> str:
    return words.some([words.in_list(card["name"]) for card in cards], MOST_NAMED)


def points(worth: Estimate | None) -> str:
    return words.points(worth["value"], signed=True) if worth else ""
