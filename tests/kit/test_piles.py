"""Piles, and what each seat knows of them."""

import pytest

from balance.kit.rows import PlayError
from tests.kit.tabletop import blank, names, rolled, seen, showing


@pytest.fixture
def state():
    state, cards = blank(players=3)
    state.deck.fill(cards)
    return state


def known(state, seat, pile):
    """The cards that the seat knows to be in the pile that this function picks."""
    return "".join(name * pile(seen(state, seat)).known(name) for name in "1234")


def test_a_pile_is_counted_searched_and_listed_in_the_sheets_order(state):
    hand = state.hand[0]
    assert not hand
    for name in "313":
        state.deck.give(name, to=hand)
    assert (names(hand), names(hand.kinds()), len(hand.kinds()), names(reversed(hand))) == ("133", "13", 2, "331")
    assert (len(hand), hand.count("3"), "2" in hand, hand[-1] in hand, hand[1].rank) == (3, 2, False, True, 3)
    assert names(state.deck) == "12244"


def test_every_card_is_as_likely_to_be_drawn():
    drawn = []
    for seed in range(2000):
        state, _ = blank()
        state.deck.add("1", 3)
        state.deck.add("4")
        drawn.append(state.deck.draw(rolled(seed), to=state.discard).name)
    assert drawn.count("4") == pytest.approx(500, abs=60)


def test_a_card_put_on_top_is_drawn_next_until_a_shuffle(state):
    for name in "24":
        state.deck.give(name, to=state.deck, on_top=True)
    assert state.deck.draw(None, to=state.discard).name == "4"
    assert state.deck.top.name == "2"
    state.deck.shuffle()
    assert state.deck.draw(showing("1"), to=state.discard).name == "1"
    assert (names(state.discard), state.discard.top.name) == ("41", "1")
    state.discard.pour(to=state.deck)
    assert (names(state.deck), len(state.discard)) == ("11223344", 0)


def test_counters_stay_with_their_cards(state):
    table = state.table
    for name, damage in zip("321", (5, 6, 7), strict=True):
        state.deck.give(name, to=table)
        table.damage[-1] = damage
    table.shield[2] = 1
    table.give_at(1, to=state.discard)
    state.discard.give("2", to=table)
    assert (names(table), list(table.damage), list(table.shield)) == ("312", [5, 7, 0], [0, 1, 0])


def test_equal_piles_have_equal_cells_whatever_led_to_them(state):
    before = state._cells.tolist()
    for name in "4121":
        state.deck.give(name, to=state.table)
        state.table.damage[0] += 1
    state.table.pour(to=state.deck)
    assert state._cells.tolist() == before


def test_a_seen_card_lowers_its_own_count_and_an_unseen_one_lowers_all(state):
    state.deck.draw(showing("3"), to=state.hand[0])
    assert known(state, 0, lambda view: view.deck) == "1122344"
    assert known(state, 1, lambda view: view.deck) == "1234"
    state.deck.give("1", to=state.discard)
    assert known(state, 1, lambda view: view.deck) == "234"


def test_showing_tells_only_the_seat_that_is_shown(state):
    hand = state.hand[0]
    for name in "224":
        state.deck.give(name, to=hand)
    hand.show(to=1)
    hand.show("2")
    hand.show("2")
    assert [known(state, seat, lambda view: view.hand[0]) for seat in range(3)] == ["224", "224", "2"]
    hand.give("4", to=state.face_down)
    assert [known(state, seat, lambda view: view.hand[0]) for seat in range(3)] == ["22", "2", ""]


def test_a_known_top_card_stays_known_when_it_is_drawn(state):
    state.deck.give("4", to=state.hand[0])
    state.hand[0].give("4", to=state.deck, on_top=True)
    assert seen(state, 0).deck.top.name == "4"
    with pytest.raises(PlayError, match="cannot see"):
        seen(state, 2).deck.top  # noqa: B018
    state.deck.draw(None, to=state.hand[1])
    assert [known(state, seat, lambda view: view.hand[1]) for seat in range(3)] == ["4", "4", ""]


@pytest.mark.parametrize("chosen", "12")
def test_a_card_picked_in_secret_from_an_ordered_pile_is_not_known_by_its_place(state, chosen):
    for name in "12":
        state.deck.give(name, to=state.face_down)
    state.face_down.show()
    state.face_down.give(chosen, to=state.hand[0])
    assert known(state, 1, lambda view: view.hand[0]) == known(state, 1, lambda view: view.face_down) == ""


def test_a_seat_can_count_a_deck_that_only_known_cards_have_entered():
    state, cards = blank()
    state.own[0].fill(cards)
    state.own[0].draw(showing("2"), to=state.hand[0])
    state.hand[0].add("2")  # of another origin than the deck's own
    state.hand[0].pour(to=state.own[0])
    for name in "22":
        state.own[0].draw(showing(name), to=state.hand[0])
    assert names(seen(state, 0).own[0]) == "1123344"
    assert (seen(state, 0)._unseen("1"), seen(state, 1)._unseen("1")) == (0, 2)


@pytest.mark.parametrize(
    "read",
    [
        lambda view: list(view.hand[0]),
        lambda view: list(view.hand[0].kinds()),
        lambda view: len(view.hand[0].kinds()),
        lambda view: view.hand[0][0],
        lambda view: "1" in view.hand[0],
        lambda view: view.deck.count("1"),  # which would give the hand away
        lambda view: view.shared[0][0],
        lambda view: view.dice[0][0],
    ],
)
def test_only_its_owner_and_team_read_what_is_theirs(read):
    state, cards = blank(players=3, teams=[[0, 2]])
    state.deck.fill(cards)
    state.deck.give("1", to=state.hand[0])
    state.hand[0].add("3")
    state.deck.give("2", to=state.hand[0])
    state.hand[0].give("2", to=state.shared[0])
    read(seen(state, 0))
    with pytest.raises(PlayError, match="cannot see"):
        read(seen(state, 1))
    assert (len(seen(state, 1).hand[0]), names(seen(state, 2).shared[0])) == (2, "2")
    assert "hand=[<2 hidden>, [], []]" in repr(seen(state, 1))


def test_a_least_count_that_is_too_large_to_keep_stays_a_true_bound():
    state, _ = blank(players=8)
    state.deck.add("1", 40)
    state.deck.add("2", 3)
    assert [known(state, seat, lambda view: view.deck) for seat in (0, 7)] == ["1" * 15 + "222"] * 2


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda state: state.hand[0].draw(None, to=state.deck), "empty pile"),
        (lambda state: state.hand[0].give("1", to=state.deck), "does not hold"),
        (lambda state: state.deck.top, "top card"),
        (lambda state: state.deck.show(to=3), "not at the table"),
        (lambda state: state.deck.show(to=-1), "not at the table"),
        (lambda state: state.deck.damage, "has none"),
        (lambda state: state.deck.give(1, to=state.table), "used 1 as a card"),
        (lambda state: state.discard.add("1", 100), "room for"),
        (lambda state: [state.deck.give(card, to=state.table) for card in state.deck], "while it was looping"),
    ],
)
def test_what_would_go_wrong_unseen_is_refused(state, slip, cause):
    with pytest.raises(PlayError, match=cause):
        slip(state)
