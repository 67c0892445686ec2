"""A null game. Players draw from either of two like bags, and no choice, seat, lead, event or stir changes who wins.

Each draw turns a player's dial by an even chance, so only the last one tells. `charm` and `edge` add known effects.
"""

from balance import kit
from balance.kit import bit

PLAYERS = 2, 2, 2
LEFT, RIGHT = 0, 1
KINDS = {"right bag": bit(RIGHT)}
PLACE_NAME = "step"
DIAL = 1000


class Rules(kit.Rules):
    steps: int = 30
    stirs: int = 0  # draws that are thrown away
    charm: int = 0  # the percent chance that a first draw from the right bag is a charm, which beats any dial
    edge: int = 0  # the percent chance that the first seat starts with one


class State(kit.State):
    turn: int
    step: kit.Row = kit.row("players")
    dial: kit.Row = kit.row("players")
    charmed: kit.Row = kit.row("players")


class Event(kit.Event):
    pebble = "A pebble is drawn"
    feather = "A feather is drawn"
    shell = "A shell is drawn"


def start(state, rules, dice):
    state.charmed[0] = 1 if dice.roll(100) <= rules.edge else 0


def mover(state, rules):
    return state.turn


def legal(state, rules, seat):
    return bit(LEFT) | bit(RIGHT)


def apply(state, rules, seat, action, dice, log):
    for _ in range(rules.stirs):
        dice.roll(DIAL)
    left = dice.roll(DIAL)
    right = dice.roll(DIAL)
    state.dial[seat] = (state.dial[seat] + (right if action == RIGHT else left)) % DIAL
    find = dice.roll(100)
    if find <= rules.charm and action == RIGHT and state.step[seat] == 0:
        state.charmed[seat] = 1
    if find > 90:
        log.note(Event.pebble, seat)
    elif find > 85:
        log.note(Event.feather, seat)
    elif find > 83:
        log.note(Event.shell, seat)
    state.step[seat] += dice.roll(6)
    state.turn = 1 - seat


def over(state, rules):
    return state.turn == 0 and max(state.step) >= rules.steps


def score(state, rules, seat):
    return state.dial[seat] + DIAL * state.charmed[seat]


def place(state, rules, seat):
    return state.step[seat]


def habit(view, legal, dice, right=50):
    return RIGHT if dice.roll(100) <= right and kit.can(legal, RIGHT) else LEFT


def lefty(view, legal, dice):
    return LEFT


BOTS = [habit, lefty]
