"""What is linked into a kernel changes no game, and what is not linked is free to change."""

from pathlib import Path

import numpy as np
import pytest

from balance.compiler import bits, compiled, units
from balance.engine import linking
from balance.engine.trace import follow, traces
from balance.kit.primitives import nth
from balance.scenario import load
from tests.engine.records import records

GAME = """\
from balance import kit
PLAYERS = 1, 2, 4
KINDS = {"rest": kit.bit(0)}
class Event(kit.Event):
    found = "A pile is not empty"
class Rules(kit.Rules):
    piles: int = 3
    turns: int = 9
class State(kit.State):
    turn: int
    points: kit.Row = kit.row("players")
    pile: kit.Row = kit.row("piles")
    rests: kit.Row = kit.row("players")
def start(state, rules, dice):
    state.pile[-1] = dice.roll(6)
def mover(state, rules):
    return kit.CHANCE if state.turn % 4 == 3 else state.turn % rules.players
def legal(state, rules, seat):
    return 1 if state.turn == 1 else 7
def apply(state, rules, seat, action, dice, log):
    at = dice.roll(len(state.pile)) - 1
    if seat == kit.CHANCE:
        state.pile[at] += 4
    elif action:
        log.note(Event.found, seat, when=state.pile[at] > 0)
        state.points[seat] += action * state.pile[at]
    else:
        state.rests[seat] += 3
    state.turn += 1
def over(state, rules):
    return state.turn >= rules.turns
def score(state, rules, seat):
    return state.points[seat] + state.rests[seat]
def fixed(view, legal, dice, action=2):
    return action if kit.can(legal, action) else kit.lowest(legal)
def restless(view, legal, dice):
    return 1 + dice.chance(0.3)
BOTS = [fixed, restless]
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(linking, "_linked", linking.defaultdict(list))

    def scenario(text=GAME, **settings):
        Path("game.py").write_text(text)
        return load({"game": "game.py", "players": ["fixed", "random"], **settings})

    return scenario


def agrees_with_python(scenario):
    for first in range(2):
        np.testing.assert_array_equal(*(records(scenario, way, first, 40) for way in ("compiled", "interpreted")))


def test_no_match_plays_on_a_kernel_that_was_linked_for_less(game):
    lineups = [
        ["fixed", "fixed"],
        ["fixed", {"bot": "fixed", "action": 0}],
        ["fixed", "random"],
        [{"bot": "fixed", "mistakes": "50%"}, "random"],
        ["restless", "random"],
        ["restless", "fixed"],  # one too many to link
        ["restless", "fixed", "random"],
    ]
    for players in lineups:
        agrees_with_python(game(players=players))
    assert [len(each) for each in linking._linked.values()] == [linking.MOST_LINEUPS, 1]


def test_other_rules_compile_and_link_nothing(game):
    agrees_with_python(game())
    before = set(units._units)
    agrees_with_python(game(rules={"piles": 7, "turns": 12}, seed=5, max_rounds=3))
    assert set(units._units) == before


def test_an_edit_makes_a_unit_of_that_function_alone_and_one_kernel(game):
    def play(text):
        scenario = game(text)
        records(scenario, "compiled", 0, 1)
        list(traces(scenario, 0, 1, 20, False))
        return set(units._units), list(compiled(follow).signatures)

    before, after = play(GAME), play(GAME.replace("+= 4", "+= 5"))
    assert len(after[0] - before[0]) == 2
    assert after[1] == before[1] != []


def test_a_large_game_calls_its_bots_by_address(game, monkeypatch):
    monkeypatch.setattr(linking, "SMALL", 10)
    agrees_with_python(game())
    assert not linking._linked


def test_the_nth_action_is_found_without_bmi2(monkeypatch, tmp_path):
    def pick(actions, skips):
        return nth(actions, skips)

    monkeypatch.setenv("BALANCE_CACHE", str(tmp_path))
    monkeypatch.setattr(bits, "FEATURES", "")
    actions = [0, 3, 4, 40, 62]
    assert [compiled(pick)(sum(1 << each for each in actions), skips) for skips in range(5)] == actions
