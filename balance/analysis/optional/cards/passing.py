"""Finds the piles whose cards go from player to player, as in a draft. To be dealt one there is not to have it."""

import numpy as np

from balance.engine.records import Ints
from balance.engine.trace import CELLS, Tracer
from balance.kit.cells import layout_of
from balance.kit.entries import ENTRIES, FIRST, HEAD, PLAN_CELLS, ROOM, copies_of, kind_of
from balance.kit.layout import FIELD_CELLS, FIELDS, PLANS, RUNS
from balance.model import Scenario

GAMES, HELD = 6, 1_000_000  # the games that are followed, and the most cells of their positions that are kept
OFTEN = 0.5  # passes, for each card that comes to those piles


def passed_on(scenario: Scenario, fields: list[str], interpreted: bool) -> list[str]:
    """Those of these fields of piles."""
    tracer, piles = Tracer(scenario, interpreted), list(scenario.game.State._structure.laid_out)
    positions = np.empty((max(2, HELD // (CELLS + tracer.match.size)), CELLS + tracer.match.size), np.int64)
    passes, arrivals = np.zeros(len(fields)), np.zeros(len(fields))
    for index in range(GAMES):
        tracer.follow(index, 1, 1, positions)
        layout = np.asarray(layout_of(scenario.game.blank_state(scenario.in_game(index).rules)))
        plans = layout[layout[PLANS] : layout[RUNS]].reshape(-1, PLAN_CELLS)
        held = np.array([_counts(positions[: tracer.steps + 1, CELLS:], plan, len(scenario.cards)) for plan in plans])
        change = np.diff(held, axis=1, prepend=0)  # by pile, step and card
        came, went = change.clip(min=0), -change.clip(max=0)
        for number, field in enumerate(fields):
            first, count, _ = layout[FIELDS + FIELD_CELLS * piles.index(field) :][:FIELD_CELLS]
            own = np.isin(np.arange(len(plans)), (first - layout[PLANS]) // PLAN_CELLS + np.arange(count))
            # A card that left one seat's pile as a copy came to another's, which no other pile can have given.
            passed = np.minimum(went[own].sum(axis=0), came[own].sum(axis=0) - went[~own].sum(axis=0)).clip(min=0).sum()
            passes[number] += passed
            arrivals[number] += came[own].sum() - passed
    return [field for field, passed, came in zip(fields, passes, arrivals, strict=True) if passed > OFTEN * came]


def _counts(states: Ints, plan: Ints, kinds: int) -> Ints:
    """The copies of each card in one pile, by step."""
    pile, counts = states[:, plan[FIRST] :], np.zeros((len(states), kinds), np.int64)
    steps, places = np.nonzero(np.arange(plan[ROOM]) < pile[:, [ENTRIES]])
    entries = pile[steps, HEAD + places]
    np.add.at(counts, (steps, np.vectorize(kind_of, [int])(entries)), np.vectorize(copies_of, [int])(entries))
    return counts
