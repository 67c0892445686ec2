"""One step of play, for any game: what a bot sees, what it may do, which dice are drawn, and what follows.

Every kernel, `lookahead` and the solver play through these functions. They run interpreted, compiled for one game
or compiled for lanes, where `games` is the mask of the games that a call is for. For one game it is True.

A game with `moves` puts their codes in a list, and its set of actions says which classes of them are there. For any
other game that list is None, and the compiler drops each branch that tests for the other case.
"""

from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple

from balance.engine.players import CERTAIN, Players, random, random_move
from balance.engine.records import BLAMED, UNFINISHED
from balance.kit import CHANCE, Dice, Log, Row, Rules, State, View, can, lowest
from balance.kit.cells import part
from balance.kit.dice import WORD, mix
from balance.kit.draws import KEY_CELLS
from balance.kit.game import Game, OfPosition, OfSeat
from balance.kit.lanes import happens, not_, where, widen
from balance.kit.moves import ACTION, LEGAL, LISTED, MOVES
from balance.kit.primitives import (
    cells,
    clear,
    copy_row,
    frozen,
    lane_numbers,
    one_lane,
    only,
    scratch,
    width,
    words,
)
from balance.kit.rules import MOST_PLAYERS

# A seat's streams are STREAMS * seat plus one of these, which gives the rolls of CHANCE stream 0.
STREAMS, CHOICES, MISTAKES, ROLLS = 3, 1, 2, 3
MOST_STEPS = 10_000  # in one round; a game that takes more is unfinished
SLOT_CELLS = 1 + STREAMS * MOST_PLAYERS  # one for each stream
# Where each part of the memory for a game's dice begins, and the size of the whole.
BOT_KEY, SLOTS, DICE_CELLS = accumulate([KEY_CELLS, KEY_CELLS, SLOT_CELLS])


class GameCode(Game):
    """The type of a `Code` of a game's functions, in which a stub stands for each that the game lacks."""

    blame: OfPosition[int]
    score: OfSeat[float]
    standing: OfSeat[float]
    place: OfSeat[int]
    moves: Callable[[State, Rules, int, Row], int]
    turn_over: OfSeat[bool]


class Play(NamedTuple):
    """A game in progress, or on lanes a batch of them."""

    game: GameCode
    state: State
    rules: Rules
    players: Players
    key: Row  # of the game's dice
    bot_key: Row  # of the bots' dice. It is unrelated to the first, so that no bot can foresee a roll
    slots: Row  # how many draws each stream has made this round
    listed: Row | None  # the mover's moves


def new_play(
    game: GameCode, state: State, rules: Rules, players: Players, memory: Row, listed: Row | None = None
) -> Play:
    """`memory` is DICE_CELLS of scratch, and `listed` is the game's `move_list`."""
    # For one game it is quicker to clear a fixed number of slots than only those in use.
    streams = SLOT_CELLS if width(state) == 1 else 1 + STREAMS * rules.players
    key, bot_key = words(memory[:BOT_KEY]), words(memory[BOT_KEY:SLOTS])
    return Play(game, state, rules, players, key, bot_key, memory[SLOTS : SLOTS + streams], listed)


def set_key(key: Row, low: int, high: int, seed: Row) -> None:
    """A Feistel network, so that no two games of one seed share a key."""
    high ^= mix(low ^ seed[0])
    low ^= mix(high ^ seed[1])
    high ^= mix(low ^ seed[2])
    key[0], key[1] = low ^ mix(high ^ seed[3]), high


