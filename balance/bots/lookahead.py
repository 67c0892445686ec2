"""A bot for any game, which finds its moves by playing ahead.

It first looks for a win or loss that can be forced without dice. Among the actions left it plays the game out
many times, and departs from the default bot's choice only on good evidence.
"""

import math
from typing import Annotated, NamedTuple

from pydantic import Field

from balance.engine.code import game_code
from balance.engine.players import default_bot
from balance.engine.step import DICE_CELLS, GameCode, Play, imagine, new_play, rollout, set_key, step_is_certain
from balance.kit import CHANCE, Dice, Log, Row, View, bit, can, count, each, lowest
from balance.kit.actions import MOST_ACTIONS
from balance.kit.bot import Bot
from balance.kit.dice import MOST_SIDES
from balance.kit.game import Game
from balance.kit.primitives import SCRATCH_CELLS, Code, cells, clear, copy_row, frozen, highest, scratch, state_in
from balance.kit.state import MOST_CELLS
from balance.model import Player, Scenario

Rollouts = Annotated[int, Field(ge=1, le=100_000)]

COST = 2000
WIN = 1680  # a whole win; it divides evenly among up to eight sides, and by two again
MOST_STEPS = 2000  # of one rollout
MOST_DEPTH = 8  # of the search for a forced win, in steps
STEPS_PER_ROLLOUT = 8  # what that search may spend
STEPS_LEFT, CUT_SHORT = range(2)  # that search's budget; the second says that some line went on past its depth
FEWEST_HALVINGS = 3  # so that an easy choice between two actions ends early
CONVINCING, HOPELESS = 1.0, -2.0  # in standard errors


def bot(game: Game) -> Bot:
    default = default_bot(game).function
    code, bots = game_code(game), Code(default=default)
    needed = CONVINCING if game.bots else 0.0

    def lookahead(
        view: View, legal: int, dice: Dice, sides: Row, barred: int, max_rounds: int, rollouts: Rollouts = 400
    ) -> int:
        """Plays the game out in its head, `rollouts` times for each decision, and takes what wins most."""
        usual, margin = default(view, legal, dice) + 0, needed
        options = search(code, view, legal, dice.round, sides, STEPS_PER_ROLLOUT * rollouts)
        if not (0 <= usual < MOST_ACTIONS and can(options, usual)):
            usual, margin = lowest(options), 0.0
        players = DefaultBots(bots, view.seat, barred)
        state = state_in(scratch(view.state, MOST_CELLS), view.state)
        play = new_play(code, state, view.rules, players, scratch(state, DICE_CELLS))
        return compare(Decision(play, view, sides, dice.round, max_rounds), options, usual, margin, rollouts, dice)

    return Bot.of(lookahead, trusted=game.trusted, cost=COST, budget="rollouts", prepare=_prepare)


def _prepare(scenario: Scenario, player: Player) -> dict[str, object]:
    sides = [sum(map(bit, seats)) for seats in scenario.sides]
    return {"sides": sides, "barred": player.barred, "max_rounds": scenario.max_rounds}


class DefaultBots(NamedTuple):
    """The `Players` of a rollout: the default bot in every seat, under the bar of the one who is thinking."""

    code: Code
    thinker: int
    bar: int

    def barred(self, seat: int) -> int:
        return self.bar if seat == self.thinker else 0

    def mistakes(self, seat: int) -> int:
        return 0

    def ask(self, view: View, allowed: int, dice: Dice) -> int:
        action: int = self.code.default(view, allowed, dice) + 0
        if not (0 <= action < MOST_ACTIONS and can(allowed, action)):
            raise ValueError("the game's default bot, which lookahead imagines, chose an illegal action")
        return action


class Decision(NamedTuple):
    """What all the rollouts of one decision share."""

    play: Play  # where they are played
    start: View
    sides: Row  # each is a set of seats
    round: int
    max_rounds: int


