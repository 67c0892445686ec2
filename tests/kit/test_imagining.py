"""An imagined state agrees with all that its seat knows, holds nothing more, and is dealt fairly."""

from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from balance.kit.observing import observed
from tests.kit.tabletop import blank, imagined, names, piles, rolled, seen, showing

NUMBER = st.integers(0, 1000)
DEEDS = st.sampled_from(["draw"] * 5 + ["give", "give", "top", "index", "pour", "shuffle", "show", "show one"])
HISTORIES = st.lists(st.tuples(DEEDS, NUMBER, NUMBER, NUMBER), max_size=25)


def played(players, history):
    state, cards = blank(players=players, teams=[[0, 2]])
    state.deck.fill(cards)
    state.own[1].fill(cards[:2])
    state.dice[0][0], state.dice[1][1] = 2, 3
    for deed, one, other, number in history:
        full = [pile for pile in piles(state) if pile]
        source, target = full[one % len(full)], piles(state)[other % len(piles(state))]
        card = source[number % len(source)]
        match deed:
            case "draw":
                source.draw(rolled(number), to=target)
            case "give" | "top":
                source.give(card, to=target, on_top=deed == "top")
            case "index":
                source.give_at(number % len(source), to=target)
            case "pour":
                source.pour(to=target)
            case "shuffle" if source is not state.table:
                source.shuffle()
            case "show" | "show one":
                source.show(card if deed == "show one" else None, to=other % players)
    return state


def every_card(state):
    return sorted("".join(map(names, piles(state))))


@settings(max_examples=150)
@given(st.integers(2, 4), HISTORIES)
def test_cards_are_conserved_and_no_seat_knows_what_is_false(players, history):
    state = played(players, history)
    assert every_card(state) == sorted("11223344" + "1122")
    for seat in range(players):
        for real, view in zip(piles(state), piles(seen(state, seat)), strict=True):
            assert len(real) == len(names(real))
            assert all(view.known(name) <= real.count(name) for name in "1234")


@settings(max_examples=200)
@given(st.integers(2, 4), HISTORIES, NUMBER, NUMBER)
def test_an_imagined_state_agrees_with_its_seat_and_follows_from_what_that_knows(players, history, seat, seed):
    state, seat = played(players, history), seat % players
    other = imagined(state, seat, seed)
    assert every_card(other) == every_card(state)
    for view, guess, again in zip(piles(seen(state, seat)), piles(other), piles(seen(other, seat)), strict=True):
        assert (len(guess), repr(again)) == (len(view), repr(view))
        assert all(guess.count(name) >= view.known(name) == again.known(name) for name in "1234")
    assert list(other.dice[seat]) == list(state.dice[seat])
    assert [[die > 0 for die in row] for row in other.dice] == [[die > 0 for die in row] for row in state.dice]
    assert observed(other, seat) == observed(state, seat)
    assert repr(imagined(other, seat, seed + 1)) == repr(imagined(state, seat, seed + 1))


def assert_dealt_as(state, seat, describe, deals):
    """`deals` lists every equally likely one."""
    expected, draws = Counter(deals), 1500
    found = Counter(describe(imagined(state, seat, seed)) for seed in range(draws))
    assert set(found) == set(expected)
    shares = [draws * times / expected.total() for times in expected.values()]
    assert chisquare([found[deal] for deal in expected], shares).pvalue > 0.001


def in_order(*cards):
    return "".join(sorted(cards))


def test_a_deck_with_many_copies_is_dealt_as_a_shuffle_would_be():
    """The deck is known to hold two of the four 1s, but that must not make them rarer in the hand."""
    state, _ = blank()
    for name, copies in ("1", 4), ("2", 2), ("3", 1):
        state.deck.add(name, copies)
    for name, pile in ("2", state.hand[0]), ("1", state.hand[1]), ("3", state.hand[1]):
        state.deck.draw(showing(name), to=pile)
    assert seen(state, 0).deck.known("1") == 2
    deals = [in_order(a, b) for a, b, *_ in permutations("111123")]
    assert_dealt_as(state, 0, lambda other: names(other.hand[1]), deals)


