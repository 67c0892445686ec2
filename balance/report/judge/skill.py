"""The levels of skill at which a scenario was played: its own, and each variant's that changes only the bots."""

from collections.abc import Sequence
from typing import NamedTuple

from balance.report import words
from balance.report.judge import names
from balance.results import Figures, ResultsData
from balance.results.figures import PlayerFigures, VariantFigures
from balance.results.strategy import Strategy, another_level

LONGEST = 60  # letters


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
    short = [level._replace(bots=_in_short(level)) for level in found.values()]
    return short if len({level.bots for level in short}) == len(short) else list(found.values())


def at_every(found: Sequence[Level]) -> str:
    if len(found) == 2:
        return f"both with {found[0].bots} and with {found[1].bots}"
    return f"at all {len(found)} levels of skill"


def _in_short(level: Level) -> str:
    """Players who have names of their own go by those, where their bots' settings would fill a line."""
    players = level.figures["players"]
    if len(level.bots) <= LONGEST or names.play_alike(players) or any(map(_unnamed, players)):
        return level.bots
    return words.listed(f"{each['name']} ({each['bot']})" for each in players)


def _unnamed(player: PlayerFigures) -> bool:
    return player["name"].startswith("Player ") or player["name"].startswith(player["bot"])


def _same_game(variant: VariantFigures, base: Figures) -> bool:
    def table(figures: Figures) -> object:
        return len(figures["players"]), [role["name"] for role in figures.get("roles", ())], figures.get("lineups")

    def strategies(figures: Figures) -> list[Strategy]:
        return [Strategy.of(each["bot"], each["parameters"], each["mistakes"]) for each in figures["players"]]

    if variant["point"] or variant["patch"].keys() - {"title"} != {"players"} or table(variant) != table(base):
        return False
    return another_level(strategies(variant), strategies(base))
