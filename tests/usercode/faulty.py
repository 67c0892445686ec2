"""A game that goes wrong in the way that its rules ask, once a hundred-sided die shows 1. It compiles only once."""

from typing import Literal

from balance import kit
from balance.kit import bit

PLAYERS = 2
KINDS = {"pass": bit(0)}


class Rules(kit.Rules):
    fault: Literal[
        "never", "mover", "legal", "winners", "blame", "index", "event", "divide", "loop", "grow", "place"
    ] = "never"
    ends: bool = True


class State(kit.State):
    turn: int
    unlucky: int
    cells: kit.Row = kit.row(3)


class Event(kit.Event):
    moved = "A player moves"


def start(state, rules, dice):
    state.unlucky = dice.roll(100) == 1


def mover(state, rules):
    return 2 if rules.fault == "mover" and state.unlucky else state.turn % 2


def legal(state, rules, seat):
    return 0 if rules.fault == "legal" and state.unlucky else bit(0) | bit(2)


def apply(state, rules, seat, action, dice, log):
    state.turn += 1
    log.note(Event.moved + (rules.fault == "event") * state.unlucky, seat)
    if state.unlucky:
        state.cells[3 if rules.fault == "index" else -1] = 6 // (rules.fault != "divide")
        while rules.fault == "loop":
            pass
        if rules.fault == "grow":
            state.unlucky = state.turn * 2**62 * 4 // 2**62


def over(state, rules):
    return rules.ends and state.turn == 4


def winners(state, rules):
    return 4 if rules.fault == "winners" and state.unlucky else 0


def blame(state, rules):
    return -2 if rules.fault == "blame" and state.unlucky else kit.NOBODY


def place(state, rules, seat):
    return state.cells[3] if rules.fault == "place" and state.unlucky else 0


def half(number):
    assert number % 2 == 0, f"{number} is odd"
    return number / 2


def clumsy(view, legal, dice, fault=0):  # noqa: RET503
    print("deciding", view.state.turn)
    if not view.state.unlucky or fault == 0:
        return half(4)
    if fault == 1:
        return 1
    if fault == 2:
        return half(3)
    if fault == 3:
        return 0.5
    if fault == 4:
        for die in view.state.cells:
            if die > 6:
                best = die
        return best
    if fault == 5:
        return True


BOTS = [clumsy]
