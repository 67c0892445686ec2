"""What becomes of each card in some games, and how they would have gone had a player been banned from choosing it."""

from typing import NamedTuple

import numpy as np

from balance.engine import step
from balance.engine.interpreted import NO_LIMIT, rollout
from balance.engine.records import Ints
from balance.engine.setup import MatchValues, over_games
from balance.engine.step import DICE_CELLS, MOST_STEPS, Play
from balance.kit import CHANCE, Log, Row, State, can, each
from balance.kit.cells import layout_of, part
from balance.kit.entries import ENTRIES, FIRST, HEAD, NUMBER, PLAN_CELLS, SEERS, kind_of
from balance.kit.layout import PLANS, RUNS
from balance.kit.moves import ACTION, LISTED, MOVES, card_in
from balance.kit.primitives import SCRATCH_CELLS, as_row, cells, frozen, move_list, scratch, spare_state
from balance.kit.turns import ban
from balance.model import Scenario

# For each card, the games in which it is in any pile, is seen, is in a hand, and is there at the end; then the sum of
# what its bans lose in each game, and of that squared.
IN_GAME, SEEN, HELD, LEFT, LOSS, LOSS_SQUARES, CARD_COLUMNS = range(7)
# For each seat and card: the games and the turns in which it could be chosen, and the turns in which it was.
GAMES_OFFERED, TURNS_OFFERED, TURNS_CHOSEN, SEAT_COLUMNS = range(4)
BANNED_WINNERS = SEAT_COLUMNS  # one more column of `latest`


class Watch(NamedTuple):
    """What the kernel is given, and what it fills in."""

    piles: Ints  # for each: its first cell, and a set of IN_GAME, SEEN and HELD
    shifts: Ints  # `Codes.chosen`
    shares: Ints  # `shares_by_outcome`
    banned_until: Ints  # by seat and card: the game from which no ban is tried
    by_card: Ints
    by_seat: Ints
    marks: Ints  # for each card, the set of its columns that hold in this game
    latest: Ints  # like `by_seat`: the last game or turn that was counted


def new_watch(scenario: Scenario, shares: Ints, banned_until: Ints, follows_piles: bool) -> Watch:
    layout, codes = layout_of(scenario.game.blank_state(scenario.rules)), scenario.game.codes
    plans = np.array(layout[layout[PLANS] : layout[RUNS] if follows_piles else 0], np.int64).reshape(-1, PLAN_CELLS)
    seen, hidden = plans[:, SEERS] != 0, plans[:, NUMBER] != 0
    piles = np.column_stack([plans[:, FIRST], 1 << IN_GAME | seen << SEEN | (seen & hidden) << HELD])
    shifts, (seats, kinds) = np.array(codes.chosen if codes else [0], np.int64), banned_until.shape
    by_card, by_seat = np.zeros((kinds, CARD_COLUMNS), np.int64), np.zeros((seats, kinds, SEAT_COLUMNS), np.int64)
    latest = np.full((seats, kinds, SEAT_COLUMNS + 1), -1, np.int64)
    return Watch(piles, shifts, shares, banned_until, by_card, by_seat, np.zeros(kinds, np.int64), latest)


@over_games
def watch_cards(play: Play, values: MatchValues, first: int, stride: int, games: int, watch: Watch) -> None:
    """A ban starts where the card is first offered. The game is forked there, and goes on with the same dice."""
    game, rules, state, other = play.game, play.rules, frozen(play.state), spare_state(play.state)
    branch = step.new_play(game, other, rules, play.players, scratch(other, DICE_CELLS), move_list(game))
    piles, shifts, marks = as_row(watch.piles), as_row(watch.shifts), as_row(watch.marks)
    log, turn = Log(scratch(other, SCRATCH_CELLS)), 0
    for index in range(first, first + games * stride, stride):
        step.begin(play, values.seed, index, 1, log)
        round_, steps, turn = 1, 0, turn + 1
        _mark(state, piles, marks, False)
        while not step.is_over(play) and round_ <= values.max_rounds and steps < MOST_STEPS:
            seat, action = game.mover(state, rules), 0
            if seat != CHANCE:
                legal = step.legal_actions(game, state, rules, seat, play.listed)
                offered = _choices(play.listed, marks)
                for code in offered:
                    for shift in each(shifts[code & ACTION]):
                        card = card_in(code, shift)
                        marks[card] |= 1 << IN_GAME | 1 << SEEN
                        _count(watch, seat, card, TURNS_OFFERED, turn)
                        if _count(watch, seat, card, GAMES_OFFERED, index) and index < watch.banned_until[seat, card]:
                            step.copy_play(branch, play)
                            cells(other)[len(cells(other)) - 1] = ban(card, seat)
                            _, _, action = step.next_move(branch, round_)
                            winners = rollout(branch, round_, seat, action, values.max_rounds, NO_LIMIT, log)
                            watch.latest[seat, card, BANNED_WINNERS] = winners
                action = step.decide(play, round_, seat, legal, True)
                for shift in each(shifts[action & ACTION] if len(offered) else 0):
                    _count(watch, seat, card_in(action, shift), TURNS_CHOSEN, turn)
            ends, steps = step.act(play, round_, seat, action, True, log), steps + 1
            turn += step.ends_turn(play, seat, ends or step.is_over(play), play.listed)
            _mark(state, piles, marks, False)
            if ends:
                step.end_round(play)
                round_, steps = round_ + 1, 0
        _mark(state, piles, marks, True)
        _add_game(watch, marks, game.winners(state, rules) if step.is_over(play) else 0)


def _choices(listed: Row | None, other: Row) -> Row:
    """The mover's moves, unless there is no choice."""
    if listed is None:
        return part(other, 0, 0)
    return part(listed, MOVES, listed[LISTED] if listed[LISTED] > 1 else 0)


def _count(watch: Watch, seat: int, card: int, column: int, now: int) -> bool:
    """Once in each game or turn. Says whether this is the first time."""
    new = bool(watch.latest[seat, card, column] != now)
    watch.latest[seat, card, column] = now
    watch.by_seat[seat, card, column] += new
    return new


def _mark(state: State, piles: Row, marks: Row, at_end: bool) -> None:
    for at in range(0, len(piles), 2):
        first, columns = piles[at], piles[at + 1] | (at_end and can(piles[at + 1], HELD)) << LEFT
        for entry in part(cells(state), first + HEAD, cells(state)[first + ENTRIES]):
            marks[kind_of(entry)] |= columns


def _add_game(watch: Watch, marks: Row, winners: int) -> None:
    for card in range(len(marks)):
        for column in each(marks[card]):
            watch.by_card[card, column] += 1
        marks[card] = loss = 0
        for seat in range(len(watch.latest)):
            banned = watch.latest[seat, card, BANNED_WINNERS]
            if banned >= 0:
                loss += watch.shares[winners, seat] - watch.shares[banned, seat]
                watch.latest[seat, card, BANNED_WINNERS] = -1
        watch.by_card[card, LOSS] += loss
        watch.by_card[card, LOSS_SQUARES] += loss * loss
