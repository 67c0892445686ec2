"""Each rule, on scripted dice."""

import pytest

from balance.games.space_race import ABSTAIN, LOST, blame
from balance.kit import CHANCE, NOBODY
from balance.testing import ScriptedGame


class Race(ScriptedGame):
    def __init__(self, *spaces, **rules):
        super().__init__("space-race", players=len(spaces), rules=rules)
        for seat, space in enumerate(spaces):
            self.state.space[seat] = space

    def roll(self, *faces):
        assert self.mover == CHANCE
        self.step(dice=faces)
        return self

    def take(self, face, slingshot=None):
        self.step(list(self.state.table).index(face), [slingshot] if slingshot else [])
        return self

    def abstain(self):
        self.step(ABSTAIN)
        return self

    @property
    def spaces(self):
        return list(self.state.space)

    @property
    def blamed(self):
        assert self.over and not self.winners
        return blame(self.state, self.rules)


def test_a_round_drafts_three_dice_and_the_fourth_player_passes():
    race = Race(0, 0, 0, 0).roll(2, 6, 3).take(6).take(2).take(3)
    assert race.legal == [ABSTAIN]
    race.abstain()
    assert race.spaces == [6, 2, 3, 0]
    assert race.events == {"pass": 1}
    assert race.roll(1, 1, 1).mover == 1


def test_only_one_player_may_abstain():
    race = Race(0, 0, 0, 0).roll(1, 2, 3).abstain()
    assert ABSTAIN not in race.legal
    assert race.take(1).take(2).take(3).events == {"abstain": 1}
    assert ABSTAIN in race.roll(1, 2, 3).legal


@pytest.mark.parametrize("limit", [0, 1, 2, 3])
def test_the_abstention_limit(limit):
    race = Race(0, 0, 0, 0, abstentions=limit).roll(1, 2, 3)
    for _ in range(limit):
        race.abstain()
    assert ABSTAIN not in race.legal


@pytest.mark.parametrize(
    ("roll", "space", "ending"), [(5, 13, "flies_on"), (17, 25, "lands"), (18, LOST, "overshoots")]
)
def test_the_slingshot(roll, space, ending):
    race = Race(5, 0).roll(3).take(3, slingshot=roll)
    assert race.spaces[0] == space
    assert race.events == {"slingshot": 1, f"slingshot_{ending}": 1}
    assert race.over == (space == 25)


def test_only_arriving_on_venus_fires_it():
    assert Race(5, 0).roll(4).take(4).spaces == [9, 0]
    assert Race(8, 0).roll(4).abstain().spaces == [8, 0]
    assert Race(5, 0, venus=None).roll(3).take(3).spaces == [8, 0]
    assert Race(8, 0, mars=10, overshoot="stay").roll(5).take(5).spaces == [8, 0]


def test_landing_on_mars_ends_the_game_at_once():
    race = Race(0, 21, 21, 0).roll(4, 4, 1).take(1).take(4)
    assert race.over and race.winners == [1]


@pytest.mark.parametrize(("overshoot", "space"), [("lose", LOST), ("stay", 23), ("bounce", 22), ("win", 25)])
def test_overshooting(overshoot, space):
    race = Race(23, 0, overshoot=overshoot).roll(5).take(5)
    assert race.spaces[0] == space
    assert race.over == (overshoot == "win")


def test_a_slingshot_that_overshoots_stays_where_the_turn_began():
    assert Race(5, 0, overshoot="stay").roll(3).take(3, slingshot=20).spaces == [5, 0]


def test_bounces():
    assert Race(9, 0, mars=10, overshoot="bounce").roll(3).take(3, slingshot=1).spaces == [9, 0]
    assert Race(7, 0, mars=10, overshoot="bounce").roll(1).take(1, slingshot=4).spaces == [8, 0]  # fires once
    assert Race(1, 0, mars=3, venus=2, overshoot="bounce").roll(1).take(1, slingshot=20).spaces == [0, 0]


def test_an_overshoot_is_forced_only_with_no_safe_die_and_no_abstention():
    assert Race(23, 0, 0).roll(5, 6).take(5).events["overshoot_by_choice"] == 1
    assert Race(0, 23, 0).roll(5, 1).abstain().take(5).events["overshoot_by_choice"] == 1
    assert Race(0, 23, 0).roll(5, 6).abstain().take(5).events == {"abstain": 1, "overshoot_by_force": 1}


def test_the_lost_still_take_dice_abstain_and_skipper():
    race = Race(LOST, LOST, 0).roll(6, 2).take(6).abstain().take(2)
    assert race.spaces == [LOST, LOST, 2]
    assert race.roll(1, 1).mover == 1


def test_without_spoilers_the_lost_are_skipped_but_the_skipper_rotates_as_ever():
    race = Race(0, LOST, 0, spoilers=False).roll(6, 2).take(6)
    assert race.mover == 2
    race.take(2).roll(1, 3)
    assert (race.state.skipper, race.mover) == (1, 2)


def test_the_last_rover_must_still_land():
    race = Race(24, LOST).roll(3).abstain().take(3)
    assert not race.over


def test_blame():
    assert Race(LOST, 24).roll(3).abstain().take(3).blamed == 0
    assert Race(LOST, 24, abstentions=0, dice=2).roll(3, 3).take(3).take(3).blamed == NOBODY
    assert Race(LOST, 24, dice=2).roll(3, 1).abstain().take(3).blamed == NOBODY  # it had a safe die
    assert Race(LOST, 5).roll(3).abstain().take(3, slingshot=20).blamed == NOBODY  # so had this one
    assert Race(LOST, LOST, 24, abstentions=2).roll(3, 3).abstain().abstain().take(3).blamed == 1


def test_a_fixed_skipper():
    assert Race(0, 0, skipper="fixed").roll(1).take(1).abstain().roll(1).mover == 0


@pytest.mark.parametrize(
    ("spaces", "skipper"), [((9, 5, 3, 7), 2), ((3, 5, 3, 3), 2), ((3, 5, 6, 7), 0), ((9, LOST, 5, 4), 3)]
)
def test_the_last_placed_rover_becomes_skipper(spaces, skipper):
    race = Race(*spaces, skipper="last-place", abstentions=4).roll(1, 1, 1)
    assert race.abstain().abstain().abstain().abstain().state.skipper == skipper


def test_head_starts():
    assert list(ScriptedGame("space-race", rules={"start": [0, 1, 2, 3]}).state.space) == [0, 1, 2, 3]
    assert list(ScriptedGame("space-race", rules={"start": 2}).state.space) == [2, 2, 2, 2]
