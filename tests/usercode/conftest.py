from pathlib import Path
from textwrap import dedent

import pytest

import balance
from balance.errors import BalanceError


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"))
        return path

    return write


@pytest.fixture
def play():
    """A scenario's results, without what may differ between two runs."""

    def play(scenario, **options):
        if isinstance(scenario, dict):
            scenario = {"analyses": [], **scenario}
        found = balance.run(scenario, **options).to_dict()
        return {key: value for key, value in found.items() if key != "run"}

    return play


@pytest.fixture
def refusal():
    def refusal(function, *arguments, **options):
        with pytest.raises(BalanceError) as caught:
            function(*arguments, **options)
        return caught.value

    return refusal


@pytest.fixture
def tiny():
    """The shortest of games: each of two players picks 1 or 2 points."""
    return dedent("""\
        from balance import kit
        class State(kit.State):
            turn: int
            points: kit.Row = kit.row("players")
        def start(state, rules, dice):
            pass
        def mover(state, rules):
            return state.turn
        def legal(state, rules, seat):
            return kit.bit(1) | kit.bit(2)
        def apply(state, rules, seat, action, dice, log):
            state.points[seat] = action
            state.turn += 1
        def over(state, rules):
            return state.turn == rules.players
        def score(state, rules, seat):
            return state.points[seat]
        """)
