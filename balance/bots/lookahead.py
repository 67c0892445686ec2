"""A bot for any game, which finds its moves by playing ahead.

If nothing is hidden, it first looks for a win or loss that can be forced without dice. Among the actions left it plays
the game out many times, each time from a fresh guess at any secrets, and departs from the default bot's choice only on
good evidence.
"""

import math
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from balance.bots import searching
from balance.bots.searching import MOST_STEPS, offered, payoff
from balance.engine.code import game_code
from balance.engine.imagined import imagination
from balance.engine.step import (
    DICE_CELLS,
    GameCode,
    Play,
    legal_actions,
    new_play,
    on_key,
    rollout,
    set_key,
    step_is_certain,
    view_of,
)
from balance.kit import CHANCE, Dice, Log, Row, View, bit, can, lowest
from balance.kit.actions import MOST_ACTIONS
from balance.kit.bot import Bot
from balance.kit.cells import part, room
from balance.kit.dice import MOST_SIDES
from balance.kit.game import Game
from balance.kit.layout import SEES_ALL
from balance.kit.moves import LISTED, MOVES
from balance.kit.primitives import (
    SCRATCH_CELLS,
    Code,
    cells,
    clear,
    copy_row,
    frozen,
    move_list,
    scratch,
    spare_state,
    state_in,
)

Rollouts = Annotated[int, Field(ge=1, le=100_000)]

COST = 2000
MOST_DEPTH = 8  # of the search for a forced win, in steps
STEPS_PER_ROLLOUT = 8  # what that search may spend
STEPS_LEFT, CUT_SHORT = range(2)  # that search's budget; the second says that some line went on past its depth
FEWEST_HALVINGS = 3  # so that an easy choice between two actions ends early
CONVINCING, HOPELESS = 1.0, -2.0  # in standard errors


def bot(game: Game) -> Bot:
    code, default = game_code(game), searching.default_choice(game)
    helpers = Code(default=default, is_legal=_guarded_already if game.codes else _is_in_set, imagine=imagination(game))
    needed, hides = CONVINCING if game.bots else 0.0, game.hides

    def lookahead(
        view: View,
        legal: Any,
        dice: Dice,
        sides: Row,
        barred: int,
        max_rounds: int,
        peeking: bool,
        rollouts: Rollouts = 400,
    ) -> int:
        """Plays the game out in its head, `rollouts` times for each decision, and takes what wins most."""
        state, listed = spare_state(view.state), move_list(code)
        copy_row(cells(state), cells(view.state))  # the default bot may write in its memory
        usual, margin = default(view_of(state, view.rules, view.seat), legal, dice) + 0, needed
        options = offered(legal, scratch(state, MOST_ACTIONS), listed)
        if not hides:
            options = search(code, view, options, dice.round, sides, STEPS_PER_ROLLOUT * rollouts, room(len(options)))
        found = False
        for action in options:
            found |= action == usual
        if not found:
            usual, margin = options[0], 0.0
        players = DefaultBots(helpers, view.seat, barred)
        play = new_play(code, state, view.rules, players, scratch(state, DICE_CELLS), listed)
        decision = Decision(play, helpers, view, SEES_ALL if peeking else view.seat, sides, dice.round, max_rounds)
        return compare(decision, options, usual, margin, rollouts, dice)

    return searching.bot(lookahead, game, COST, "rollouts")


class DefaultBots(NamedTuple):
    """The `Players` of a rollout: the default bot in every seat, under the bar of the one who is thinking."""

    code: Any  # has `default`, and `is_legal` for its answer
    thinker: int
    bar: int

    def barred(self, seat: int) -> int:
        return self.bar if seat == self.thinker else 0

    def mistakes(self, seat: int) -> int:
        return 0

    def ask(self, view: View, allowed: Any, dice: Dice) -> int:
        action: int = self.code.default(view, allowed, dice) + 0
        if not self.code.is_legal(allowed, action):
            raise ValueError("the game's default bot, which lookahead imagines, chose an illegal action")
        return action


def _is_in_set(legal: int, action: int) -> bool:
    return 0 <= action < MOST_ACTIONS and can(legal, action)


def _guarded_already(moves: Row, code: int) -> bool:
    return True


class Decision(NamedTuple):
    """What all the rollouts of one decision share."""

    play: Play  # where they are played
    helpers: Any
    start: View
    reader: int  # the seat for which states are imagined
    sides: Row  # each is a set of seats
    round: int
    max_rounds: int


