"""What holds under any rules and any legal play, and the bots against a plain reading of their rules."""

from random import Random

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from balance.games.space_race import ABSTAIN, LOST, winners
from balance.kit import CHANCE, each
from balance.scenario import load
from balance.testing import ScriptedGame
from tests.engine.records import records
from tests.games.space_race.test_figures import results

BOTS = ["greedy", "venus-seeker", "saboteur", "random"]


@st.composite
def races(draw, players=None, most_dice=7, largest=30):
    players = players or draw(st.integers(2, 8))
    mars = draw(st.integers(2, largest))
    venus = draw(st.none() | st.integers(1, mars - 1))
    return players, {
        "mars": mars,
        "venus": venus,
        "slingshot": draw(st.integers(1, 20)),
        "dice": draw(st.integers(1, most_dice)),
        "sides": draw(st.integers(1, 12)),
        "start": draw(st.permutations([0, *(draw(st.integers(0, mars - 1)) for _ in range(players - 1))])),
        "abstentions": draw(st.integers(0, 3)),
        "overshoot": draw(st.sampled_from(["lose", "stay", "bounce", "win"])),
        "spoilers": draw(st.booleans()),
        "skipper": draw(st.sampled_from(["rotates", "fixed", "last-place"])),
    }


def lineups(players):
    player = st.fixed_dictionaries({"bot": st.sampled_from(BOTS), "mistakes": st.sampled_from([0, 0, 0.2])})
    return st.lists(player, min_size=players, max_size=players)


def random_play(race, seed):
    """Yields the game before each step, with the action about to be taken, and once more at the end."""
    random, game = Random(seed), ScriptedGame("space-race", players=race[0], rules=race[1])
    for _ in range(300):
        if game.over:
            break
        action = 0 if game.mover == CHANCE else random.choice(game.legal)
        yield game, action
        game.step(action, random.choice)
    yield game, None


@given(races(), st.integers(0, 2**32))
def test_the_rules_hold_under_any_legal_play(race, seed):
    rounds, lost, acted = 0, set(), []
    for game, action in random_play(race, seed):
        state, rules = game.state, game.rules
        assert all(state.space[seat] == LOST for seat in lost)
        assert all(space == LOST or 0 <= space <= rules.mars for space in state.space)
        lost = {seat for seat, space in enumerate(state.space) if space == LOST}
        assert game.over == (rules.mars in state.space or len(lost) == rules.players)
        if action is None:
            assert list(each(winners(state, rules))) == [
                s for s, space in enumerate(state.space) if space == rules.mars
            ]
            assert winners(state, rules).bit_count() <= 1
        elif game.mover == CHANCE:
            assert not any(state.table)
            assert not rounds or not rules.spoilers or len(acted) == rules.players
            if rules.skipper != "last-place":
                assert state.skipper == (rounds % rules.players if rules.skipper == "rotates" else 0)
            rounds, rolled, taken, abstained, acted = rounds + 1, None, [], 0, []
        else:
            shown = [face for face in state.table if face]
            rolled = rolled or shown
            assert len(rolled) == rules.dice and sorted(shown + taken) == sorted(rolled)
            acted.append((game.mover - state.skipper) % rules.players)
            assert acted == sorted(set(acted))
            assert rules.spoilers or game.mover not in lost
            abstained += action == ABSTAIN and bool(shown)
            assert abstained <= rules.abstentions
            taken += [state.table[action]] if action != ABSTAIN else []


def plainly(bot, game, legal, waits):
    """The face that the bot takes, or 0 to abstain: its rules with ordinary `if`s, line by line."""
    state, rules, seat = game.state, game.rules, game.mover
    dice, at = sorted((face for face in state.table if face), reverse=True), state.space[seat]

    def wins(face, space):
        return space != LOST and (
            space + face == rules.mars or (rules.overshoot == "win" and space + face > rules.mars)
        )

    def safe(face, space):
        return space + face <= rules.mars or rules.overshoot == "win"

    winning = [face for face in dice if wins(face, at)]
    if bot == "venus-seeker" and at != LOST and 1 <= rules.venus - at <= rules.sides and not winning:
        if rules.venus - at in dice:
            return rules.venus - at
        if waits and ABSTAIN in legal:
            return 0
        if short := [face for face in dice if at + face < rules.venus]:
            return short[0]
    if bot == "saboteur":
        order = [(state.skipper + turn) % rules.players for turn in range(rules.players)]
        targets = [state.space[s] for s in order[order.index(seat) + 1 :] if state.space[s] != LOST]
        if winning:
            return winning[0]
        for target in targets:
            for face in dice:
                if wins(face, target) and dice.count(face) == 1 and (at == LOST or safe(face, at)):
                    return face
        if ABSTAIN in legal and any(not any(safe(face, target) for face in dice) for target in targets):
            return 0
    if at == LOST:
        return dice[0]
    return next((face for face in dice if safe(face, at)), 0 if ABSTAIN in legal else dice[-1])


@settings(max_examples=150)
@given(races(), st.integers(0, 2**32), st.booleans(), st.booleans())
def test_the_bots_follow_their_rules(race, seed, waits, may_abstain):
    for game, action in random_play(race, seed):
        if action is not None and game.mover != CHANCE and any(game.state.table):
            legal = [option for option in game.legal if may_abstain or option != ABSTAIN]
            for bot, parameters in ("greedy", {}), ("venus-seeker", {"waits": waits}), ("saboteur", {}):
                chosen = game.ask(bot, legal=legal, **parameters)
                assert chosen in legal
                assert game.state.table[chosen] == plainly(bot, game, legal, waits)


@settings(max_examples=60)
@given(st.data(), races(largest=107) | races() | races(players=4), st.integers(0, 2**40), st.sampled_from([2, 9, 400]))
def test_lanes_equal_one_at_a_time_game_by_game(data, race, first, max_rounds):
    players, rules = race
    if players == 4 and data.draw(st.booleans()):
        rules["dice"] = 3  # the usual table has a kernel of its own
    lineup = data.draw(lineups(players))
    scenario = load({"game": "space-race", "players": lineup, "rules": rules, "max_rounds": max_rounds})
    assert scenario.rules.fit_lanes()
    lanes, single = (records(scenario, way, first, 700) for way in ("lanes", "compiled"))
    np.testing.assert_array_equal(lanes, single)
    if max_rounds < 10:
        np.testing.assert_array_equal(records(scenario, "interpreted", first, 3), single[:, :3])


@settings(max_examples=15)
@given(st.data(), races(most_dice=10, largest=200))
def test_outcomes_sum_to_the_games_played(data, race):
    lineup = data.draw(lineups(race[0]))
    found = results(players=lineup, rules=race[1], games=500, max_rounds=30, seating="rotate")
    for part in "seats", "players":
        shares = [each["win_rate"] for each in found[part]] + [found["no_winner"], found["unfinished"]]
        assert np.isclose(sum(share["value"] for share in shares), 1)
        blame = [each["blamed"] for each in found[part]] + [found["blamed_on_chance"]]
        assert np.isclose(sum(share["value"] for share in blame), found["no_winner"]["value"])
    assert sum(found["rounds"]["histogram"]) == found["games"] == -(-500 // race[0]) * race[0]
