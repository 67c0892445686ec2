"""How many games an analysis's figure rests on, and how to get more."""

from balance.report import words
from balance.results import ResultsData
from balance.results.figures import JudgedFigures
from balance.results.sizes import MOST_MATCH_GAMES, USUAL_STEPS

MORE = 10  # times the budget: enough to narrow an interval to a third


def action_games(figures: JudgedFigures, kind: str) -> int:
    return figures.get("games_by_kind", {}).get(kind, figures["action_games"])


def larger_budget(results: ResultsData) -> str:
    """To one significant digit, and never less than the usual."""
    steps = max(USUAL_STEPS, float(f"{MORE * results.get('analysis_budget', 0):.1g}"))
    return f"set analysis_budget: {steps / 10**6:.0f}M"


def how_to_get_more(results: ResultsData, games: int, most: int = MOST_MATCH_GAMES) -> str:
    """For a sample of so many games, of a kind that takes at most `most`. Empty if nothing would enlarge it."""
    if results["exact"] or games + results["seatings"] > most:
        return ""
    if games < results["games"] and "analysis_budget" in results:
        return f"For more, {larger_budget(results)}."
    if "precision" in results and results["precision"]["stopped"] == "reached":
        return "For more, ask for a finer precision."
    return "For more, raise games."


def rests_on(results: ResultsData, games: int, most: int = MOST_MATCH_GAMES) -> str:
    """Its size, and how to enlarge it."""
    if not games:
        return ""
    return f"The sample was {words.plural(games, 'game')}. {how_to_get_more(results, games, most)}".strip()
