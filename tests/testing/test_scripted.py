"""The driver that authors of games use to script one."""

import random
import re
import runpy
from pathlib import Path

import pytest

from balance import BalanceError, kit
from balance.engine.replay import Replay
from balance.kit import CHANCE, Note
from balance.scenario import load
from balance.testing import ScriptedGame

DOCS = Path(__file__).parents[2] / "docs"
ROLL, POOL, FLIP, PICK, DRAW, CRASH, END = range(7)
GAME = """\
from balance import kit
class State(kit.State):
    turn: int
    got: int
    ended: int
    pool: kit.Row = kit.row(3)
    deck: kit.Row = kit.row(3)
class Event(kit.Event):
    moved = "A player moves"
def start(state, rules, dice):
    state.deck[0], state.deck[2] = 1, dice.roll(4)
def mover(state, rules):
    return state.turn
def legal(state, rules, seat):
    return 0b1111111
def apply(state, rules, seat, action, dice, log):
    log.note(Event.moved, seat, action)
    state.turn = 1 - seat
    if action == 0:
        state.got = dice.roll(6)
    elif action == 1:
        dice.pool(state.pool, 6)
    elif action == 2:
        state.got = dice.chance(0.5)
    elif action == 3:
        state.got = dice.pick(state.deck)
    elif action == 4:
        state.got = dice.draw(state.deck)
    elif action == 5:
        state.got = state.pool[3]
    else:
        state.ended = 1
def over(state, rules):
    return state.ended
def score(state, rules, seat):
    return state.got * seat
def fixed(view, legal, dice, action=2):
    return action
BOTS = [fixed]
"""


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.py").write_text(GAME)
    return ScriptedGame(tmp_path / "game.py", players=[{"bot": "fixed", "action": 3}, "fixed"], dice=[2])


