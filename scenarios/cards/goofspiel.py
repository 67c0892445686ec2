"""Goofspiel: a prize is turned up, and everyone bids a card for it at once. The highest bid alone takes it."""

from functools import cached_property

from pydantic import Field

from balance import kit

TITLE = "Goofspiel"
CREDIT = "A game by Merrill Flood."
PLAYERS = 2, 2, 4


class Rules(kit.Rules):
    ranks: int = Field(13, ge=1, le=100, description="Cards in each hand, and prizes.")

    @cached_property
    def cards(self):
        return kit.deck(self.ranks)


class State(kit.State):
    points: kit.Row = kit.row("players")
    deck: kit.Pile = kit.pile()  # everyone knows which prizes are left, but they have no order
    prize: kit.Pile = kit.pile()
    hand: kit.Piles = kit.pile(per="player")
    spent: kit.Pile = kit.pile()


class Bid(kit.Move):
    text = "bids {card}"
    card: kit.PlayingCard


def start(state, rules, dice):
    for hand in state.hand:
        hand.fill(rules.cards)
    state.deck.fill(rules.cards)
    state.deck.draw(dice, to=state.prize)


def mover(state, rules):
    return kit.EVERYONE


def moves(state, rules, seat):
    for card in state.hand[seat]:
        yield Bid(card)


def apply_together(state, rules, bids, dice, log):
    highest = max(bid.card.rank for bid in bids)
    alone = sum(bid.card.rank == highest for bid in bids) == 1
    for seat, bid in enumerate(bids):
        state.hand[seat].give(bid.card, to=state.spent)
        if alone and bid.card.rank == highest:
            state.points[seat] += state.prize[0].rank
    state.prize.pour(to=state.spent)
    if state.deck:
        state.deck.draw(dice, to=state.prize)


def over(state, rules):
    return not state.prize


def score(state, rules, seat):
    return state.points[seat]


def matcher(view, moves, dice):
    """Bids the card that is nearest to the prize."""
    prize = view.state.prize[0].rank
    return min(moves, key=lambda bid: abs(bid.card.rank - prize))


BOTS = [matcher]
