"""Other processes compile what a run will need, and hand it over through the cache."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest
from filelock import FileLock

import balance
from balance.analysis.jobs.tallies import compile_count, count
from balance.analysis.run import ahead
from balance.compiler import cache, compiled
from balance.running import processes
from balance.running.threads import Threads
from balance.scenario import load
from tests.running.waiting import ended

ROOT = Path(__file__).parents[2]
RACE = {"game": "space-race", "players": 3, "games": 600, "analyses": []}
BOT = """\
import sys
from balance.kit import lowest
print("loading")
sys.stdout.write("writing\\n")

def first(view, legal, dice):
    return lowest(legal) if view.seat < {new} else 0
"""
# The run goes on only once its helper has ended, so the helper has compiled the bot.
UNGUARDED_SCRIPT = """\
import psutil, balance
from balance.analysis.run import ahead
from balance.compiler import cache, units
from balance.running.threads import Threads
from balance.scenario import load
from tests.running.waiting import ended, until

print("script")
ahead.cores, translated, translate = lambda: 2, [], units._translated
units._translated = lambda *arguments: translated.append(arguments) or translate(*arguments)
scenario = load({"game": "space-race", "players": ["bot.py:first"] * 3, "games": 60, "analyses": ["replays"]}, {})
with ahead.compiling_ahead(scenario, Threads(2)), cache.making("nothing that is ever saved"):
    [helper] = psutil.Process().children()
    until(lambda: ended(helper))
print(balance.run(scenario, threads=1).to_dict()["games"], "games,", len(translated), "translated")
"""


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BALANCE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def started(monkeypatch):
    """The processes that have been started, on a machine of two cores."""
    found, start = [], processes.start_child
    monkeypatch.setattr(ahead, "cores", lambda: 2)
    monkeypatch.setattr(processes, "start_child", lambda *a, **k: found.append(start(*a, **k)) or found[-1])
    return found


def look_for(key):
    with cache.making(key):
        return cache.load(key)


def test_a_script_and_users_files_print_once_and_the_run_compiles_nothing_again(tmp_path):
    (tmp_path / "bot.py").write_text(BOT.format(new=time.time_ns()))
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("script\n60 games, 0 translated\n", "loading\nwriting\n")


def test_counting_is_compiled_for_the_types_that_a_run_gives_it():
    compile_count()
    balance.run(RACE, variants={"Far": {"rules": {"mars": 23}}})
    assert len(compiled(count).signatures) == 1


def test_a_process_starts_at_the_first_miss_and_ends_with_the_run_even_on_ctrl_c(empty_cache, started):
    cache.save("known", b"code")
    with pytest.raises(KeyboardInterrupt), ahead.compiling_ahead(load(RACE, {}), Threads(2)):
        assert look_for("known") == b"code" and not started
        look_for("new")
        look_for("newer")
        [helper] = [psutil.Process(each.pid) for each in started]
        raise KeyboardInterrupt
    assert ended(helper)


def test_none_starts_on_one_thread_after_the_run_or_without_a_cache(empty_cache, started):
    with ahead.compiling_ahead(load(RACE, {}), Threads(1)):
        look_for("new")
    with ahead.compiling_ahead(load(RACE, {}), Threads(2)):
        pass
    look_for("new")
    empty_cache.rmdir()
    empty_cache.write_text("not a folder")
    with ahead.compiling_ahead(load(RACE, {}), Threads(2)):
        assert look_for("new") is None
    assert not started


def test_a_run_does_without_a_process_that_cannot_start(empty_cache, started, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(empty_cache / "no python"))
    with ahead.compiling_ahead(load(RACE, {}), Threads(2)):
        assert look_for("new") is None


def test_what_another_is_compiling_is_waited_for(empty_cache):
    def finish():
        cache.save("key", b"theirs")
        theirs.release()

    theirs = FileLock(cache._file("key").with_suffix(".lock"), thread_local=False)
    theirs.acquire()
    threading.Timer(0.2, finish).start()
    assert look_for("key") == b"theirs"
    assert [file.suffix for file in empty_cache.iterdir()] == [".kernel"]


def test_but_not_for_ever(empty_cache, monkeypatch):
    monkeypatch.setattr("balance.cache_folder.LONGEST_WAIT", 0)
    held, done = threading.Event(), threading.Event()

    def hold():
        with FileLock(cache._file("key").with_suffix(".lock")):
            held.set()
            done.wait()

    threading.Thread(target=hold, daemon=True).start()
    held.wait()
    assert look_for("key") is None
    done.set()
