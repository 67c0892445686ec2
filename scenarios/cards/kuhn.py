"""Kuhn poker: one card each, and one bet. The score is the chips won."""

from functools import cached_property

from pydantic import Field

from balance import kit

TITLE = "Kuhn poker"
CREDIT = "A game by Harold Kuhn (1950)."


class Rules(kit.Rules):
    ranks: int = Field(3, ge=2, le=1000, description="Cards in the deck, all different.")

    @cached_property
    def cards(self):
        return kit.deck(self.ranks)


class State(kit.State):
    turn: int
    ended: bool
    stake: kit.Row = kit.row("players")
    deck: kit.Pile = kit.pile(seen_by="nobody")
    hand: kit.Piles = kit.pile(per="player", seen_by="owner")


class Check(kit.Move):
    text = "checks"


class Bet(kit.Move):
    text = "bets"


class Call(kit.Move):
    text = "calls"


class Fold(kit.Move):
    text = "folds"


def start(state, rules, dice):
    state.deck.fill(rules.cards)
    for seat in range(2):
        state.deck.draw(dice, to=state.hand[seat])
        state.stake[seat] = 1


def mover(state, rules):
    return state.turn


def moves(state, rules, seat):
    if state.stake[seat] < state.stake[1 - seat]:
        yield from (Call(), Fold())
    else:
        yield from (Bet(), Check())


def apply(state, rules, seat, move, dice, log):
    state.stake[seat] += isinstance(move, Bet | Call)
    state.ended = isinstance(move, Call | Fold) or (isinstance(move, Check) and seat == 1)
    state.turn = 1 - seat


def over(state, rules):
    return state.ended


def score(state, rules, seat):
    """Whoever folded has the smaller stake."""
    mine, theirs = (state.stake[seat], state.hand[seat][0].rank), (state.stake[1 - seat], state.hand[1 - seat][0].rank)
    return min(state.stake) * (1 if mine > theirs else -1)


def standing(state, rules, seat):
    return score(state, rules, seat) if state.ended else 0


def bluffer(view, moves, dice, bluff=0.33):
    """Stakes more on a high card. It also bets on a low one, or calls with a middling one, `bluff` of the time."""
    third = 3 * (view.state.hand[view.seat][0].rank - 1) // view.rules.ranks
    dares = third == 2 or (third == (1 if Call() in moves else 0) and dice.chance(bluff))
    return moves[0] if dares else moves[-1]


BOTS = [bluffer]
