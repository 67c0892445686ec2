"""The matches that a run plays side by side: the scenario, its variants, and its analyses' what-ifs."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from balance.analysis.figures import changes, figures
from balance.analysis.figures.outcomes import Outcomes
from balance.analysis.figures.targets import percentile_intervals
from balance.analysis.jobs.chunks import SideBySide, common_cycle, least_chunk, whole_cycles
from balance.analysis.jobs.tallies import TalliedMatch, Tally
from balance.analysis.optional.actions import barred_matches
from balance.analysis.run.precision import usual_need
from balance.errors import BalanceError
from balance.model import Player, Scenario

# The most games for each mirror match and counterfactual: enough for an interval of 0.1 points.
SIDE_GAMES = 1_000_000
MOST_SWEPT_GAMES = 10_000_000_000  # over all of a sweep's points, in plain games


class Plan:
    """`games` is how many to play, or with a precision the most. Raises BalanceError if a sweep is too large."""

    def __init__(self, scenario: Scenario, interpreted: bool = False) -> None:
        self.scenario = scenario
        self.entries = [
            TalliedMatch(scenario),
            *(TalliedMatch(variant.scenario, base=0) for variant in scenario.variants),
        ]
        self.cycle = common_cycle([entry.scenario for entry in self.entries])
        self.games = whole_cycles(_allowed_games(scenario), self.cycle)
        self._until = whole_cycles(SIDE_GAMES, self.cycle)
        self._mirrors = self._add_mirrors() if "mirror" in scenario.analyses else {}
        barred = barred_matches(scenario) if "actions" in scenario.analyses else {}
        self._barred = {key: self._add(what_if, base=0) for key, what_if in barred.items()}
        self._variants: dict[int, dict[str, Any]] = {}  # kept, so that an interruption need not repeat them
        self._interpreted = interpreted

    def job(self, games: int) -> SideBySide:
        """The job for a stretch of so many games."""
        scenarios = [entry.scenario for entry in self.entries]
        return SideBySide(self.entries, least_chunk(scenarios, games, self._interpreted))

    def _add(self, scenario: Scenario, base: int | None = None) -> int:
        self.entries.append(TalliedMatch(scenario, base, self._until))
        return len(self.entries) - 1

    def _add_mirrors(self) -> dict[str, int]:
        styles = set(map(style, self.scenario.players))
        if len(styles) == 1:  # the scenario is its own mirror match
            return dict.fromkeys(styles, 0)
        return {name: self._add(mirror) for name, mirror in mirrors(self.scenario).items()}

    def results(self, tallies: list[Tally], progress: Callable[[float], None] = lambda done: None) -> dict[str, Any]:
        scenario = self.scenario
        found = measured(scenario, tallies[0])
        found["action_games"] = 0
        for (player, kind), entry in self._barred.items():
            without, free = Outcomes(scenario, tallies[entry]), Outcomes(scenario, tallies[entry], base=True)
            worth = free.difference(free.players[player] - without.players[player])
            found["players"][player]["action_values"][kind] = worth
            found["action_games"] = free.games
        found["mirrors"] = [
            {"name": name, **measured(self.entries[entry].scenario, tallies[entry])}
            for name, entry in self._mirrors.items()
        ]
        for number in range(len(scenario.variants)):
            if self._variants.get(number, {}).get("games") != found["games"]:
                self._variants[number] = self._variant(number, tallies)
                progress((number + 1) / len(scenario.variants))
        found["variants"] = list(self._variants.values())
        return found | swept(scenario)

    def _variant(self, number: int, tallies: list[Tally]) -> dict[str, Any]:
        variant, tally = self.scenario.variants[number], tallies[number + 1]
        return {
            "name": variant.name,
            "patch": dict(variant.patch),
            "point": dict(variant.point),
            **measured(variant.scenario, tally),
            "action_games": 0,
            "change": changes(variant.scenario, self.scenario, tally, tallies[0]),
        }


def measured(scenario: Scenario, tally: Tally) -> dict[str, Any]:
    """The figures, with the intervals of each length's median and p95, which a target on one needs."""
    found = figures(scenario, tally)
    found["rounds"]["intervals"] = percentile_intervals(tally.rounds)
    found["turns"]["intervals"] = percentile_intervals(tally.turns)
    found["minutes"]["intervals"] = percentile_intervals(tally.turns, scenario.seconds_per_turn / 60)
    return found


def mirrors(scenario: Scenario) -> dict[str, Scenario]:
    """For each style of play, the scenario with that in every seat."""
    players = scenario.players
    return {
        style(one): replace(scenario, players=tuple(replace(one, name=p.name) for p in players), seating="fixed")
        for one in players
        if one.bot.mirrors
    }


def swept(scenario: Scenario) -> dict[str, Any]:
    """The results' `sweep`, if there is one."""
    settings = {path: list(values) for path, values in scenario.sweep.items()}
    skipped = [{"name": each.name, "point": dict(each.point), "reason": each.reason} for each in scenario.skipped]
    return {"sweep": {"settings": settings, "skipped": skipped}} if settings else {}


def _allowed_games(scenario: Scenario) -> int:
    points = [variant.scenario for variant in scenario.variants if variant.point]
    if not points:
        return scenario.games
    weight = sum(point.cost for point in points)
    allowed = MOST_SWEPT_GAMES // weight
    games = min(scenario.games, usual_need(scenario.precision)) if scenario.precision else scenario.games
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


def style(player: Player) -> str:
    """The player's bot, with whatever sets it apart from that bot's defaults."""
    quirks = [
        f"{name}: {str(value).lower()}"
        for name, value in player.parameters.items()
        if value != player.bot.defaults[name]
    ]
    quirks += [f"mistakes: {100 * player.mistakes:g}%"] if player.mistakes else []
    return f"{player.bot.name} ({', '.join(quirks)})" if quirks else player.bot.name
