"""The job that follows the cards through some games, and tries bans on choosing them.

A ban starts when the card is first offered. The game is forked there, and both branches go on with the same dice. A bot
that searches knows of the ban. Games in which the card never comes up count too, as no loss.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from balance.analysis.jobs import EvenJob
from balance.engine.choices import LOSS, LOSS_SQUARES, new_watch, watch_cards
from balance.engine.match import match
from balance.engine.records import Ints
from balance.model import Scenario

Chooser = Hashable  # a strategy in a role. Each may want other cards


def choosers(scenario: Scenario, index: int) -> list[Chooser]:
    """By seat, in this game."""
    return [(player.strategy, player.role) for player in scenario.seated(index).players]


class Watched(NamedTuple):
    by_card: Ints
    by_chooser: dict[Chooser, Ints]  # what the kernel keeps by seat
    bans: Ints  # for each card, the sums that `intervals.clustered` takes, where a case is a seat in a game


@dataclass(frozen=True)
class Watching(EvenJob):
    """Without bans it follows the piles too."""

    scenario: Scenario
    banned_until: Mapping[Chooser, Ints] = field(default_factory=dict)  # for each card, a game; 0 for no ban

    def merge(self, earlier: Watched, later: Watched) -> Watched:
        both = {key: counts + earlier.by_chooser.get(key, 0) for key, counts in later.by_chooser.items()}
        return Watched(earlier.by_card + later.by_card, earlier.by_chooser | both, earlier.bans + later.bans)

    def work(self, first: int, games: int, interpreted: bool) -> Watched:
        scenario, none = self.scenario, np.zeros(len(self.scenario.cards), np.int64)
        played, cycle, total = match(scenario, "interpreted" if interpreted else "compiled"), self.cycle, None
        for start in range(first, first + cycle):
            seated, indexes = choosers(scenario, start), np.arange(start, first + games, cycle)
            until = np.array([self.banned_until.get(each, none) for each in seated])
            watch = new_watch(scenario.in_game(start), played.shares, until, not self.banned_until)
            played.run(watch_cards, start, cycle, len(indexes), watch)
            seats, loss = (until > 0).sum(axis=0), watch.by_card[:, LOSS]
            cases = seats * np.searchsorted(indexes, until.max(axis=0))
            bans = np.column_stack([cases, loss, seats * cases, watch.by_card[:, LOSS_SQUARES], seats * loss])
            by_chooser = {key: watch.by_seat[[each == key for each in seated]].sum(axis=0) for key in seated}
            found = Watched(watch.by_card, by_chooser, bans)
            total = self.merge(total, found) if total else found
        assert total
        return total
