"""Market: a deck-builder. Play actions, buy cards with the coins in your hand, and own the most land at the end."""

from typing import Literal

from pydantic import Field

from balance import kit

TITLE = "Market"
CREDIT = "The rules are those of the basic cards of Dominion, by Donald X. Vaccarino."
PLAYERS = 1, 2, 4


class Card(kit.Card):  # `copies` are in the supply
    kind: Literal["coin", "land", "action"]
    cost: kit.Cost = Field(ge=0)
    coins: int = 0
    points: int = 0
    cards: int = 0
    actions: int = 0
    buys: int = 0
    start: int = Field(0, ge=0)  # copies in each player's first deck


class Rules(kit.Rules):
    cards: kit.Cards[Card] = "market.csv"
    hand: int = Field(5, ge=1, le=20, description="Cards drawn for a turn.")
    last_card: str = Field("Manor", description="The game ends when this sells out, or any three cards do.")


class State(kit.State):
    turn: int
    actions: int
    buys: int
    coins: int
    sold_out: int
    turn_ended: bool
    supply: kit.Pile = kit.pile()
    deck: kit.Piles = kit.pile(per="player", seen_by="nobody")
    hand: kit.Piles = kit.pile(per="player", seen_by="owner")
    in_play: kit.Pile = kit.pile()
    discard: kit.Piles = kit.pile(per="player")


class Play(kit.Move):
    text = "plays {card}"
    card: Card


class Buy(kit.Move):
    text = "buys {card}"
    card: kit.Chosen[Card]


class EndTurn(kit.Move):
    text = "ends the turn"


def draw(state, seat, cards, dice):
    deck = state.deck[seat]
    for _ in range(cards):
        if not deck:
            state.discard[seat].pour(to=deck)
        if deck:
            deck.draw(dice, to=state.hand[seat])


def start(state, rules, dice):
    state.supply.fill(rules.cards)
    for seat in range(rules.players):
        for card in rules.cards:
            state.deck[seat].add(card, card.start)
        draw(state, seat, rules.hand, dice)
    state.actions = state.buys = 1


def mover(state, rules):
    return state.turn


def moves(state, rules, seat):
    for card in state.hand[seat].kinds():
        if card.kind == "action" and state.actions:
            yield Play(card)
    coins = state.coins + sum(card.coins for card in state.hand[seat] if card.kind == "coin")
    for card in state.supply.kinds():
        if card.cost <= coins:
            yield Buy(card)
    yield EndTurn()


def apply(state, rules, seat, move, dice, log):
    match move:
        case Play(card):
            state.hand[seat].give(card, to=state.in_play)
            state.actions += card.actions - 1
            state.buys += card.buys
            state.coins += card.coins
            draw(state, seat, card.cards, dice)
        case Buy(card):
            state.supply.give(card, to=state.discard[seat])
            state.actions, state.buys, state.coins = 0, state.buys - 1, state.coins - card.cost
            if card not in state.supply:
                state.sold_out += 3 if card.name == rules.last_card else 1
    state.turn_ended = isinstance(move, EndTurn) or not state.buys
    if state.turn_ended:
        state.in_play.pour(to=state.discard[seat])
        state.hand[seat].pour(to=state.discard[seat])
        draw(state, seat, rules.hand, dice)
        state.turn, state.actions, state.buys, state.coins = (seat + 1) % rules.players, 1, 1, 0


def turn_over(state, rules, seat):
    return state.turn_ended


def over(state, rules):
    return state.turn_ended and state.sold_out >= 3


def score(state, rules, seat):
    return sum(card.points for pile in (state.deck[seat], state.hand[seat], state.discard[seat]) for card in pile)


def winners(state, rules):
    """A tie goes to those who had fewer turns."""
    claims = [(score(state, rules, seat), 0 < state.turn <= seat) for seat in range(rules.players)]
    return sum(kit.bit(seat) for seat, claim in enumerate(claims) if claim == max(claims))


def buyer(view, moves, dice, priorities=("Manor", "Sovereign", "Scribe", "Shilling"), copies=1):
    """Plays its actions, then buys the first of its `priorities` that it can, up to `copies` of an action."""
    state, _, seat = view
    if isinstance(moves[0], Play):
        return max(moves, key=lambda move: move.card.actions if isinstance(move, Play) else -1)
    for name in priorities:
        for move in moves:
            if isinstance(move, Buy) and move.card.name == name:
                piles = state.deck[seat], state.hand[seat], state.discard[seat], state.in_play
                if move.card.kind != "action" or sum(pile.count(move.card) for pile in piles) < copies:
                    return move
    return moves[-1]


BOTS = [buyer]
