"""Courtiers: hold one card, draw a second, and play one. The last player in wins, or else the highest card."""

from typing import Literal

from balance import kit

TITLE = "Courtiers"
CREDIT = "The rules are those of Love Letter, by Seiji Kanai."
PLAYERS = 2, 2, 4


class Card(kit.Card):
    rank: int
    power: Literal["", "accuse", "peek", "duel", "shield", "replace", "swap", "proud", "fatal"] = ""


class Rules(kit.Rules):
    cards: kit.Cards[Card] = "courtiers.csv"


class State(kit.State):
    turn: int
    ended: bool
    deck: kit.Pile = kit.pile(seen_by="nobody")
    aside: kit.Pile = kit.pile(seen_by="nobody", most=1)
    turned_up: kit.Pile = kit.pile(most=3)
    hand: kit.Piles = kit.pile(per="player", seen_by="owner", most=2)  # a player who is out has none
    played: kit.Piles = kit.pile(per="player", ordered=True)
    shielded: kit.Row = kit.row("players")


class Event(kit.Event):
    out = "A player is knocked out"


class Play(kit.Move):
    text = "plays the {card}"
    card: kit.Chosen[Card]


class Aim(kit.Move):
    text = "plays the {card} on {target}"
    card: kit.Chosen[Card]
    target: kit.Seat


class Accuse(kit.Move):
    text = "plays the {card}, and says that {target} holds the {guess}"
    card: kit.Chosen[Card]
    target: kit.Seat
    guess: Card


def start(state, rules, dice):
    state.deck.fill(rules.cards)
    state.deck.draw(dice, to=state.aside)
    for _ in range(3 if rules.players == 2 else 0):
        state.deck.draw(dice, to=state.turned_up)
    for hand in state.hand:
        state.deck.draw(dice, to=hand)
    state.deck.draw(dice, to=state.hand[0])


def mover(state, rules):
    return state.turn


def moves(state, rules, seat):
    hand = state.hand[seat]
    slighted = any(card.power == "proud" for card in hand) and any(card.power in ("replace", "swap") for card in hand)
    rivals = [
        other for other in range(rules.players) if other != seat and state.hand[other] and not state.shielded[other]
    ]
    for card in hand.kinds():
        if slighted and card.power != "proud":
            continue
        if card.power == "accuse" and rivals:
            yield from (Accuse(card, rival, guess) for rival in rivals for guess in rules.cards if guess != card)
        elif card.power in ("peek", "duel", "swap") and rivals:
            yield from (Aim(card, rival) for rival in rivals)
        elif card.power == "replace":
            yield from (Aim(card, rival) for rival in rivals)
            yield Aim(card, seat)
        else:
            yield Play(card)


def knock_out(state, seat, log):
    state.hand[seat].pour(to=state.played[seat])
    log.note(Event.out, seat)


def use(state, seat, power, target, dice, log):
    mine, theirs = state.hand[seat], state.hand[target]
    if power == "peek":
        theirs.show(to=seat)
    elif power == "duel":
        mine.show(to=target)
        theirs.show(to=seat)
        if mine[0].rank != theirs[0].rank:
            knock_out(state, seat if mine[0].rank < theirs[0].rank else target, log)
    elif power == "swap":
        card = mine[0]
        theirs.pour(to=mine)
        mine.give(card, to=theirs)
    elif theirs[0].power == "fatal":
        knock_out(state, target, log)
    else:
        theirs.pour(to=state.played[target])
        (state.deck if state.deck else state.aside).draw(dice, to=theirs)


def apply(state, rules, seat, move, dice, log):
    state.hand[seat].give(move.card, to=state.played[seat])
    state.shielded[seat] = move.card.power == "shield"
    match move:
        case Accuse(_, target, guess) if guess in state.hand[target]:
            knock_out(state, target, log)
        case Aim(card, target):
            use(state, seat, card.power, target, dice, log)
        case Play(card) if card.power == "fatal":
            knock_out(state, seat, log)
    state.ended = not state.deck or sum(len(hand) for hand in state.hand) == 1
    if not state.ended:
        state.turn = (seat + 1) % rules.players
        while not state.hand[state.turn]:
            state.turn = (state.turn + 1) % rules.players
        state.deck.draw(dice, to=state.hand[state.turn])


def over(state, rules):
    return state.ended


def winners(state, rules):
    """The highest card, and then the highest total of played cards."""
    left = [seat for seat in range(rules.players) if state.hand[seat]]
    claims = [(state.hand[seat][0].rank, sum(card.rank for card in state.played[seat])) for seat in left]
    return sum(kit.bit(seat) for index, seat in enumerate(left) if claims[index] == max(claims))


def counter(view, moves, dice):
    """Plays its lower card, and accuses a rival of the card that it has seen or that is likeliest."""
    state, _, seat = view

    def worth(move):
        if isinstance(move, Accuse):
            return 10 * state.hand[move.target].known(move.guess) + view.unseen(move.guess) / 10 - move.card.rank
        return -move.card.rank - 5 * (isinstance(move, Aim) and move.target == seat)

    return max(moves, key=worth)


def novice(view, moves, dice):
    """Picks one of its cards at random, and then a target and a guess at random."""
    card = moves[0].card if dice.chance(0.5) else moves[-1].card
    ways = [move for move in moves if move.card == card]
    return ways[dice.roll(len(ways)) - 1]


BOTS = [counter, novice]
