"""A scenario's game, state, rules and bots, in the form that kernels take. Play and the solver both start from it."""

from types import SimpleNamespace
from typing import Any, Literal

from balance.compiler import Packed, bot_address, check
from balance.engine.code import entry, game_code
from balance.engine.table import CERTAIN
from balance.kit import Dice
from balance.model import Player, Scenario
from balance.usercode.rules import check_rules

Way = Literal["lanes", "compiled", "interpreted"]  # all three give the same games


class Setup:
    _dice: type = Dice

    def __init__(self, scenario: Scenario, way: Way) -> None:
        self.scenario, self.way = scenario, way
        if not scenario.game.trusted:
            check_rules(scenario.game, scenario.rules)
        self._code = game_code(scenario.game, way == "lanes")
        self.like: Any = scenario.game.State._blank(scenario.rules)
        self.size = len(self.like._cells)
        self.rules: Any = scenario.rules
        if way != "interpreted":
            check(self._code)
            exactly = way == "lanes" and _is_usual(scenario)
            self.like, self.rules = Packed.state(self.like, way == "lanes", exactly), Packed.rules(self.rules, exactly)
        self._parameters: list[Packed] = []  # the lineups hold only their addresses

    def _player(self, player: Player, table: Scenario) -> list[Any]:
        """Its cells in a lineup. `table` is the scenario with everyone in their seats."""
        bot, values = player.bot, dict(player.parameters)
        if bot.prepare:
            values |= bot.prepare(table, player)
        habits = [player.barred, round(player.mistakes * CERTAIN)]
        if self.way == "interpreted":
            return [entry(bot), None, values, *habits]
        parameters = Packed.values(values)
        self._parameters.append(parameters)
        address = bot_address(entry(bot, self.way == "lanes"), parameters, self.like, self.rules, self._dice)
        return [address, parameters.shape_address, parameters.cells_address, *habits]

    def values(self, **values: Any) -> Any:
        """Numbers and lists of them as one argument for a kernel. They are data: changing one compiles nothing."""
        if self.way == "interpreted":
            return SimpleNamespace(**values)
        packed = Packed.values(values)
        vars(packed)["given"] = values  # to play a faulty game again, interpreted
        return packed


def _is_usual(scenario: Scenario) -> bool:
    """The usual players, rows and options get a kernel of their own, a quarter faster. All others share one."""
    game = scenario.game
    if game.on_lanes or len(scenario.players) != game.players[1]:
        return False
    usual, given = (
        (Packed.state(game.State._blank(rules), True, True)._numba_type_, Packed.rules(rules, True)._numba_type_)
        for rules in (game.Rules(players=game.players[1]), scenario.rules)
    )
    return bool(usual == given)
