"""What a designer would use instead. Each gives a function that plays about so many games, and times them."""

import copy
import logging
import random
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Played(NamedTuple):
    games: int
    per_second: float
    figure: float  # seat 1's win rate, or for one player the mean turns; rivals must agree on it


Contestant = Callable[[int], Played]


def timed(play: Callable[[], float]) -> Contestant:
    def contestant(games: int) -> Played:
        start = time.perf_counter()
        wins = sum(play() for _ in range(games))
        return Played(games, games / (time.perf_counter() - start), wins / games)

    return contestant


def plain_c(source: str, folder: Path) -> Contestant:
    program = folder / Path(source).stem
    subprocess.run(["gcc", "-O3", "-march=native", Path(__file__).with_name(source), "-o", program], check=True)

    def contestant(games: int) -> Played:
        per_second, figure, *_ = subprocess.check_output([program, str(games)], text=True).split()
        return Played(games, float(per_second), float(figure))

    return contestant


def python_space_race() -> bool:
    """Whether seat 1 wins, among four greedy players."""
    spaces, skipper = [0, 0, 0, 0], 0
    while True:
        table, abstained = [random.randint(1, 6) for _ in range(3)], False
        for turn in range(4):
            seat = (skipper + turn) % 4
            if not table:
                break
            if spaces[seat] > 25:
                table.remove(max(table))
                continue
            safe = [face for face in table if spaces[seat] + face <= 25]
            if not safe and not abstained:
                abstained = True
                continue
            face = max(safe) if safe else min(table)
            table.remove(face)
            spaces[seat] += face
            if spaces[seat] == 8:
                spaces[seat] += random.randint(1, 20)
            if spaces[seat] == 25 or min(spaces) > 25:
                return spaces[0] == 25
        skipper += 1


def open_spiel(name: str) -> Contestant:
    """Its C++ game and its C++ random bots, one call a game."""
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat + 1) for seat in range(2)]
    tie = 0.5 if name == "leduc_poker" else 0  # which in the others is a game that nobody wins

    def play() -> float:
        payoff = pyspiel.evaluate_bots(game.new_initial_state(), bots, random.getrandbits(31))[0]
        return payoff > 0 if payoff else tie

    return timed(play)


def pyminion(quiet: bool) -> Contestant:
    """Its own bot that buys only money and the dearest victory card, in both seats. It prints nothing either way.

    `quiet` also stops it from making the log that it would then throw away.
    """
    from pyminion.bots.examples import BigMoney
    from pyminion.expansions.base import base_set
    from pyminion.game import Game

    logging.disable(logging.CRITICAL if quiet else logging.NOTSET)
    first, second = BigMoney("first"), BigMoney("second")
    game = Game([first, second], [base_set], random_order=False, log_stdout=False)

    def play() -> float:
        winners = copy.copy(game).play().winners
        return (first in winners) / len(winners)

    return timed(play)


def pgx_tic_tac_toe(batch: int = 4096) -> Contestant:
    """Whole batches of games, each in one compiled call."""
    import jax
    import jax.numpy as jnp
    import pgx

    game = pgx.make("tic_tac_toe")

    def one_game(key):
        keys = jax.random.split(key, 10)
        opening = game.init(keys[0])

        def step(state, draw):
            legal = state.legal_action_mask
            state = game.step(state, jnp.argmax(jnp.cumsum(legal) > draw * legal.sum()))
            return state, state.rewards[opening.current_player]

        return jax.lax.scan(step, opening, jax.random.uniform(keys[1], (9,)))[1].sum() > 0

    wins = jax.jit(lambda seed: jax.vmap(one_game)(jax.random.split(jax.random.key(seed), batch)).sum())

    def contestant(games: int) -> Played:
        start, batches = time.perf_counter(), max(1, games // batch)
        won = sum(int(wins(random.getrandbits(31))) for _ in range(batches))
        return Played(batches * batch, batches * batch / (time.perf_counter() - start), won / (batches * batch))

    return contestant
