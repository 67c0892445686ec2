"""A bot for any game, which finds its moves by playing ahead.

It first looks for a win or loss that can be forced without dice. Among the actions left it plays the game out
many times, and departs from the default bot's choice only on good evidence.
"""

import math
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from balance.bots.random import random
from balance.engine.table import CHOICES, ROLLS, STREAMS, copy_row, set_key
from balance.kit import CHANCE, Dice, Log, Row, View, bit, can, count, each, lowest
from balance.kit.actions import MOST_ACTIONS
from balance.kit.bot import Bot
from balance.kit.dice import MOST_SIDES
from balance.kit.game import Game
from balance.kit.primitives import SCRATCH_CELLS, cells, clear, frozen, scratch, state_in

Rollouts = Annotated[int, Field(ge=1, le=100_000)]

COST = 2000
WIN = 1680  # a whole win; it divides evenly among up to eight sides, and by two again
MOST_STEPS = 2000  # of one rollout
MOST_DEPTH = 8  # of the search for a forced win, in steps
STEPS_PER_ROLLOUT = 8  # what that search may spend
SPARE, DEEPER = range(2)  # its budget: the steps left, and whether any line went on past the depth
FEWEST_HEATS = 3  # so that an easy choice between two actions ends early
CONVINCING, HOPELESS = 1.0, -2.0  # in standard errors


def bot(game: Game) -> Bot:
    policy = game.bots[0].function if game.bots else random
    sift, compare = _sifter(game), _comparer(_roller(game, policy))
    needed = CONVINCING if game.bots else 0.0

    def lookahead(
        view: View, legal: int, dice: Dice, sides: Row, barred: int, last_round: int, rollouts: Rollouts = 400
    ) -> int:
        """Plays the game out in its head, `rollouts` times for each decision, and takes what wins most."""
        usual = policy(view, legal, dice) + 0
        options = sift(view, legal, dice.round, sides, STEPS_PER_ROLLOUT * rollouts)
        outlook = Outlook(view, sides, barred, dice.round, last_round)
        if 0 <= usual < MOST_ACTIONS and can(options, usual):
            return compare(outlook, options, usual, needed, rollouts, dice)
        return compare(outlook, options, lowest(options), 0.0, rollouts, dice)

    return Bot.of(lookahead, trusted=game.trusted, cost=COST, budget="rollouts", prepare=_prepare)


def _prepare(scenario: Any, player: Any) -> dict[str, Any]:
    sides = [sum(map(bit, seats)) for seats in scenario.sides]
    return {"sides": sides, "barred": player.barred, "last_round": scenario.max_rounds}


class Outlook(NamedTuple):
    """What every rollout of one decision starts from."""

    now: View
    sides: Row  # each is a set of seats
    barred: int  # actions that a counterfactual has taken from this player
    round: int
    last_round: int


