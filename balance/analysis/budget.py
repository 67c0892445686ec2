"""The steps of play that a run's analyses share, and how many games that buys each of them.

Work is counted, and never timed, so that a seed gives the same results on any machine.
"""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from math import inf
from typing import Generic, Literal, TypeVar

from balance.analysis.jobs.chunks import whole_cycles
from balance.engine.match import fastest_way
from balance.model import Scenario
from balance.results import Estimate, Figures
from balance.results.sizes import MOST_FOLLOWED_GAMES, MOST_MATCH_GAMES, USUAL_STEPS

Key = TypeVar("Key")
Part = Literal["actions", "variants' actions", "mirror", "positions", "sample", "cards", "choice worth", "prices"]

# In percent. They are fixed, so that adding an analysis or a variant changes no other's figures.
PARTS: dict[Part, int] = {"actions": 40, "variants' actions": 20, "mirror": 20, "positions": 10, "sample": 10}
CARD_PARTS: dict[Part, int] = {"cards": 10, "choice worth": 100, "prices": 400}  # on top, in a game with cards
LANE_STEPS = 4  # that count as one
FOLLOWING_COST = 10  # the steps that one counts as when the sample follows it
PILOT, LEAST = 1 / 16, 1 / 4  # of the games that an even split would give each question
CLEAR = 3  # half-widths between a figure and its limit: enough for a claim among hundreds of comparisons


@dataclass(frozen=True)
class Questions(Generic[Key]):
    """Whether some effects matter. Each question has matches of its own, which can play more games or fewer."""

    prices: Mapping[Key, float]  # the steps that one more game of each takes
    # Plays so many games, from an index. Gives each question's effects, each with the least size that matters.
    pilot: Callable[[int, int], Mapping[Key, Iterable[tuple[Estimate, float]]]]
    targeted: Collection[Key]  # these were asked for, so the budget does not limit them
    cycle: int = 1
    shared_price: float = 0  # of the matches that all of them compare with


class Budget:
    def __init__(self, scenario: Scenario, figures: Figures) -> None:
        """`figures` are the scenario's own."""
        self.run_games, self.game_steps = figures["games"], game_steps(figures)
        own = round(self.run_games * price(scenario, self.game_steps))
        self.steps = scenario.analysis_budget or max(USUAL_STEPS, own)

    def games(self, part: Part, price: float, most: int, cycle: int) -> int:
        """The whole cycles of games that this part affords, which may be none. Never more than the run played."""
        return min(int(self._steps(part) / price), most, self.run_games) // cycle * cycle

    def share_out(self, part: Part, questions: Questions[Key]) -> dict[Key, int]:
        """The games for each question. Unless the run's games cost little, a pilot finds which are in doubt.

        The pilot's games are ones that no figure will count. So no sample's size depends on its own luck, and its
        interval is as honest as if that size had been chosen beforehand.
        """
        cycle, steps = questions.cycle, self._steps(part)
        most = min(self.run_games, whole_cycles(MOST_MATCH_GAMES, cycle))
        prices = {key: each for key, each in questions.prices.items() if key not in questions.targeted}
        in_full, price_of_all = dict.fromkeys(questions.prices, most), sum(prices.values()) + questions.shared_price
        if not prices or price_of_all * most <= steps * LEAST:
            return in_full
        tried, least = (whole_cycles(max(1, int(steps / price_of_all * share)), cycle) for share in (PILOT, LEAST))
        found = questions.pilot(most, tried)
        needs = {key: max((_need(*each, tried) for each in found.get(key, ())), default=0) for key in prices}

        def up_to(level: int) -> dict[Key, int]:
            return {key: whole_cycles(int(max(least, min(need, level))), cycle) for key, need in needs.items()}

        def spent(level: int) -> float:
            games = up_to(level)
            shared = questions.shared_price * max(games.values())
            return price_of_all * tried + shared + sum(prices[key] * games[key] for key in prices)

        levels = range(0, most + 1, cycle)
        return in_full | up_to(levels[max(0, bisect_right(levels, steps, key=spent) - 1)])

    def _steps(self, part: Part) -> float:
        return self.steps * (PARTS | CARD_PARTS)[part] / 100


def _need(effect: Estimate, limit: float, games: int) -> float:
    """The games that would leave it clearly on one side of its limit, wherever in its interval the truth lies."""
    half = (effect["high"] - effect["low"]) / 2
    distance = abs(abs(effect["value"]) - limit) - half
    return games * (CLEAR * half / distance) ** 2 if distance > 0 else inf


def game_steps(figures: Figures) -> int:
    """A game's turns, and a step of chance for each round."""
    return max(1, int(figures["turns"]["mean"]["value"] + figures["rounds"]["mean"]["value"]))


def price(scenario: Scenario, steps: int) -> float:
    """What a game of so many steps takes from the budget."""
    return steps * scenario.turn_cost / (LANE_STEPS if fastest_way(scenario) == "lanes" else 1)


def sample_size(scenario: Scenario, budget: Budget) -> int:
    """How many of the run's first games to follow, in whole cycles."""
    price, cycle = budget.game_steps * max(scenario.turn_cost, FOLLOWING_COST), len(scenario.seatings)
    return max(cycle, budget.games("sample", price, MOST_FOLLOWED_GAMES, cycle))
