"""Each player is dealt some cards, and plays three. The higher total, with a die added, wins."""

from typing import Literal

from pydantic import Field

from balance import kit


class Card(kit.Card):
    cost: kit.Cost = Field(0, ge=0)
    power: int = 0
    keyword: Literal["", "swift", "plain"] = ""
    table: bool = False  # it is in a deck of its own, which is drawn only to the table


class Rules(kit.Rules):
    cards: kit.Cards[Card] = [Card(name=f"Card {number}") for number in range(100)]  # noqa: RUF012
    hand: int = 4
    most_cost: int = 99  # a dearer card does nothing
    draft: bool = False  # the hands change places after each round


class State(kit.State):
    turn: int
    total: kit.Row = kit.row("players")
    deck: kit.Pile = kit.pile(seen_by="nobody")
    omens: kit.Pile = kit.pile(seen_by="nobody")
    hand: kit.Piles = kit.pile(per="player", seen_by="owner")
    played: kit.Pile = kit.pile()


class Play(kit.Move):
    card: kit.Chosen[Card]


def start(state, rules, dice):
    state.deck.fill([card for card in rules.cards if not card.table])
    state.omens.fill([card for card in rules.cards if card.table])
    if state.omens:
        state.omens.draw(dice, to=state.played)
    for seat in range(2):
        state.total[seat] = dice.roll(30)
        for _ in range(rules.hand):
            state.deck.draw(dice, to=state.hand[seat])
    state.deck.pour(to=state.omens)


def mover(state, rules):
    return state.turn % 2


def moves(state, rules, seat):
    for card in state.hand[seat].kinds():
        yield Play(card)


def gain(card):
    return card.power + 3 * (card.keyword == "swift") - 2 * card.cost


def apply(state, rules, seat, move, dice, log):
    state.hand[seat].give(move.card, to=state.played)
    state.total[seat] += gain(move.card) if move.card.cost <= rules.most_cost else -2
    state.turn += 1
    if rules.draft and seat == 1:
        state.hand[0].pour(to=state.deck)
        state.hand[1].pour(to=state.hand[0])
        state.deck.pour(to=state.hand[1])


def over(state, rules):
    return state.turn == 6


def score(state, rules, seat):
    return state.total[seat]


def keen(view, moves, dice):
    return max(moves, key=lambda move: gain(move.card))


def stubborn(view, moves, dice):
    """Plays the first card in its hand, without a look at the moves."""
    return Play(view.state.hand[view.seat][0])


BOTS = [keen, stubborn]
