"""What a designer waits for, from an edit to an answer, beside the release."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.rows import SCENARIOS, Row
from benchmarks.trees import COMMIT, ROOT, Tree, in_turn, release, released, working

HEATS = 2
INTERPRETED_GAMES = 200
# Prints the games a second of a run that is long enough to hide its fixed costs.
INTERPRETED_PLAY = """
import sys, time, balance
games, seconds = 1, 0
while seconds < 0.7 or games < 10:
    games, start = 4 * games, time.perf_counter()
    balance.run(sys.argv[1], interpret=True, games=games, analyses=[], variants=None)
    seconds = time.perf_counter() - start
print(games / seconds)
"""


def _share_of_release(name: str, ours: float, theirs: float, most: float | None = None) -> Row:
    return Row(f"{name} / {COMMIT}", ours / theirs, "×", most=most, detail=f"{ours:.1f} s against {theirs:.1f} s")


def _best(measure: Callable[[Tree], float], heats: int = HEATS) -> Iterator[float]:
    return map(min, in_turn(measure, heats))


def _first_and_again(name: str, path: str, again: float) -> Iterator[Row]:
    command, compiled = ("run", released(path)), {}

    def first(tree: Tree) -> float:
        compiled[tree] = tree.emptied()
        return compiled[tree].balance(*command).seconds

    yield _share_of_release(f"{name}, first run", *_best(first), most=0.5)
    yield _share_of_release(f"{name}, run again", *_best(lambda tree: compiled[tree].balance(*command).seconds), again)


def venus() -> Iterator[Row]:
    yield from _first_and_again("Venus", "scenarios/venus.yaml", 0.6)


def track_starter() -> Iterator[Row]:
    yield from _first_and_again("The released track starter", "balance/starters/track/track.yaml", 0.5)


def game_starter() -> Iterator[Row]:
    yield from _first_and_again("The released game starter", "balance/starters/game/my-game.yaml", 0.4)


def _rewrite(file: Path, old: str, new: str) -> None:
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


def editing_a_game() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(released("scenarios"), Path(scratch, "here")))
        game, again = folder / "pig.py", {working(): [], release(): []}

        def run(tree: Tree, *flags: object) -> float:
            return tree.balance("run", folder / "pig.yaml", *flags).seconds

        def edited(tree: Tree) -> float:
            """The edit changes no game, and is one that no cache has seen."""
            shutil.copy(released("scenarios/pig.py"), game)
            _rewrite(game, "state.total += face", f"state.total += min(face, {time.time_ns() % 10**9 + 100})")
            seconds = run(tree)
            again[tree].append(run(tree))
            return seconds

        def newly_cached() -> int:
            before = working().cached()
            run(working())
            return len(working().cached() - before)

        in_turn(lambda tree: run(tree, "--games", 1000), 1)  # compiles what the edit leaves alone
        extra = (best - min(heats) for best, heats in zip(_best(edited), again.values(), strict=True))
        yield _share_of_release("Extra wait after editing Pig's `apply`", *extra, most=0.333)

        run(working())
        _rewrite(game, "def start(", "# A comment.\ndef start(")
        yield Row("Kernels compiled, or checks repeated, after adding a comment", newly_cached(), "", most=0)
        mover = "def mover(state, rules):\n    return state.turn\n\n\n"
        _rewrite(game, mover, "")
        _rewrite(game, "def winners(", f"{mover}def winners(")
        yield Row("The same, after moving a function", newly_cached(), "", most=0)
        folder = folder.rename(folder.with_name("there"))
        yield Row("The same, after moving the folder", newly_cached(), "", most=0)


def interpret() -> Iterator[Row]:
    pig = released("scenarios/pig.yaml")
    command = "run", pig, "--interpret", "--games", INTERPRETED_GAMES
    ours, theirs = _best(lambda tree: tree.balance(*command).seconds, heats=1)
    name = f"Speed of `--interpret` on Pig, the whole command at {INTERPRETED_GAMES} games / {COMMIT}"
    yield Row(name, theirs / ours, "×", least=15, detail=f"{ours:.1f} s against {theirs:.1f} s")
    ours, theirs = map(max, in_turn(lambda tree: float(tree.python("-c", INTERPRETED_PLAY, pig).printed), HEATS))
    detail = f"{ours:,.0f} against {theirs:,.0f} games a second"
    yield Row(f"The same, play alone / {COMMIT}", ours / theirs, "×", least=15, detail=detail)


def starters() -> Iterator[Row]:
    for file in sorted(ROOT.glob("balance/starters/*/*.yaml")):
        seconds = working().warm("run", file).seconds
        yield Row(f"Today's {file.parent.name} starter, once compiled", seconds, " s", most=5)


def many_kinds() -> Iterator[Row]:
    command = "run", Path(__file__).with_name("market.yaml")
    in_turn(lambda tree: tree.balance(*command, "--games", 1000).seconds, 1)  # compiles
    yield _share_of_release("A game with 30 kinds of action", *_best(lambda tree: tree.balance(*command).seconds, 1))


def richer_races() -> Iterator[Row]:
    """The whole command, with every analysis and the report."""
    for name, file in ("The colour race", "colours.yaml"), ("The ring of laps", "ring.yaml"):
        command = "run", SCENARIOS / "races" / file, "--games", "1M", "--set", "variants=none"
        seconds = min(working().warm(*command).seconds for _ in range(HEATS))
        yield Row(f"{name} at a million games, once compiled", seconds, " s", most=5)
