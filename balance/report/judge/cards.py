"""Which cards are strong and which weak, and whether that depends on who played."""

from collections.abc import Iterator, Sequence

from balance.report import words
from balance.report.judge import prices
from balance.report.judge.checks import FINE, LOOK, PROBLEM, UNKNOWN, Check, excess, not_measured
from balance.report.judge.sides import always_won, anyone_wins
from balance.report.judge.sizes import Size, difference, size
from balance.report.judge.skill import Level, at_every, levels
from balance.results import Estimate, Figures, ResultsData
from balance.results.cards import Ranked, extremes, outliers, pack_of, pool_of, ranked, shows_strength
from balance.results.checks import Targets
from balance.results.figures import CardFigures
from balance.results.sizes import FEWEST_DRAWS, FEWEST_IN_PACK, LEAST_PACK, WIN_CHANGE

MOST_NAMED = 3  # cards in a list
MOST_AIMED_AT = 20  # outliers, by a search
WIDE = 2 * LEAST_PACK  # a card with a cost that is this far from ordinary is worth a look, whatever the others are
STRONG, WEAK, ORDINARY = "is unusually strong", "is unusually weak", "is ordinary"
HELPS, HARMS, IDLE = "is worth choosing", "does its chooser harm", "makes no difference"


def _names(cards: Sequence[CardFigures]) -> str:
    return words.some([words.in_list(card["name"]) for card in cards], MOST_NAMED)


def _points(worth: Estimate | None) -> str:
    return words.points(worth["value"], signed=True) if worth else ""


def weighable(figures: Figures) -> bool:
    return bool(anyone_wins(figures) and not always_won(figures))


def draws_lead(figures: Figures) -> bool:
    """Whether some pile's draws say how strong its cards are."""
    return any(map(shows_strength, figures.get("card_pools", ())))


def leading(card: CardFigures, by_draws: bool) -> Estimate | None:
    return card["draw_worth"] if by_draws else card.get("choice_worth")


def in_no_game(card: CardFigures) -> bool:
    return card.get("in_game") == 0 and not card["draw_worth"]


def _unsure(figures: Figures) -> list[CardFigures]:
    """The cards whose intervals could hide an outlier."""

    def rough(card: CardFigures, worth: Estimate) -> bool:
        low, high = pack_of(figures, card) or (-LEAST_PACK, LEAST_PACK)
        return card["draws"] < FEWEST_DRAWS or worth["high"] - worth["low"] > high - low

    drawn = (card for card in figures["cards"] if (pool := pool_of(figures, card)) and shows_strength(pool))
    return [card for card in drawn if card["draw_worth"] and rough(card, card["draw_worth"]) and not card["outlier"]]


def _of_extremes(figures: Figures) -> str:
    """Such as "Imp is the strongest card: ...", to follow who played."""
    cards = ranked(figures)
    strongest, weakest = extremes(cards)

    def is_the(one: Ranked, most: str) -> str:
        own, *others = (e.card["draw_worth"] or e.worth for e in sorted(cards, key=lambda each: each is not one))
        leads = [difference(own, other) for other in others]
        alone = all(lead["low"] > 0 for lead in leads) or all(lead["high"] < 0 for lead in leads)
        return f"{one.name} is the {most} card" if alone else f"{one.name} is among the {most} cards"

    def drawing(one: Ranked) -> str:
        return f"drawing it changes a player’s chance of winning by {_points(one.card['draw_worth'])}"

    if strongest and weakest:
        other = is_the(weakest, "weakest").rpartition(" ")[0]
        worth = _points(weakest.card["draw_worth"])
        return f"{is_the(strongest, 'strongest')}: {drawing(strongest)}. {other}, at {worth}."
    if only := strongest or weakest:
        return f"{is_the(only, 'strongest' if strongest else 'weakest')}: {drawing(only)}."
    if _unsure(figures):
        return "the games are too few to say which cards are strong."
    return "no card is shown to be stronger or weaker than the rest."


def _of_outliers(figures: Figures, in_full: bool) -> str:
    found, told = outliers(figures), extremes(ranked(figures))
    if not found:
        packed = any(pool["pack"] for pool in figures["card_pools"])
        return (
            "No card lies outside the pack of ordinary ones." if packed and any(told) and not _unsure(figures) else ""
        )
    named = [each.card for each in found if in_full or each in told]
    others = [words.plural(len(found) - len(named), "other card")] if len(named) < len(found) else []
    who = _names(named) if in_full else words.listed([*(words.in_list(card["name"]) for card in named), *others])
    return f"{who} {'lie' if found[1:] else 'lies'} outside the pack of ordinary cards."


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


def _of_choices(figures: Figures) -> str:
    """To follow who played."""
    said = []
    if helpful := [card for card, worth, found in choices(figures) if found.notable and worth["value"] > 0]:
        top, *rest = (worth for _, worth, _ in choices(figures))
        best, loss = helpful[0]["name"], words.points(top["value"])
        most = " most:" * bool(rest and difference(top, rest[0])["low"] > 0)
        others = f" Being free to choose {_names(helpful[1:])} helps too." if helpful[1:] else ""
        said.append(f"a player who may never choose {best} loses{most} {loss} of its chance of winning.{others}")
    if harmful := _harmful(figures):
        worst, gain = harmful[0]["name"], words.points(choices(figures)[-1][1]["value"])
        others = f" So does choosing {_names(harmful[1:])}." if harmful[1:] else ""
        harm = f"choosing {worst} does harm: a player who never does gains {gain}.{others}"
        said.append(words.capital(harm) if said else harm)
    if not said and any(found is Size.UNKNOWN for *_, found in choices(figures)):
        return "the games are too few to say which cards are worth choosing."
    return " ".join(said) or "banning any one card makes no difference that matters."


