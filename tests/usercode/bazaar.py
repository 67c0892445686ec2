"""A game that uses every part of the kit for cards, in every way of writing it that compiles."""

from typing import Literal

from balance import kit

PLAYERS = 3
TEAMS = {"Pair": [0, 2]}
WILD = {"moon", "star"}
PRICES = {"Lamp": 2, "Rug": 3}


class Card(kit.Card):
    suit: Literal["sun", "moon", "star"]
    maker: str = ""
    worth: float = 1.0
    rare: bool = False


class Rules(kit.Rules):
    cards: kit.Cards[Card] = (
        Card(name="Lamp", copies=6, suit="sun", worth=1.5),
        Card(name="Rug", copies=6, suit="moon", maker="Zoë"),
        Card(name="Jar", copies=6, suit="star", maker="李", rare=True),
    )
    trump: str = "moon"
    favourites: tuple[str, ...] = ("Jar", "Lamp")
    stalls: int = 2


class State(kit.State):
    turn: int
    steps: int
    code: int = kit.secret()
    luck: int = kit.secret(sides=3)
    points: kit.Row = kit.row("players")
    notes: kit.Grid = kit.memory(2)
    cups: kit.Grid = kit.grid("players", 2, seen_by="team", sides=4)
    deck: kit.Pile = kit.pile(seen_by="nobody")
    hand: kit.Piles = kit.pile(per="player", seen_by="owner")
    stall: kit.Piles = kit.pile(per="stalls", counters=["age"], most=18)
    buried: kit.Pile = kit.pile(seen_by="nobody", ordered=True)


class Event(kit.Event):
    dealt = "A rare card is dealt"


class Sell(kit.Move):
    card: Card
    stall: int = 0
    loudly: bool = False


class Bury(kit.Move):
    card: Card = kit.secret()
    how: Literal["deep", "on top"]


class Give(kit.Move):
    change: int
    stall: kit.Seat


class Rest(kit.Move):
    pass


def start(state, rules, dice, log):
    state.deck.fill(rules.cards)
    state.code, state.luck = dice.roll(5), dice.roll(3)
    for seat, hand in enumerate(state.hand):
        dice.pool(state.cups[seat], 4)
        for _ in range(3):
            log.note(Event.dealt, seat, when=state.deck.draw(dice, to=hand).rare)


def redeal(state, rules, seat, dice):
    state.code = dice.roll(5)
    return state.luck != 0


def mover(state, rules):
    return kit.EVERYONE if state.steps % 5 == 4 else kit.CHANCE if state.steps % 5 == 2 else state.turn


def rivals(rules, seat):
    yield from (other for other in range(rules.players) if other != seat)


def sales(state, rules, card):
    for stall in range(rules.stalls):
        if card.suit in WILD or not state.stall[stall] or state.stall[stall].top.suit == card.suit:
            yield Sell(card, loudly=card.suit == rules.trump, stall=stall)


def moves(state, rules, seat):
    if state.steps % 5 == 4 and seat == state.turn:
        return
    for card in state.hand[seat].kinds():
        yield from sales(state, rules, card)
        if card.maker and card.name not in ("Lamp", "Vase"):
            yield Bury(card, "deep" if card.rare else "on top")
    for rival in rivals(rules, seat):
        if state.points[seat]:
            yield Give(-state.points[seat], rival)
    yield Rest()


def make(state, rules, seat, move):
    match move:
        case Sell(card, stall, True) if card.worth < 2:
            state.hand[seat].show(card, to=(seat + 1) % 3)
            state.hand[seat].give(card, to=state.stall[stall])
        case Sell(card=card, stall=stall):
            state.hand[seat].give(card, to=state.stall[stall])
            state.points[seat] += PRICES.get(card.name, 1) + int(card.worth * 2) + (card == rules.cards["Jar"])
        case Bury(card, how="deep"):
            state.hand[seat].give(card.name, to=state.buried)
        case Bury() as buried:
            state.hand[seat].give(buried.card, to=state.deck, on_top=True)
        case Give(change, 0 | 2) | Give(change, _):
            state.points[move.stall] -= change % 3


def apply(state, rules, seat, move, dice, log):
    state.steps += 1
    if not move:
        for stall in state.stall:
            for index in reversed(range(len(stall))):
                stall.age[index] += 1
                if stall.age[index] > 1:
                    stall.give_at(index, to=state.deck)
        state.buried.shuffle()
        return
    make(state, rules, seat, move)
    if state.deck and not isinstance(move, (Rest, Give)):
        state.deck.draw(dice, to=state.hand[seat])
    state.turn = (seat + isinstance(move, Rest | Bury)) % 3


def apply_together(state, rules, chosen, dice, log):
    state.steps += 1
    for seat, move in enumerate(chosen):
        if move:
            make(state, rules, seat, move)
    state.buried.pour(to=state.deck)


def over(state, rules):
    return state.steps >= 15


def score(state, rules, seat):
    held = [card.worth for card in reversed(state.hand[seat]) if card.name in rules.favourites]
    return (
        state.points[seat] + sum(held) + state.hand[seat].count("Rug") + state.code * state.cups[seat][0] / state.luck
    )


def planner(view, moves, dice, wants=("Rug", "Jar")):
    """Tries each move on a copy."""
    state, rules, seat = view
    view.memory[0] += 1
    best, highest = None, -1000.0
    sales = [move for move in moves[1:] if isinstance(move, Sell) and move.card != "Lamp"]
    for move in sales or moves:
        worth = score(view.after(move, dice), rules, seat) + view.memory[0] % 2 * isinstance(move, Rest)
        if isinstance(move, Sell) and move.card in wants:
            worth += wants.index(move.card.name) + rules.cards.index(move.card) + moves.index(move)
            worth += view.unseen(move.card) + state.deck.known("Lamp") + sum(state.cups[seat])
        if best is None or worth > highest:
            best, highest = move, worth
    return best if len(view.imagine(dice).deck) == len(state.deck) else moves[0]


BOTS = [planner]
