"""A specialised function does what its text does, in the same order, with fewer calls."""

import sys
import traceback
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import balance
from balance.engine.forks import COLUMNS, fork
from balance.engine.match import match
from balance.engine.specialising import source, specialised
from balance.engine.specialising.shortcuts import SHORTCUTS
from balance.engine.trace import Tracer
from balance.kit import checks, lanes
from balance.kit.lanes import not_, where
from balance.scenario import load

PIG = Path(balance.__file__).parents[1] / "scenarios" / "pig.yaml"
LIMIT = 3


class Pair(NamedTuple):
    one: int
    other: int

    def gap(self, times=2):
        return (self.other - self.one) * times


def noted(log, value):
    log.append(value)
    return value


def doubled(value):
    value *= 2
    return value


def first_above(log, least):
    for outer in range(LIMIT):
        inner = 0
        while inner < LIMIT:
            if noted(log, outer * inner) > least:
                return outer, inner
            inner += 1
    return log.append("none")


def both_sides_of_where_are_worked_out(log, n):
    return where(n > 1, noted(log, "yes"), noted(log, "no"))


def only_one_side_of_a_choice_is(log, n):
    return noted(log, "yes") if n > 1 else noted(log, "no"), n > 1 and noted(log, 1), 0 < n < noted(log, 2)


def arguments_keep_their_order(log, n):
    return max(len(log), noted(log, n), len(log) * 2), len(log) + noted(log, n)


def a_cell_is_read_before_what_is_added_to_it(log, n):
    log.append(n)
    log[-1] += noted(log, 10)


def a_helper_does_not_change_its_callers_variable(log, n):
    return doubled(n) + n


def a_return_leaves_every_loop_of_the_helper_alone(log, n):
    for least in range(n + 2):
        log.append(first_above(log, least))


def a_loop_asks_its_question_each_time(log, n):
    while noted(log, n) > 0:
        n -= 1
        if not_(n % 2):
            continue
        log.append("odd")


def a_tuple_keeps_the_values_that_it_was_made_of(log, n):
    for step in range(LIMIT):
        pair = Pair(n, step // 2)
        n += step
        if step == 0:
            earliest = pair
        log.append((pair, pair.one, pair.gap(), earliest.other, earliest.gap(3), isinstance(pair, Pair)))


def variables_swap(log, n):
    other = LIMIT
    before, n, other = n, other, n
    return before, n, other


def constants_decide(log, n):
    if LIMIT == 3 or noted(log, "never"):
        return True & n, True & (n > 0), LIMIT < 0 and n, where(LIMIT > 2, n, -n)
    return None


def what_is_not_plain_enough_is_called(log, n):
    return squares(noted(log, n)) + squares(limit=n)


def squares(limit):
    return [each * each for each in range(limit)]


def reads_too_far(log, n):
    return where(True, 0, log[n])


@pytest.fixture(autouse=True)
def this_file_is_the_engines(monkeypatch):
    monkeypatch.setattr(source, "PACKAGES", (*source.PACKAGES, __name__))


@pytest.mark.parametrize(
    "function",
    [
        both_sides_of_where_are_worked_out,
        only_one_side_of_a_choice_is,
        arguments_keep_their_order,
        a_cell_is_read_before_what_is_added_to_it,
        a_helper_does_not_change_its_callers_variable,
        a_return_leaves_every_loop_of_the_helper_alone,
        a_loop_asks_its_question_each_time,
        a_tuple_keeps_the_values_that_it_was_made_of,
        variables_swap,
        constants_decide,
        what_is_not_plain_enough_is_called,
    ],
)
def test_it_does_the_same(function):
    assert specialised(function) is not function
    for n in range(4):
        written, quick = [], []
        assert repr((specialised(function)(quick, n), quick)) == repr((function(written, n), written))


def test_an_error_is_still_raised_and_at_its_line():
    with pytest.raises(IndexError) as raised:
        specialised(reads_too_far)([], 0)
    assert traceback.extract_tb(raised.tb)[-1].line == "return where(True, 0, log[n])"


@pytest.mark.parametrize(("helper", "more"), [(checks.whole, (0, 5)), (checks.truth, (2,)), (lanes.exactly, ())])
def test_a_shortcut_answers_as_its_helper_does(helper, more):
    def answer(function, value):
        try:
            return repr(function(value, *more))
        except (checks.WrongAnswer, TypeError) as error:
            return type(error)

    for value in -1, 0, 1, 5, 6, True, False, 2.0, 2.5, float("nan"), np.int64(3), np.True_, None:
        assert answer(SHORTCUTS[helper], value) == answer(helper, value)


def test_games_and_bots_are_left_as_they_are_written():
    for function in load({"game": "space-race"}).game.apply, load(PIG).players[0].bot.function:
        assert specialised(function) is function


@pytest.mark.parametrize(
    "play",
    [
        lambda pig: match(pig, "interpreted").records(0, 1, 5),
        lambda pig: match(pig, "interpreted").run(fork, 0, 1, 1, np.empty((200, len(COLUMNS)), np.int64)),
        lambda pig: Tracer(pig, interpreted=True).follow(0, 1, 5),
    ],
    ids=["play", "forks", "trace"],
)
def test_a_step_calls_none_of_the_engines_helpers(play):
    pig, calls = load(PIG), Counter()
    play(pig)
    sys.setprofile(lambda frame, event, _: calls.update([frame.f_code] if event == "call" else []))
    try:
        play(pig)
    finally:
        sys.setprofile(None)
    steps = calls[pig.game.apply.__closure__[0].cell_contents.__code__]
    often = {
        code.co_name
        for code, times in calls.items()
        if times > steps / 4 and Path(code.co_filename).match("balance/*/*")
    }
    guards = {"mover", "legal", "apply", "round_over", "over", "standing", "place", "one_game", "guard"}
    called_by_pig = {"roll", "note", "bit", "__getitem__", "__setattr__", "__contains__"}
    assert {"apply", "roll"} <= often <= guards | called_by_pig
