from collections import Counter
from itertools import product

import pytest

from balance.exact.dice import LIKELIHOOD, PATH_CELLS, Endless, EveryRoll, advance, as_float, rewind


def outcomes(step):
    path, found, going = [0] * PATH_CELLS, [], True
    while going:
        rewind(path)
        found.append((step(EveryRoll(path)), as_float(path[LIKELIHOOD])))
        going = advance(path)
    assert len(dict(found)) == len(found)
    return dict(found)


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (3, 6), (5, 2), (2, 1)])
def test_a_pool_gives_each_set_of_faces_once(count, sides):
    def pool(dice):
        faces = [0] * count
        dice.pool(faces, sides)
        return tuple(faces)

    orders = Counter(tuple(sorted(faces, reverse=True)) for faces in product(range(1, sides + 1), repeat=count))
    assert outcomes(pool) == pytest.approx({faces: ways / sides**count for faces, ways in orders.items()})


def test_cards_are_drawn_without_replacement():
    def two_cards(dice):
        deck = [0, 2, 0, 1]
        return dice.draw(deck), dice.draw(deck)

    assert outcomes(two_cards) == pytest.approx({(1, 1): 1 / 3, (1, 3): 1 / 3, (3, 1): 1 / 3})


def test_one_draw_can_depend_on_another():
    assert outcomes(lambda dice: dice.roll(2, when=dice.chance(0.2))) == pytest.approx({0: 0.8, 1: 0.1, 2: 0.1})
    assert outcomes(lambda dice: (dice.chance(0), dice.chance(1))) == {(False, True): 1}


def test_rolling_until_something_happens_is_refused():
    def until_a_six(dice):
        while dice.roll(6) != 6:
            pass

    with pytest.raises(Endless):
        outcomes(until_a_six)
