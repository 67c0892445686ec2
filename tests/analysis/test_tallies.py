"""The compiled counting, against numpy's."""

from collections import Counter

import numpy as np
import pytest

from balance.analysis.jobs.tallies import BLOCK, Pair, TalliedMatch, Tallies
from balance.engine.match import fastest_way, match
from balance.engine.records import OUTCOME, ROUNDS, TURNS
from balance.scenario import load

# Its turns are too many for 32-bit squares, and in most of its games too many for the array of lengths.
CRAWL = {"mars": 200, "venus": None, "sides": 2, "dice": 1}


@pytest.mark.parametrize(("rules", "games"), [({}, 2 * BLOCK + 77), (CRAWL, 1200)])
def test_tallies_are_the_sums_of_the_records(rules, games):
    common = {"game": "space-race", "seating": "fixed", "max_rounds": 5000}
    scenarios = [load(common | {"rules": rules | {"abstentions": allowed}}) for allowed in (1, 0, 2)]
    tallies = Tallies(
        [TalliedMatch(each, paired) for each, paired in zip(scenarios, [False, True, False], strict=True)]
    )
    played = [match(each, fastest_way(each)).records(5, 1, games).astype(np.int64) for each in scenarios]
    for tally, own, base in zip(tallies.work(5, games, False), played, [None, played[0], None], strict=True):
        outcomes = zip(own[OUTCOME], (own if base is None else base)[OUTCOME], strict=True)
        assert tally.outcomes == Counter(Pair(0, outcome, 0, other) for outcome, other in outcomes)
        assert (tally.rounds, tally.turns) == (Counter(own[ROUNDS]), Counter(own[TURNS]))
        change = 0 * own if base is None else own - base
        sums = np.sum([own, own**2, own != 0, change, change**2], axis=2)
        assert tally.sums[:, ROUNDS:].tolist() == sums[:, ROUNDS:].tolist()
