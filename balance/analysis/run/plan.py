"""The matches that a run plays side by side: the scenario and its variants."""

from balance.analysis.jobs.chunks import common_cycle, least_chunk, whole_cycles
from balance.analysis.jobs.tallies import TalliedMatch, Tallies
from balance.analysis.run.precision import expected_games
from balance.errors import BalanceError
from balance.model import Scenario

MOST_SWEPT_GAMES = 10_000_000_000  # over all of a sweep's points, in plain games


class Plan:
    """`games` is how many to play, or with a precision the most. Raises BalanceError if a sweep is too large."""

    def __init__(self, scenario: Scenario) -> None:
        targeted = scenario.targets_cards
        variants = [TalliedMatch(each.scenario, True, cards=targeted or not each.point) for each in scenario.variants]
        self.matches = [TalliedMatch(scenario, cards=targeted or not scenario.only_targets), *variants]
        self.cycle = common_cycle([match.scenario for match in self.matches])
        self.games = whole_cycles(_allowed_games(scenario), self.cycle)

    def job(self, games: int, interpreted: bool) -> Tallies:
        """The job for so many more games."""
        return Tallies(self.matches, least_chunk([match.scenario for match in self.matches], games, interpreted))


def _allowed_games(scenario: Scenario) -> int:
    points = [variant.scenario for variant in scenario.variants if variant.point]
    if not points:
        return scenario.games
    weight = sum(point.cost for point in points)
    allowed = MOST_SWEPT_GAMES // weight
    games = expected_games(scenario)
    if games <= allowed:
        return min(scenario.games, allowed)
    each = f"about {games:,} games for its precision" if games < scenario.games else f"{games:,} games"
    slow = f", which with its slow bots count as {weight * games:,}" if weight > len(points) else ""
    size = f"{len(points):,} points of {each} make {len(points) * games:,} games{slow}"
    raise BalanceError(
        f"The sweep is too large: {size}, and the limit is {MOST_SWEPT_GAMES:,}.",
        f"Take fewer values, or play at most {allowed:,} games.",
        scenario.file,
    )
