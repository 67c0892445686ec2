"""Uses what no example does: every kind of draw, in set-up, chance steps, turns and a bot, and teams that score."""

from balance import kit
from balance.kit import CHANCE, bit, each

PLAYERS = 4
TEAMS = {"Odd": [0, 2], "Even": [1, 3]}
TAKE, GAMBLE, DRAW = 0, 1, 2


class State(kit.State):
    turn: int
    day: int
    stall: kit.Row = kit.row(5)
    deck: kit.Row = kit.row(3)
    gold: kit.Row = kit.row("players")


class Event(kit.Event):
    windfall = "A gamble pays"
    best_card = "The best card is drawn"


def start(state, rules, dice):
    state.turn = CHANCE
    for kind in range(3):
        state.deck[kind] = 6 + dice.roll(4)


def mover(state, rules):
    return state.turn


def legal(state, rules, seat):
    return bit(TAKE) | bit(GAMBLE) | bit(DRAW)


def apply(state, rules, seat, action, dice, log):
    if seat == CHANCE:
        dice.pool(state.stall, 8)
        state.turn = 0
        return
    if action == TAKE:
        state.gold[seat] += state.stall[seat]
    elif action == DRAW:
        card = dice.draw(state.deck)
        state.gold[seat] += 3 * card
        if card == 2:
            log.note(Event.best_card, seat)
    elif dice.chance(0.4):
        state.gold[seat] += 5 + dice.pick(state.stall) + dice.roll(1000) // 400
        log.note(Event.windfall, seat)
    state.turn = seat + 1
    if state.turn == rules.players:
        state.turn = CHANCE
        state.day += 1


def over(state, rules):
    return state.day == 5


def score(state, rules, seat):
    return state.gold[seat]


def fickle(view, legal, dice, whim=0.3):
    if dice.chance(whim):
        return dice.pick(view.state.deck) if dice.roll(2) == 1 else max(each(legal))
    return TAKE if view.state.stall[view.seat] > 3 else GAMBLE


BOTS = [fickle]
