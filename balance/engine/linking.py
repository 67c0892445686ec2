"""Chooses how much of a match is linked into the kernel that plays its games one at a time.

The game's code always is, and its rules never. Each choice of the rest takes LLVM a few tenths of a second. A built-in
game, which is never edited, also gets its number of players. A small game of a user's gets that, its bots and the lack
of any handicap, which doubles its speed.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from balance.compiler import Cell, GameUnits, Packed, Unit
from balance.engine.players import BARRED, MISTAKES, PLAYER_CELLS
from balance.engine.single import singly
from balance.kit.columns import card_table
from balance.kit.declarations import Declared
from balance.model import Scenario

SMALL = 6000  # instructions of the game and its bots, times the seats, since each seat gets a copy
MOST_LINEUPS = 4  # for one game and number of players. The rest, as in a tournament, share the general kernel


class Lineup(NamedTuple):
    """All that a kernel allows for."""

    bots: frozenset[Unit]
    handicaps: bool

    def covers(self, other: "Lineup") -> bool:
        return self.bots >= other.bots and self.handicaps >= other.handicaps


_linked: dict[tuple[tuple[Unit, ...], int], list[Lineup]] = defaultdict(list)


def linked_kernel(
    scenario: Scenario, piles: bool, game: GameUnits, bots: Collection[Unit], values: Packed, *arguments: object
) -> Callable[..., None]:
    """`singly` for this match. It takes arguments of the same types as these."""
    players, lineup = len(scenario.players), _lineup(scenario, game, bots)
    known = [game.rules.cell("players"), *_layout(scenario, game.layout)]
    if lineup is None:
        return game.linked(singly(None, piles), (), known if scenario.game.trusted else [], values, *arguments)
    known += [values.cell("events"), *values.shape_cells()]
    if not lineup.handicaps:
        handicaps = [PLAYER_CELLS * seat + cell for seat in range(players) for cell in (BARRED, MISTAKES)]
        known += [values.cell("players", cell) for cell in handicaps]
    return game.linked(singly(players, piles), lineup.bots, known, values, *arguments)


def _lineup(scenario: Scenario, game: GameUnits, bots: Collection[Unit]) -> Lineup | None:
    """One that is linked already, if it will do."""
    players = scenario.players
    if scenario.game.trusted or any(player.bot.prepare for player in players):
        return None
    if sum(unit.size for unit in (*game.units, *bots)) * len(players) > SMALL:
        return None
    wanted = Lineup(frozenset(bots), any(player.barred or player.mistakes for player in players))
    linked = _linked[game.units, len(players)]
    if len(linked) < MOST_LINEUPS and not any(each.covers(wanted) for each in linked):
        linked.append(wanted)
    return next((each for each in linked if each.covers(wanted)), None)


def _layout(scenario: Scenario, layout: Packed) -> list[Cell]:
    """The part of the state's shape that no rule can change."""
    structure = scenario.game.State._structure
    rows, others = structure.named("row").values(), [*structure.laid_out.values(), *structure.secrets.values()]

    def by_rule(field: Declared) -> bool:
        return any(isinstance(size, str) and size != "players" for size in (*field.sizes, field.sides))

    if varying := [number for number, row in enumerate(rows) if by_rule(row)]:
        return layout.shape_cells(slice(1, 2 + 2 * varying[0]))
    if card_table(scenario.rules) is not None or any(map(by_rule, others)):
        return layout.shape_cells(slice(1, 1 + 2 * len(rows)))
    return layout.shape_cells()
