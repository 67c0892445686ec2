"""What the cards should cost: exchange rates from a fit to the sheet, and other costs played for a few cards."""

from math import ceil

from balance.analysis.budget import price
from balance.analysis.jobs.chunks import whole_cycles
from balance.analysis.optional import Analysis, Played
from balance.analysis.optional.prices.fit import fit
from balance.analysis.optional.prices.trials import USUAL_ROUNDS, Trials
from balance.kit.cards import values_of
from balance.results import ResultsData
from balance.results.cards import extremes, outliers, ranked
from balance.results.sizes import LEAST_PACK, WIN_CHANGE
from balance.scenario.cards.typed import cards_rule
from balance.usercode.faults import GameFault

MOST_PRICED = 4


def add(played: Played, results: ResultsData) -> None:
    scenario, names = played.scenario, played.scenario.card_names
    if "cards" not in results or not (column := results["game"].get("cost_column")):
        return
    sheet = dict(zip(names, map(values_of, scenario.cards), strict=True))
    costs, cards = [int(card[column]) for card in sheet.values()], ranked(results)
    worths, pools = [each.worth["value"] for each in cards], [each.card["pool"] or 0 for each in cards]
    explained, per_cost, rates = fit([sheet[each.name] for each in cards], worths, pools, column)
    results["prices"] = {
        "costs": costs,
        "explained": explained,
        "per_cost": per_cost,
        "rates": list(rates),
        "cards": [],
    }
    if not ((wanted := _furthest(results)) and (rule := cards_rule(scenario.game))):
        return
    budget, cycle = played.budget, len(scenario.seatings)
    widest = max(each.worth["high"] - each.worth["low"] for each in cards if each.name in wanted)
    enough = whole_cycles(ceil(budget.run_games * (widest / 2 / WIN_CHANGE) ** 2), cycle)
    games = budget.games("prices", (1 + USUAL_ROUNDS * len(wanted)) * price(scenario, budget.game_steps), enough, cycle)
    if not games:
        results.setdefault("left_out", {})["prices"] = "budget"
        return
    try:
        trials = Trials(scenario, rule.name, column, costs, games, played.runner)
        found, together = trials.prices(results, list(map(names.index, wanted)))
    except GameFault as fault:
        results["notices"].append(f"No cost is suggested, since play fails at another cost that was tried. {fault}")
        return
    if not played.runner.interrupted:
        results["prices"]["cards"] = found
        if together and "role_gap" in together:
            results["prices"]["role_gap"] = together["role_gap"]
        if together and len(scenario.sides) == 1:
            results["prices"]["win_rate"] = together["seats"][0]["win_rate"]
        elif together:
            results["prices"]["seat_gap"] = together["seat_gap"]


def _furthest(results: ResultsData) -> list[str]:
    """The strongest and the weakest, if they are far from ordinary, and then other outliers."""
    ends = [each for each in extremes(ranked(results)) if each and abs(each.worth["value"]) > LEAST_PACK]
    ends.sort(key=lambda each: -abs(each.worth["value"]))
    return list(dict.fromkeys(each.name for each in (*ends, *outliers(results))))[:MOST_PRICED]


ANALYSIS = Analysis(add)
