"""`mcts` against OpenSpiel's searches: simulations a second, and strength at equal simulations."""

import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from balance.engine import step
from balance.engine.match import match
from balance.engine.records import Ints
from balance.engine.setup import MatchValues, over_games
from balance.kit import Log
from balance.kit.primitives import SCRATCH_CELLS, scratch
from balance.model import Scenario
from balance.scenario import load
from benchmarks.races import HEATS, SECONDS, one_core
from benchmarks.rows import SCENARIOS, Row

SIMULATIONS = 1000
GAMES = 400  # head to head, half from each seat
UCT = 2.0  # OpenSpiel's own default, for payoffs from -1 to 1


@over_games
def choose_after(play: step.Play, values: MatchValues, first: int, stride: int, games: int, moves: Ints) -> int:
    """What the mover chooses once these moves have been made, in the last of so many games."""
    log, action = Log(scratch(play.state, SCRATCH_CELLS)), 0
    for index in range(first, first + games):
        step.begin(play, values.seed, index, 1, log)
        for number in range(len(moves)):
            step.act(play, 1, number % 2, moves[number], True, log)
        action = step.next_move(play, 1)[2]
    return action


def _searching(file: str, guided: bool = False) -> Scenario:
    """OpenSpiel's searches end their games at random, so ours do too."""
    players = [{"bot": "mcts", "simulations": SIMULATIONS, "guided": guided}] * 2
    return load({"game": str(SCENARIOS / file), "players": players, "seating": "fixed"})


def _their_bot(name: str, seed: int) -> object:
    import pyspiel

    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    if name == "leduc_poker":
        return pyspiel.ISMCTSBot(seed, rollouts, UCT, SIMULATIONS)
    return pyspiel.MCTSBot(pyspiel.load_game(name), rollouts, UCT, SIMULATIONS, 1000, True, seed, False)


def _rate(decide: Callable[[], object]) -> float:
    start, decisions = time.perf_counter(), 0
    while time.perf_counter() - start < SECONDS:
        decide()
        decisions += 1
    return decisions * SIMULATIONS / (time.perf_counter() - start)


def _speed(title: str, file: str, name: str, deal: Sequence[int], guided: bool = False) -> Row:
    """At the first move of the game, where neither search can stop early."""
    import pyspiel

    ready, none = match(_searching(file, guided), "compiled"), np.zeros(0, np.int64)
    opening, bot = pyspiel.load_game(name).new_initial_state(), _their_bot(name, 1)
    for card in deal:
        opening.apply_action(card)
    ready.run(choose_after, 0, 1, 1, none)
    with one_core():
        heats = [
            (10 * _rate(lambda: ready.run(choose_after, 0, 1, 10, none)), _rate(lambda: bot.step(opening)))
            for _ in range(HEATS)
        ]
    mine, theirs = map(max, zip(*heats, strict=True))
    detail = f"{mine:,.0f} against {theirs:,.0f} simulations a second"
    return Row(f"mcts in {title} / OpenSpiel", mine / theirs, "×", least=None if guided else 5, detail=detail)


def search_speed() -> Iterator[Row]:
    yield _speed("Leduc poker", "cards/leduc.py", "leduc_poker", [2, 5])
    yield _speed("Connect Four", "grids/connect_four.py", "connect_four", [])
    yield _speed("Connect Four, guided by its bot,", "grids/connect_four.py", "connect_four", [], guided=True)


def search_strength() -> Iterator[Row]:
    import pyspiel

    scenario, shares = _searching("grids/connect_four.py"), []
    ready, codes = match(scenario, "compiled"), scenario.game.codes
    drops = [codes.encode(codes.classes[0](column), None) for column in range(7)]
    for game in range(GAMES):
        position, bot = pyspiel.load_game("connect_four").new_initial_state(), _their_bot("connect_four", game + 1)
        while not position.is_terminal():
            if position.current_player() == game % 2:
                moves = np.array([drops[column] for column in position.history()], np.int64)
                position.apply_action(drops.index(ready.run(choose_after, 100 * game + len(moves), 1, 1, moves)))
            else:
                position.apply_action(bot.step(position))
        shares.append(50 + 50 * position.returns()[game % 2])
    detail = f"±{1.96 * np.std(shares) / GAMES**0.5:.1f} points in {GAMES} games, at {SIMULATIONS:,} simulations each"
    yield Row(
        "mcts against OpenSpiel's in Connect Four: its share of the wins", np.mean(shares), "%", least=50, detail=detail
    )
