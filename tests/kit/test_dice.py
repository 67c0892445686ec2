from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy.stats import chisquare

from balance.compiler import compiled
from balance.engine.match import Match
from balance.engine.step import set_key
from balance.exact.dice import LIKELIHOOD, PATH_CELLS, EveryRoll, advance, as_float, rewind
from balance.kit import Dice
from balance.kit.dice import QuickDice
from balance.kit.primitives import clear, scratch
from balance.scenario import load


def dice(stream=0, round_=1):
    key = [0, 0]
    set_key(key, 5, 0, [1, 2, 3, 4])
    return Dice(key, [0] * 25, stream, round_)


def test_the_generator_is_pinned():
    """Stored results name a seed, which must give the same games in every release."""
    own = dice()
    assert [own.roll(sides) for sides in (6, 6, 20, 127, 128, 1_000_000)] == [1, 2, 12, 54, 93, 787220]
    scenario = load({"game": "space-race", "players": ["random", {"bot": "greedy", "mistakes": "30%"}, "saboteur"]})
    assert Match(scenario, "interpreted").records(2**40, 6, 6)[:3].tolist() == [
        [1, 1, 2, 0, 4, 4],
        [9, 10, 8, 29, 9, 5],
        [26, 28, 22, 85, 25, 14],
    ]


@pytest.mark.parametrize(("stream", "round_"), [(0, 0), (4, 1), (24, 100_000)])
def test_quick_dice_roll_the_same(stream, round_):
    plain, quick = dice(stream, round_), QuickDice(*dice(stream, round_))
    for sides, when in product([*range(1, 131), 6.0, np.int64(6), 1_000_000], [True, False] * 20):
        assert quick.roll(sides, when) == plain.roll(sides, when)
    for sides in 0, 2.5:
        with pytest.raises(ValueError, match="a die needs"):
            quick.roll(sides)


def test_a_roll_that_is_not_made_uses_up_nothing():
    skipping, plain = dice(), dice()
    assert skipping.roll(1000, when=False) == 0
    assert skipping.roll(1000) == plain.roll(1000)


def test_streams_do_not_disturb_each_other():
    busy = dice(stream=3)
    busy._replace(stream=4).roll(6)
    assert busy.roll(10**6) == dice(stream=3).roll(10**6) != dice(stream=4).roll(10**6)


def neighbours(layout, out):
    """For consecutive games: a die, and the dice at the addresses nearest to it."""
    key, slots, seed = scratch(layout, 2), scratch(layout, 25), (1, 2, 3, 4)
    for game in range(len(out)):
        set_key(key, game, 0, seed)
        for column, (stream, round_) in enumerate(((0, 1), (3, 1), (0, 2))):
            clear(slots)
            own = Dice(key, slots, stream, round_)
            out[game, column], out[game, column + 3] = own.roll(20), own.roll(20)


def test_neighbouring_draws_are_even_and_independent():
    rolls = np.zeros((1_000_000, 6), np.int64)
    compiled(neighbours)(Match(load({"game": "space-race"}), "compiled").layout, rolls)
    pairs = [(rolls[:, 0], rolls[:, other]) for other in range(1, 6)] + [(rolls[:-1:2, 0], rolls[1::2, 0])]
    for one, other in pairs:
        assert 1e-4 < chisquare(np.bincount((one - 1) * 20 + other - 1, minlength=400)).pvalue < 1 - 1e-4


@pytest.mark.parametrize(("count", "sides"), [(3, 6), (5, 4), (1, 200)])
def test_a_pool_is_sorted_and_each_roll_as_likely_as_with_real_dice(count, sides):
    seen, faces = Counter(), [0] * count
    for round_ in range(20_000):
        dice(round_=round_).pool(faces, sides)
        seen[tuple(faces)] += 1
    ways = Counter(tuple(sorted(roll, reverse=True)) for roll in product(range(1, sides + 1), repeat=count))
    assert set(seen) <= set(ways)
    assert chisquare([seen[roll] for roll in ways], [20_000 * n / sides**count for n in ways.values()]).pvalue > 1e-4


def test_a_deck_is_drawn_down_to_nothing():
    deck, own = [2, 0, 3], dice()
    assert sorted(own.draw(deck) for _ in range(5)) == [0, 0, 2, 2, 2]
    with pytest.raises(ValueError, match="cards"):
        own.draw(deck)


@pytest.mark.parametrize("weights", [[1.5, 1.0], [0.1, 0, 0.3], [2.5e6, 0.5e6 + 0.5]])
def test_weights_may_be_decimals_in_play_and_in_the_solver(weights):
    chances = {index: weight / sum(weights) for index, weight in enumerate(weights) if weight}
    seen = Counter(dice(round_=round_).pick(weights) for round_ in range(4000))
    assert seen.keys() == chances.keys()
    assert chisquare([seen[index] for index in chances], [4000 * each for each in chances.values()]).pvalue > 1e-4
    path, solved = [0] * PATH_CELLS, {}
    while not solved or advance(path):
        rewind(path)
        index = EveryRoll(path).pick(weights)
        solved[index] = as_float(path[LIKELIHOOD])
    assert solved == pytest.approx(chances)


def test_a_whole_number_plays_the_same_as_a_decimal():
    for round_ in range(50):
        face = dice(round_=round_).roll(5)
        assert dice(round_=round_).roll(5.0) == face
        assert dice(round_=round_).pick([2, 0, 3]) == dice(round_=round_).pick([2.0, 0.0, 3.0]) == 2 * (face > 2)


@pytest.mark.parametrize("own", [dice(), EveryRoll([0] * PATH_CELLS)])
def test_a_fraction_of_a_side_or_a_weight_below_zero_is_an_error(own):
    with pytest.raises(ValueError, match="whole number"):
        own.roll(2.5)
    with pytest.raises(ValueError, match="whole number"):
        own.pool([0, 0], 2.5)
    with pytest.raises(ValueError, match="below 0"):
        own.pick([3, -1, 2])
