"""What a kind of action is worth in a position: the game is forked there and played out both ways."""

from typing import Any

from balance.engine.table import MOST_STEPS, Table, act, begin, copy_table, decide, is_over, lay, play_out
from balance.kit import CHANCE, Log, Row, can
from balance.kit.primitives import clear, frozen, scratch

COLUMNS = ["game", "kind", "place", "seat", "chosen", "with", "without"]
AS_PLAYED = -1  # a branch that is the game itself, whose winners are filled in at its end


def fork(
    game: Any, like: Any, rules: Any, seated: Any, first: int, stride: int, games: int, kinds: Any, found: Any
) -> int:
    """Lists the positions in COLUMNS, with the winners of both branches. Returns how many, fitting or not."""
    table = lay(game, scratch(like), like, rules, seated.lineup)
    branch = lay(game, scratch(like), like, rules, seated.lineup)
    counts, state, positions = scratch(like), frozen(table.state), 0
    for index in range(first, first + games * stride, stride):
        begin(table, seated.seed, index, 1)
        round_, steps, opening = 1, 0, positions
        while not is_over(table) and round_ <= seated.max_rounds and steps < MOST_STEPS:
            seat, action = game.mover(state, rules), 0
            if seat != CHANCE:
                legal, place = game.legal(state, rules, seat), game.place(state, rules, seat)
                action = decide(table, round_, seat, legal, True)
                for kind, actions in enumerate(kinds.actions):
                    if place >= 0 and legal & actions and legal & ~actions:
                        if positions < len(found):
                            row = found[positions]
                            row[0], row[1], row[2], row[3], row[4] = (index, kind, place, seat, can(actions, action))
                            for side in range(2):
                                options = legal & (~actions if side else actions)
                                row[5 + side] = explore(table, branch, round_, seat, options, action, seated, counts)
                        positions += 1
            steps += 1
            if act(table, round_, seat, action, True, Log(counts)):
                clear(table.slots)
                round_, steps = round_ + 1, 0
        winners = game.winners(state, rules) if is_over(table) else 0
        for position in range(opening, min(positions, len(found))):
            for side in range(5, 7):
                if found[position, side] == AS_PLAYED:
                    found[position, side] = winners
    return positions


def explore(
    table: Table, branch: Table, round_: int, seat: int, options: int, taken: int, seated: Any, counts: Row
) -> int:
    """The winners if the seat must choose among these options. Its bot draws afresh, so its real choice is no bias."""
    copy_table(branch, table)
    action = decide(branch, round_, seat, options, True)
    if action == taken:
        return AS_PLAYED
    if act(branch, round_, seat, action, True, Log(counts)):
        clear(branch.slots)
        round_ += 1
    return play_out(branch, round_, seated.max_rounds, counts)
