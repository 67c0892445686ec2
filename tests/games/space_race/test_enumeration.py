"""A tiny race, worked out exactly through the protocol alone, is the oracle for the engine and its analyses."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache

import pytest

from balance.games.space_race import ABSTAIN, LOST, blame
from balance.kit import CHANCE
from balance.testing import ScriptedGame
from tests.games.space_race.test_figures import agrees, results

RULES = {"mars": 7, "venus": 3, "slingshot": 5, "sides": 3, "dice": 2}
LINEUP = ["venus-seeker", "saboteur"]
ROUNDS = 9


class Unscripted(Exception):
    """A step wants one more die, which can show these faces."""


def at(cells=None):
    game = ScriptedGame("space-race", players=LINEUP, rules=RULES)
    if cells:
        game.state._cells[:] = cells
    return game


@cache
def successors(cells, action, faces=()):
    game, left = at(cells), list(faces)

    def dice(possible):
        if not left:
            raise Unscripted(*possible)
        return left.pop(0)

    try:
        game.step(action, dice)
    except Unscripted as die:
        deeper = (each for face in die.args for each in successors(cells, action, (*faces, face)))
        return [(chance / len(die.args), *rest) for chance, *rest in deeper]
    return [(Fraction(1), tuple(game.state._cells), game.mover == CHANCE, game.events)]


def choice(game):
    return 0 if game.mover == CHANCE else game.ask()


@cache
def expected(cells, round_, action=None):
    """Each figure's mean over the rest of the game."""
    game = at(cells)
    if game.over:
        blamed = blame(game.state, game.rules)
        return {f"win {game.winners[0]}" if game.winners else f"blame {blamed}": 1}
    if round_ > ROUNDS:
        return {"unfinished": 1}
    total = Counter({"rounds" if game.mover == CHANCE else "turns": 1})
    for chance, after, ends, notes in successors(cells, choice(game) if action is None else action):
        for figure, value in [*expected(after, round_ + ends).items(), *notes.items()]:
            total[figure] += chance * value
    return total


def position_values(start):
    """The mean gain from abstaining, by space and by whether the bot did."""
    gains, visits = defaultdict(Fraction), defaultdict(Fraction)
    frontier = {(start, 1): Fraction(1)}
    while frontier:
        reached, frontier = frontier, defaultdict(Fraction)
        for (cells, round_), chance in reached.items():
            game = at(cells)
            if game.over or round_ > ROUNDS:
                continue
            seat, action = game.mover, choice(game)
            if seat != CHANCE and game.state.space[seat] != LOST and ABSTAIN in game.legal and game.legal[1:]:
                die = game.ask(legal=game.legal[1:])
                waiting, taking = (expected(cells, round_, each).get(f"win {seat}", 0) for each in (ABSTAIN, die))
                for place in game.state.space[seat], None:
                    for which in ["all", "chosen"] if action == ABSTAIN else ["all"]:
                        gains[place, which] += chance * (waiting - taking)
                        visits[place, which] += chance
            for step, after, ends, _ in successors(cells, action):
                frontier[after, round_ + ends] += chance * step
    return {key: float(gains[key] / visits[key]) for key in visits}


START = tuple(at().state._cells)


@pytest.fixture(scope="module")
def found():
    return results(
        players=LINEUP, rules=RULES, seating="fixed", games=1_000_000, max_rounds=ROUNDS, analyses=["actions"]
    )


def test_the_enumeration_is_complete():
    exact = expected(START, 1)
    assert sum(value for figure, value in exact.items() if figure.startswith(("win", "blame", "unfinished"))) == 1


def test_simulation_agrees_on_every_figure(found):
    figures = {
        "unfinished": found["unfinished"],
        "blame -1": found["blamed_on_chance"],
        "rounds": found["rounds"]["mean"],
        "turns": found["turns"]["mean"],
        **{f"win {seat}": found["seats"][seat]["win_rate"] for seat in range(2)},
        **{f"blame {seat}": found["seats"][seat]["blamed"] for seat in range(2)},
        **found["events"],
    }
    exact = expected(START, 1)
    assert set(exact) <= set(figures)
    assert {name for name, figure in figures.items() if not agrees(figure, float(exact[name]))} == set()


def test_simulation_agrees_on_what_abstaining_is_worth_in_each_position(found):
    positions = found["positions"]["abstain"]
    rows = [{**positions, "place": None}, *positions["by_place"]]
    gains = {(row["place"], which): row[which]["gain"] for row in rows for which in ("all", "chosen") if row[which]}
    exact = position_values(START)
    assert set(gains) == set(exact)
    assert {key for key, gain in gains.items() if not agrees(gain, exact[key])} == set()
