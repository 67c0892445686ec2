"""Where on the board things happen: the events that a game lists in PLACED, space by space."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from balance.analysis.figures import intervals
from balance.analysis.jobs.sample import Observations, Sample, TracedGames
from balance.analysis.replays.pictures import MOST_DRAWN, Pictures, board
from balance.engine.records import Ints
from balance.kit import Space
from balance.kit.events import EVENT, VALUE
from balance.model import Scenario
from balance.results import Estimate
from balance.results.analyses import PlacedEvent, Places

MOST_STRETCHES = 100
MOST_LISTED = 40  # single spaces of a board that is drawn in stretches
COMMONEST = 10


@dataclass(frozen=True)
class PlaceCounts:
    """The observer for a board of this many spaces."""

    size: int

    @property
    def stretch(self) -> int:
        """How many spaces are drawn as one."""
        widths = (factor * 10**power for power in range(9) for factor in (1, 2, 5))
        return 1 if self.size <= MOST_DRAWN else next(w for w in widths if self.size - 1 <= w * MOST_STRETCHES)

    def __call__(self, traced: TracedGames) -> Observations:
        notes, sums = traced.trace.notes, {}
        for event in traced.scenario.game.placed:
            chosen = notes[:, EVENT] == event
            games, spaces = traced.game_of_note[chosen], notes[chosen, VALUE]
            on_board = (spaces >= 0) & (spaces < self.size)
            sums[f"off board {event:d}"] = _sums(games[~on_board], 0, 1)
            sums[f"anywhere {event:d}"] = _sums(games, 0, 1)
            games, spaces = games[on_board], spaces[on_board]
            sums[f"spaces {event:d}"] = _sums(games, spaces, self.size)
            if self.stretch > 1:
                sums[f"stretches {event:d}"] = _sums(games, spaces // self.stretch, -(-self.size // self.stretch))
        return Observations({}, sums)

    def figures(self, scenario: Scenario, sample: Sample, pictures: Pictures) -> Places:
        games, sums, spaces = len(sample.games), sample.sums, pictures.constant
        infos, events = scenario.rules.events(scenario.game.Event), []

        def rate(row: Ints) -> Estimate:
            return intervals.mean(int(row[0]), int(row[1]), games)

        for event in scenario.game.placed:
            each = sums[f"spaces {event:d}"]
            found: PlacedEvent = {
                "name": infos[event].name,
                "text": infos[event].text,
                "per_game": rate(sums[f"anywhere {event:d}"][0]),
                "off_board": rate(sums[f"off board {event:d}"][0]),
                "by_space": [rate(row) for row in sums.get(f"stretches {event:d}", each)],
                "listed": [],
            }
            if self.stretch > 1:
                order = [space for space in np.argsort(-each[:, 0], kind="stable").tolist() if each[space, 0]]
                special = [s for s in order[COMMONEST:] if spaces[s].name or spaces[s].leads_to is not None]
                found["listed"] = [
                    {"label": spaces[space].label, "name": spaces[space].name, "per_game": rate(each[space])}
                    for space in (order[:COMMONEST] + special)[:MOST_LISTED]
                ]
            events.append(found)
        cells = spaces if self.stretch == 1 else [self._joined(spaces, at) for at in range(0, self.size, self.stretch)]
        return {
            "games": games,
            "spaces": self.size,
            "stretch": self.stretch,
            "board": board(cells, course=scenario.course if self.stretch == 1 else None),
            "events": events,
            "changes": pictures.changes,
        }

    def _joined(self, spaces: Sequence[Space], first: int) -> Space:
        last = min(first + self.stretch, self.size) - 1
        return Space(spaces[first].label if first == last else f"{spaces[first].label} to {spaces[last].label}")


def _sums(games: Ints, spaces: Ints | int, size: int) -> Ints:
    """For each space, the sum over games of its count, and of that count's square."""
    keys, counts = np.unique(games * size + spaces, return_counts=True)
    return np.column_stack([np.bincount(keys % size, terms, size) for terms in (counts, counts**2)]).astype(np.int64)
