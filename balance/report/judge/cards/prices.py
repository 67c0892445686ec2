"""What the cards should cost."""

from balance.report import words
from balance.report.judge.sides import side_noun
from balance.report.judge.sizes import difference, size
from balance.results import ResultsData
from balance.results.analyses import CardPrice, ExchangeRate
from balance.results.cards import mended
from balance.results.sizes import WIN_CHANGE, gap_limit

MOST_RATES = 6


def _worth_at(price: CardPrice, cost: int) -> str:
    return words.points(next(each["worth"]["value"] for each in price["trials"] if each["cost"] == cost), signed=True)


def advised(results: ResultsData) -> bool:
    """After a search, the figures are of costs that the designer's sheet does not have yet."""
    return "prices" in results and results["kind"] != "tune"


def in_short(results: ResultsData) -> str:
    column = results["game"].get("cost_column")
    tries = [f"{words.in_list(e['name'])} at {column} {e['best']} (now {e['cost']})" for e in mended(results)]
    return f"Try {words.listed(tries)}. {side_effect(results)}".strip() if tries else ""


def side_effect(results: ResultsData) -> str:
    """A card is priced within its own deck, which the new cost may make stronger or weaker as a whole."""
    prices = results["prices"]
    gaps = (
        ("role", results.get("role_gap"), prices.get("role_gap")),
        (side_noun(results), results["seat_gap"], prices.get("seat_gap")),
    )
    for noun, old, new in gaps:
        if old and new and new["low"] > max(old["high"], gap_limit(results["fair_share"])):
            change = f"{words.fixed(100 * old['value'], 1)} to {words.points(new['value'])}"
            return f"But that widens the gap between the {noun}s from {change}."
    if "win_rate" in prices:
        old, new = results["seats"][0]["win_rate"], prices["win_rate"]
        if size(difference(new, old), WIN_CHANGE).notable:
            return f"That takes the win rate from {words.share(old['value'])} to {words.share(new['value'])}."
    return ""


def of_card(results: ResultsData, price: CardPrice) -> str:
    name, own, best, column = price["name"], price["cost"], price["best"], results["game"].get("cost_column")
    if price in mended(results):
        moves = f"it goes from {_worth_at(price, own)} to {_worth_at(price, best)} against an ordinary card"
        return f"{name} is nearest to ordinary at {column} {best}, not {own}: {moves}."
    if price["in_pack"]:
        return f"No other {column} that was tried brings {name} nearer to ordinary than its own, {own}."
    if price.get("unconfirmed"):
        found = f"At {column} {best}, {name} was {_worth_at(price, best)} against an ordinary card"
        return f"{found}, but a fresh seed did not confirm that. More games would tell."
    at_best = f"at best, with {column} {best}, it is {_worth_at(price, best)} against an ordinary card"
    if (dead := price["unplayed_from"]) is not None:
        at_best += f", and from {dead} up it is as if never played"
    return f"No {column} was shown to bring {name} into the pack: {at_best}. Try a change to what it does."


def of_fit(results: ResultsData) -> list[str]:
    prices, column = results["prices"], results["game"].get("cost_column")
    if prices["explained"] is None:
        return ["There are too few cards, for the sheet’s columns, to give exchange rates."]
    explained = f"The sheet’s columns explain {prices['explained']:.0%} of the differences in draw worth"
    if not (per_cost := prices["per_cost"]):
        return [f"{explained}, but do not pin down what {column} does, so no exchange rate is given."]
    rates = "; ".join(_of_rate(rate, column) for rate in prices["rates"][:MOST_RATES])
    return [
        f"{explained}.",
        f"With all else the same, 1 more {column} takes about {words.points(per_cost['value'])} off a card.",
        f"{words.capital(rates)}." if rates else "No other column has a clear rate.",
    ]


def _of_rate(rate: ExchangeRate, column: str | None) -> str:
    what = words.quoted(rate["word"]) if rate["word"] else f"1 {rate['column']}"
    value, low, high = (words.number(rate["cost"][end]) for end in ("value", "low", "high"))
    return f"{what} is worth about {value} {column} ({low} to {high})"
