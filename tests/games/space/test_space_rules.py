"""Each rule of Space!, scripted, and what must hold in any game."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from balance.games import space as game
from balance.games.space import Event
from balance.games.space.board import tile
from balance.games.space.bots import doomed
from balance.games.space.fights import PAPER, ROCK
from balance.games.space.flights import EVADE_BY, RECALL, STAY, distance_of
from balance.games.space.play import find_decision
from balance.games.space.rules import STATION
from balance.games.space.ships import NO_SHIP, seat_of
from balance.games.space.state import DOCKED, FIGHT, LOST, MOVE, PAIR
from balance.kit import CHANCE
from balance.testing import ScriptedGame

A, B = 0, 4  # the captains; their drones follow
WIN, LOSE, TIE = (PAPER, ROCK), (ROCK, PAPER), (ROCK, ROCK)  # for team A


class Table(ScriptedGame):
    """Given `ships`, only those are in play."""

    def __init__(self, ships=None, **rules):
        super().__init__("space", rules={"board": "." * 12, **rules})
        if ships:
            for ship in range(8):
                self.state.space[ship] = ships.get(ship, LOST)
            find_decision(self.state, self.rules)

    def play(self, *actions):
        for action in actions:
            self.step(action)
        return self

    def finish_round(self, *throws):
        """Every ship stays, and exactly these throws are made."""
        throws, round_ = list(throws), self.state.round
        while self.state.round == round_ and not self.over:
            self.step(STAY, throws.pop(0) if self.state.phase == FIGHT else ())
        assert not throws
        return self

    def at(self, *ships):
        return [self.state.space[ship] for ship in ships]


def test_all_start_on_the_third_space_and_the_teams_take_turns_to_lead():
    for alternate, second in (True, [2, 0, 3, 3, 3, 1, 1, 1]), (False, [0, 2, 1, 1, 1, 3, 3, 3]):
        table = Table(board="..S..", alternate=alternate)
        assert table.at(*range(8)) == [3] * 8
        assert [seat_of(table.step(STAY).before.ship) for _ in range(8)] == [0, 2, 1, 1, 1, 3, 3, 3]
        table.finish_round()
        assert [seat_of(table.step(STAY).before.ship) for _ in range(8)] == second


def test_a_captain_flies_three_and_drones_share_seven():
    table = Table()
    assert table.legal == [0, 1, 2, 3]
    assert table.play(3, 3).legal == list(range(8))
    assert table.play(5).legal == [0, 1, 2]
    assert table.play(2).state.ship == B + 1


def test_recall_gathers_the_surviving_drones_for_a_move_until_one_docks():
    table = Table({A: 6, 1: 2, 2: 9}).play(RECALL)
    assert (table.at(1, 2, 3), table.legal) == ([6, 6, LOST], [0, 1, 2])
    assert RECALL not in Table({A: 6, 1: 2, 2: DOCKED}).legal
    assert Table({A: DOCKED, 1: 2}).state.ship == 1
    assert Table({A: 6, 1: 2}, recall_cost=0).play(RECALL).legal == [0, 1, 2, 3]


def test_the_front_tile_goes_to_the_back():
    table = Table({A: 1, B: 4}, board="S...O").finish_round()
    assert table.at(A, B) == [LOST, 3]
    names = [space.name for space in game.picture(table.state, table.rules).spaces]
    assert names == ["", "", "", "Black hole", "Station", "Colony"]
    assert Table({A: 1, B: 4}, board="S...O", conveyor="slide").finish_round().at(A, B) == [1, LOST]
    assert Table({A: 1, B: 4}, board="S...O", conveyor="off").finish_round().at(A, B) == [1, 4]


def test_captains_play_best_of_three_and_the_loser_retreats_two():
    assert Table({A: 6, B: 6}, conveyor="off").finish_round(WIN, TIE, LOSE, WIN).at(A, B) == [6, 4]


def test_a_captain_and_a_drone_play_best_of_three():
    assert Table({A: 6, 5: 6}, conveyor="off").finish_round(LOSE, LOSE).at(A, 5) == [4, 6]
    assert Table({A: 6, 5: 6}).finish_round(WIN, LOSE, WIN).state.disabled[5]


def test_drones_throw_once_and_the_loser_misses_one_turn():
    table = Table({1: 6, 5: 6}).finish_round(WIN)
    assert table.state.ship == 1  # though team B leads
    assert table.play(1).state.phase == PAIR
    assert not table.finish_round().state.disabled[5]


def test_fights_wait_for_the_last_ship_and_pair_captains_first():
    table = Table({A: 6, 1: 6, 2: 6, B: 6, 7: 5}, evade=False).play(0, 0, 0, 0)
    assert table.state.phase == MOVE
    assert list(table.play(1, 0).state.foe) == [B, 7, -1, -1]
    assert list(Table({A: 6, 3: 6, 5: 6}, evade=False).play(0, 0, 0, 0).state.foe) == [-1, -1, -1, 5]


def test_a_black_hole_destroys_what_lands_on_it_but_not_what_flies_over():
    assert Table(board="...O....").play(1, 2, 1).at(A, B, 1) == [LOST, 5, LOST]
    assert Table({A: 6, B: 6}, board="...O....").finish_round(WIN, WIN).at(B) == [LOST]
    assert Table({A: 2, B: 2}, conveyor="off").finish_round(WIN, WIN).at(B) == [LOST]


def test_stations_are_free_of_combat():
    assert Table(board="..S..").finish_round().at(*range(8)) == [2] * 8


@pytest.mark.parametrize(("rule", "first", "second"), [("choke", 2, 1), ("stop", 2, 2), ("slow", 7, 5)])
def test_a_belt_restricts_movement(rule, first, second):
    table = Table({1: 3, 2: 3, 3: 5}, board="....A.......", asteroid=rule)
    assert max(table.legal) == first
    assert max(table.play(2).legal) == second
    assert max(table.play(0).legal) == (1 if rule == "slow" else 5)


def test_spare_moves_evade_forward_or_back():
    table = Table({A: 5, B: 6, 5: 7}).play(1, 0, 0)
    assert table.legal == [STAY, EVADE_BY - 2, EVADE_BY - 1, EVADE_BY + 2]
    assert game.describe(table.step(EVADE_BY - 1), table.rules, []) == "Captain A evades 1 back to space 5."
    assert table.finish_round().at(A, B) == [4, 5]
    assert Table({A: 5, B: 6}, board=".....A..").play(1, 0).state.ship == B  # the belt holds A


def test_the_colony_has_eight_spaces_worth_double_to_captains_and_half_to_drones():
    table = Table(board="...").play(*[1] * 8).finish_round()
    assert list(table.state.berth) == [8, 6, 5, 4, 7, 3, 2, 1]
    assert table.scores == [16, 7.5, 14, 3]
    assert table.over
    assert table.winners == [0, 1]


def test_a_tie_goes_to_the_first_to_dock_and_nobody_wins_without_docking():
    table = Table({B: 12, 1: 12}, captain_points=0.7, drone_points=0.8).play(1, 1).finish_round()
    assert table.winners == [2, 3]
    table = Table({A: 9}, last_round=1).finish_round()
    assert table.over
    assert table.winners == []


def test_a_replay_says_when_a_drone_recovers():
    table = Table({A: 6, 1: 4})
    table.state.disabled[1] = 1
    assert game.describe(table.play(STAY).step(), table.rules, []).startswith("Drone A1 is no longer disabled. ")


def test_a_recall_can_cost_every_move_and_ignores_belts_and_lost_turns():
    assert RECALL not in Table({A: 6, 1: 2}, recall_cost=3, captain_moves=2).legal
    table = Table({A: 6, 1: 2, 2: 2}, board=".....A......", recall_cost=3)
    table.state.disabled[1] = 1
    assert (table.play(RECALL).at(1, 2), table.state.ship, max(table.legal)) == ([6, 6], 2, 7)
    assert Table({A: 6, 1: 2}, board=".....A......", asteroid="slow").play(RECALL, 0).legal == [0, 1]


@pytest.mark.parametrize(("rule", "evaders"), [("choke", [5, 6]), ("stop", [2, 5, 6]), ("slow", [1, 2, 5, 6])])
def test_who_may_evade_after_entering_a_belt(rule, evaders):
    table = Table({1: 4, 2: 8, 5: 5, 6: 8}, board="....A.......", asteroid=rule).play(1, 0, 0, 0)
    assert [table.step(STAY).before.ship for _ in range(len(evaders) + 1)] == [*evaders, NO_SHIP]


def test_an_evasion_obeys_the_tiles_and_ends_on_the_track():
    def evasions(ships, **rules):
        return [distance_of(action) for action in Table(ships, **rules).play(*[STAY] * len(ships)).legal]

    assert evasions({1: 6, 5: 6, 6: 5, 7: 7}, board="..A.S...") == [0, -3, -2, -1, 2]
    assert evasions({1: 3, 5: 3}, board="..A...", asteroid="slow") == [0, -1, 1]
    assert evasions({A: 2, B: 2}, board="....") == [0, -1, 1, 2]
    assert evasions({A: 2, B: 2}, evade=False) == []
    assert Table({A: 5, B: 5}, board="...O..").play(0, 0, EVADE_BY - 1).at(A) == [LOST]


def test_a_retreat_crosses_belts_and_starts_no_fight():
    table = Table({A: 6, B: 6, 1: 3}, board="....A...", retreat=3, conveyor="off")
    assert table.finish_round(WIN, WIN).at(A, B, 1) == [6, 3, 3]


def test_sliding_tiles_come_round_again():
    table = Table({A: 3}, board="O....", conveyor="slide").finish_round().finish_round()
    assert table.at(A) == [3]
    assert table.finish_round().at(A) == [LOST]


def admirals_choice(table):
    return table.ask("admiral")


def test_admiral_recalls_drones_from_behind_a_belt_but_not_from_beyond_one():
    assert admirals_choice(Table({A: 6, 1: 3, 2: 3}, board="....A.......")) == RECALL
    assert admirals_choice(Table({A: 3, 1: 6, 2: 2}, board="....A.......")) != RECALL
    assert admirals_choice(Table({A: 1, 1: 2}, recall_cost=0)) != RECALL


def test_admiral_shuns_shields_ambushes_and_evades_where_a_retreat_is_fatal():
    board = {"board": "....O......."}  # a captain beaten on space 7 falls into the hole
    assert admirals_choice(Table({A: 4, 5: 6}, **board)) == 2
    assert admirals_choice(Table({A: 4, 1: 4, 2: 6, 5: 6}, recall_cost=3, **board)) == 3
    assert admirals_choice(Table({A: 4, 1: 4, 5: 6}, **board).play(3)) == 3
    assert admirals_choice(Table({B: 4, 1: 3}, **board).play(3)) == 4
    assert admirals_choice(Table({A: 7, 5: 7, 6: 8, 7: 9}, captain_moves=2, **board).play(0, 0, 0, 0)) == EVADE_BY - 1


@pytest.mark.parametrize(
    "rules", [{"board": ".."}, {"board": "..O."}, {"board": "...0"}, {"throws": [[1, 0, 0], [2, 0, 0]]}]
)
def test_unplayable_rules_are_refused(rules):
    with pytest.raises(ValidationError):
        game.Rules(players=4, **rules)


RULES = {
    "board": st.from_regex(r"[.SAO]{2}[.SA][..SAO]{0,12}", fullmatch=True),
    "conveyor": st.sampled_from(["ride", "off", "slide"]),
    "asteroid": st.sampled_from(["choke", "stop", "slow"]),
    "recall_cost": st.integers(0, 3),
    "evade": st.booleans(),
    "alternate": st.booleans(),
    "captain_moves": st.integers(0, 9),
    "drone_moves": st.integers(0, 12),
    "retreat": st.integers(0, 4),
    "last_round": st.integers(1, 12),
}


@settings(max_examples=60, deadline=None)
@given(st.fixed_dictionaries(RULES), st.integers(0, 2**32))
def test_what_holds_in_any_game(rules, seed):
    table, random = Table(**rules), np.random.default_rng(seed)
    state, rules, spent = table.state, table.rules, {}
    while not table.over:
        seat, action = table.mover, STAY
        if seat != CHANCE:
            choices = [table.ask(bot) for bot in ("admiral", "racer")]
            assert all(choice in table.legal for choice in choices)
            ends = {action: state.space[state.ship] + distance_of(action) for action in table.legal}
            safe = [action for action, end in ends.items() if action != RECALL and not doomed(state, rules, end)]
            assert not safe or set(choices) <= {*safe, RECALL}
            action, turn = int(random.choice([*choices, random.choice(table.legal)])), (state.round, seat)
            spent[turn] = spent.get(turn, 0) + (rules.recall_cost if action == RECALL else abs(distance_of(action)))
            assert spent[turn] <= (rules.drone_moves if seat % 2 else rules.captain_moves)
        step = table.step(action, random.choice)
        before = step.before
        assert game.describe(step, rules, [])
        if any(note.event == Event.throw for note in step.notes):
            assert tile(before, rules, before.space[before.ship]) != STATION
        assert all(new == old for old, new in zip(before.space, state.space, strict=True) if old in (LOST, DOCKED))
        spaces = game.picture(state, rules).spaces
        assert all(0 <= note.value < len(spaces) for note in step.notes if note.event in game.PLACED)
    berths = list(state.berth)
    assert sorted(filter(None, berths)) == list(range(9 - list(state.space).count(DOCKED), 9))
    points = [2 * berths[captain] + sum(berths[captain + 1 : captain + 4]) / 2 for captain in (A, B)]
    assert points == [game.score(state, rules, seat) + game.score(state, rules, seat + 1) for seat in (0, 2)]
    if points[0] != points[1]:
        assert game.winners(state, rules) == (0b0011 if points[0] > points[1] else 0b1100)
