"""What draw worth says of the cards."""

from collections.abc import Sequence

from balance.report import words
from balance.report.judge.cards.phrases import listed, points
from balance.report.judge.checks import FINE, LOOK, PROBLEM, UNKNOWN, Check, excess
from balance.report.judge.sizes import Size, difference, size
from balance.results import Estimate, Figures, ResultsData
from balance.results.cards import Ranked, extremes, outliers, pack_of, pool_of, ranked, shows_strength
from balance.results.checks import Targets
from balance.results.figures import CardFigures
from balance.results.sizes import FEWEST_DRAWS, FEWEST_IN_PACK, LEAST_PACK

MOST_AIMED_AT = 20  # outliers, by a search
WIDE = 2 * LEAST_PACK  # a card with a cost that is this far from ordinary is worth a look, whatever the others are


def draws_lead(figures: Figures) -> bool:
    """Whether some pile's draws say how strong its cards are."""
    return any(map(shows_strength, figures.get("card_pools", ())))


def why_not_draws(figures: Figures) -> str:
    """Of the pools that do not show how strong a card is."""
    if any(pool.get("passed_on") for pool in figures["card_pools"]):
        return "Cards are passed from player to player, so the one who draws a card may not be the one who gets it."
    if any(pool["drawn_through"] for pool in figures["card_pools"]):
        return "Each player draws right through its deck, so a draw only brings a card sooner."
    return ""


def unsure_cards(figures: Figures) -> list[CardFigures]:
    """The cards whose intervals could hide an outlier."""

    def rough(card: CardFigures, worth: Estimate) -> bool:
        low, high = pack_of(figures, card) or (-LEAST_PACK, LEAST_PACK)
        return card["draws"] < FEWEST_DRAWS or worth["high"] - worth["low"] > high - low

    drawn = (card for card in figures["cards"] if (pool := pool_of(figures, card)) and shows_strength(pool))
    return [card for card in drawn if card["draw_worth"] and rough(card, card["draw_worth"]) and not card["outlier"]]


def of_extremes(figures: Figures) -> str:
    """Such as "Imp is the strongest card: ...", to follow who played."""
    cards = ranked(figures)
    strongest, weakest = extremes(cards)

    def is_the(one: Ranked, most: str) -> str:
        own, *others = (e.card["draw_worth"] or e.worth for e in sorted(cards, key=lambda each: each is not one))
        leads = [difference(own, other) for other in others]
        alone = all(lead["low"] > 0 for lead in leads) or all(lead["high"] < 0 for lead in leads)
        return f"{one.name} is the {most} card" if alone else f"{one.name} is among the {most} cards"

    def drawing(one: Ranked) -> str:
        return f"drawing it changes a player’s chance of winning by {points(one.card['draw_worth'])}"

    if strongest and weakest:
        other = is_the(weakest, "weakest").rpartition(" ")[0]
        worth = points(weakest.card["draw_worth"])
        return f"{is_the(strongest, 'strongest')}: {drawing(strongest)}. {other}, at {worth}."
    if only := strongest or weakest:
        return f"{is_the(only, 'strongest' if strongest else 'weakest')}: {drawing(only)}."
    if unsure_cards(figures):
        return "the games are too few to say which cards are strong."
    return "no card is shown to be stronger or weaker than the rest."


def of_outliers(figures: Figures, in_full: bool) -> str:
    found, told = outliers(figures), extremes(ranked(figures))
    if not found:
        packed = any(pool["pack"] for pool in figures["card_pools"])
        return (
            "No card lies outside the pack of ordinary ones."
            if packed and any(told) and not unsure_cards(figures)
            else ""
        )
    named = [each.card for each in found if in_full or each in told]
    others = [words.plural(len(found) - len(named), "other card")] if len(named) < len(found) else []
    who = listed(named) if in_full else words.listed([*(words.in_list(card["name"]) for card in named), *others])
    return f"{who} {'lie' if found[1:] else 'lies'} outside the pack of ordinary cards."


def check_draws(results: ResultsData) -> Check:
    cards, priced = ranked(results), "cost_column" in results["game"]
    if found := outliers(results):
        kinds = {kind: [each.card for each in found if each.card["outlier"] == kind] for kind in ("strong", "weak")}
        told = [f"{listed(own)} {'are' if own[1:] else 'is'} unusually {kind}" for kind, own in kinds.items() if own]
        text, far = f"{', and '.join(told)}.", excess(abs(found[0].worth["value"]), LEAST_PACK)
        # With no cost to even them out, cards are often meant to differ.
        return Check("cards", PROBLEM, text, "", far, _aims(results, found)) if priced else Check("cards", LOOK, text)
    if unsure := unsure_cards(results):
        return Check("cards", UNKNOWN, f"more games are needed to judge {listed(unsure)}.")
    lowest, highest = (points(cards[end].card["draw_worth"]) for end in (-1, 0))
    span = f"draw worths run from {lowest.removesuffix(' points')} to {highest}"
    if not any(pool["pack"] for pool in results["card_pools"]):
        return Check("cards", UNKNOWN, f"{span}. It takes {FEWEST_IN_PACK} kinds of card to say what is ordinary.")
    if priced and any(size(each.worth, WIDE, len(cards)) is Size.LARGE for each in cards):
        return Check("cards", LOOK, f"no card stands apart, but they differ widely: {span}.")
    return Check("cards", FINE, f"no card stands apart: {span}.")


def _aims(results: ResultsData, found: Sequence[Ranked]) -> Targets:
    packs = ((each.name, pack_of(results, each.card) or []) for each in found[:MOST_AIMED_AT])
    ends = "min", "max"
    return {
        f"cards.{name}.draw_worth": {end: round(min(1, max(-1, at)), 3) for end, at in zip(ends, pack, strict=True)}
        for name, pack in packs
    }
