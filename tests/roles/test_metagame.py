"""Nash averaging, on exact tables and on sampled ones."""

import numpy as np
import pytest

from balance.report.judge.matchups import Matchups
from balance.report.judge.metagame import equilibria, nash_mix, of_mix, settled
from tests.roles.jousts import CYCLE, played, solved

LOPSIDED = {**CYCLE, "power": [2, 0, 0]}
CLONED = {**CYCLE, "roles": ["Rock", "Paper", "Scissors", "Stone"], "power": [2, 0, 0]}


def shares(results):
    return {role: part.share["value"] / len(part.roles) for part in nash_mix(Matchups(results)) for role in part.roles}


def table(size, **leads):
    """Such as ab=2, for a lead of the first role over the second."""
    found = np.zeros((size, size))
    for (one, other), lead in leads.items():
        found["abcd".index(one), "abcd".index(other)] = lead
    return found - found.T


@pytest.mark.parametrize(
    ("leads", "mix"),
    [
        (table(3, ab=1, bc=2, ca=3), [2 / 6, 3 / 6, 1 / 6]),  # each has the weight of the lead between the others
        (table(3, ab=1, ac=0.01, bc=5), [1, 0, 0]),
        (table(3, ac=1), [0.5, 0.5, 0]),  # of many equilibria, the most even
        (table(3, ac=1, cb=3), [0.75, 0.25, 0]),  # any more of the second would let the third in
        (table(4), [0.25] * 4),
    ],
)
def test_the_equilibrium_has_the_most_entropy(leads, mix):
    assert equilibria(leads[None])[0] == pytest.approx(mix, abs=1e-4)


@pytest.mark.parametrize("size", [4, 13])
def test_no_role_beats_the_mix(size):
    halves = np.triu(np.random.default_rng(1).normal(size=(200, size, size)) ** 3)
    tables = (halves - halves.mT) / np.abs(halves).max(axis=(1, 2), keepdims=True)
    assert (tables @ equilibria(tables)[..., None]).max() < 1e-3


@pytest.fixture(scope="module")
def halved():
    """The exact mix without the clone, with Rock's share split in two."""
    mix = shares(solved(LOPSIDED))
    assert mix["Paper"] > 0.45
    return mix | dict.fromkeys(["Rock", "Stone"], mix["Rock"] / 2)


def test_a_clone_takes_half_of_its_twins_share_and_moves_no_other(halved):
    assert shares(solved(CLONED)) == pytest.approx(halved, abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_nor_does_it_in_a_run(halved, seed):
    results = played(CLONED, games=120_000, seed=seed)
    assert shares(results) == pytest.approx(halved, abs=0.025)
    assert "would settle on a mix of" in of_mix(nash_mix(Matchups(results)))


@pytest.mark.parametrize(
    "rules",
    [
        {},  # all alike
        {"roles": ["A", "B", "C"], "power": [0, -3, -9], "counter": 3},  # A and B are level
    ],
)
def test_a_lead_within_chance_settles_nothing(rules):
    assert not any(settled(nash_mix(Matchups(played(rules, seed=seed)))) for seed in range(6))


def test_a_role_that_beats_all_is_picked_alone():
    assert of_mix(nash_mix(Matchups(played({"power": [0, 3, 1]})))).endswith("would settle on Paper alone.")
