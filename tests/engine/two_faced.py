"""A game that plays otherwise compiled than as Python, in the function that its rules name. It compiles only once.

The tests set COMPILED while the compiler reads the file, and no longer.
"""

import math
from typing import Literal

from balance import kit
from balance.kit import bit

COMPILED = False
PLAYERS = 2
Where = Literal[
    "nowhere", "start", "mover", "legal", "apply", "note", "over", "round_over", "winners", "blame", "score",
    "standing", "place", "bot", "python raises", "compiled raises", "python loops", "math", "decimal",
    "mover raises",
]  # fmt: skip


class Rules(kit.Rules):
    where: Where = "nowhere"
    rarity: int = 5  # one game in so many differs


class State(kit.State):
    turn: int
    odd: int
    points: kit.Row = kit.row(2)


class Event(kit.Event):
    moved = "A player moves"


def slip(state, here):
    return int(COMPILED and here and state.odd == 1)


def start(state, rules, dice):
    state.odd = dice.roll(rules.rarity)
    state.points[0] = slip(state, rules.where == "start")


def mover(state, rules):
    if rules.where == "mover raises" and not COMPILED:
        return 1 // state.turn
    return (state.turn + slip(state, rules.where == "mover")) % 2


def legal(state, rules, seat):
    return bit(1) | bit(2 + slip(state, rules.where == "legal"))


def apply(state, rules, seat, action, dice, log):
    state.turn += 1
    state.points[seat] += dice.roll(1 + action) + slip(state, rules.where == "apply")
    log.note(Event.moved, seat, slip(state, rules.where == "note"))
    if state.odd == 1:
        unusual(state, rules)


def unusual(state, rules):
    if rules.where == "compiled raises":
        state.points[2 * slip(state, True)] += 0
    if rules.where == "python raises":
        state.points[2 - slip(state, True)] += 0
    while rules.where == "python loops" and not COMPILED:
        pass
    if rules.where == "math":
        state.points[0] += math.sqrt(-state.turn) > 0
    large = 2**53 + state.odd
    if state.turn < 0:
        large = 0.5
    if rules.where == "decimal":
        state.points[0] += int(large % 2)


def over(state, rules):
    return state.turn >= 4 + slip(state, rules.where == "over")


def round_over(state, rules, seat):
    return state.turn % 2 == slip(state, rules.where == "round_over")


def winners(state, rules):
    if rules.where == "blame":
        return 0
    return bit(int(state.points[1] > state.points[0]) ^ slip(state, rules.where == "winners"))


def blame(state, rules):
    return slip(state, rules.where == "blame")


def score(state, rules, seat):
    return state.points[seat] + slip(state, rules.where == "score") / 2


def standing(state, rules, seat):
    return state.points[seat] + slip(state, rules.where == "standing")


def place(state, rules, seat):
    return slip(state, rules.where == "place")


def usual(view, legal, dice):
    return 1


def careless(view, legal, dice):
    print("deciding")
    return dice.roll(2) if not slip(view.state, view.rules.where == "bot") else 1


BOTS = [usual, careless]
