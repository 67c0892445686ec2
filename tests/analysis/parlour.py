"""A small game with a board, hands and piles: each turn puts a piece on the board and draws a card."""

from balance import kit
from balance.kit import Board, Table, Zone, bit
from balance.kit.cards import Card

PLAYERS = 2, 2, 4
WIDTH, HEIGHT = 3, 2


class Unit(Card):
    cost: int
    flying: bool = False


UNITS = [Unit(name="<i>Imp</i>", cost=0), Unit(name="Roc", cost=3, flying=True)]


class State(kit.State):
    turns: int
    cells: kit.Row = kit.row(WIDTH * HEIGHT)
    drawn: kit.Row = kit.row("players")


class Event(kit.Event):
    placed = "A piece is placed"


PLACED = [Event.placed]


def start(state, rules, dice):
    pass


def mover(state, rules):
    return state.turns % rules.players


def legal(state, rules, seat):
    return sum(bit(cell) for cell in range(WIDTH * HEIGHT) if not state.cells[cell])


def apply(state, rules, seat, action, dice, log):
    state.cells[action] = seat + 1
    state.drawn[seat] += 1
    state.turns += 1
    log.note(Event.placed, seat, action)


def over(state, rules):
    return state.turns == WIDTH * HEIGHT - 1


def winners(state, rules):
    return bit(state.cells[0] - 1) if state.cells[0] else 0


def picture(state, rules):
    parts = [
        Board((state.cells[at : at + WIDTH] for at in range(0, WIDTH * HEIGHT, WIDTH)), name="Field"),
        Zone("Deck", range(state.turns, 18), hidden=True),
    ]
    for seat, drawn in enumerate(state.drawn):
        hand = [UNITS[0], UNITS[0], (UNITS[1], "damage 2")][:drawn]
        parts += [Zone("Life", 20 - drawn, seat), Zone("Hand", iter(hand), seat)]
    return Table(parts, f"Turn {state.turns}")
