"""The cards that a hand is drawn from, and how many are drawn."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from balance import kit
from balance.errors import BalanceError
from balance.notation.text import quoted, tidy
from balance.scenario.cards.sheet import Column, Entry, read_columns

RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
SUITS = "spades", "hearts", "diamonds", "clubs"  # in the order of the kit's
MOST_SIZES = 100


class Deck(NamedTuple):
    copies: Sequence[int]  # of each kind of card
    columns: Sequence[Column]


def read_deck(cards: str | os.PathLike[str]) -> Deck:
    if not isinstance(cards, str | os.PathLike):
        raise BalanceError(f"The cards cannot be a {type(cards).__name__}.", "Give a sheet's path, or 'standard'.")
    if isinstance(cards, str) and tidy(cards) == "standard":
        return _standard()
    return Deck(*read_columns(Path(cards)))


def _standard() -> Deck:
    """A rank or a suit answers to its word and to its number."""
    cards = kit.deck(13, suits=4)
    ranks = [Entry(RANKS.get(card.rank, str(card.rank)), card.rank) for card in cards]
    suits = [Entry(SUITS[card.suit], card.suit) for card in cards]
    return Deck([card.copies for card in cards], [Column(["rank"], lambda: ranks), Column(["suit"], lambda: suits)])


def hand_sizes(draw: int | str | range | None, deck: Deck | None) -> range:
    """Without cards, the one hand is empty."""
    if deck is None:
        if draw is not None:
            raise BalanceError("There are no cards to draw.", "Add --cards FILE, or --cards standard.")
        return range(1)
    if draw is None:
        raise BalanceError("The size of the hand is missing.", "Add it, as in --draw 7 or --draw 5-8.")
    text = f"{draw.start}-{draw.stop - 1}" if isinstance(draw, range) and draw.step == 1 else tidy(str(draw))
    found = re.fullmatch(r"([0-9]{1,9})(?: ?(?:-|to|\.\.) ?([0-9]{1,9}))?", text)
    sizes = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
    if not sizes or not sizes[0]:
        raise BalanceError(f"{quoted(text)} is no size of hand.", "Draw a number from 1, or a range such as 5-8.")
    if sizes[-1] > (held := sum(deck.copies)):
        raise BalanceError(f"A hand of {sizes[-1]:,} cannot be drawn from a deck of {held:,}.", "Draw fewer.")
    if len(sizes) > MOST_SIZES:
        raise BalanceError(f"{quoted(text)} is more than {MOST_SIZES} sizes of hand.", "Give a shorter range.")
    return sizes
