"""The flow of play, for any game. One text: interpreted, compiled for one game, or compiled for lanes."""

from typing import Any, NamedTuple

from balance.bots.random import random
from balance.kit import CHANCE, Dice, Log, Row, View, lowest
from balance.kit.dice import WORD, mix
from balance.kit.lanes import happens, not_, where, widen
from balance.kit.primitives import ask, cells, clear, first, frozen, lane_numbers, only, state_in, width, words

# A lineup has a row for each seat.
BOT, SHAPE, PARAMETERS, BARRED, MISTAKES = range(5)
CERTAIN = 2**30  # the unit of MISTAKES
# Each seat has three streams of draws. Steps that are nobody's turn draw from stream 0.
STREAMS, ROLLS, CHOICES, SLIPS = 3, 3, 1, 2
MOST_STEPS = 10_000  # in one round; a game that takes more is unfinished


class Table(NamedTuple):
    game: Any  # a Code
    state: Any
    rules: Any
    lineup: Row
    key: Row  # of the dice
    bot_key: Row  # unrelated to the first, so that a bot holds nothing from which the dice follow
    slots: Row


def lay(game: Any, memory: Row, like: Any, rules: Any, lineup: Any) -> Table:
    """A table in this scratch memory, for a state of the same shape as `like`."""
    slots = memory[16 : 17 + STREAMS * rules.players]
    return Table(game, state_in(memory[48:], like), rules, lineup, words(memory[:8]), words(memory[8:16]), slots)


def copy_row(into: Row, source: Row) -> None:
    for cell in range(len(source)):
        into[cell] = source[cell]


def copy_table(into: Table, source: Table) -> None:
    """Sets one game at the same point as another, with the same dice to come."""
    for word in range(2):
        into.key[word], into.bot_key[word] = source.key[word], source.bot_key[word]
    copy_row(into.slots, source.slots)
    copy_row(cells(into.state), cells(source.state))


def set_key(key: Row, low: int, high: int, seed: Row) -> None:
    """A Feistel network, so that no two games of one seed share a key."""
    high ^= mix(low ^ seed[0])
    low ^= mix(high ^ seed[1])
    high ^= mix(low ^ seed[2])
    key[0], key[1] = low ^ mix(high ^ seed[3]), high


def begin(table: Table, seed: Row, index: int, stride: int) -> None:
    """Sets up game `index`, and on further lanes the games that follow it at this stride."""
    low = ((index & WORD) + lane_numbers(table.state) * stride) & WORD
    # Lanes compare as signed, so halve both sides to see whether the low word wrapped.
    wrapped = (low >> 1) < ((index & WORD) >> 1)
    set_key(table.key, low, widen(where(wrapped, 1, 0)) + (index >> 32), seed)
    # Only the seed leads back from these to the dice's key, and no bot is given the seed.
    table.bot_key[0], table.bot_key[1] = mix(table.key[0] ^ seed[4]), mix(table.key[1] ^ seed[5])
    clear(cells(table.state))
    clear(table.slots)
    table.game.start(table.state, table.rules, Dice(table.key, table.slots, 0, 0))
    clear(table.slots)


def decide(table: Table, round_: int, seat: int, legal: int, games: bool) -> int:
    """The action that this seat's player takes. Its bot is asked only where there is a choice."""
    player = table.lineup[5 * seat : 5 * seat + 5]
    if player[BARRED]:
        legal = where(legal & ~player[BARRED] == 0, legal, legal & ~player[BARRED])
    choosing = games & (legal & (legal - 1) != 0)
    if not happens(table.state, choosing):
        return lowest(legal)
    # On lanes it is quicker to ask for every game, though only those with a choice use up draws.
    view, slots = View(frozen(only(table.state, games)), table.rules, seat), only(table.slots, choosing)
    dice = Dice(table.bot_key, slots, STREAMS * seat + CHOICES, round_)
    action = ask(player[BOT], player[SHAPE], player[PARAMETERS], view, legal, dice)
    if player[MISTAKES]:
        dice = Dice(table.bot_key, slots, STREAMS * seat + SLIPS, round_)
        action = where(dice.chance(player[MISTAKES] / CERTAIN), random(view, legal, dice), action)
    return action


def act(table: Table, round_: int, seat: int, action: int, games: bool, log: Any) -> bool:
    """Applies an action, and says whether that ends the round."""
    dice = Dice(table.key, only(table.slots, games), STREAMS * seat + ROLLS, round_)
    table.game.apply(only(table.state, games), table.rules, seat, action, dice, log)
    return table.game.round_over(frozen(table.state), table.rules, seat)  # type: ignore[no-any-return]


def is_over(table: Table) -> bool:
    return table.game.over(frozen(table.state), table.rules)  # type: ignore[no-any-return]


def play_round(table: Table, round_: int, live: bool, counts: Row) -> tuple[int, int, bool]:
    """Plays out the round in the live games. Returns the steps made, each game's turns, and the games stuck in it."""
    game, state, rules = table.game, frozen(table.state), table.rules
    going, steps, turns, seat = live, 0, 0, CHANCE
    while happens(state, going) and steps < MOST_STEPS:
        movers = game.mover(state, rules)
        # On lanes a good guess lets the processor start on the next turn before this one is through.
        if width(state) == 1 or not happens(state, going & (movers == seat)):
            seat = first(movers, going)
        games = going & (movers == seat)
        action = 0
        if seat != CHANCE:
            action = decide(table, round_, seat, game.legal(state, rules, seat), games)
            turns += where(games, 1, 0)
        ends = act(table, round_, seat, action, games, Log(only(counts, games)))
        going &= not_(games & (ends | is_over(table)))
        steps, seat = steps + 1, 0 if seat + 1 == rules.players else seat + 1
    clear(table.slots)
    return steps, turns, going


def play_out(table: Table, round_: int, max_rounds: int, counts: Row) -> int:
    """Plays one game on from within this round, and returns its winners: none if it is unfinished."""
    while not is_over(table):
        if round_ > max_rounds or play_round(table, round_, True, counts)[2]:
            return 0
        round_ += 1
    return table.game.winners(frozen(table.state), table.rules)  # type: ignore[no-any-return]
