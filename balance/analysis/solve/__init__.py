"""`balance solve`: a scenario's results, computed rather than sampled."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace

from balance import bots
from balance.analysis.figures.intervals import exactly
from balance.analysis.figures.results import add_bots, add_variants, finish, new_results
from balance.analysis.figures.variants import variant_figures
from balance.analysis.jobs.checking import check_compiled
from balance.analysis.lineups import barred_matches, mirror_matches, with_player
from balance.analysis.solve.best_play import best_play
from balance.analysis.solve.figures import outcomes_of, player_wins, solved_figures
from balance.errors import BalanceError
from balance.exact.policy import Perfect
from balance.exact.resources import MEMORY, Resources, TooLarge
from balance.exact.solver import Solved, Solver, check
from balance.failures import contained
from balance.model import Player, Scenario
from balance.results import Extra, Figures, Reason, ResultsData
from balance.results.commands import BestResponse
from balance.running.runner import Runner
from balance.usercode.faults import IgnoredBar

# About half a minute on one core. It is counted, not timed, so every machine leaves out the same analyses.
BUDGET = 400_000_000  # the work that each analysis may take unless it was asked for
FREEDOM = 2  # roughly how much more work a lineup is when one player may do anything


def solve(scenario: Scenario, runner: Runner, memory: int = MEMORY, best_response: bool | None = None) -> ResultsData:
    """With `best_response` None, best responses are found if that is quick.

    Raises KeyboardInterrupt if it is interrupted before the scenario itself is solved.
    """
    start = time.perf_counter()
    scenarios = [scenario, *(variant.scenario for variant in scenario.variants)]
    for each in scenarios:
        check(each)
    check_compiled([(_unprepared(each), scenario.games, 0) for each in scenarios], runner)
    work = _Solve(scenario, Solver(Resources(runner, memory)))
    try:
        work.variants()
        if best_response is not False:
            work.best_responses(asked=bool(best_response))
        work.analyses()
    except KeyboardInterrupt:
        runner.interrupted = True
    if work.failed:
        work.results["failed"] = work.failed
    # Loaded again, these settings name their analyses, which would insist on those left out.
    work.results["scenario"]["analyses"] = [name for name in scenario.analyses if name not in work.left_out]
    return finish(work.results | {"left_out": work.left_out}, scenario, runner, start)


def _unprepared(scenario: Scenario) -> Scenario:
    """With `random` in the place of each perfect player, whose moves are not yet known."""
    bot = bots.load(scenario.game, "random")
    players = (Player(each.name, bot, {}) if isinstance(each.bot, Perfect) else each for each in scenario.players)
    return replace(scenario, players=tuple(players))


def _responds(player: Player) -> bool:
    return isinstance(player.bot, Perfect) and not player.bot.minimax


class _Solve:
    """Each part adds to `results` only once it is complete."""

    def __init__(self, scenario: Scenario, solver: Solver) -> None:
        self.scenario, self.solver = scenario, solver
        lineups = solver.unsolved([scenario])
        self.base = solver.solve(scenario, "Solving", details=True, sampled=True)
        self.lineup_work = solver.resources.work // lineups
        self.results = new_results(scenario, "solve", solved_figures(scenario, self.base))
        self.results["stored_positions"] = max(each.positions for each in self.base)
        self.left_out: dict[Extra, Reason] = {}
        self.failed: list[str] = []

    def variants(self) -> None:
        variants = [
            variant_figures(each, self._figures(each.scenario, f"Solving {each.name}"), self.scenario, self.results)
            for each in self.scenario.variants
        ]
        add_variants(self.results, self.scenario, variants)

    def _figures(self, scenario: Scenario, label: str) -> Figures:
        return solved_figures(scenario, self.solver.solve(scenario, label, details=True))

    def _extra(
        self, name: Extra, asked: bool, needs: Iterable[Scenario], do: Callable[[], None], each: int = 1
    ) -> None:
        """Does an analysis if it was asked for or is quick, and otherwise notes why not."""
        resources, do = self.solver.resources, contained(f"The analysis “{name}” was left out.", self.failed)(do)
        budget = BUDGET // self.scenario.slowdown
        if asked:
            do()
        elif self.solver.unsolved(needs) * self.lineup_work * each > budget:
            self.left_out[name] = "slow"
        else:
            resources.most_work = resources.work + 2 * budget
            try:
                do()
            except TooLarge:
                limit: Reason = "slow" if resources.work > resources.most_work else "memory"
                uncapped = name == "best_response" and any(each.cut for each in self.base)
                self.left_out[name] = "max_rounds" if uncapped else limit
            except IgnoredBar:
                self.left_out[name] = "bot"
            finally:
                resources.most_work = float("inf")

    def best_responses(self, asked: bool) -> None:
        players = self.scenario.players
        if not any(each.choices for each in self.base):
            return
        if self.scenario.game.hides:
            if asked:
                cause = "There is no best response in a game that hides things, since it would see them."
                raise BalanceError(cause, "Leave out --best-response.", self.scenario.file)
            self.left_out["best_response"] = "secrets"
            return
        # A seated best response cannot have another beside it.
        responders = [number for number, player in enumerate(players) if _responds(player)]
        if perfect := responders or [n for n, player in enumerate(players) if isinstance(player.bot, Perfect)]:
            self._describe_seated(perfect[0])
        matches = {number: self._responding(number) for number in responders or range(len(players))}

        def respond() -> None:
            self.results["best_responses"] = [self._response(number, match) for number, match in matches.items()]

        self._extra("best_response", asked, matches.values(), respond, FREEDOM)

    def _responding(self, number: int) -> Scenario:
        player = Player(self.scenario.players[number].name, bots.load(self.scenario.game, "best-response"), {})
        return with_player(self.scenario, number, player)

    def _response(self, number: int, match: Scenario) -> BestResponse:
        """Also describes its play, unless some perfect play has been described already."""
        describe = "strategy" not in self.results
        solved = self.solver.solve(match, f"Best response for {match.players[number].name}", sampled=describe)
        if describe:
            self._describe(match, solved, number)
        best, own = player_wins(match, solved)[number], self.results["players"][number]["win_rate"]["value"]
        by_seat = outcomes_of(match, solved).by_seat(number)
        return {"player": number + 1, "win_rate": exactly(best), "gain": exactly(best - own), "by_seat": by_seat}

    def _describe_seated(self, number: int) -> None:
        scenario, player = self.scenario, self.scenario.players[number]
        if not all(each.sample for each in self.base):  # it makes mistakes, or expects another rival than it has
            both = (replace(player, mistakes=0),) * 2
            scenario = self._responding(number) if _responds(player) else replace(scenario, players=both)
        self._describe(scenario, self.solver.solve(scenario, "Solving", sampled=True), number)

    def _describe(self, match: Scenario, solved: list[Solved], number: int) -> None:
        if match.game.codes:  # the map has a column for each numbered action
            return
        with contained("The map of perfect play was left out.", self.failed):
            self.results["strategy"] = play = best_play(match, solved, number, self.solver.resources, self.failed)
            asked = [bots.load(match.game, each["bot"]) for each in (play["slips"] if play else ())]
            add_bots(self.results, [Player(bot.name, bot, bot.defaults) for bot in asked])

    def analyses(self) -> None:
        scenario = self.scenario
        asked = "analyses" in scenario.written
        if "actions" in scenario.analyses and scenario.game.kinds:
            targeted = asked or any("action_values" in target.path for target in scenario.targets)
            self._extra("actions", targeted, barred_matches(scenario).values(), self._value_actions)
            if "actions" not in self.left_out:
                needs = [each for variant in scenario.variants for each in barred_matches(variant.scenario).values()]
                self._extra("variants' actions", asked, needs, self._value_in_variants)
        if "mirror" in scenario.analyses:
            self._extra("mirror", asked, mirror_matches(scenario).values(), self._solve_mirrors)

    def _solve_mirrors(self) -> None:
        self.results["mirrors"] = [
            {"name": name, **self._figures(match, f"Mirror match of {name}"), "action_games": 0}
            for name, match in mirror_matches(self.scenario).items()
        ]

    def _action_values(self, scenario: Scenario, figures: Figures) -> dict[tuple[int, str], float]:
        return {
            (number, kind): figures["players"][number]["win_rate"]["value"]
            - player_wins(barred, self.solver.solve(barred, f"{scenario.players[number].name} may not {kind}"))[number]
            for (number, kind), barred in barred_matches(scenario).items()
        }

    def _value_actions(self) -> None:
        for (number, kind), value in self._action_values(self.scenario, self.results).items():
            self.results["players"][number]["action_values"][kind] = exactly(value)

    def _value_in_variants(self) -> None:
        variants = zip(self.scenario.variants, self.results["variants"], strict=True)
        for figures, values in [(found, self._action_values(each.scenario, found)) for each, found in variants]:
            for (number, kind), value in values.items():
                figures["players"][number]["action_values"][kind] = exactly(value)
                if changes := figures["change"]["players"]:
                    before = self.results["players"][changes[number]["was"] - 1]["action_values"][kind]
                    changes[number]["action_values"][kind] = exactly(value - before["value"])
