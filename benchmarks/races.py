"""The engine against its rivals, side by side."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from math import sqrt
from pathlib import Path
from statistics import median

from balance.analysis.run import run
from balance.compiler.vectors import REGISTER
from balance.running.threads import Threads
from balance.scenario import load
from benchmarks import rivals
from benchmarks.rivals import Contestant, Played
from benchmarks.rows import SCENARIOS, Row

HEATS, SECONDS = 5, 1.5
SPACE_RACE = {"game": "space-race"}
OWN_BOT = f"{Path(__file__).with_name('plain_bot.py')}:plain"


def ours(source: object, threads: int = 1, interpreted: bool = False, **settings: object) -> Contestant:
    """A whole run in this process: playing, counting and the figures."""

    def contestant(games: int) -> Played:
        scenario = load(source, {"games": games, "analyses": [], "variants": {}, **settings})
        start = time.perf_counter()
        with Threads(threads, interpreted=interpreted) as runner:
            found = run(scenario, runner)
        figure = found["seats"][0]["win_rate"] if len(found["seats"]) > 1 else found["rounds"]["mean"]
        return Played(found["games"], found["games"] / (time.perf_counter() - start), figure["value"])

    return contestant


@contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _heat_size(contestant: Contestant, first: int = 1000) -> int:
    played = contestant(contestant(first).games)  # the first compiles
    while played.games / played.per_second < SECONDS:
        played = contestant(int(1.25 * played.per_second * SECONDS) + 1)
    return played.games


def race(name: str, mine: Contestant, rival: Contestant, reach: float | None, first: int = 1000) -> Row:
    """The ratio of each side's best heat, since a busy host can only slow one. Both must play the same game."""
    sizes = _heat_size(mine, first), _heat_size(rival)
    heats = [(mine(sizes[0]), rival(sizes[1])) for _ in range(HEATS)]
    one, other = heats[0]
    spread = sqrt(one.figure * (1 - one.figure)) if one.figure <= 1 else one.figure
    if abs(one.figure - other.figure) > 4 * spread * sqrt(1 / one.games + 1 / other.games) + 1e-4:
        raise SystemExit(f"{name}: the two do not play the same game ({one.figure} against {other.figure}).")
    speeds = [max(heat[side].per_second for heat in heats) for side in (0, 1)]
    typical = median(a.per_second / b.per_second for a, b in heats)
    detail = f"{speeds[0]:,.0f} against {speeds[1]:,.0f} games a second; median heat {typical:,.2f}×"
    return Row(name, speeds[0] / speeds[1], "×", least=reach, detail=detail)


def against_c() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, one_core():
        c = rivals.plain_c("space_race_baseline.c", Path(folder))
        vectors = {64: "AVX-512", 32: "AVX2", 16: "128-bit vectors"}[REGISTER]
        yield race(f"Space Race on {vectors} / plain C", ours(SPACE_RACE), c, 10 if REGISTER == 64 else 5)
        yield race("One user's bot / plain C", ours(SPACE_RACE, players=[OWN_BOT, *["greedy"] * 3]), c, 0.8)
        yield race("Four users' bots / plain C", ours(SPACE_RACE, players=[OWN_BOT] * 4), c, 0.8)
        chutes = rivals.plain_c("chutes_baseline.c", Path(folder))
        track = ours(SCENARIOS / "chutes-and-ladders.yaml", players=1)
        yield race("Chutes and Ladders, over two million games / plain C", track, chutes, 1, first=3_000_000)
    if REGISTER == 64:
        avx2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi,+bmi2,+fma,+popcnt,+lzcnt"}
        ratio = subprocess.check_output([sys.executable, "-m", __name__], env=os.environ | avx2)
        yield Row("Space Race held to AVX2 / plain C", float(ratio), "×", least=4)


def against_libraries() -> Iterator[Row]:
    with one_core():
        yield race("Space Race / plain Python", ours(SPACE_RACE), rivals.timed(rivals.python_space_race), 1000)
        noughts = ours(SCENARIOS / "tic-tac-toe.yaml", players=["random"] * 2)
        pig = ours(SCENARIOS / "pig.yaml", players=["random"] * 2, may_pass=True)  # as OpenSpiel plays it
        yield race("Random tic-tac-toe / Pgx", noughts, rivals.pgx_tic_tac_toe(), 5)
        yield race("Random tic-tac-toe / OpenSpiel", noughts, rivals.open_spiel("tic_tac_toe"), 10)
        yield race("Random Pig / OpenSpiel", pig, rivals.open_spiel("pig"), 10)


def threads() -> Iterator[Row]:
    yield race("Two threads / one", ours(SPACE_RACE, 2), ours(SPACE_RACE), 1.8)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        c = rivals.plain_c("space_race_baseline.c", Path(folder))

        def twice(games: int) -> Played:
            one, other = pool.map(c, [games // 2] * 2)
            return Played(games, 2 * min(one.per_second, other.per_second), one.figure)

        yield race("For comparison: two copies of plain C / one", twice, c, None)


def slow_bots() -> Iterator[Row]:
    for name, contestant in [
        ("Space!, admirals", ours({"game": "space"})),
        ("Space Race, one lookahead", ours(SPACE_RACE, players=["lookahead", *["greedy"] * 3], seating="fixed")),
        ("Pig as plain Python", ours(SCENARIOS / "pig.yaml", interpreted=True)),
    ]:
        with one_core():
            yield Row(f"{name}, one core", contestant(_heat_size(contestant)).per_second, " games/s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, one_core():
        print(race("", ours(SPACE_RACE), rivals.plain_c("space_race_baseline.c", Path(scratch)), None).value)
