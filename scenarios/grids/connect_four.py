"""Connect Four: drop discs into columns. Four in a line wins, and a full board is a draw."""

from balance import kit

TITLE = "Connect Four"
CREDIT = "A game by Howard Wexler and Ned Strongin."
ROWS, COLUMNS = 6, 7
LINES = (0, 1), (1, 0), (1, 1), (1, -1)  # a step up, and a step across


class State(kit.State):
    discs: int
    won: bool
    board: kit.Grid = kit.grid(ROWS, COLUMNS)  # from the bottom; 0 is empty, and a disc is its seat plus 1
    height: kit.Row = kit.row(COLUMNS)


class Drop(kit.Move):
    column: int


def start(state, rules, dice):
    """The board starts empty."""


def mover(state, rules):
    return state.discs % 2


def moves(state, rules, seat):
    for column in range(COLUMNS):
        if state.height[column] < ROWS:
            yield Drop(column)


def run(state, seat, column, up, across):
    """How many of the seat's discs lie in a line from the next free cell of a column."""
    row, found = state.height[column] + up, 0
    column += across
    while 0 <= row < ROWS and 0 <= column < COLUMNS and state.board[row][column] == seat + 1:
        row, column, found = row + up, column + across, found + 1
    return found


def wins(state, seat, column):
    return any(run(state, seat, column, up, on) + run(state, seat, column, -up, -on) >= 3 for up, on in LINES)


def apply(state, rules, seat, move, dice, log):
    state.won = wins(state, seat, move.column)
    state.board[state.height[move.column]][move.column] = seat + 1
    state.height[move.column] += 1
    state.discs += 1


def over(state, rules):
    return state.won or state.discs == ROWS * COLUMNS


def winners(state, rules):
    return kit.bit(1 - state.discs % 2) if state.won else 0


def describe(step, rules, names):
    return f"{names[step.seat]} drops a disc into column {step.action.column + 1}."


def picture(state, rules):
    return kit.Table([kit.Board(reversed(state.board))])


def blocker(view, moves, dice):
    """Wins if it can, blocks a win if it must, and otherwise plays at random."""
    for seat in view.seat, 1 - view.seat:
        for move in moves:
            if wins(view.state, seat, move.column):
                return move
    return moves[dice.roll(len(moves)) - 1]


BOTS = [blocker]
