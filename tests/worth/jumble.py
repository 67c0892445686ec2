"""Draws in every way that a game can: from shared and own decks, from the top, at a rival, and to the table."""

from balance import kit

PLAYERS = 3


class Rules(kit.Rules):
    cards: kit.Cards[kit.PlayingCard] = kit.deck(14, copies=2)


class State(kit.State):
    turn: int
    stock: kit.Piles = kit.pile(per=2, seen_by="nobody")
    deck: kit.Piles = kit.pile(per="player", seen_by="nobody")
    hand: kit.Piles = kit.pile(per="player", seen_by="owner")
    table: kit.Pile = kit.pile()


class Act(kit.Move):
    way: int


def start(state, rules, dice):
    for pile in state.stock:
        pile.fill(rules.cards)


def mover(state, rules):
    return state.turn % 3


def moves(state, rules, seat):
    for way in range(9):
        yield Act(way)


def draw(pile, dice, to):
    if pile:
        pile.draw(dice, to=to)


def apply(state, rules, seat, move, dice, log):
    hand, deck = state.hand[seat], state.deck[seat]
    if move.way < 3:
        draw(state.stock[move.way % 2], dice, hand)
        draw(state.stock[move.way % 2], dice, deck)
    elif move.way == 3:
        draw(state.stock[0], dice, hand)
        draw(state.stock[0], dice, state.table)
        draw(state.stock[0], dice, hand)
    elif move.way == 4:
        draw(deck, dice, hand)
        draw(deck, dice, deck)
    elif move.way == 5:
        draw(state.hand[(seat + 1) % 3], dice, hand)
    elif move.way == 6:
        state.table.pour(to=state.stock[0])
    elif hand:  # the pile's size stays as it was
        draw(state.stock[0], dice, state.table)
        hand.give(hand[0], to=state.stock[0], on_top=move.way == 7)
    state.turn += 1


def over(state, rules):
    return state.turn == 30


def score(state, rules, seat):
    return sum(card.rank for card in state.hand[seat]) // 4
