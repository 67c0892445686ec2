"""How the cards of a match rank, on which the analyses and the report must agree."""

from collections.abc import Sequence
from typing import NamedTuple

from balance.results import ResultsData
from balance.results.analyses import CardPrice
from balance.results.figures import CardFigures, CardPool, Estimate, Figures
from balance.results.sizes import FEWEST_DRAWS, LEAST_PACK, widened


class Ranked(NamedTuple):
    card: CardFigures
    worth: Estimate  # its draw worth, less the middle of its pool

    @property
    def name(self) -> str:
        return self.card["name"]


def pool_of(figures: Figures, card: CardFigures) -> CardPool | None:
    return figures["card_pools"][card["pool"] - 1] if card["pool"] else None


def shows_strength(pool: CardPool) -> bool:
    """Whether to draw one of its cards is to get what the player would otherwise have gone without."""
    return not (pool["drawn_through"] or pool.get("passed_on"))


def pack_of(figures: Figures, card: CardFigures) -> list[float] | None:
    return pool["pack"] if (pool := pool_of(figures, card)) else None


def in_pack(figures: Figures, card: CardFigures) -> bool:
    """By its figure, whatever the interval. Where there is no pack, the narrowest stands in."""
    low, high = pack_of(figures, card) or (-LEAST_PACK, LEAST_PACK)
    return bool(card["draw_worth"] and low <= card["draw_worth"]["value"] <= high)


def from_middle(figures: Figures, card: CardFigures) -> Estimate | None:
    if not ((worth := card["draw_worth"]) and (pool := pool_of(figures, card))):
        return None
    middle = pool["middle"]
    return {"value": worth["value"] - middle, "low": worth["low"] - middle, "high": worth["high"] - middle}


def ranked(figures: Figures) -> list[Ranked]:
    """Strongest first: the cards whose draw worth says how strong they are."""
    found = [
        Ranked(card, worth)
        for card in figures.get("cards", ())
        if (worth := from_middle(figures, card)) and (pool := pool_of(figures, card))
        if card["draws"] >= FEWEST_DRAWS and shows_strength(pool)
    ]
    return sorted(found, key=lambda each: -(each.card["draw_worth"] or each.worth)["value"])


def extremes(cards: Sequence[Ranked]) -> tuple[Ranked | None, Ranked | None]:
    """The strongest and the weakest of some ranked cards, of those that differ from ordinary beyond chance."""
    wide = [(each, widened(each.worth, len(cards))) for each in cards]
    strong = [each for each, worth in wide if worth["low"] > 0]
    weak = [each for each, worth in wide if worth["high"] < 0]
    return (strong[0] if strong else None), (weak[-1] if weak else None)


def outliers(figures: Figures) -> list[Ranked]:
    """The furthest first."""
    return sorted(
        (each for each in ranked(figures) if each.card["outlier"]), key=lambda each: -abs(each.worth["value"])
    )


def mended(results: ResultsData) -> list[CardPrice]:
    """The cards that another cost was shown to bring into the pack."""
    priced = results["prices"]["cards"] if "prices" in results else []
    return [each for each in priced if each["in_pack"] and each["best"] != each["cost"]]
