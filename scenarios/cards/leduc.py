"""Leduc poker: a card each, two rounds of betting, and a shared card between them. The score is the chips won."""

from pydantic import Field

from balance import kit

TITLE = "Leduc poker"
CREDIT = "A game by Finnegan Southey and others (2005)."


class Rules(kit.Rules):
    cards: kit.Cards[kit.PlayingCard] = kit.deck(ranks=3, copies=2)
    bets: tuple[int, int] = Field((2, 4), description="The size of a bet in each round.")
    most_bets: int = Field(2, ge=1, le=10, description="Bets and raises in a round.")


class State(kit.State):
    turn: int
    bets: int  # in this round
    ended: bool
    stake: kit.Row = kit.row("players")
    deck: kit.Pile = kit.pile(seen_by="nobody", most=6)
    hand: kit.Piles = kit.pile(per="player", seen_by="owner", most=1)
    shared: kit.Pile = kit.pile(most=1)


class Raise(kit.Move):
    text = "raises"


class Call(kit.Move):
    text = "checks or calls"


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
    if state.bets < rules.most_bets:
        yield Raise()
    yield Call()
    if state.bets:
        yield Fold()


def apply(state, rules, seat, move, dice, log):
    state.turn = 1 - seat
    match move:
        case Fold():
            state.ended = True
        case Raise():
            state.stake[seat] = state.stake[1 - seat] + rules.bets[len(state.shared)]
            state.bets += 1
        case Call() if state.bets or seat == 1:  # the round is over
            state.stake[seat] = state.stake[1 - seat]
            state.turn = state.bets = 0
            if state.shared:
                state.ended = True
            else:
                state.deck.draw(dice, to=state.shared)


def over(state, rules):
    return state.ended


def strength(state, seat):
    """Whoever folded has the smaller stake. Then a pair wins, and then the higher rank."""
    card = state.hand[seat][0]
    return state.stake[seat], card in state.shared, card.rank


def score(state, rules, seat):
    mine, theirs = strength(state, seat), strength(state, 1 - seat)
    return min(state.stake) * ((mine > theirs) - (mine < theirs)) if state.ended else 0


def solid(view, moves, dice):
    """Raises with a pair or the top rank, folds the bottom rank once the shared card misses it, and otherwise calls."""
    state, rules, seat = view
    card = state.hand[seat][0]
    if card in state.shared or card == rules.cards[-1]:
        return moves[0]
    return moves[-1] if state.shared and card == rules.cards[0] else moves[-1 - (Fold() in moves)]


BOTS = [solid]
