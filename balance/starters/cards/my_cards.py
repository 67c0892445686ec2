"""Hold one card, draw a second, and play one. When the deck is empty, your coins and the card in your hand score."""

from typing import Literal

from balance import kit

TITLE = "My card game"
PLAYERS = 2, 3, 4  # fewest, usual, most


class Card(kit.Card):  # a row of the sheet. `name` and `copies` come free, and other columns are passed over
    rank: int
    power: Literal["", "peek", "steal", "duel"] = ""


class Rules(kit.Rules):
    cards: kit.Cards[Card] = "my-cards.csv"  # or an xlsx or ods file
    coins: int = 3


class State(kit.State):  # say who sees what, and no bot can cheat
    turn: int
    coins: kit.Row = kit.row("players")
    deck: kit.Pile = kit.pile(seen_by="nobody")
    hand: kit.Piles = kit.pile(per="player", seen_by="owner")
    played: kit.Pile = kit.pile(ordered=True)


class Event(kit.Event):  # the report counts these
    duel_lost = "A player starts a duel and loses it"


class Cash(kit.Move):  # the report says what each class of moves is worth
    text = "cashes in the {card}"  # for replays
    card: kit.Chosen[Card]  # so the report says what playing each card is worth


class Use(kit.Move):
    text = "uses the {card} on {target}"
    card: kit.Chosen[Card]
    target: kit.Seat


def start(state, rules, dice):
    state.deck.fill(rules.cards)
    for seat in range(rules.players):
        state.coins[seat] = rules.coins
        state.deck.draw(dice, to=state.hand[seat])
    state.deck.draw(dice, to=state.hand[0])


def mover(state, rules):
    return state.turn


def moves(state, rules, seat):
    for card in state.hand[seat].kinds():
        yield Cash(card)
        for rival in range(rules.players):
            if card.power and rival != seat:
                yield Use(card, rival)


def pay(state, payer, payee, coins):
    coins = min(coins, state.coins[payer])
    state.coins[payer] -= coins
    state.coins[payee] += coins


def apply(state, rules, seat, move, dice, log):
    state.hand[seat].give(move.card, to=state.played)
    if isinstance(move, Cash):
        state.coins[seat] += move.card.rank // 2
    elif move.card.power == "peek":
        state.hand[move.target].show(to=seat)
    elif move.card.power == "steal":
        pay(state, move.target, seat, 1)
    elif state.hand[seat][0].rank >= state.hand[move.target][0].rank:
        pay(state, move.target, seat, 2)
    else:
        pay(state, seat, move.target, 2)
        log.note(Event.duel_lost, seat)
    state.turn = (seat + 1) % rules.players
    if state.deck:
        state.deck.draw(dice, to=state.hand[state.turn])


def over(state, rules):
    return len(state.hand[state.turn]) == 1  # there was no card left to draw


def score(state, rules, seat):
    return state.coins[seat] + max(card.rank for card in state.hand[seat])


def keeper(view, moves, dice):
    """Keeps its higher card. It uses the other on the richest rival if that can win coins, and otherwise cashes it."""

    def worth(move):
        if isinstance(move, Use):
            return -move.card.rank, view.state.coins[move.target] if move.card.power != "peek" else -1
        return -move.card.rank, 0

    return max(moves, key=worth)


BOTS = [keeper]
