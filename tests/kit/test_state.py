"""A state and its rows, in plain Python."""

import copy

import numpy as np
import pytest

from balance import kit
from balance.kit.primitives import cells, frozen
from balance.kit.rows import PlayError


class State(kit.State):
    turn: int
    hand: kit.Row = kit.row(3)
    deck: kit.Row = kit.row(3)


@pytest.fixture
def state():
    state = State._blank(None)
    state.turn, state.hand, state.deck = 7, [3, 1, 3], (n for n in range(3))
    return state


def test_a_row_acts_as_a_list_of_pythons_own_numbers(state):
    hand = state.hand
    assert list(cells(state)) == [7, 3, 1, 3, 0, 1, 2]
    assert hand == [3, 1, 3] and hand != state.deck and hand[::-1] == hand
    assert (hand.count(3), hand.index(1), hand + state.deck[:1], repr(hand)) == (2, 1, [3, 1, 3, 0], "[3, 1, 3]")
    assert {type(state.turn), type(hand[-1]), *map(type, hand)} == {int}
    assert np.sum(hand) == 7


def test_a_slice_shares_the_cells_and_takes_a_list(state):
    state.hand[1:][0] = 9
    state.deck[:2] = [True, np.int64(5)]
    state.turn = state.deck[2] = np.int64(3) > 1
    assert list(cells(state)) == [1, 3, 9, 3, 1, 5, 1]


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy])
def test_a_copy_of_what_a_bot_sees_may_be_changed(state, copied):
    trial, hand = copied(frozen(state)), copied(frozen(state).hand)
    trial.turn += 1
    trial.hand[0] = hand[1] = 0
    assert (trial.turn, trial.hand, hand) == (8, [0, 1, 3], [3, 0, 3])
    assert (state.turn, state.hand) == (7, [3, 1, 3])


def test_what_would_go_wrong_unseen_is_refused(state):
    with pytest.raises(PlayError, match="2 numbers to a row of 3"):
        state.hand = [1, 2]
    with pytest.raises(PlayError, match="one row to another"):
        state.hand, state.deck = state.deck, state.hand
    with pytest.raises(AttributeError, match="tune"):
        state.tune = 1
    with pytest.raises(TypeError, match="read-only"):
        frozen(state).hand = [0, 0, 0]
    assert list(cells(state)) == [7, 3, 1, 3, 0, 1, 2]
