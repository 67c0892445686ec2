"""What the cards should cost."""

from balance.report import words
from balance.results import ResultsData
from balance.results.analyses import CardPrice, ExchangeRate
from balance.results.cards import ranked
from balance.results.sizes import LEAST_PACK

MOST_RATES = 6


def _worth_at(price: CardPrice, cost: int) -> str:
    return words.points(next(each["worth"]["value"] for each in price["trials"] if each["cost"] == cost), signed=True)


def in_short(results: ResultsData) -> str:
    """For the strongest and the weakest card, if they are far from ordinary and another cost was shown to mend that."""
    far = {each.name for each in ranked(results) if abs(each.worth["value"]) > LEAST_PACK}
    priced = results["prices"]["cards"][:2] if "prices" in results else []
    mended = [each for each in priced if each["name"] in far and each["in_pack"] and each["best"] != each["cost"]]
    column = results["game"].get("cost_column")
    tries = [f"{each['name']} at {column} {each['best']}, not {each['cost']}" for each in mended]
    return f"Try {', and '.join(tries)}." if tries else ""


def of_card(results: ResultsData, price: CardPrice) -> str:
    name, own, best, column = price["name"], price["cost"], price["best"], results["game"].get("cost_column")
    others = words.listed((str(each["cost"]) for each in price["trials"] if each["cost"] != own), "or")
    if not others:
        return f"{name} can have no {column} that would bring it nearer to ordinary."
    if best == own:
        still = "" if price["in_pack"] else " It needs a change to something else."
        return f"{name} is nearer to ordinary at its own {column} of {own} than at {others}.{still}"
    moves = f"it goes from {_worth_at(price, own)} to {_worth_at(price, best)} against an ordinary card"
    still = "" if price["in_pack"] else ", which is still outside the pack"
    return f"{name} is nearest to ordinary at {column} {best}, not {own}: {moves}{still}."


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
