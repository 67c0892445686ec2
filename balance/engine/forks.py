"""What a kind of action is worth in a position: the game is forked there and played out both ways."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from balance.engine.match import match, win_shares
from balance.engine.primitives import clear, frozen, scratch
from balance.engine.table import MOST_STEPS, Table, act, begin, copy_table, decide, is_over, lay, play_out
from balance.kit import CHANCE, Log, Row, can
from balance.scenario.model import Scenario

COLUMNS = ["game", "kind", "place", "seat", "chosen", "with", "without"]
AS_PLAYED = -1  # a branch that is the game itself, whose winners are filled in at its end
PLACES = 2**21  # more than there can be
ANYWHERE = -1  # the place under which a game's positions are all added up


def fork(
    game: Any, like: Any, rules: Any, seated: Any, first: int, stride: int, games: int, kinds: Any, found: Any
) -> int:
    """Lists the positions in COLUMNS, with the winners of both branches. Returns how many, fitting or not."""
    table = lay(game, scratch(like), like, rules, seated.lineup)
    branch = lay(game, scratch(like), like, rules, seated.lineup)
    counts, state, positions = scratch(like), frozen(table.state), 0
    for index in range(first, first + games * stride, stride):
        begin(table, seated.seed, index, 1)
        round_, steps, opening = 1, 0, positions
        while not is_over(table) and round_ <= seated.max_rounds and steps < MOST_STEPS:
            seat, action = game.mover(state, rules), 0
            if seat != CHANCE:
                legal, place = game.legal(state, rules, seat), game.place(state, rules, seat)
                action = decide(table, round_, seat, legal, True)
                for kind, actions in enumerate(kinds.actions):
                    if place >= 0 and legal & actions and legal & ~actions:
                        if positions < len(found):
                            row = found[positions]
                            row[0], row[1], row[2], row[3], row[4] = (index, kind, place, seat, can(actions, action))
                            for side in range(2):
                                options = legal & (~actions if side else actions)
                                row[5 + side] = explore(table, branch, round_, seat, options, action, seated, counts)
                        positions += 1
            steps += 1
            if act(table, round_, seat, action, True, Log(counts)):
                clear(table.slots)
                round_, steps = round_ + 1, 0
        winners = game.winners(state, rules) if is_over(table) else 0
        for position in range(opening, min(positions, len(found))):
            for side in range(5, 7):
                if found[position, side] == AS_PLAYED:
                    found[position, side] = winners
    return positions


def explore(
    table: Table, branch: Table, round_: int, seat: int, options: int, taken: int, seated: Any, counts: Row
) -> int:
    """The winners if the seat must choose among these options. Its bot draws afresh, so its real choice is no bias."""
    copy_table(branch, table)
    action = decide(branch, round_, seat, options, True)
    if action == taken:
        return AS_PLAYED
    if act(branch, round_, seat, action, True, Log(counts)):
        clear(branch.slots)
        round_ += 1
    return play_out(branch, round_, seated.max_rounds, counts)


@dataclass(frozen=True)
class Forks:
    """The job that values positions. One game's positions are not independent, so each game is one cluster.

    Its total has a row for each kind, place and `chosen` (false: all positions), holding sums over games of
    the count of positions `n`, the gain `d` in 840ths of a win, and their products.
    """

    scenario: Scenario

    @property
    def cycle(self) -> int:
        return len(self.scenario.seatings)

    def cost(self, games: int) -> float:
        return games

    def merge(self, earlier: pd.DataFrame, later: pd.DataFrame) -> pd.DataFrame:
        return pd.concat([earlier, later]).groupby(level=[0, 1, 2]).sum()

    def work(self, first: int, games: int, interpreted: bool) -> pd.DataFrame:
        rows = [self._positions(first + seating, games // self.cycle, interpreted) for seating in range(self.cycle)]
        game, kind, place, seat, chosen, with_, without = np.concatenate(rows).T
        shares = np.array([win_shares(self.scenario, winners) for winners in range(1 << len(self.scenario.players))])
        gain, sums = shares[with_, seat] - shares[without, seat], []
        for only_chosen, kept in enumerate([slice(None), chosen == 1]):
            for places in place[kept], ANYWHERE:
                cells = (kind[kept] * PLACES + places + 1) * 2 + only_chosen
                sums.append(_clusters(game[kept] - first, cells, gain[kept]))
        total = pd.concat(sums)
        cell = total.index.to_numpy()
        levels = [cell // 2 // PLACES, cell // 2 % PLACES - 1, cell % 2]
        return total.set_axis(pd.MultiIndex.from_arrays(levels, names=["kind", "place", "chosen"]))

    def _positions(self, first: int, games: int, interpreted: bool) -> Any:
        played = match(self.scenario, "interpreted" if interpreted else "compiled")
        kinds, room = played.values(actions=list(self.scenario.game.kinds.values())), 64 * games
        while True:
            found = np.empty((room, len(COLUMNS)), np.int64)
            room = played.run(fork, first, self.cycle, games, kinds, found)
            if room <= len(found):
                return found[:room]


def _clusters(games: Any, cells: Any, gains: Any) -> pd.DataFrame:
    """Adds up the positions of each cell game by game, and then those sums and their products over the games."""
    keys = games * 2**30 + cells
    order = np.argsort(keys, kind="stable")  # quick, because each seating's games are in order already
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    n, d = np.diff(starts, append=len(keys)), np.add.reduceat(gains[order], starts)
    each = pd.DataFrame({"n": n, "d": d, "nn": n * n, "dd": d * d, "nd": n * d})
    return each.groupby(cells[order[starts]]).sum()