def begin(play: Play, seed: Row, index: int, stride: int, log: Any, later: int = 0) -> None:
    """Sets up game `index`, or on each lane the game that is so many strides `later`."""
    low = ((index & WORD) + later * stride) & WORD
    # Lanes compare as signed, so halve both sides to see whether the low word wrapped.
    wrapped = (low >> 1) < ((index & WORD) >> 1)
    set_key(play.key, low, widen(where(wrapped, 1, 0)) + (index >> 32), seed)
    # Only the seed leads back from these to the dice's key, and no bot is given the seed.
    play.bot_key[0], play.bot_key[1] = mix(play.key[0] ^ seed[4]), mix(play.key[1] ^ seed[5])
    clear(cells(play.state))
    clear(play.slots)
    play.game.start(play.state, play.rules, Dice(play.key, play.slots, 0, 0), log)
    clear(play.slots)


def copy_play(into: Play, source: Play) -> None:
    """Sets one game at the same point as another, with the same dice to come."""
    for word in range(2):
        into.key[word], into.bot_key[word] = source.key[word], source.bot_key[word]
    copy_row(into.slots, source.slots)
    copy_row(cells(into.state), cells(source.state))
    _copy_list(into.listed, source.listed)


def _copy_list(into: Any, source: Row | None) -> None:
    if source is not None:
        copy_row(into, part(source, 0, MOVES + source[LISTED]))


def on_key(play: Play, key: Row) -> Play:
    """The same game, with every draw to come from a bot's own key."""
    clear(play.slots)
    return Play(play.game, play.state, play.rules, play.players, key, key, play.slots, play.listed)


def view_of(state: State, rules: Rules, seat: int) -> View:
    """What the bot in this seat is shown."""
    return View(frozen(state), rules, seat)


def in_lane(view: View, dice: Dice, lane: int) -> tuple[View, Dice]:
    """One game's part of a view and dice on lanes, for a bot that decides one game at a time."""
    own = Dice(one_lane(dice.key, lane), one_lane(dice.slots, lane), dice.stream, dice.round)
    return View(one_lane(view.state, lane), view.rules, view.seat), own


def allowed(legal: int, barred: int) -> int:
    """The legal actions that are not barred, or all of them if that would leave none."""
    if barred:
        legal = where(legal & ~barred == 0, legal, legal & ~barred)
    return legal


def legal_actions(game: GameCode, state: State, rules: Rules, seat: int, listed: Row | None) -> int:
    if listed is None:
        return game.legal(state, rules, seat)
    return game.moves(state, rules, seat, listed)


def moves_among(listed: Row, options: int) -> Row:
    """Cuts the list down to the moves of these actions."""
    if options != listed[LEGAL]:
        kept = 0
        for code in part(listed, MOVES, listed[LISTED]):
            listed[MOVES + kept] = code
            kept += can(options, code & ACTION)
        listed[LISTED], listed[LEGAL] = kept, options
    return part(listed, MOVES, listed[LISTED])


def only_action(legal: int, listed: Row | None) -> int:
    """Where there is no choice."""
    if listed is None:
        return lowest(legal)
    return listed[MOVES]


def decide(play: Play, round_: int, seat: int, legal: int, games: bool) -> int:
    """The action that this seat's player takes. Its bot is asked only where there is a choice."""
    return _choose(play, round_, seat, allowed(legal, play.players.barred(seat)), games, play.listed)


def _choose(play: Play, round_: int, seat: int, options: int, games: bool, listed: Row | None) -> int:
    if listed is not None:
        return _choose_move(play, round_, seat, moves_among(listed, options))
    choosing = games & (options & (options - 1) != 0)
    if not happens(play.state, choosing):
        return lowest(options)
    # On lanes it is quicker to ask for every game, though only those with a choice use up draws.
    view, slots = view_of(only(play.state, games), play.rules, seat), only(play.slots, choosing)
    action = play.players.ask(view, options, Dice(play.bot_key, slots, STREAMS * seat + CHOICES, round_))
    mistakes = play.players.mistakes(seat)
    if mistakes:
        dice = Dice(play.bot_key, slots, STREAMS * seat + MISTAKES, round_)
        action = where(dice.chance(mistakes / CERTAIN), random(view, options, dice), action)
    return action