def compare(decision: Decision, options: Row, usual: int, margin: float, rollouts: int, dice: Dice) -> int:
    """Successive halving, in which every rival of the usual action meets the same dice as it does."""
    state = decision.play.state
    seed, key = scratch(state, 4), scratch(state, 2)
    rivals, gains, squares = room(len(options)), room(len(options)), room(len(options))  # the last two are sums
    clear(gains)
    clear(squares)
    for word in range(4):
        seed[word] = dice.roll(MOST_SIDES)
    count, left, trial, halvings = 0, rollouts, 0, FEWEST_HALVINGS
    for action in options:
        rivals[count] = action
        count += action != usual
    while bit(halvings) < count:
        halvings += 1
    while count and halvings and left > 0:
        for _ in range(max(1, left // halvings // (count + 1))):
            trial, left = trial + 1, left - count - 1
            set_key(key, trial, 0, seed)
            base = try_out(decision, usual, key)
            for rival in range(count):
                gain = try_out(decision, rivals[rival], key) - base
                gains[rival] += gain
                squares[rival] += gain * gain
        halvings -= 1
        count = survivors(part(rivals, 0, count), gains, squares)
    best = 0
    for rival in range(count):
        best = rival if gains[rival] > gains[best] else best
    return rivals[best] if count and gains[best] > margin * math.sqrt(squares[best]) else usual


def survivors(rivals: Row, gains: Row, squares: Row) -> int:
    """Keeps the better half, without those that are plainly worse than the usual action or never differed from it."""
    hopeful = 0
    for rival in range(len(rivals)):
        rivals[hopeful], gains[hopeful], squares[hopeful] = rivals[rival], gains[rival], squares[rival]
        hopeful += gains[rival] > HOPELESS * math.sqrt(squares[rival])
    ranks, kept = room(hopeful), 0
    clear(ranks)
    for rival in range(hopeful):
        for earlier in range(rival):
            ranks[earlier if gains[rival] > gains[earlier] else rival] += 1
    for rival in range(hopeful):
        rivals[kept], gains[kept], squares[kept] = rivals[rival], gains[rival], squares[rival]
        kept += ranks[rival] < (len(rivals) + 1) // 2
    return kept


def try_out(decision: Decision, action: int, key: Row) -> int:
    """The payoff of one rollout after this action."""
    spare, helpers, view, reader, sides, round_, max_rounds = decision
    play, log = on_key(spare, key), Log(scratch(view.state, SCRATCH_CELLS))
    helpers.imagine(play.state, view.state, view.rules, reader, Dice(key, play.slots, 0, 0))
    play.slots[0] = 0
    return payoff(rollout(play, round_, view.seat, action, max_rounds, MOST_STEPS, log), sides, view.seat)


def search(game: GameCode, view: View, given: Row, round_: int, sides: Row, steps: int, options: Row) -> Row:
    """The quickest forced win, if it finds one; otherwise the actions that hold off a forced loss longest."""
    budget = scratch(view.state, 2)
    budget[STEPS_LEFT] = steps
    copy_row(options, given)
    for depth in range(1, min(MOST_DEPTH, SCRATCH_CELLS // max(1, len(cells(view.state)))) + 1):
        budget[CUT_SHORT] = safe = 0
        for index in range(len(options)):
            loses = False
            for side in sides:
                if forces(game, view, options[index], side, depth, round_, budget):
                    if can(side, view.seat):
                        return part(options, index, 1)
                    loses = True
            if not loses:
                options[safe] = options[index]
                safe += 1
        options = part(options, 0, safe or len(options))
        if safe < 2 or not budget[CUT_SHORT] or budget[STEPS_LEFT] == 0:
            break
    return options


def forces(game: GameCode, view: View, action: int, side: int, depth: int, round_: int, budget: Row) -> bool:
    """Whether, after this action, the side can win alone within `depth` steps that draw no dice."""
    now, rules, size = view.state, view.rules, len(cells(view.state))
    # For each step of the line being tried: the state after it, its mover, and the actions still to try there. Those
    # are a set, which ends at 0, or else the moves in `kept` from one index up to another.
    states, movers, kept = scratch(now, depth * size), scratch(now, MOST_DEPTH), move_list(game)
    untried, ends = scratch(now, MOST_DEPTH), scratch(now, MOST_DEPTH)
    log, listed = Log(scratch(now, SCRATCH_CELLS)), move_list(game)
    level, movers[0] = 0, view.seat
    untried[0], ends[0] = _only(action, 0, kept)
    while budget[STEPS_LEFT] > 0:
        budget[STEPS_LEFT] -= 1
        state = state_in(states[level * size :], now)
        if level == 0:
            copy_row(cells(state), cells(now))
        else:
            copy_row(cells(state), states[(level - 1) * size : level * size])
        action, untried[level] = _first(untried[level], kept)
        seen, won = frozen(state), False
        if step_is_certain(game, state, rules, movers[level], action, round_, log):
            if game.over(seen, rules):
                winners = game.winners(seen, rules)
                won = winners != 0 and winners & ~side == 0
            elif level + 1 < depth:
                mover, end, level = game.mover(seen, rules), ends[level], level + 1
                legal = 0 if mover == CHANCE else legal_actions(game, seen, rules, mover, listed)
                movers[level] = mover
                untried[level], ends[level] = _keep(legal, listed, end, kept) if legal else _only(0, end, kept)
                if untried[level] == ends[level]:
                    return False
                continue
            else:
                budget[CUT_SHORT] = 1
        while untried[level] == ends[level] or won == can(side, movers[level]):
            if level == 0:
                return won
            level -= 1
    return False


def _only(action: int, at: int, kept: Row | None) -> tuple[int, int]:
    if kept is None:
        return bit(action), 0
    kept[at] = action
    return at, at + 1


def _keep(legal: int, listed: Any, at: int, kept: Row | None) -> tuple[int, int]:
    """Nothing, if there is no room for the moves."""
    if kept is None:
        return legal, 0
    number = listed[LISTED] if at + listed[LISTED] + MOST_DEPTH <= len(kept) else 0
    copy_row(part(kept, at, number), part(listed, MOVES, number))
    return at, at + number


def _first(untried: int, kept: Row | None) -> tuple[int, int]:
    """The action, and what is then untried."""
    if kept is None:
        return lowest(untried), untried & untried - 1
    return kept[untried], untried + 1
