"""A small game with every awkward ending: shared wins, no winner, no end, and players out of it."""

from balance import kit
from balance.kit import CHANCE, Picture, Piece, Space, bit

PLAYERS = 1, 3, 4
OUT = -1


class Rules(kit.Rules):
    goal: int = 7
    drifts: bool = False  # whether the well moves


class State(kit.State):
    turn: int
    wind: int
    at: kit.Row = kit.row("players")


class Event(kit.Event):
    gust = "The wind blows"
    fall = "A climber falls <b>out</b>"
    step = "A climber moves"


PLACED = [Event.step]


def start(state, rules, dice):
    state.turn = CHANCE


def mover(state, rules):
    return state.turn


def legal(state, rules, seat):
    return bit(0) | bit(1) if state.wind > 1 and state.at[seat] != OUT else bit(0)


def apply(state, rules, seat, action, dice, log):
    state.turn = seat + 1 if seat + 1 < rules.players else CHANCE
    if seat == CHANCE:
        state.wind = dice.roll(3)
        log.note(Event.gust, when=state.wind == 3)
    elif action and dice.roll(4) == 1:
        state.at[seat] = OUT
        log.note(Event.fall, seat)
    elif state.at[seat] != OUT:
        state.at[seat] = min(state.at[seat] + dice.roll(3) - 1 + action, rules.goal)
        log.note(Event.step, seat, state.at[seat])


def round_over(state, rules, seat):
    return state.turn == CHANCE


def over(state, rules):
    return state.turn == CHANCE and (max(state.at) == rules.goal or max(state.at) == OUT)


def winners(state, rules):
    found = 0
    for seat in range(rules.players):
        if state.at[seat] == rules.goal:
            found |= bit(seat)
    return found


def place(state, rules, seat):
    return state.at[seat]


def standing(state, rules, seat):
    return state.at[seat]


def score(state, rules, seat):
    return state.at[seat] / 2


def picture(state, rules):
    well = 2 + state.wind * rules.drifts
    names = {well: "<i>Well</i>", rules.goal: "Top"}
    spaces = [Space(str(n), names.get(n, ""), 0 if n == well else None) for n in range(rules.goal + 1)]
    pieces = [Piece(s, None, status="fallen") if at == OUT else Piece(s, at) for s, at in enumerate(state.at)]
    return Picture(spaces, pieces, f"Wind {state.wind}")
