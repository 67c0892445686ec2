"""A scenario's game, state, rules and bots, in the form that kernels take. Play and the solver both start from it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from types import SimpleNamespace
from typing import Any, Literal, Protocol, TypeVar

from balance.compiler import Packed, Unit, bot_unit, code_type, compiled
from balance.engine.code import entry, game_code, parameters_of
from balance.engine.players import CERTAIN, Seats
from balance.engine.step import DICE_CELLS, GameCode, Play, new_play
from balance.errors import BalanceError
from balance.kit import Dice, Row, Rules, State
from balance.kit.primitives import move_list, scratch, spare_state
from balance.model import Player, Scenario
from balance.usercode import constants, loops, places
from balance.usercode.checking import check_rules
from balance.usercode.reading import called

Way = Literal["lanes", "compiled", "interpreted"]  # all three give the same games
Answer = TypeVar("Answer")
Into = TypeVar("Into")


class MatchValues(Protocol):
    """What a kernel reads of a match, under one seating."""

    players: Row  # the cells of `Seats`
    seed: Row  # as words
    max_rounds: int
    events: int  # how many the game has
    kinds: Row  # the set of actions of each


def over_games(body: Callable[[Play, MatchValues, int, int, int, Into], Answer]) -> Callable[..., Answer]:
    """Makes a kernel for `Match.run` of a function that takes a `Play` for the match, not yet begun."""

    def kernel(
        game: GameCode, layout: State, rules: Rules, values: MatchValues, first: int, stride: int, size: int, into: Into
    ) -> Answer:
        seats = Seats(values.players)
        play = new_play(game, spare_state(layout), rules, seats, scratch(layout, DICE_CELLS), move_list(game))
        return body(play, values, first, stride, size, into)

    return kernel


class Setup:
    """`layout` is a blank state, which gives kernels the shape of their own. Compiled, it and `rules` are packed."""

    _dice: type = Dice  # what the bots will be given

    def __init__(self, scenario: Scenario, way: Way) -> None:
        way = "interpreted" if scenario.interpreted else way
        self.scenario, self.way, self.interpreted = scenario, way, way == "interpreted"
        if not scenario.game.trusted:
            check_rules(scenario.game, scenario.rules)
        self.code = game_code(scenario.game, way == "lanes")
        self.layout: Any = scenario.game.blank_state(scenario.rules)
        self.rules: Any = scenario.rules
        self.size, self.events = len(self.layout._cells), scenario.rules.events(scenario.game.Event)
        if not self.interpreted:
            code_type(self.code)
            self.layout, self.rules = _packed(scenario, way == "lanes")
        self._bots: set[Unit] = set()
        self._parameters: list[Packed] = []  # kept alive, because `Seats` holds only their addresses

    def _player_cells(self, player: Player, seated: Scenario) -> list[object]:
        """Compiles the player's bot, and gives its part of `Seats`. `seated` has everyone in their seats."""
        bot, game, values = player.bot, seated.game, parameters_of(player, seated)
        handicaps = [player.barred, round(player.mistakes * CERTAIN)]
        if self.interpreted:
            return [entry(bot, game), None, None, tuple(values.values()), *handicaps]
        parameters = Packed.values(values)
        self._parameters.append(parameters)
        with self.placed():
            asked = entry(bot, game, self.way == "lanes")
            unit = bot_unit(asked, parameters, self.layout, self.rules, self._dice, game.codes is not None)
            self._bots.add(unit)
            return [unit.address, unit.number, parameters.shape_address, parameters.cells_address, *handicaps]

    @contextmanager
    def limits(self) -> Iterator[None]:
        """Plain Python may change no constant. Where it stands in for compiled play, its loops are limited too."""
        watched = constants.unchanged(self.scenario) if self.interpreted else nullcontext()
        with watched, loops.as_if_compiled() if self.scenario.plain else nullcontext():
            yield

    @contextmanager
    def placed(self) -> Iterator[None]:
        """Compile and play users' code within it, so that errors name their files and lines."""
        try:
            yield
        except BalanceError as error:
            raise places.in_files(error, called(self.scenario)) from None

    def kernel(self, function: Callable[..., Answer]) -> Callable[..., Answer]:
        return function if self.interpreted else compiled(function)

    def values(self, **values: object) -> Any:
        """Numbers and lists of them as one argument for a kernel. They are data: changing one compiles nothing."""
        return SimpleNamespace(**values) if self.interpreted else Packed.values(values)


def _packed(scenario: Scenario, lanes: bool) -> tuple[Packed, Packed]:
    """On lanes the usual players, rows and options are compiled in, a quarter faster. All others share one kernel."""
    game = scenario.game

    def pack(rules: Any, fixed: bool) -> tuple[Packed, Packed]:
        return Packed.state(game.blank_state(rules), lanes, fixed), Packed.rules(rules, fixed)

    if lanes and not game.on_lanes and len(scenario.players) == game.players[1]:
        usual, given = pack(game.Rules(players=game.players[1]), True), pack(scenario.rules, True)
        if [each.type for each in usual] == [each.type for each in given]:
            return given
    return pack(scenario.rules, False)
