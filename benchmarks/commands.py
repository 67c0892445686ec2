"""Whole commands, as a user waits for them."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.rows import SCENARIOS, Row


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def python(*arguments: object, **environment: str) -> Cost:
    start = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {' '.join(command)}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def balance(*arguments: object, **environment: str) -> Cost:
    with tempfile.TemporaryDirectory() as out:
        return python("-m", "balance", *arguments, "--out", out, **environment)


def warm(*arguments: object) -> Cost:
    balance(*arguments)
    return balance(*arguments)


def venus() -> Iterator[Row]:
    command = "run", SCENARIOS / "venus.yaml"
    with tempfile.TemporaryDirectory() as cache:
        yield Row("Venus run, first time", balance(*command, BALANCE_CACHE=cache).seconds, " s", most=30)
        kernels = set(Path(cache).iterdir())
        imports = "-c", "import numba, pandas, matplotlib.pyplot"
        heats = [(balance(*command, BALANCE_CACHE=cache).seconds, python(*imports).seconds) for _ in range(3)]
        yield Row("Venus run, warm", median(run for run, _ in heats), " s", most=5)
        yield Row("Venus run / importing numba, pandas and matplotlib", median(a / b for a, b in heats), "×", most=4)
        balance(*command, "--set", "mars=23", "--set", "seating=rotate", BALANCE_CACHE=cache)
        compiled = len(set(Path(cache).iterdir()) - kernels)
        yield Row("Kernels compiled by later runs, one with Mars and seating changed", compiled, "", most=0)


def editing() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        bot = Path(shutil.copy(Path(__file__).with_name("plain_bot.py"), folder))
        scenario = Path(folder, "own.yaml")
        scenario.write_text("game: space-race\nplayers: [plain_bot.py:plain, greedy, greedy, greedy]\n")
        before = warm("run", scenario).seconds
        bot.write_text(bot.read_text().replace("<= rules.mars", f"<= min(rules.mars, {time.time_ns()})"))
        yield Row("Extra wait after editing a bot", balance("run", scenario).seconds - before, " s")
    yield Row("balance --help", python("-m", "balance", "--help").seconds, " s")


def memory() -> Iterator[Row]:
    command = "run", SCENARIOS / "seats.yaml", "--games"
    small, large = warm(*command, "10M").megabytes, balance(*command, "1e9").megabytes
    yield Row("Peak memory, a billion games / ten million", large / small, "×", most=1.1, detail=f"{large:.0f} MB")


def searches() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        sweep = Path(folder, "sweep.yaml")
        sweep.write_text("game: space-race\ngames: 1M\nsweep: {mars: {from: 21, to: 25}, venus: {from: 6, to: 10}}\n")
        yield Row("A 25-point sweep, a million games a point", warm("run", sweep).seconds, " s", most=60)
        space = Path(folder, "space.yaml")
        space.write_text("game: space\ngames: 1M\nanalyses: []\n")
        yield Row("A million games of Space!, admirals", warm("run", space).seconds, " s", most=60)
    yield Row("Tuning Space Race until it is fair", warm("tune", SCENARIOS / "tune-seats.yaml").seconds, " s", most=60)


def solves() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        race = Path(folder, "race.yaml")
        race.write_text("game: space-race\nseating: fixed\nanalyses: []\n")
        yield Row(
            "Solving three-player Space Race",
            warm("solve", race, "--no-best-response", "--set", "players=3").seconds,
            " s",
        )
        four = balance("solve", race, "--no-best-response")
    yield Row("Solving four-player Space Race", four.seconds, " s", most=60)
    yield Row("Its peak memory", four.megabytes, " MB", most=4000)
    for name in "goose", "pig", "tic-tac-toe":
        alone = "--no-best-response", "--set", "variants=none", "--set", "analyses=[]"
        yield Row(f"Solving {name}.yaml, one lineup", warm("solve", SCENARIOS / f"{name}.yaml", *alone).seconds, " s")