def why_not_draws(figures: Figures) -> str:
    """Of the pools that do not show how strong a card is."""
    if any(pool.get("passed_on") for pool in figures["card_pools"]):
        return "Cards are passed from player to player, so the one who draws a card may not be the one who gets it."
    if any(pool["drawn_through"] for pool in figures["card_pools"]):
        return "Each player draws right through its deck, so a draw only brings a card sooner."
    return ""


def _why_none(results: ResultsData) -> str:
    """Why no card can be ranked, or else nothing."""
    if not weighable(results):
        return "Every game ends the same way, so there are no wins to weigh the cards by."
    if draws_lead(results) or choices(results):
        return ""
    if results["card_pools"]:
        why = why_not_draws(results)
    else:
        why = "No card is drawn at random into a pile of a player’s own, so none has a draw worth."
    if "card_sample" not in results:
        return f"{why} Choice worth is {not_measured('cards', 'cards', results).text.replace('Not', 'not', 1)}"
    if any(card.get("chosen") is not None for card in results["cards"]):
        return f"{why} Choice worth was left out."
    return f"{why} To value cards that are chosen, mark that field of the move: “card: kit.Chosen[Card]”."


def answer(results: ResultsData, in_full: bool = False) -> list[str]:
    """For the verdict, or `in_full` for the section."""
    if why := _why_none(results):
        return [why]
    who = f"With {levels(results)[0].bots} playing"
    if not draws_lead(results):
        return [f"{who}, {_of_choices(results)}", _of_unchosen(results) * in_full]
    said = [f"{who}, {_of_extremes(results)}", _of_outliers(results, in_full)]
    if not in_full:
        return [*said, prices.in_short(results) if outliers(results) else ""]
    if unsure := _unsure(results):
        said.append(f"More games are needed to judge {_names(unsure)}.")
    return said


def of_choices_too(results: ResultsData) -> str:
    """Where draw worth leads."""
    said = words.capital(_of_choices(results)) if choices(results) else "", _of_unchosen(results)
    return " ".join(filter(None, said)) * draws_lead(results)


def _of_unchosen(results: ResultsData) -> str:
    said = []
    if unchosen := never_chosen(results):
        it = "them" if unchosen[1:] else "it"
        said.append(f"No bot picked {_names(unchosen)} over another move, so nothing is known of choosing {it}.")
    if unoffered := never_offered(results):
        said.append(f"No player ever had the choice of {_names(unoffered)}.")
    return " ".join(said)


def check(results: ResultsData) -> Check | None:
    if "cards" not in results:
        return None
    if why := _why_none(results):
        return Check("cards", UNKNOWN, why)
    found = _by_draws(results) if draws_lead(results) else _by_choices(results)
    left = list(filter(in_no_game, results["cards"]))
    absent = f" {_names(left)} {'were' if left[1:] else 'was'} in no game." if left else ""
    text = f"With {levels(results)[0].bots} playing, {found.text}{absent}"
    return found._replace(text=text, sentence=" ".join(filter(None, answer(results))))


def _by_draws(results: ResultsData) -> Check:
    cards, priced = ranked(results), "cost_column" in results["game"]
    if found := outliers(results):
        kinds = {kind: [each.card for each in found if each.card["outlier"] == kind] for kind in ("strong", "weak")}
        told = [f"{_names(own)} {'are' if own[1:] else 'is'} unusually {kind}" for kind, own in kinds.items() if own]
        text, far = f"{', and '.join(told)}.", excess(abs(found[0].worth["value"]), LEAST_PACK)
        # With no cost to even them out, cards are often meant to differ.
        return Check("cards", PROBLEM, text, "", far, _aims(results, found)) if priced else Check("cards", LOOK, text)
    if unsure := _unsure(results):
        return Check("cards", UNKNOWN, f"more games are needed to judge {_names(unsure)}.")
    lowest, highest = (_points(cards[end].card["draw_worth"]) for end in (-1, 0))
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


def _by_choices(results: ResultsData) -> Check:
    worths, seen = choices(results), []
    if len(worths) >= FEWEST_IN_PACK and worths[0][1]["low"] > max(LEAST_PACK, 2 * worths[1][1]["high"]):
        seen.append(f"{worths[0][0]['name']} is worth over twice as much as any other card")
    if harmful := _harmful(results):
        seen.append(f"choosing {_names(harmful)} does harm")
    if unchosen := never_chosen(results):
        seen.append(f"no bot chose {_names(unchosen)}")
    if unoffered := never_offered(results):
        seen.append(f"{_names(unoffered)} could never be chosen")
    if seen:
        return Check("cards", LOOK, f"{'; '.join(seen)}.")
    if unsure := [card for card, _, found in choices(results) if found is Size.UNKNOWN]:
        return Check("cards", UNKNOWN, f"more games are needed to judge {_names(unsure)}.")
    if idle := [card for card, _, found in choices(results) if found.negligible]:
        return Check("cards", LOOK, f"choosing {_names(idle)} makes no difference that matters.")
    return Check("cards", FINE, "every card that can be chosen is worth choosing.")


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
    if len(found) < 2 or _why_none(results):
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
        if by_draws and not any(_unsure(level.figures) for level in found):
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
