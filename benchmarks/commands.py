"""Whole commands, as a user waits for them."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.rows import SCENARIOS, Row
from benchmarks.trees import working


def editing() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        bot = Path(shutil.copy(Path(__file__).with_name("plain_bot.py"), folder))
        scenario = Path(folder, "own.yaml")
        scenario.write_text("game: space-race\nplayers: [plain_bot.py:plain, greedy, greedy, greedy]\n")
        before = working().warm("run", scenario).seconds
        bot.write_text(bot.read_text().replace("<= rules.mars", f"<= min(rules.mars, {time.time_ns()})"))
        yield Row("Extra wait after editing a bot", working().balance("run", scenario).seconds - before, " s")
    tree, venus = working().emptied(), ("run", SCENARIOS / "venus.yaml")
    tree.balance(*venus)
    cached = tree.cached()
    tree.balance(*venus, "--set", "mars=23", "--set", "seating=rotate")
    yield Row("Kernels compiled after changing Mars and the seating", len(tree.cached() - cached), "", most=0)
    yield Row("balance --help", working().balance("--help").seconds, " s")


def memory() -> Iterator[Row]:
    command = "run", SCENARIOS / "seats.yaml", "--games"
    small, large = working().warm(*command, "10M").megabytes, working().balance(*command, "1e9").megabytes
    yield Row("Peak memory, a billion games / ten million", large / small, "×", most=1.1, detail=f"{large:.0f} MB")


def searches() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        sweep = Path(folder, "sweep.yaml")
        sweep.write_text("game: space-race\ngames: 1M\nsweep: {mars: {from: 21, to: 25}, venus: {from: 6, to: 10}}\n")
        yield Row("A 25-point sweep, a million games a point", working().warm("run", sweep).seconds, " s", most=60)
        space = Path(folder, "space.yaml")
        space.write_text("game: space\ngames: 1M\nanalyses: []\n")
        yield Row("A million games of Space!, admirals", working().warm("run", space).seconds, " s", most=60)
    yield Row(
        "Tuning Space Race until it is fair",
        working().warm("tune", SCENARIOS / "tune-seats.yaml").seconds,
        " s",
        most=60,
    )


def solves() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        race = Path(folder, "race.yaml")
        race.write_text("game: space-race\nseating: fixed\nanalyses: []\n")
        yield Row(
            "Solving three-player Space Race",
            working().warm("solve", race, "--no-best-response", "--set", "players=3").seconds,
            " s",
        )
        four = working().balance("solve", race, "--no-best-response")
    yield Row("Solving four-player Space Race", four.seconds, " s", most=60)
    yield Row("Its peak memory", four.megabytes, " MB", most=4000)
    for name in "goose", "pig", "tic-tac-toe":
        alone = "--no-best-response", "--set", "variants=none", "--set", "analyses=[]"
        yield Row(
            f"Solving {name}.yaml, one lineup",
            working().warm("solve", SCENARIOS / f"{name}.yaml", *alone).seconds,
            " s",
        )
