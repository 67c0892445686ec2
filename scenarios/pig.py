"""Pig: roll as often as you dare. A 1 loses the turn's total, and holding banks it."""

from typing import Annotated

from pydantic import Field

from balance import kit
from balance.kit import bit

TITLE = "Pig"
PLAYERS = 1, 2, 8  # fewest, usual, most
ROLL, HOLD = 0, 1
KINDS = {"hold": bit(HOLD)}  # the report says what holding is worth,
PLACE_NAME = "turn total"  # and how that depends on `place`


class Rules(kit.Rules):
    goal: Annotated[int, kit.Tunable(range(25, 301, 25), checks=["seats", "length", "leader"])] = Field(
        100, ge=1, le=10_000, description="The score that wins."
    )
    sides: Annotated[int, kit.Tunable([4, 6, 8, 10, 12])] = Field(6, ge=2, le=100, description="Sides of the die.")
    may_pass: bool = Field(False, description="Whether a player may hold before rolling at all.")


class State(kit.State):
    turn: int
    total: int  # rolled this turn, and not yet banked
    banked: kit.Row = kit.row("players")


class Event(kit.Event):
    bust = "A player rolls a 1"


def start(state, rules, dice):
    """Everything starts at 0."""


def mover(state, rules):
    return state.turn


def legal(state, rules, seat):
    if state.banked[seat] + state.total >= rules.goal:
        return bit(HOLD)  # it wins
    return bit(ROLL) | bit(HOLD) if state.total or rules.may_pass else bit(ROLL)


def apply(state, rules, seat, action, dice, log):
    if action == HOLD:
        state.banked[seat] = min(state.banked[seat] + state.total, rules.goal)
    else:
        face = dice.roll(rules.sides)
        if face > 1:
            state.total += face
            return
        log.note(Event.bust, seat)
    state.total = 0
    state.turn = seat + 1 if seat + 1 < rules.players else 0


def round_over(state, rules, seat):
    return state.turn == 0 and state.total == 0


def over(state, rules):
    return state.total == 0 and rules.goal in state.banked


def winners(state, rules):
    for seat in range(rules.players):
        if state.banked[seat] == rules.goal:
            return bit(seat)
    return 0


def standing(state, rules, seat):
    return state.banked[seat]


def place(state, rules, seat):
    return state.total


def describe(step, rules, names):
    name, before, after = names[step.seat], step.before, step.after
    if step.action == HOLD:
        return f"{name} holds, and has {before.banked[step.seat] + before.total}."
    if after.total == 0:
        return f"{name} rolls a 1, and scores nothing this turn."
    return f"{name} rolls a {after.total - before.total}, for a turn total of {after.total}."


def action_name(state, rules, seat, action):
    return "hold" if action == HOLD else "roll"


def hold_at(view, legal, dice, total=20):
    """Rolls until the turn's total reaches `total`, or holding wins."""
    state, rules, seat = view
    wins = state.banked[seat] + state.total >= rules.goal
    return HOLD if wins or state.total >= total else ROLL


BOTS = [hold_at]
