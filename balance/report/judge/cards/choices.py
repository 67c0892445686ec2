"""What choice worth says of the cards."""

from balance.report import words
from balance.report.judge.cards.phrases import listed, points
from balance.report.judge.checks import FINE, LOOK, UNKNOWN, Check
from balance.report.judge.sizes import Size, difference, size
from balance.results import Estimate, Figures, ResultsData
from balance.results.figures import CardFigures
from balance.results.sizes import FEWEST_IN_PACK, LEAST_PACK, WIN_CHANGE


def choices(figures: Figures) -> list[tuple[CardFigures, Estimate, Size]]:
    """The cards that have a choice worth, the highest first."""
    found = [(card, worth) for card in figures["cards"] if (worth := card.get("choice_worth"))]
    return [(card, w, size(w, WIN_CHANGE, len(found))) for card, w in sorted(found, key=lambda each: -each[1]["value"])]


def _harmful(figures: Figures) -> list[CardFigures]:
    """The worst first."""
    return [card for card, worth, found in choices(figures)[::-1] if found.notable and worth["value"] < 0]


def never_offered(figures: Figures) -> list[CardFigures]:
    """In a game whose moves choose cards."""
    found = [card for card in figures["cards"] if card.get("in_game")]
    offered = [card for card in found if card.get("chosen") is not None]
    return [card for card in found if card.get("chosen") is None] if offered else []


def never_chosen(figures: Figures) -> list[CardFigures]:
    return [card for card in figures["cards"] if card.get("chosen") == 0]


def of_choices(figures: Figures) -> str:
    """To follow who played."""
    said = []
    if helpful := [(card, worth) for card, worth, found in choices(figures) if found.notable and worth["value"] > 0]:
        (best, top), *rest = helpful
        leads = [difference(top, worth)["low"] > 0 for card, worth, _ in choices(figures) if card is not best]
        loss = f"{'most: ' * bool(leads and all(leads))}{words.points(top['value'])} of its chance of winning"
        others = f" Being free to choose {listed([card for card, _ in rest])} helps too." if rest else ""
        said.append(f"a player who may never choose {best['name']} loses {loss}.{others}")
    if harmful := _harmful(figures):
        worst, gain = harmful[0]["name"], points(harmful[0].get("choice_worth")).removeprefix("−")
        others = f" So does choosing {listed(harmful[1:])}." if harmful[1:] else ""
        harm = f"choosing {worst} does harm: a player who never does gains {gain}.{others}"
        said.append(words.capital(harm) if said else harm)
    if not said and any(found is Size.UNKNOWN for *_, found in choices(figures)):
        return "the games are too few to say which cards are worth choosing."
    return " ".join(said) or "banning any one card makes no difference that matters."


def of_unchosen(results: ResultsData) -> str:
    said = []
    if unchosen := never_chosen(results):
        it = "them" if unchosen[1:] else "it"
        said.append(f"No bot picked {listed(unchosen)} over another move, so nothing is known of choosing {it}.")
    if unoffered := never_offered(results):
        said.append(f"No player ever had the choice of {listed(unoffered)}.")
    return " ".join(said)


def check_choices(results: ResultsData) -> Check:
    worths, seen = choices(results), []
    if len(worths) >= FEWEST_IN_PACK and worths[0][1]["low"] > max(LEAST_PACK, 2 * worths[1][1]["high"]):
        seen.append(f"{worths[0][0]['name']} is worth over twice as much as any other card")
    if harmful := _harmful(results):
        seen.append(f"choosing {listed(harmful)} does harm")
    if unchosen := never_chosen(results):
        seen.append(f"no bot chose {listed(unchosen)}")
    if unoffered := never_offered(results):
        seen.append(f"{listed(unoffered)} could never be chosen")
    if seen:
        return Check("cards", LOOK, f"{'; '.join(seen)}.")
    if unsure := [card for card, _, found in choices(results) if found is Size.UNKNOWN]:
        return Check("cards", UNKNOWN, f"more games are needed to judge {listed(unsure)}.")
    if idle := [card for card, _, found in choices(results) if found.negligible]:
        return Check("cards", LOOK, f"choosing {listed(idle)} makes no difference that matters.")
    return Check("cards", FINE, "every card that can be chosen is worth choosing.")
