"""Which conclusions about the cards hold at every level of skill."""

from collections.abc import Iterator, Sequence

from balance.report import words
from balance.report.judge.cards.answer import leading, weighable, why_none
from balance.report.judge.cards.choices import choices
from balance.report.judge.cards.draws import draws_lead, unsure_cards
from balance.report.judge.cards.phrases import MOST_NAMED
from balance.report.judge.sizes import Size, difference, size
from balance.report.judge.skill import Level, at_every, levels
from balance.results import Figures, ResultsData
from balance.results.cards import pack_of, ranked
from balance.results.sizes import WIN_CHANGE

STRONG, WEAK, ORDINARY = "is unusually strong", "is unusually weak", "is ordinary"
HELPS, HARMS, IDLE = "is worth choosing", "does its chooser harm", "makes no difference"


def _standings(figures: Figures, by_draws: bool) -> Iterator[tuple[str, str]]:
    """What the games show of each card. One that they leave open is left out."""
    for card, _ in ranked(figures) if by_draws else ():
        worth, pack = card["draw_worth"], pack_of(figures, card)
        if card["outlier"]:
            yield card["name"], STRONG if card["outlier"] == "strong" else WEAK
        elif worth and pack and pack[0] <= worth["low"] and worth["high"] <= pack[1]:
            yield card["name"], ORDINARY
    for card, worth, found in () if by_draws else choices(figures):
        if found is Size.LARGE or found.negligible:
            yield card["name"], IDLE if found.negligible else HELPS if worth["value"] > 0 else HARMS


def _moves(name: str, found: Sequence[Level], by_draws: bool) -> bool:
    """Whether its worth differs between levels, and does not just lie on either side of a limit."""
    own = (card for level in found for card in level.figures["cards"] if card["name"] == name)
    worths = sorted(filter(None, (leading(card, by_draws) for card in own)), key=lambda worth: worth["value"])
    return size(difference(worths[-1], worths[0]), WIN_CHANGE) is Size.LARGE


def of_levels(results: ResultsData) -> str:
    """Which conclusions hold at every level of skill, if there are several."""
    found = [each for each in levels(results) if "cards" in each.figures and weighable(each.figures)]
    if len(found) < 2 or why_none(results):
        return ""
    by_draws, bots = draws_lead(results), [level.bots for level in found]
    shown = [dict(_standings(level.figures, by_draws)) for level in found]
    notable = dict.fromkeys(name for each in shown for name, said in each.items() if said not in (ORDINARY, IDLE))
    held, differing, unsure = list[str](), list[str](), list[str]()
    for name in notable:
        said = {who: each[name] for who, each in zip(bots, shown, strict=True) if name in each}
        clauses = [f"{clause} with {who}" for who, clause in said.items()]
        if len(set(said.values())) > 1 and _moves(name, found, by_draws):
            differing.append(f"{name} {clauses[0]}, but {words.listed(clauses[1:])}")
        elif len(said) == len(found) and len(set(said.values())) == 1:
            held.append(f"{name} {said[bots[0]]}")
        else:
            clauses = [f"{clause} with {who}" for who, clause in said.items() if clause not in (ORDINARY, IDLE)]
            unsure.append(f"{name} {words.listed(clauses)}")
    everywhere = at_every(found)
    if not notable:
        packed = all(pool["pack"] for level in found for pool in level.figures["card_pools"])
        if by_draws and not packed:
            return ""
        if by_draws and not any(unsure_cards(level.figures) for level in found):
            return f"{words.capital(everywhere)}, no card stands apart."
        return f"These games cannot tell whether the cards fare the same {everywhere}."
    parts = [
        (f"{words.capital(everywhere)}, ", held),
        ("It matters who plays: ", differing),
        ("Not shown at every level: ", unsure),
    ]
    return " ".join(f"{start}{_clauses(clauses)}." for start, clauses in parts if clauses)


def _clauses(clauses: Sequence[str]) -> str:
    more = len(clauses) - MOST_NAMED
    return "; ".join([*clauses[:MOST_NAMED], *[f"and likewise for {words.plural(more, 'other card')}"] * (more > 0)])