def test_a_card_that_was_shown_stays_and_the_rest_are_dealt_evenly():
    state, cards = blank(ranks=3)
    state.deck.fill(cards)
    state.deck.draw(showing("1"), to=state.hand[1])
    state.hand[1].show(to=0)
    for name, pile in ("2", state.hand[1]), ("3", state.face_down), ("3", state.face_down):
        state.deck.draw(showing(name), to=pile)
    deals = [(in_order("1", a), b + c) for a, b, c, *_ in permutations("12233")]
    assert_dealt_as(state, 0, lambda other: (names(other.hand[1]), names(other.face_down)), deals)


def test_two_decks_never_mix_though_both_feed_one_hidden_pile():
    state, _ = blank()
    for seat, cards in enumerate(["112", "134"]):
        for name in cards:
            state.own[seat].add(name)
        state.own[seat].draw(showing("1"), to=state.deck)
    deals = [(in_order(b, c), in_order(e, f)) for _, b, c in permutations("112") for _, e, f in permutations("134")]
    assert_dealt_as(state, 0, lambda other: (names(other.own[0]), names(other.own[1])), deals)


def test_a_card_that_was_picked_up_openly_never_returns_to_the_deck():
    state, _ = blank()
    for name in "123":
        state.deck.add(name)
    state.deck.draw(showing("1"), to=state.hand[1])
    state.hand[1].add("4")
    state.hand[1].give("4", to=state.face_down)
    deals = [pair for drawn in "123" for pair in permutations([drawn, "4"])]
    assert_dealt_as(state, 0, lambda other: (names(other.hand[1]), names(other.face_down)), deals)


def test_secret_dice_are_rolled_again():
    state, _ = blank()
    state.dice[1][0] = state.dice[1][1] = 4
    assert_dealt_as(state, 0, lambda other: tuple(other.dice[1]), [(a, b) for a in range(1, 5) for b in range(1, 5)])


@pytest.mark.parametrize("held", "123")
def test_what_a_rival_knows_of_the_deck_does_not_give_its_hand_away(held):
    state, cards = blank(ranks=3)
    state.deck.fill(cards)
    state.deck.draw(showing(held), to=state.hand[1])
    other = imagined(state, 0, 1)
    assert names(seen(other, 1).deck) == names(other.deck)  # it could count the real deck, so it can count this one
    state.deck.draw(showing("2"), to=state.face_down)
    assert [seen(imagined(state, 0, 1), 1).deck.known(name) for name in "123"] == [0, 0, 0]


def test_each_hand_keeps_its_count_of_cards_from_each_deck():
    state, _ = blank(players=3)
    for deck, cards in zip(state.own, ["122", "344"], strict=False):
        for name in cards:
            deck.add(name)
        for seat in 1, 2:
            deck.draw(rolled(seat), to=state.hand[seat])
    deals = [(a + c, b + d) for a, b, _ in permutations("122") for c, d, _ in permutations("344")]
    assert_dealt_as(state, 0, lambda other: (names(other.hand[1]), names(other.hand[2])), deals)


def test_a_hand_that_everyone_saw_never_returns_to_the_deck():
    state, cards = blank()
    state.deck.fill(cards)
    for name in "12":
        state.deck.give(name, to=state.hand[1])
    state.hand[1].show()
    state.hand[1].give("2", to=state.face_down)
    assert_dealt_as(state, 0, lambda other: names(other.hand[1]) + names(other.face_down), ["12", "21"])


def test_whoever_knew_the_top_card_knows_the_imagined_one():
    state, cards = blank(players=3)
    state.deck.fill(cards)
    state.deck.draw(rolled(1), to=state.hand[2])
    state.deck.draw(rolled(2), to=state.hand[1])
    state.hand[1].give_at(0, to=state.deck, on_top=True)
    others = [imagined(state, 0, seed) for seed in range(20)]
    assert all(seen(other, 1).deck.top == other.deck.top for other in others)
    assert len({other.deck.top for other in others}) > 1