def _choose_move(play: Play, round_: int, seat: int, moves: Row) -> int:
    if len(moves) == 1:
        return moves[0]
    view = view_of(play.state, play.rules, seat)
    action = play.players.ask(view, moves, Dice(play.bot_key, play.slots, STREAMS * seat + CHOICES, round_))
    mistakes = play.players.mistakes(seat)
    if mistakes:
        dice = Dice(play.bot_key, play.slots, STREAMS * seat + MISTAKES, round_)
        action = random_move(view, moves, dice) if dice.chance(mistakes / CERTAIN) else action
    return action


def next_move(play: Play, round_: int) -> tuple[int, int, int]:
    """For one game: the mover, its legal actions (barred ones too) and its action. For CHANCE the last two are 0."""
    state = frozen(play.state)
    seat, legal, action = play.game.mover(state, play.rules), 0, 0
    if seat != CHANCE:
        legal = legal_actions(play.game, state, play.rules, seat, play.listed)
        action = decide(play, round_, seat, legal, True)
    return seat, legal, action


def step(game: GameCode, state: State, rules: Rules, seat: int, action: int, dice: Any, log: Any) -> None:
    """Applies an action. The dice and the log may be anything with the methods of `Dice` and `Log`."""
    game.apply(state, rules, seat, action, dice, log)


def step_is_certain(game: GameCode, state: State, rules: Rules, seat: int, action: int, round_: int, log: Log) -> bool:
    """Takes a step, and says whether it drew no dice. If it did, the state is only one of those that could follow."""
    key, slots = scratch(state, 2), scratch(state, 1)
    key[0] = key[1] = slots[0] = 0
    step(game, state, rules, seat, action, Dice(key, slots, 0, round_), log)
    return slots[0] == 0


def act(play: Play, round_: int, seat: int, action: int, games: bool, log: object) -> bool:
    """Takes a step on the game's own dice, and says whether the round is over. If so, call `end_round`."""
    dice = Dice(play.key, only(play.slots, games), STREAMS * seat + ROLLS, round_)
    step(play.game, only(play.state, games), play.rules, seat, action, dice, log)
    return play.game.round_over(frozen(play.state), play.rules, seat)


def ends_turn(play: Play, seat: int, last: bool, listed: Row | None) -> bool:
    """Whether the step just taken ended a turn, as each of a seat's does without `moves`. `last`: of its round."""
    if listed is None:
        return seat != CHANCE
    return seat != CHANCE and (last or play.game.turn_over(frozen(play.state), play.rules, seat))


def end_round(play: Play) -> None:
    clear(play.slots)


def is_over(play: Play) -> bool:
    return play.game.over(frozen(play.state), play.rules)


def outcome(game: GameCode, state: State, rules: Rules, unfinished: bool) -> int:
    """The outcome of a game that has stopped, as `records` numbers them."""
    seen, code = frozen(state), lane_numbers(state) & 0  # on lanes, a word for each game
    if happens(state, not_(unfinished)):
        code = widen(game.winners(seen, rules)) + code
        if happens(state, not_(unfinished) & (code == 0)):
            seat = game.blame(seen, rules)
            code = where((code == 0) & (seat >= 0), code + BLAMED + widen(seat), code)
    return where(unfinished, UNFINISHED, code)


def rollout(play: Play, round_: int, seat: int, action: int, max_rounds: int, most_steps: int, log: Log) -> int:
    """Takes this action in one game, and plays on to its end. Returns the winners: none if a limit stops it."""
    steps, limit = 0, min(most_steps, 1 + MOST_STEPS)
    while True:
        ends = act(play, round_, seat, action, True, log)
        if is_over(play):
            return play.game.winners(frozen(play.state), play.rules)
        steps += 1
        if ends:
            end_round(play)
            round_, limit = round_ + 1, min(most_steps, steps + MOST_STEPS)
            if round_ > max_rounds:
                return 0
        if steps == limit:
            return 0
        seat, _, action = next_move(play, round_)