def _comparer(rollout: Callable[..., int]) -> Callable[..., int]:
    def compare(outlook: Outlook, options: int, usual: int, needed: float, rollouts: int, dice: Dice) -> int:
        """Successive halving, in which every rival of the usual action meets the same dice as it does."""
        memory = scratch(outlook.now.state)[: 6 + 2 * MOST_ACTIONS]
        clear(memory)
        seed, key, gains, squares = memory[:4], memory[4:6], memory[6:], memory[6 + MOST_ACTIONS :]
        for word in range(4):
            seed[word] = dice.roll(MOST_SIDES)
        rivals, left, trial = options & ~bit(usual), rollouts, 0
        heats = FEWEST_HEATS
        while bit(heats) < count(rivals):
            heats += 1
        while rivals and heats and left > 0:
            for _ in range(max(1, left // heats // (count(rivals) + 1))):
                trial, left = trial + 1, left - count(rivals) - 1
                set_key(key, trial, 0, seed)
                base = rollout(outlook, usual, key)
                for action in each(rivals):
                    gain = rollout(outlook, action, key) - base
                    gains[action] += gain
                    squares[action] += gain * gain
            heats -= 1
            rivals = survivors(rivals, gains, squares)
        if not rivals:
            return usual
        best = highest(rivals, gains)
        return best if gains[best] > needed * math.sqrt(squares[best]) else usual

    return compare


def survivors(rivals: int, gains: Row, squares: Row) -> int:
    """The better half, without those that are plainly worse than the usual action or never differed from it."""
    places, kept = (count(rivals) + 1) // 2, 0
    for action in each(rivals):
        if gains[action] <= HOPELESS * math.sqrt(squares[action]):
            rivals &= ~bit(action)
    for _ in range(min(places, count(rivals))):
        kept |= bit(highest(rivals & ~kept, gains))
    return kept


def highest(actions: int, gains: Row) -> int:
    best = lowest(actions)
    for action in each(actions):
        if gains[action] > gains[best]:
            best = action
    return best


def worth(winners: int, sides: Row, seat: int) -> int:
    """The seat's share of the win. No winner is worth half a fair share: less than any win, more than a loss."""
    winning, mine = 0, False
    for side in sides:
        if side & winners:
            winning += 1
            mine |= can(side, seat)
    if winning == 0:
        return WIN // (2 * len(sides))
    return WIN // winning if mine else 0


def _roller(game: Game, policy: Callable[..., int]) -> Callable[..., int]:
    mover, legal, apply, over, winners = game.mover, game.legal, game.apply, game.over, game.winners
    round_over = game.round_over

    def rollout(outlook: Outlook, action: int, key: Row) -> int:
        """What the game is worth after this action, if the default bot plays on in every seat."""
        present, rules, me = outlook.now
        memory, log = scratch(present), Log(scratch(present))
        slots, state = memory[: 1 + STREAMS * rules.players], state_in(memory[32:], present)
        seen, seat, round_ = frozen(state), me, outlook.round
        copy_row(cells(state), cells(present))
        clear(slots)
        for _ in range(MOST_STEPS):
            apply(state, rules, seat, action, Dice(key, slots, STREAMS * seat + ROLLS, round_), log)
            if over(seen, rules):
                return worth(winners(seen, rules), outlook.sides, me)
            if round_over(seen, rules, seat):
                clear(slots)
                round_ += 1
                if round_ > outlook.last_round:
                    break
            seat, action = mover(seen, rules), 0
            if seat != CHANCE:
                options = legal(seen, rules, seat)
                if seat == me and options & ~outlook.barred:
                    options &= ~outlook.barred
                action = lowest(options)
                if options & (options - 1):
                    dice = Dice(key, slots, STREAMS * seat + CHOICES, round_)
                    action = policy(View(seen, rules, seat), options, dice) + 0
                    if not (0 <= action < MOST_ACTIONS and can(options, action)):
                        raise ValueError("the game's default bot, which lookahead imagines, chose an illegal action")
        return worth(0, outlook.sides, me)

    return rollout


def _sifter(game: Game) -> Callable[..., int]:
    mover, legal, apply, over, winners = game.mover, game.legal, game.apply, game.over, game.winners

    def forces(view: View, action: int, side: int, depth: int, round_: int, budget: Row) -> bool:
        """Whether, after this action, the side can win alone within `depth` steps that draw no dice."""
        rules, size = view.rules, len(cells(view.state))
        line, memory, log = scratch(view.state), scratch(view.state), Log(scratch(view.state))
        dice = Dice(memory[:2], memory[2:3], 0, round_)
        seats, untried = memory[3:], memory[3 + MOST_DEPTH :]
        clear(memory[:3])
        level, seats[0], untried[0] = 0, view.seat, bit(action)
        while budget[SPARE] > 0:
            budget[SPARE] -= 1
            state = state_in(line[level * size :], view.state)
            if level == 0:
                copy_row(cells(state), cells(view.state))
            else:
                copy_row(cells(state), line[(level - 1) * size : level * size])
            action = lowest(untried[level])
            untried[level] &= ~bit(action)
            dice.slots[0] = 0
            apply(state, rules, seats[level], action, dice, log)
            seen, won = frozen(state), False
            if dice.slots[0] == 0:
                if over(seen, rules):
                    won = winners(seen, rules) != 0 and winners(seen, rules) & ~side == 0
                elif level + 1 < depth:
                    level += 1
                    seats[level] = mover(seen, rules)
                    untried[level] = bit(0) if seats[level] == CHANCE else legal(seen, rules, seats[level])
                    continue
                else:
                    budget[DEEPER] = 1
            while untried[level] == 0 or won == can(side, seats[level]):
                if level == 0:
                    return won
                level -= 1
        return False

    def sift(view: View, options: int, round_: int, sides: Row, steps: int) -> int:
        """The quickest forced win, if it finds one; otherwise the actions that hold off a forced loss longest."""
        budget = scratch(view.state)[:2]
        budget[SPARE] = steps
        for depth in range(1, min(MOST_DEPTH, SCRATCH_CELLS // max(1, len(cells(view.state)))) + 1):
            budget[DEEPER], safe = 0, options
            for action in each(options):
                for side in sides:
                    if forces(view, action, side, depth, round_, budget):
                        if can(side, view.seat):
                            return bit(action)
                        safe &= ~bit(action)
            options = safe or options
            if count(safe) < 2 or not budget[DEEPER] or budget[SPARE] == 0:
                break
        return options

    return sift