def test_the_manual_has_a_working_example_and_every_member(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tutorial, manual = ((DOCS / page).read_text("utf-8") for page in ("guide/tutorial-game.md", "reference/testing.md"))
    Path("close_shave.py").write_text("".join(re.findall(r"```python\n(# close_shave.*?)```", tutorial, re.DOTALL)))
    Path("example.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    runpy.run_path("example.py")["test_going_bust_loses"]()
    members = {name for name in dir(ScriptedGame("close_shave.py")) if not name.startswith("_")}
    assert members == set(re.findall(r"^\| `(\w+)", manual.partition("| Member |")[2].partition("\n\n")[0], re.M))


def test_each_kind_of_draw_shows_what_it_is_told(game):
    assert list(game.state.deck) == [1, 0, 2]
    assert game.step(ROLL, [5]).after.got == 5
    assert list(game.step(POOL, [2, 6, 3]).after.pool) == [6, 3, 2]
    assert [game.step(FLIP, [side]).after.got for side in (True, False)] == [1, 0]
    assert (game.step(PICK, [2]).after.got, list(game.state.deck)) == (2, [1, 0, 2])
    assert (game.step(DRAW, [0]).after.got, list(game.state.deck)) == (0, [0, 0, 2])
    assert (game.step(DRAW, min).after.got, game.step(ROLL, max).after.got) == (2, 6)


def test_it_keeps_the_steps_and_follows_the_game_to_its_end(game):
    first = game.step(ROLL, [4])
    assert (first[:4], first.before.got, first.notes) == ((1, 0, 0b1111111, ROLL), 0, [Note(0, 0, ROLL)])
    assert (game.mover, game.legal, game.round, game.over) == (1, list(range(7)), 1, False)
    with pytest.raises(BalanceError, match="not over"):
        _ = game.winners
    game.step(ROLL, [3])
    game.step(END)
    assert (game.over, game.mover, game.legal, game.round) == (True, None, [], 2)
    assert (game.winners, game.scores, game.events, first.after.got) == ([1], [0, 3], {"moved": 3}, 4)
    for call in game.step, game.ask:
        with pytest.raises(BalanceError, match=r"is over|No seat is to move"):
            call()
    game.state = first.after
    assert (game.mover, game.state.got) == (1, 4)
    with pytest.raises(BalanceError, match="not a state of the same game"):
        game.state = ScriptedGame("space-race").state


@pytest.mark.parametrize(
    ("action", "dice", "words"),
    [
        (7, [], "Action 7 is not legal for seat 0. Give one of [0, 1, 2, 3, 4, 5, 6]."),
        (None, [], "There is a choice for seat 0."),
        (ROLL, [], "game.py, line 20: Too few dice: a roll(6) follows the 0 given."),
        (POOL, [1, 2], "Too few dice: a pool of 3d6 follows the 2 given."),
        (ROLL, [1, 2], "Only 1 of the 2 dice were used. Remove [2]"),
        (ROLL, 4, "Write dice=[4]."),
        (ROLL, [7], "A roll(6) cannot show 7. Give one of 1 to 6."),
        (ROLL, [True], "cannot show True"),
        (ROLL, [2.5], "cannot show 2.5"),
        (ROLL, lambda faces: 0, "cannot show 0"),
        (FLIP, [1], "A chance(0.5) cannot show 1. Give one of [False, True]."),
        (PICK, [1], "A pick([1, 0, 2]) cannot show 1. Give one of [0, 2]."),
        (DRAW, [3], "A draw([1, 0, 2]) cannot show 3."),
        (CRASH, [], "line 30: In round 1, the game's apply used an index that is out of range."),
    ],
)
def test_a_wrong_step_is_explained_and_changes_nothing(game, action, dice, words):
    before = repr(game.state)
    with pytest.raises(BalanceError, match=re.escape(words)):
        game.step(action, dice)
    assert (repr(game.state), game.steps) == (before, [])


def test_an_empty_deck_is_the_fault_that_it_is_in_a_run(game):
    game.state.deck[0] = game.state.deck[2] = 0
    with pytest.raises(BalanceError, match="a deck 1 to 1,000,000 cards"):
        game.step(DRAW, [0])


def test_asking_a_bot(game):
    assert [game.ask(), game.ask(action=5), game.ask(legal=[1])] == [3, 5, 1]
    assert game.ask("random", legal=[1, 4, 6], dice=[2]) == 4
    for options, words in [
        ({"legal": [0, 1]}, "the bot fixed returned 3"),
        ({"legal": [9]}, "not legal"),
        ({"legal": []}, "empty"),
        ({"bot": "fixd"}, "Did you mean 'fixed'"),
        ({"acton": 1}, "Did you mean 'action'"),
    ]:
        with pytest.raises(BalanceError, match=words):
            game.ask(**options)
    assert not game.steps


def test_a_bot_that_prepares_can_be_asked():
    race = ScriptedGame("space-race", players=2)
    race.state.space[0] = 22
    assert (race.mover, race.legal) == (CHANCE, [])
    race.step(dice=[3])
    assert race.ask("lookahead", rollouts=4, dice=random.Random(1).choice) == 1


def test_it_takes_the_steps_that_the_engine_takes():
    rules = {"venus": None, "mars": 12}
    scenario = load({"game": "space-race", "rules": rules, "players": 3, "seating": "fixed"})
    race = ScriptedGame("space-race", rules=rules, players=3)
    for played in Replay(scenario, 0, interpreted=True).steps():
        step = race.step(dice=list(played.after.table)[1:]) if played.seat == CHANCE else race.step(race.ask())
        assert repr(step) == repr(played)
    assert race.over


@pytest.fixture
def dealt(tmp_path):
    (tmp_path / "dealt.py").write_text(GAME)
    return ScriptedGame(tmp_path / "dealt.py", dice=[2])


def test_rows_compare_print_and_are_set_as_lists(dealt):
    assert dealt.state.deck == [1, 0, 2]
    assert repr(dealt.state.deck) == "[1, 0, 2]"
    dealt.state.deck = [0, 3, 0]
    dealt.state.deck[0] = 5
    dealt.state.deck[1:] = [1, 1]
    taken = dealt.step(DRAW, dice=[1])
    assert (taken.before.deck, taken.after.deck, dealt.state.deck) == ([5, 1, 1], [5, 0, 1], [5, 0, 1])


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("deck", [1, 2], "a list of 3 whole numbers"),
        ("deck", 1, "a list of 3 whole numbers"),
        ("got", 2.5, "a whole number"),
        ("dekc", [1, 2, 3], "Did you mean 'deck'"),
    ],
)
def test_a_field_refuses_what_it_cannot_hold(dealt, name, value, message):
    before = repr(dealt.state)
    with pytest.raises(BalanceError, match=message):
        setattr(dealt.state, name, value)
    assert repr(dealt.state) == before


def test_an_event_that_the_game_lacks_is_not_counted_as_zero(dealt):
    class Event(kit.Event):
        moved = "A player moves"

    assert dealt.events["moved"] == 0
    dealt.step(END)
    assert dealt.events[Event.moved] == 1
    with pytest.raises(BalanceError, match="Did you mean 'moved'"):
        dealt.events["movde"]


def test_a_bot_is_asked_for_by_name(dealt):
    with pytest.raises(BalanceError, match='"max", in quotes'):
        dealt.ask(max)
