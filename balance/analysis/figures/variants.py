"""A variant's figures, and their change from the scenario's."""

from balance.analysis.figures import intervals
from balance.analysis.figures.match import counted_events
from balance.analysis.figures.outcomes import Outcomes
from balance.analysis.figures.roles import add_role_changes
from balance.analysis.jobs.tallies import CHANGE, CHANGE_SQUARES, SQUARES, SUM, Tally
from balance.analysis.lineups import counterparts
from balance.engine.records import EVENTS, ROUNDS, TURNS
from balance.model import Scenario, Variant
from balance.results.figures import Change, Estimate, Figures, PlayerChange, VariantFigures, WinRateChange


class Pairs:
    """Differences between a variant's games and the same games of its base, on the same dice."""

    def __init__(self, variant: Scenario, tally: Tally, base: Scenario, base_tally: Tally) -> None:
        self.new, self.old = Outcomes(variant, tally.outcomes), Outcomes(base, tally.outcomes, base=True)
        self.tally, self.base_tally = tally, base_tally

    def seat(self, seat: int) -> Estimate:
        return self.new.difference(self.new.seats[seat] - self.old.seats[seat])

    def player(self, player: int, was: int) -> Estimate:
        return self.new.difference(self.new.players[player] - self.old.players[was])

    def no_winner(self) -> Estimate:
        return self.new.difference(self.new.no_winner - self.old.no_winner)

    def unfinished(self) -> Estimate:
        return self.new.difference(self.new.unfinished - self.old.unfinished)

    def count(self, column: int) -> Estimate:
        sums = self.tally.sums[:, column]
        return self._with_unseen(intervals.difference(sums[CHANGE], sums[CHANGE_SQUARES], self.tally.games), column)

    def minutes(self) -> Estimate:
        """Each pair differs by a * turns - b * base turns, whose square follows from the sums in the tallies."""
        a, b = self.new.scenario.seconds_per_turn / 60, self.old.scenario.seconds_per_turn / 60
        mine, theirs = self.tally.sums[:, TURNS], self.base_tally.sums[:, TURNS]
        squares = a * b * mine[CHANGE_SQUARES] + (a - b) * (a * mine[SQUARES] - b * theirs[SQUARES])
        change = intervals.difference(a * mine[SUM] - b * theirs[SUM], squares, self.tally.games)
        return self._with_unseen(change, TURNS, max(a, b))

    def _with_unseen(self, change: Estimate, column: int, unit: float = 1) -> Estimate:
        """A rare long game may have been missed on either side."""
        size = unit * intervals.count_size(self.tally.sums[SUM, column], self.tally.sums[SQUARES, column])
        return intervals.with_unseen(change, self.tally.games, size, size)


def changes_nothing(variant: Scenario, base: Scenario) -> bool:
    """Whether every game is sure to go as in the base, so that the change needs no interval."""
    one, other = ((s.match_key, s.cycle, s.max_rounds, s.seconds_per_turn) for s in (variant, base))
    were = counterparts(variant, base)
    return one == other and were == sorted(were)


def variant_figures(
    variant: Variant, new: Figures, base: Scenario, old: Figures, pairs: Pairs | None = None
) -> VariantFigures:
    """Without `pairs`, the figures must be exact."""
    own = variant.scenario
    return {
        "name": variant.name,
        "patch": dict(variant.patch),
        "point": dict(variant.point),
        **new,
        "action_games": 0,
        "games_by_kind": {},
        "change": _change(own, new, old, counterparts(own, base), None if changes_nothing(own, base) else pairs),
        "targets": [],
        "unmeasured_targets": [],
    }


def _change(variant: Scenario, new: Figures, old: Figures, were: list[int], pairs: Pairs | None) -> Change:
    def minus(mine: Estimate, theirs: Estimate) -> Estimate:
        return intervals.exactly(mine["value"] - theirs["value"])

    def seat(number: int) -> WinRateChange:
        mine, theirs = new["seats"][number]["win_rate"], old["seats"][number]["win_rate"]
        return {"win_rate": pairs.seat(number) if pairs else minus(mine, theirs)}

    def player(number: int, was: int) -> PlayerChange:
        mine, theirs = new["players"][number]["win_rate"], old["players"][was]["win_rate"]
        rate = pairs.player(number, was) if pairs else minus(mine, theirs)
        return {"was": was + 1, "win_rate": rate, "action_values": {}}

    def event(number: int, name: str) -> Estimate:
        mine, theirs = new["events"][name], old["events"].get(name, intervals.exactly(0))
        return pairs.count(EVENTS + number) if pairs else minus(mine, theirs)

    change: Change = {
        "seats": [seat(number) for number in range(len(were))],
        "teams": [seat(team["seats"][0] - 1) for team in new["teams"] if were],
        "players": [player(number, was) for number, was in enumerate(were)],
        "seat_gap": pairs.new.gap_change(pairs.old) if pairs else minus(new["seat_gap"], old["seat_gap"]),
        "no_winner": pairs.no_winner() if pairs else minus(new["no_winner"], old["no_winner"]),
        "unfinished": pairs.unfinished() if pairs else minus(new["unfinished"], old["unfinished"]),
        "rounds": {"mean": pairs.count(ROUNDS) if pairs else minus(new["rounds"]["mean"], old["rounds"]["mean"])},
        "turns": {"mean": pairs.count(TURNS) if pairs else minus(new["turns"]["mean"], old["turns"]["mean"])},
        "minutes": {"mean": pairs.minutes() if pairs else minus(new["minutes"]["mean"], old["minutes"]["mean"])},
        "events": {each.name: event(number, each.name) for number, each in counted_events(variant).items()},
    }
    if "roles" in new and "roles" in old:
        add_role_changes(change, new, old, (pairs.new, pairs.old) if pairs else None)
    return change
