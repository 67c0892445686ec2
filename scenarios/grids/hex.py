"""Hex: place stones in turn. The first seat must join the top to the bottom, and the second the left to the right."""

from pydantic import Field

from balance import kit

TITLE = "Hex"
CREDIT = "A game by Piet Hein, and by John Nash."
AROUND = (-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, -1)  # a cell's neighbours, in order


class Rules(kit.Rules):
    size: int = Field(11, ge=1, le=25, description="Cells along each side.")


class State(kit.State):
    turn: int
    won: bool
    last_row: int
    last_column: int
    board: kit.Grid = kit.grid("size", "size")  # 0 is empty, and a stone is its seat plus 1
    joined: kit.Grid = kit.grid("size", "size")  # the same, for the stones that are joined to the top or the left


class Place(kit.Move):
    row: int
    column: int


def start(state, rules, dice):
    """The board starts empty."""


def mover(state, rules):
    return state.turn


def moves(state, rules, seat):
    for row, cells in enumerate(state.board):
        for column, cell in enumerate(cells):
            if not cell:
                yield Place(row, column)


def at(grid, row, column):
    return grid[row][column] if 0 <= row < len(grid) and 0 <= column < len(grid) else -1


def apply(state, rules, seat, move, dice, log):
    row, column, stone = move.row, move.column, seat + 1
    state.board[row][column] = stone
    state.turn, state.last_row, state.last_column = 1 - seat, row, column
    if (column if seat else row) == 0 or any(at(state.joined, row + r, column + c) == stone for r, c in AROUND):
        reached = [(row, column)]
        while reached:
            row, column = reached.pop()
            state.joined[row][column] = stone
            state.won |= (column if seat else row) == rules.size - 1
            for r, c in AROUND:
                if at(state.board, row + r, column + c) == stone and not state.joined[row + r][column + c]:
                    reached.append((row + r, column + c))


def over(state, rules):
    return state.won


def winners(state, rules):
    return kit.bit(1 - state.turn)


def describe(step, rules, names):
    return f"{names[step.seat]} places a stone in row {step.action.row + 1}, column {step.action.column + 1}."


def picture(state, rules):
    return kit.Table([kit.Board(state.board, hexes=True)], "Seat 1 joins top to bottom, and seat 2 left to right.")


def bridger(view, moves, dice):
    """Keeps two of its stones linked when the rival plays between them, and otherwise plays at random."""
    board, row, column = view.state.board, view.state.last_row, view.state.last_column
    for side in range(6):
        (r0, c0), (r1, c1), (r2, c2) = AROUND[side - 2], AROUND[side - 1], AROUND[side]
        linked = at(board, row + r0, column + c0) == at(board, row + r2, column + c2) == view.seat + 1
        if linked and at(board, row + r1, column + c1) == 0:
            return Place(row + r1, column + c1)
    return moves[dice.roll(len(moves)) - 1]


BOTS = [bridger]
