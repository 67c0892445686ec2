"""What a kind of action is worth in a position: the game is forked there, and played out with it and without."""

from balance.engine import step
from balance.engine.interpreted import NO_LIMIT, rollout
from balance.engine.records import Ints
from balance.engine.setup import MatchValues, over_games
from balance.engine.step import DICE_CELLS, MOST_STEPS, Play
from balance.kit import CHANCE, Log, can
from balance.kit.moves import ACTION
from balance.kit.primitives import SCRATCH_CELLS, frozen, move_list, scratch, spare_state

COLUMNS = ["game", "kind", "place", "seat", "chosen", "with", "without"]
WITH = COLUMNS.index("with")
AS_PLAYED = -1  # a branch that is the game itself, whose winners are filled in at its end


@over_games
def fork(play: Play, values: MatchValues, first: int, stride: int, games: int, found: Ints) -> int:
    """Lists the positions in COLUMNS, with the winners of both branches. Returns how many, fitting or not."""
    game, rules = play.game, play.rules
    other = spare_state(play.state)
    branch = step.new_play(game, other, rules, play.players, scratch(other, DICE_CELLS), move_list(game))
    log, state, positions = Log(scratch(play.state, SCRATCH_CELLS)), frozen(play.state), 0
    for index in range(first, first + games * stride, stride):
        step.begin(play, values.seed, index, 1, log)
        round_, steps, opening = 1, 0, positions
        while not step.is_over(play) and round_ <= values.max_rounds and steps < MOST_STEPS:
            seat, legal, action = step.next_move(play, round_)
            place = -1 if seat == CHANCE else game.place(state, rules, seat)
            for kind, actions in enumerate(values.kinds):
                if place >= 0 and legal & actions and legal & ~actions:
                    if positions < len(found):
                        row = found[positions]
                        row[0], row[1], row[2], row[3], row[4] = index, kind, place, seat, can(actions, action & ACTION)
                        for without in range(2):
                            step.copy_play(branch, play)
                            options = legal & (~actions if without else actions)
                            row[WITH + without] = explore(branch, round_, seat, options, action, values.max_rounds, log)
                    positions += 1
            steps += 1
            if step.act(play, round_, seat, action, True, log):
                step.end_round(play)
                round_, steps = round_ + 1, 0
        winners = game.winners(state, rules) if step.is_over(play) else 0
        for position in range(opening, min(positions, len(found))):
            for column in range(WITH, WITH + 2):
                if found[position, column] == AS_PLAYED:
                    found[position, column] = winners
    return positions


def explore(branch: Play, round_: int, seat: int, options: int, taken: int, max_rounds: int, log: Log) -> int:
    """The winners if the seat must choose among these options. Its bot draws afresh, so its real choice is no bias."""
    action = step.decide(branch, round_, seat, options, True)
    return AS_PLAYED if action == taken else rollout(branch, round_, seat, action, max_rounds, NO_LIMIT, log)