def compare(decision: Decision, options: int, usual: int, margin: float, rollouts: int, dice: Dice) -> int:
    """Successive halving, in which every rival of the usual action meets the same dice as it does."""
    state = decision.play.state
    seed, key = scratch(state, 4), scratch(state, 2)
    gains, squares = scratch(state, MOST_ACTIONS), scratch(state, MOST_ACTIONS)  # sums, for each action
    clear(gains)
    clear(squares)
    for word in range(4):
        seed[word] = dice.roll(MOST_SIDES)
    rivals, left, trial, halvings = options & ~bit(usual), rollouts, 0, FEWEST_HALVINGS
    while bit(halvings) < count(rivals):
        halvings += 1
    while rivals and halvings and left > 0:
        for _ in range(max(1, left // halvings // (count(rivals) + 1))):
            trial, left = trial + 1, left - count(rivals) - 1
            set_key(key, trial, 0, seed)
            base = try_out(decision, usual, key)
            for action in each(rivals):
                gain = try_out(decision, action, key) - base
                gains[action] += gain
                squares[action] += gain * gain
        halvings -= 1
        rivals = survivors(rivals, gains, squares)
    if not rivals:
        return usual
    best = highest(rivals, gains)
    return best if gains[best] > margin * math.sqrt(squares[best]) else usual


def survivors(rivals: int, gains: Row, squares: Row) -> int:
    """The better half, without those that are plainly worse than the usual action or never differed from it."""
    half, kept = (count(rivals) + 1) // 2, 0
    for action in each(rivals):
        if gains[action] <= HOPELESS * math.sqrt(squares[action]):
            rivals &= ~bit(action)
    for _ in range(min(half, count(rivals))):
        kept |= bit(highest(rivals & ~kept, gains))
    return kept


def try_out(decision: Decision, action: int, key: Row) -> int:
    """The payoff of one rollout after this action."""
    spare, view, sides, round_, max_rounds = decision
    play, log = imagine(spare, view, key), Log(scratch(view.state, SCRATCH_CELLS))
    return payoff(rollout(play, round_, view.seat, action, max_rounds, MOST_STEPS, log), sides, view.seat)


def payoff(winners: int, sides: Row, seat: int) -> int:
    """The seat's share of the win. No winner is worth half a fair share: less than any win, more than a loss."""
    winning, mine = 0, False
    for side in sides:
        if side & winners:
            winning += 1
            mine |= can(side, seat)
    if winning == 0:
        return WIN // (2 * len(sides))
    return WIN // winning if mine else 0


def search(game: GameCode, view: View, options: int, round_: int, sides: Row, steps: int) -> int:
    """The quickest forced win, if it finds one; otherwise the actions that hold off a forced loss longest."""
    budget = scratch(view.state, 2)
    budget[STEPS_LEFT] = steps
    for depth in range(1, min(MOST_DEPTH, SCRATCH_CELLS // max(1, len(cells(view.state)))) + 1):
        budget[CUT_SHORT], safe = 0, options
        for action in each(options):
            for side in sides:
                if forces(game, view, action, side, depth, round_, budget):
                    if can(side, view.seat):
                        return bit(action)
                    safe &= ~bit(action)
        options = safe or options
        if count(safe) < 2 or not budget[CUT_SHORT] or budget[STEPS_LEFT] == 0:
            break
    return options


def forces(game: GameCode, view: View, action: int, side: int, depth: int, round_: int, budget: Row) -> bool:
    """Whether, after this action, the side can win alone within `depth` steps that draw no dice."""
    now, rules, size = view.state, view.rules, len(cells(view.state))
    # For each step of the line being tried: the state after it, its mover, and the actions still to try there.
    states, movers, untried = scratch(now, depth * size), scratch(now, MOST_DEPTH), scratch(now, MOST_DEPTH)
    log = Log(scratch(now, SCRATCH_CELLS))
    level, movers[0], untried[0] = 0, view.seat, bit(action)
    while budget[STEPS_LEFT] > 0:
        budget[STEPS_LEFT] -= 1
        state = state_in(states[level * size :], now)
        if level == 0:
            copy_row(cells(state), cells(now))
        else:
            copy_row(cells(state), states[(level - 1) * size : level * size])
        action = lowest(untried[level])
        untried[level] &= ~bit(action)
        seen, won = frozen(state), False
        if step_is_certain(game, state, rules, movers[level], action, round_, log):
            if game.over(seen, rules):
                winners = game.winners(seen, rules)
                won = winners != 0 and winners & ~side == 0
            elif level + 1 < depth:
                level += 1
                movers[level] = game.mover(seen, rules)
                untried[level] = bit(0) if movers[level] == CHANCE else game.legal(seen, rules, movers[level])
                continue
            else:
                budget[CUT_SHORT] = 1
        while untried[level] == 0 or won == can(side, movers[level]):
            if level == 0:
                return won
            level -= 1
    return False
