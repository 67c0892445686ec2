"""Each player rolls once, and the highest total wins. The rules give each role, and the first seat, a known edge."""

from balance import kit
from balance.kit import bit

PLAYERS = 1, 2, 4
PLAIN, CLEVER = 0, 1


class Rules(kit.Rules):
    roles: kit.Roles = ("Rock", "Paper", "Scissors")
    power: tuple[int, ...] = (0,)  # added to each role's roll; the list repeats if it is short
    clever: tuple[int, ...] = (0,)  # the same, for a player who makes the clever move
    kinds: tuple[int, ...] = (0, 1, 2)  # each gains `counter` on a rival of the kind before it
    counter: int = 0
    edge: int = 0  # for the first seat


class State(kit.State):
    turn: int
    total: kit.Row = kit.row("players")


def number(rules, seat):
    for index in range(len(rules.roles)):
        if rules.roles[index] == rules.roles.of(seat):
            return index
    return -1


def kind(rules, seat):
    return rules.kinds[number(rules, seat) % len(rules.kinds)]


def start(state, rules, dice):
    state.total[0] = rules.edge


def mover(state, rules):
    return state.turn


def legal(state, rules, seat):
    return bit(PLAIN) | bit(CLEVER)


def apply(state, rules, seat, action, dice, log):
    role = number(rules, seat)
    state.total[seat] += dice.roll(20) + rules.power[role % len(rules.power)]
    if action == CLEVER:
        state.total[seat] += rules.clever[role % len(rules.clever)]
    for rival in range(rules.players):
        if kind(rules, seat) == (kind(rules, rival) + 1) % 3:
            state.total[seat] += rules.counter
    state.turn += 1


def over(state, rules):
    return state.turn == rules.players


def score(state, rules, seat):
    return state.total[seat]


def novice(view, legal, dice):
    return PLAIN


def expert(view, legal, dice):
    return CLEVER


BOTS = [novice, expert]
