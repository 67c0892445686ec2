"""Which cards are strong and which weak, by whichever worth can say."""

from balance.report import words
from balance.report.judge.cards import prices
from balance.report.judge.cards.choices import check_choices, choices, of_choices, of_unchosen
from balance.report.judge.cards.draws import (
    check_draws,
    draws_lead,
    of_extremes,
    of_outliers,
    unsure_cards,
    why_not_draws,
)
from balance.report.judge.cards.phrases import listed
from balance.report.judge.checks import UNKNOWN, Check, not_measured
from balance.report.judge.sides import always_won, anyone_wins
from balance.report.judge.skill import levels
from balance.results import Estimate, Figures, ResultsData
from balance.results.cards import outliers
from balance.results.figures import CardFigures


def weighable(figures: Figures) -> bool:
    return bool(anyone_wins(figures) and not always_won(figures))


def leading(card: CardFigures, by_draws: bool) -> Estimate | None:
    return card["draw_worth"] if by_draws else card.get("choice_worth")


def in_no_game(card: CardFigures) -> bool:
    return card.get("in_game") == 0 and not card["draw_worth"]


def why_none(results: ResultsData) -> str:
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
    if why := why_none(results):
        return [why]
    who = f"With {levels(results)[0].bots} playing"
    if not draws_lead(results):
        return [f"{who}, {of_choices(results)}", of_unchosen(results) * in_full, how_to_price(results) * in_full]
    said = [f"{who}, {of_extremes(results)}", of_outliers(results, in_full)]
    if not in_full:
        return [*said, prices.in_short(results) if outliers(results) and prices.advised(results) else ""]
    if unsure := unsure_cards(results):
        said.append(f"More games are needed to judge {listed(unsure)}.")
    return said


def how_to_price(results: ResultsData) -> str:
    """Where choice worth leads. It grows with a card's copies too, so no figure is ordinary, and no cost follows."""
    if not ((column := results["game"].get("cost_column")) and choices(results)):
        return ""
    target = words.quoted(f"cards.{choices(results)[0][0]['name']}.choice_worth")
    return (
        f"No {column} is suggested for cards that are ranked by choice worth. To price one, give it a target, such as "
        f"a max for {target} near the figure of a card that you think fair, and tune the scenario."
    )


def of_choices_too(results: ResultsData) -> str:
    """Where draw worth leads."""
    said = words.capital(of_choices(results)) if choices(results) else "", of_unchosen(results)
    return " ".join(filter(None, said)) * draws_lead(results)


def check(results: ResultsData) -> Check | None:
    if "cards" not in results:
        return None
    if why := why_none(results):
        return Check("cards", UNKNOWN, why)
    found = check_draws(results) if draws_lead(results) else check_choices(results)
    left = list(filter(in_no_game, results["cards"]))
    absent = f" {listed(left)} {'were' if left[1:] else 'was'} in no game." if left else ""
    text = f"With {levels(results)[0].bots} playing, {found.text}{absent}"
    if not draws_lead(results) and how_to_price(results):
        best, worth, _ = choices(results)[0]
        highest = f"{best['name']} has the highest choice worth, {words.points(worth['value'])}"
        text += f" Costs are not judged here, but {highest}."
    return found._replace(text=text, sentence=" ".join(filter(None, answer(results))))
