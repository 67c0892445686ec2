"""Tic-tac-toe. An action is a square, from 0 to 8 in reading order, and a player's marks are a set of squares."""

from balance import kit
from balance.kit import bit, can, count, each

TITLE = "Tic-tac-toe"
PLAYERS = 2
SEATS = "X", "O"
BOARD, CENTRE, CORNERS = 0b111_111_111, 0b000_010_000, 0b101_000_101
LINES = 0b111, 0b111_000, 0b111_000_000, 0b1_001_001, 0b10_010_010, 0b100_100_100, 0b100_010_001, 0b1_010_100
KINDS = {"take the centre": CENTRE, "take a corner": CORNERS}
PLACE_NAME = "move"

# Worked out once, when the file is loaded: whether each set of squares holds a line.
HAS_LINE = [any(marks & line == line for line in LINES) for marks in range(BOARD + 1)]


class State(kit.State):
    marks: kit.Row = kit.row(2)


def start(state, rules, dice):
    """The board starts empty."""


def taken(state):
    return state.marks[0] | state.marks[1]


def mover(state, rules):
    return count(taken(state)) % 2


def legal(state, rules, seat):
    return BOARD & ~taken(state)


def apply(state, rules, seat, action, dice, log):
    state.marks[seat] |= bit(action)


def winners(state, rules):
    """Nobody, in a draw."""
    if HAS_LINE[state.marks[0]]:
        return bit(0)
    return bit(1) if HAS_LINE[state.marks[1]] else 0


def over(state, rules):
    return winners(state, rules) != 0 or taken(state) == BOARD


def place(state, rules, seat):
    return count(taken(state)) + 1


def describe(step, rules, names):
    crosses, noughts = step.after.marks
    board = "".join("X" if can(crosses, square) else "O" if can(noughts, square) else "." for square in range(9))
    row, column = divmod(step.action, 3)
    return f"{names[step.seat]} marks row {row + 1}, column {column + 1}: {board[:3]} / {board[3:6]} / {board[6:]}"


def picture(state, rules):
    crosses, noughts = state.marks
    cells = [[can(crosses, square) + 2 * can(noughts, square) for square in range(at, at + 3)] for at in (0, 3, 6)]
    return kit.Table([kit.Board(cells, labels=[[" XO"[cell] for cell in row] for row in cells])])


def tactician(view, legal, dice):
    """Wins if it can, blocks if it must, and otherwise prefers the centre, then a corner."""
    for seat in view.seat, 1 - view.seat:
        for square in each(legal):
            if HAS_LINE[view.state.marks[seat] | bit(square)]:
                return square
    best = legal & CENTRE or legal & CORNERS or legal
    for _ in range(dice.roll(count(best)) - 1):
        best -= bit(kit.lowest(best))
    return kit.lowest(best)


BOTS = [tactician]
