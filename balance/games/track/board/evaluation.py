"""What an amount or a condition comes to in a position, once its dice are thrown."""

from balance.games.track.board.moves import place
from balance.games.track.board.program import OTHER
from balance.games.track.board.state import State
from balance.games.track.board.tables import COUNTER_WIDTH, FIRST_CELL, OWN, TabulatedRules
from balance.kit import Row
from balance.kit.primitives import scratch
from balance.notation.amounts import Op, operate
from balance.notation.parser import LONGEST


def counter_cell(rules: TabulatedRules, counter: int, seat: int) -> int:
    first = counter * COUNTER_WIDTH
    return rules.counter_table[first + FIRST_CELL] + seat * rules.counter_table[first + OWN]


def evaluate(state: State, rules: TabulatedRules, seat: int, first: int, thrown: Row) -> int:
    """`first` leads into `terms`, where each operation follows its two sides. `thrown` has the total of each pool."""
    terms, stack, top = rules.terms, scratch(state, LONGEST), -1
    for cell in range(first + 1, first + 1 + terms[first], 2):
        op, number = terms[cell], terms[cell + 1]
        if op >= Op.plus:
            top -= 1
            stack[top] = operate(op, stack[top], stack[top + 1])
        else:
            top += 1
            stack[top] = thrown[number] if op == Op.dice else value_of(state, rules, seat, op, number)
    return stack[0]


def value_of(state: State, rules: TabulatedRules, seat: int, op: int, number: int) -> int:
    if op == Op.number:
        return number
    if op == Op.counter:
        return state.counters[counter_cell(rules, number, seat)]
    if op <= Op.shows:
        return _of_roll(state, rules, op, number)
    square = state.square[seat]
    finished = square == rules.ring  # on a ring, that is on square 0
    if op == Op.square:
        return 0 if finished else square
    if op == Op.lap:
        return state.lap[seat] + 1 if rules.ring else 1
    if op == Op.on:
        cell = number * (rules.end + 2) + (0 if finished else square)
        return rules.marks_below[cell + 1] - rules.marks_below[cell]
    if op == Op.rank:
        rank, own = 1, place(state, rules, seat)
        for other in range(rules.players):
            rank += place(state, rules, other) > own
        return rank
    return seat + 1 if op == Op.seat else state.rounds + 1


def _of_roll(state: State, rules: TabulatedRules, op: int, number: int) -> int:
    if op == Op.roll:
        return state.roll
    hand, count = state.hand, rules.code[rules.throw_at[state.turn] + OTHER]
    if op == Op.doubles:
        return int(count > 1 and hand[0] == hand[count - 1])
    if op != Op.shows:
        return hand[0 if op == Op.high else count - 1]
    matches = rules.numbers[number] == count
    for die in range(count if matches else 0):
        matches &= hand[die] == rules.numbers[number + 1 + die]
    return int(matches)
