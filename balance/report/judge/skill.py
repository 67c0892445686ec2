"""The levels of skill at which a scenario was played: its own, and each variant's that changes only the bots."""

from typing import NamedTuple

from balance.report import words
from balance.report.judge import names
from balance.results import Figures, ResultsData
from balance.results.figures import VariantFigures


class Level(NamedTuple):
    bots: str  # who played, such as "mcts", with any settings that tell them from another level's
    figures: Figures


def levels(results: ResultsData) -> list[Level]:
    """The scenario itself comes first. Of several with the same bots, only the first counts."""
    matches: list[Figures] = [results, *(each for each in results["variants"] if _same_game(each, results))]
    everyone = [player for figures in matches for player in figures["players"]]
    found: dict[frozenset[str], Level] = {}
    for figures in matches:
        bots = names.bots(figures, everyone)
        found.setdefault(frozenset(bots), Level(words.listed(bots), figures))
    return list(found.values())


def _same_game(variant: VariantFigures, base: Figures) -> bool:
    def table(figures: Figures) -> object:
        return len(figures["players"]), [role["name"] for role in figures.get("roles", ())], figures.get("lineups")

    return not variant["point"] and variant["patch"].keys() - {"title"} == {"players"} and table(variant) == table(base)
