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
from benchmarks.trees import released

HEATS, SECONDS = 4, 0.8
SPACE_RACE, SPACE_RACE_IN_C = {"game": "space-race"}, "space_race_baseline.c"
OWN_BOT = f"{Path(__file__).with_name('plain_bot.py')}:plain"


def ours(source: object, threads: int = 1, interpreted: bool = False, **settings: object) -> Contestant:
    """A whole run in this process: playing, counting and the figures."""

    def contestant(games: int) -> Played:
        scenario = load(source, {"games": games, "analyses": [], "variants": None, **settings})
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


def against_c(name: str, mine: Contestant, source: str, reach: float | None, first: int = 1000) -> Row:
    with tempfile.TemporaryDirectory() as folder, one_core():
        return race(f"{name} / plain C", mine, rivals.plain_c(source, Path(folder)), reach, first)


def pig() -> Iterator[Row]:
    yield against_c("Pig at hold-at-20, as a user's game", ours(released("scenarios/pig.yaml")), "pig_baseline.c", 0.5)


def tic_tac_toe() -> Iterator[Row]:
    mine = ours(released("scenarios/tic-tac-toe.yaml"))
    yield against_c("Random tic-tac-toe, as a user's game", mine, "tic_tac_toe_baseline.c", 0.5)


def goose() -> Iterator[Row]:
    yield against_c("Goose as a track", ours(released("scenarios/goose.yaml")), "goose_baseline.c", 0.5)


def chutes() -> Iterator[Row]:
    mine = ours(released("scenarios/chutes-and-ladders.yaml"), players=1)
    yield against_c("Chutes and Ladders, over two million games", mine, "chutes_baseline.c", 1.5, first=3_000_000)


def space_race() -> Iterator[Row]:
    vectors = {64: "AVX-512", 32: "AVX2", 16: "128-bit vectors"}[REGISTER]
    yield against_c(f"Space Race on {vectors}", ours(SPACE_RACE), SPACE_RACE_IN_C, 10 if REGISTER == 64 else 7)
    if REGISTER == 64:
        avx2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi,+bmi2,+fma,+popcnt,+lzcnt"}
        ratio = subprocess.check_output([sys.executable, "-m", __name__], env=os.environ | avx2)
        yield Row("Space Race held to AVX2 / plain C", float(ratio), "×", least=7)


def users_bots() -> Iterator[Row]:
    yield against_c("One user's bot", ours(SPACE_RACE, players=[OWN_BOT, *["greedy"] * 3]), SPACE_RACE_IN_C, 0.8)
    yield against_c("Four users' bots", ours(SPACE_RACE, players=[OWN_BOT] * 4), SPACE_RACE_IN_C, 0.8)


def against_libraries() -> Iterator[Row]:
    with one_core():
        yield race("Space Race / plain Python", ours(SPACE_RACE), rivals.timed(rivals.python_space_race), 1000)
        noughts = ours(SCENARIOS / "tic-tac-toe.yaml", players=["random"] * 2)
        dice = ours(SCENARIOS / "pig.yaml", players=["random"] * 2, may_pass=True)  # as OpenSpiel plays it
        yield race("Random tic-tac-toe / Pgx", noughts, rivals.pgx_tic_tac_toe(), 5)
        yield race("Random tic-tac-toe / OpenSpiel", noughts, rivals.open_spiel("tic_tac_toe"), 10)
        yield race("Random Pig / OpenSpiel", dice, rivals.open_spiel("pig"), 10)


def threads() -> Iterator[Row]:
    """Two cores seldom do twice the work, so the yardstick is what they give the C program in the same heats."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        c = rivals.plain_c(SPACE_RACE_IN_C, Path(folder))

        def twice(games: int) -> Played:
            one, other = pool.map(c, [games // 2] * 2)
            return Played(games, 2 * min(one.per_second, other.per_second), one.figure)

        sized = [(each, _heat_size(each)) for each in (ours(SPACE_RACE, 2), ours(SPACE_RACE), twice, c)]
        heats = [[contestant(games).per_second for contestant, games in sized] for _ in range(HEATS)]
    two, one, two_in_c, one_in_c = map(max, zip(*heats, strict=True))
    detail = f"{two / one:.2f}× against {two_in_c / one_in_c:.2f}×; {two:,.0f} games a second"
    gain = two / one / (two_in_c / one_in_c)
    yield Row("The gain from two threads / that from two copies of plain C", gain, "×", least=0.95, detail=detail)


def slow_bots() -> Iterator[Row]:
    for name, contestant in [
        ("Space!, admirals", ours({"game": "space"})),
        ("Space Race, one lookahead", ours(SPACE_RACE, players=["lookahead", *["greedy"] * 3], seating="fixed")),
        ("Pig as plain Python", ours(SCENARIOS / "pig.yaml", interpreted=True)),
    ]:
        with one_core():
            yield Row(f"{name}, one core", contestant(_heat_size(contestant)).per_second, " games/s")


if __name__ == "__main__":
    print(against_c("", ours(SPACE_RACE), SPACE_RACE_IN_C, None).value)
