"""Whether one strategy wins most, and whether it leaves the others no chance."""

from math import comb

from balance.report import words
from balance.report.judge import limits
from balance.report.judge.checks import FINE, LOOK, PROBLEM, UNKNOWN, Check, at_most, excess
from balance.report.judge.sides import (
    Competitor,
    anyone_wins,
    confounded,
    has_rivals,
    never_choose,
    roles_mixed_with,
    strategies,
    untold,
)
from balance.report.judge.sizes import Size, difference, size
from balance.results import ResultsData
from balance.results.sizes import gap_limit, widened

MOST_NAMED = 4  # strategies in a sentence
DOMINANT = 4  # times as many wins as the next best
# These play any game, and stand for no skill or for great skill, not for a plan that a player might follow.
YARDSTICKS = "random", *limits.SEARCHING


def check(results: ResultsData) -> Check | None:
    if not has_rivals(results) or never_choose(results):
        return None
    ranked = [Competitor(each["bot"], each["win_rate"]) for each in results.get("ranking", ())] or strategies(results)
    sentence, plans = of_strategies(results), [each for each in ranked if _is_plan(each.name)]
    if len(ranked) == 1:
        return Check("strategy", UNKNOWN, "Not measured: seat different bots, or use balance tournament.")
    if not anyone_wins(results):
        return Check("strategy", UNKNOWN, "There are no wins to compare.")
    if "skill" in roles_mixed_with(results) and not results.get("ranking"):
        return Check("strategy", UNKNOWN, untold(results))  # the roles' check tells the verdict
    if confounded(results) and not results.get("ranking"):
        return Check("strategy", UNKNOWN, "Each bot kept its seat, so seat cannot be told from skill.", sentence)
    limit, among = gap_limit(results["fair_share"]), comb(len(ranked), 2)
    random = next((each for each in ranked if each.name == "random"), None)
    if random and plans and widened(difference(random.win_rate, plans[0].win_rate), among)["low"] >= limit:
        text = f"Random play beats {plans[0].name}, so that bot is a poor guide to this game."
        return Check("strategy", LOOK, text, f"{sentence} {text}".strip())
    if len(plans) < 2:
        text = "Not measured: these bots differ only in skill. It takes two that follow different plans."
        return Check("strategy", UNKNOWN, text, sentence)
    best, second, *_ = plans
    found = size(difference(best.win_rate, second.win_rate), limit, among)
    most, fewer = best.win_rate["value"], second.win_rate["value"]
    rates = f"{best.name} wins {words.of_games(most)}, and {second.name} {words.share(fewer)}"
    if found is Size.UNKNOWN:
        return Check("strategy", UNKNOWN, f"Too few games to tell: {rates}.", sentence)
    if found is Size.BORDERLINE:
        return Check("strategy", LOOK, f"One is ahead, which may matter: {rates}.", sentence)
    if found.negligible:
        return Check("strategy", FINE, f"None is far ahead: {rates}.", sentence)
    if widened(best.win_rate, among)["low"] >= DOMINANT * widened(second.win_rate, among)["high"]:
        targets = at_most("player_gap", results["fair_share"]) if "tournament" not in results else {}
        over = excess(most / (most + fewer), DOMINANT / (DOMINANT + 1))
        return Check("strategy", PROBLEM, f"One dominates these bots: {rates}.", sentence, over, targets)
    return Check("strategy", LOOK, f"One is ahead: {rates}.", sentence)


def _is_plan(name: str) -> bool:
    return name.partition(" ")[0] not in YARDSTICKS and "mistakes: " not in name


def of_strategies(results: ResultsData) -> str:
    """Empty if there is nothing to rank, or a tournament ranks them better."""
    ranked = strategies(results)
    if len(ranked) == 1 or not anyone_wins(results) or "tournament" in results:
        return ""
    if "skill" in roles_mixed_with(results):
        return f"This run cannot rank the strategies. {untold(results)}"
    if confounded(results):
        return "This run cannot rank the strategies: each kept its seat, so seat cannot be told from skill."
    best, second, worst = ranked[0], ranked[1], ranked[-1]
    limit, among = gap_limit(results["fair_share"]), comb(len(ranked), 2)
    spread, lead = (size(difference(best.win_rate, other.win_rate), limit, among) for other in (worst, second))
    if spread is Size.UNKNOWN:
        return "Too few games were played to tell which strategy wins most."
    if spread.negligible:
        gap = words.points(best.win_rate["high"] - worst.win_rate["low"])
        return f"No strategy has an edge that matters: their win rates lie within {gap} of each other."
    rest = ranked[1:] if len(ranked) <= MOST_NAMED else [second, worst]
    against = words.listed(f"{words.share(each.win_rate['value'])} for {each.name}" for each in rest)
    rates = f"{words.of_games(best.win_rate['value'])}, against {against}"
    if not lead.real:
        return f"No strategy is clearly best, though {worst.name} trails: {best.name} wins {rates}."
    if lead is Size.LARGE:
        return f"The best strategy at this table is {best.name}: it wins {rates}."
    size_of_lead = "too little to matter" if lead is Size.SMALL else "a margin that may matter"
    return f"At this table {best.name} is ahead by {size_of_lead}: it wins {rates}."
