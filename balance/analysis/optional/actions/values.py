"""What each kind of action is worth over a game: in the scenario, and in its variants, with the change from it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from balance.analysis.budget import Part, Questions, game_steps, price
from balance.analysis.figures import intervals
from balance.analysis.figures.variants import changes_nothing
from balance.analysis.jobs.chunks import common_cycle, least_chunk
from balance.analysis.optional import Played
from balance.analysis.optional.actions.barred import ActionGains, Bar, BarredMatches, Valued
from balance.engine.records import WHOLE_WIN
from balance.model import Scenario
from balance.results import Estimate, ResultsData
from balance.results.figures import JudgedFigures
from balance.results.sizes import WIN_CHANGE

MOST_MATCHES = 500  # in the variants
FEWEST_GAMES = 5000  # the budget must afford each of those this many, or all that the scenario had


class Worth(NamedTuple):
    number: int  # of the scenario, among those valued
    player: int
    kind: str
    games: int
    value: Estimate
    change: Estimate | None  # from the base


class _Valuing:
    """Scenarios whose actions are valued on the same games. Each kind is one question for the budget."""

    def __init__(self, played: Played, valued: Sequence[Valued], figures: Sequence[JudgedFigures], label: str) -> None:
        self.played, self.valued, self.figures, self.label = played, valued, figures, label
        compared = {bar for each in valued for bar in each.in_base.values()}
        self.base = BarredMatches(played.scenario, compared) if compared else None
        groups = [*valued, *filter(None, [self.base])]
        self.matches = [match for each in groups for match in (each.scenario, *each.barred.values())]
        prices, shared = dict.fromkeys((kind for each in valued for _, kind in each.barred), 0.0), 0.0
        for each, steps in zip(groups, [*map(game_steps, figures), played.budget.game_steps], strict=False):
            shared += price(each.scenario, steps)
            for _, kind in each.barred:
                prices[kind] += price(each.scenario, steps)
        ends = {target.path[-2:] for target in played.scenario.targets}
        targeted = [kind for kind in prices if ("action_values", kind) in ends]
        self.questions = Questions(prices, self._pilot, targeted, common_cycle(self.matches), shared)

    def affordable(self, part: Part) -> bool:
        budget, asked = self.played.budget, self.questions
        games = budget.games(part, sum(asked.prices.values()) + asked.shared_price, budget.run_games, asked.cycle)
        return games >= min(FEWEST_GAMES, budget.run_games) or bool(asked.targeted)

    def add(self, part: Part) -> list[Worth]:
        """Puts the values in the figures."""
        found = list(self._play(self.played.budget.share_out(part, self.questions)))
        for each in found:
            figures = self.figures[each.number]
            figures["players"][each.player]["action_values"][each.kind] = each.value
            figures.setdefault("games_by_kind", {})[each.kind] = each.games
            figures["action_games"] = min(figures["games_by_kind"].values())
        return found

    def _pilot(self, first: int, games: int) -> dict[str, list[tuple[Estimate, float]]]:
        effects: dict[str, list[tuple[Estimate, float]]] = {kind: [] for kind in self.questions.prices}
        for each in self._play(dict.fromkeys(effects, games), first):
            effects[each.kind] += [(effect, WIN_CHANGE) for effect in (each.value, each.change) if effect]
        return effects

    def _play(self, games: Mapping[str, int], first: int = 0) -> Iterator[Worth]:
        runner, most = self.played.runner, max(games.values())
        until = {kind: first + own for kind, own in games.items()}
        job = ActionGains(self.valued, self.base, until, cycle=least_chunk(self.matches, most, runner.interpreted))
        totals, reached = runner.run(job, first + most, self.label, first)
        for number, (each, sums) in enumerate(zip(self.valued, totals or (), strict=False)):
            for (player, kind), bar in each.played_as.items():
                count, (gain, gain2, change, change2) = min(games[kind], reached - first), sums[bar].tolist()
                value = intervals.share_difference(gain / WHOLE_WIN, gain2 / WHOLE_WIN**2, count)
                moved = intervals.difference(change / WHOLE_WIN, change2 / WHOLE_WIN**2, count) if each.were else None
                yield Worth(number, player, kind, count, value, moved)


def wanted(scenario: Scenario) -> Valued:
    bars = [bar for bar in _bars(scenario) if scenario.wants("players", bar[0], "action_values", bar[1])]
    return Valued(scenario, bars)


def _bars(scenario: Scenario) -> list[Bar]:
    return [(player, kind) for kind in scenario.game.kinds for player in range(len(scenario.players))]


def value_in_scenario(played: Played, results: ResultsData) -> None:
    if (valued := wanted(played.scenario)).barred:
        _Valuing(played, [valued], [results], "Valuing actions").add("actions")


def value_in_variants(played: Played, results: ResultsData) -> None:
    """Gives every variant in the results its action values if that is affordable, or else the named ones, or none."""
    base = played.scenario
    for chosen in base.variants, [variant for variant in base.variants if not variant.point]:
        scenarios = [variant.scenario for variant in chosen]
        # A bot that prepares would do so afresh for every barred match.
        if not chosen or any(player.bot.prepare for each in (base, *scenarios) for player in each.players):
            continue
        valued = [Valued(each, _bars(each), base) for each in scenarios]
        valuing = _Valuing(played, valued, results["variants"][: len(chosen)], "Valuing actions in the variants")
        if len(valuing.matches) > MOST_MATCHES:
            continue
        if not valuing.affordable("variants' actions"):
            results.setdefault("left_out", {})["variants' actions"] = "budget"
            continue
        unchanged = [changes_nothing(each, base) for each in scenarios]
        for number, player, kind, _, _, change in valuing.add("variants' actions"):
            if change:
                changes = results["variants"][number]["change"]["players"][player]["action_values"]
                changes[kind] = intervals.exactly(change["value"]) if unchanged[number] else change
        return
