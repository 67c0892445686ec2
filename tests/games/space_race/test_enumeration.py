"""A tiny race, worked out exactly through the protocol alone, is the oracle for the engine and its analyses."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache

import pytest

from balance.games.space_race import ABSTAIN, LOST
from balance.kit import CHANCE, can
from tests.games.space_race.test_figures import agrees
from tests.tabletop import Script, Tabletop, results

RULES = {"mars": 7, "venus": 3, "slingshot": 5, "sides": 3, "dice": 2}
LINEUP = ["venus-seeker", "saboteur"]
ROUNDS = 9


class Unscripted(Exception):
    """A step wants one more die, with this many sides."""


class Prefix(Script):
    def roll(self, sides, when=True):
        if when and not self.faces:
            raise Unscripted(sides)
        return super().roll(sides, when)


def at(cells):
    table = Tabletop(players=2, **RULES)
    table.state._cells[:] = cells
    return table


def successors(cells, action, faces=(), chance=Fraction(1)):
    table = at(cells)
    try:
        table.step(action, Prefix(*faces))
    except Unscripted as die:
        for face in range(1, die.args[0] + 1):
            yield from successors(cells, action, (*faces, face), chance / die.args[0])
    else:
        yield chance, tuple(table.state._cells), table.seat == CHANCE, table.notes


def choice(table):
    return 0 if table.seat == CHANCE else table.ask(LINEUP[table.seat])


@cache
def expected(cells, round_, action=None):
    """Each figure's mean over the rest of the game."""
    table = at(cells)
    if table.over:
        blamed = table.game.blame(table.state, table.rules)
        return {f"win {table.winners.bit_length() - 1}" if table.winners else f"blame {blamed}": 1}
    if round_ > ROUNDS:
        return {"unfinished": 1}
    total = Counter({"rounds" if table.seat == CHANCE else "turns": 1})
    for chance, after, ends, notes in successors(cells, choice(table) if action is None else action):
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
            table = at(cells)
            if table.over or round_ > ROUNDS:
                continue
            seat, action = table.seat, choice(table)
            if seat != CHANCE and table.state.space[seat] != LOST and can(table.legal, ABSTAIN) and table.legal > 1:
                die = table.ask(LINEUP[seat], table.legal & ~(1 << ABSTAIN))
                waiting, taking = (expected(cells, round_, each).get(f"win {seat}", 0) for each in (ABSTAIN, die))
                for place in table.state.space[seat], None:
                    for which in ["all", "chosen"] if action == ABSTAIN else ["all"]:
                        gains[place, which] += chance * (waiting - taking)
                        visits[place, which] += chance
            for step, after, ends, _ in successors(cells, action):
                frontier[after, round_ + ends] += chance * step
    return {key: float(gains[key] / visits[key]) for key in visits}


START = tuple(Tabletop(players=2, **RULES).state._cells)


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
