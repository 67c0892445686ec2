"""The matches that a run plays side by side: the scenario, its variants, and those that its analyses ask for."""

from balance.analysis.jobs.chunks import common_cycle, least_chunk, whole_cycles
from balance.analysis.jobs.tallies import TalliedMatch, Tallies
from balance.analysis.optional import analysis
from balance.analysis.run.precision import expected_games
from balance.errors import BalanceError
from balance.model import Scenario

MOST_GAMES_BESIDE = 1_000_000  # for each of an analysis's matches: enough for an interval of 0.1 points
MOST_SWEPT_GAMES = 10_000_000_000  # over all of a sweep's points, in plain games


class Plan:
    """`games` is how many to play, or with a precision the most. Raises BalanceError if a sweep is too large."""

    def __init__(self, scenario: Scenario) -> None:
        variants = [TalliedMatch(variant.scenario, paired=True) for variant in scenario.variants]
        self.matches = [TalliedMatch(scenario), *variants]
        self.cycle = common_cycle([match.scenario for match in self.matches])
        self.games = whole_cycles(_allowed_games(scenario), self.cycle)
        self.beside: dict[str, slice] = {}  # which of the matches are each analysis's
        for name in scenario.analyses:
            first, until = len(self.matches), whole_cycles(MOST_GAMES_BESIDE, self.cycle)
            self.matches += [match._replace(until=until) for match in analysis(name).matches(scenario)]
            self.beside[name] = slice(first, len(self.matches))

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
