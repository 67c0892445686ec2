"""`balance solve`: a scenario's results, computed rather than sampled."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from balance import bots
from balance.analysis.figures import counterparts, intervals
from balance.analysis.figures.targets import judge, unmeasured
from balance.analysis.header import header
from balance.analysis.optional.actions import barred_matches
from balance.analysis.run.plan import mirrors, swept
from balance.analysis.solve.figures import changes, figures, player_wins, wins_by_seat
from balance.analysis.solve.strategy import strategy
from balance.exact.policy import Perfect
from balance.exact.resources import MEMORY, Resources, TooLarge
from balance.exact.solver import Solver, check
from balance.model import Player, Scenario
from balance.running.runner import Runner
from balance.usercode.faults import IgnoredBar

BUDGET = 400_000_000  # the work that each analysis may take unless it was asked for
FREEDOM = 2  # roughly how much more work a lineup is when one player may do anything


def solve(
    scenario: Scenario, runner: Runner, memory: int = MEMORY, best_response: bool | None = None
) -> dict[str, Any]:
    """With `best_response` None, best responses are found if that is quick.

    Raises KeyboardInterrupt if it is interrupted before the scenario itself is solved.
    """
    start = time.perf_counter()
    for each in scenario, *(variant.scenario for variant in scenario.variants):
        check(each)
    work = _Solve(scenario, Solver(Resources(runner, memory)))
    try:
        work.variants()
        if best_response is not False:
            work.best_responses(asked=bool(best_response))
        work.analyses()
    except KeyboardInterrupt:
        runner.interrupted = True
    found = work.found
    for part in found, *found["variants"]:
        part["targets"] = judge(scenario.targets, part)
        part["unmeasured_targets"] = unmeasured(scenario.targets, part)
    results = header(scenario, "solve", runner.interrupted, time.perf_counter() - start, runner.workers) | found
    # Loaded again, these settings name their analyses, which would insist on those left out.
    results["scenario"]["analyses"] = [name for name in scenario.analyses if name not in found["left_out"]]
    return results


def _responds(player: Player) -> bool:
    return isinstance(player.bot, Perfect) and not player.bot.minimax


class _Solve:
    """Each part adds to `found` only once it is complete."""

    def __init__(self, scenario: Scenario, solver: Solver) -> None:
        self.scenario, self.solver = scenario, solver
        perfect = [number for number, player in enumerate(scenario.players) if isinstance(player.bot, Perfect)]
        self.perfect = max(perfect, key=lambda number: _responds(scenario.players[number]), default=None)
        lineups = solver.unsolved([scenario])
        self.base = solver.solve(scenario, "Solving", details=True, sampled=True)
        self.lineup_work = solver.resources.work // lineups
        self.found: dict[str, Any] = figures(scenario, self.base)
        self.found |= {"mirrors": [], "variants": [], "positions": {}, "left_out": {}}
        self.found["stored_positions"] = max(each.positions for each in self.base)

    def variants(self) -> None:
        scenario, found = self.scenario, []
        for variant in scenario.variants:
            own = self._figures(variant.scenario, f"Solving {variant.name}")
            about = {"name": variant.name, "patch": dict(variant.patch), "point": dict(variant.point)}
            found.append({**about, **own, "change": changes(own, self.found, counterparts(variant.scenario, scenario))})
        self.found |= {"variants": found, **swept(scenario)}

    def _figures(self, scenario: Scenario, label: str) -> dict[str, Any]:
        return figures(scenario, self.solver.solve(scenario, label, details=True))

    def _extra(self, name: str, asked: bool, needs: Iterable[Scenario], do: Callable[[], None], each: int = 1) -> None:
        """Does an analysis if it was asked for or is quick, and otherwise notes why not."""
        resources = self.solver.resources
        if asked:
            do()
        elif self.solver.unsolved(needs) * self.lineup_work * each > BUDGET:
            self.found["left_out"][name] = "slow"
        else:
            resources.most_work = resources.work + 2 * BUDGET
            try:
                do()
            except TooLarge:
                self.found["left_out"][name] = "slow" if resources.work > resources.most_work else "memory"
            except IgnoredBar:
                self.found["left_out"][name] = "bot"
            finally:
                resources.most_work = float("inf")

    def best_responses(self, asked: bool) -> None:
        scenario = self.scenario
        if not any(each.choices for each in self.base):
            return
        if self.perfect is not None:
            self._study_seated(scenario.players[self.perfect])
        # A seated best response cannot have another beside it.
        responders = [number for number, player in enumerate(scenario.players) if _responds(player)]
        places = {number: self._responding(number) for number in responders or range(len(scenario.players))}

        def respond() -> None:
            found: list[dict[str, Any]] = []
            for number, changed in places.items():
                player, studied = scenario.players[number], not found and "strategy" not in self.found
                solved = self.solver.solve(changed, f"Best response for {player.name}", sampled=studied)
                best, own = player_wins(changed, solved)[number], self.found["players"][number]["win_rate"]["value"]
                found.append(
                    {
                        "player": number + 1,
                        "win_rate": intervals.exactly(best),
                        "gain": intervals.exactly(best - own),
                        "by_seat": wins_by_seat(changed, solved)[number],
                    }
                )
                if studied:
                    self.found["strategy"] = strategy(changed, solved, number, self.solver.resources)
            self.found["best_responses"] = found

        self._extra("best_response", asked, places.values(), respond, FREEDOM)

    def _responding(self, number: int) -> Scenario:
        players = list(self.scenario.players)
        players[number] = Player(players[number].name, bots.load(self.scenario.game, "best-response"), {})
        return replace(self.scenario, players=tuple(players))

    def _study_seated(self, player: Player) -> None:
        scenario, number = self.scenario, self.perfect or 0
        if not all(each.sample for each in self.base):  # it makes mistakes, or expects another rival than it has
            both = (replace(player, mistakes=0),) * 2
            scenario = self._responding(number) if _responds(player) else replace(scenario, players=both)
        solved = self.solver.solve(scenario, "Solving", sampled=True)
        self.found["strategy"] = strategy(scenario, solved, number, self.solver.resources)

    def analyses(self) -> None:
        scenario = self.scenario
        asked = "analyses" in scenario.written
        if "actions" in scenario.analyses and scenario.game.kinds:
            targeted = asked or any("action_values" in target.path for target in scenario.targets)
            self._extra("actions", targeted, barred_matches(scenario).values(), self._value_actions)
            if "actions" not in self.found["left_out"]:
                needs = [each for variant in scenario.variants for each in barred_matches(variant.scenario).values()]
                self._extra("variants' actions", asked, needs, self._value_variants)
        if "mirror" in scenario.analyses:
            matches = mirrors(scenario)

            def reflect() -> None:
                self.found["mirrors"] = [
                    {"name": name, **self._figures(each, f"Mirror match of {name}")} for name, each in matches.items()
                ]

            self._extra("mirror", asked, matches.values(), reflect)

    def _worths(self, scenario: Scenario, found: dict[str, Any]) -> dict[tuple[int, str], float]:
        return {
            (number, kind): found["players"][number]["win_rate"]["value"]
            - player_wins(barred, self.solver.solve(barred, f"{scenario.players[number].name} may not {kind}"))[number]
            for (number, kind), barred in barred_matches(scenario).items()
        }

    def _value_actions(self) -> None:
        for (number, kind), worth in self._worths(self.scenario, self.found).items():
            self.found["players"][number]["action_values"][kind] = intervals.exactly(worth)

    def _value_variants(self) -> None:
        pairs = list(zip(self.scenario.variants, self.found["variants"], strict=True))
        worths = [self._worths(variant.scenario, found) for variant, found in pairs]
        for (variant, found), each in zip(pairs, worths, strict=True):
            for (number, kind), worth in each.items():
                found["players"][number]["action_values"][kind] = intervals.exactly(worth)
            found["change"] = changes(found, self.found, counterparts(variant.scenario, self.scenario))
