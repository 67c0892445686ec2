"""Compiled, users' code means what it means in Python."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from balance.compiler import Packed, compiled
from balance.engine.batches import play_batches
from balance.engine.match import Match, fastest_way
from balance.engine.single import play_singly
from balance.scenario import load
from balance.usercode.source import source

PLAIN = vars(source(Path(__file__).with_name("plain.py")).module)
ROW = [3, 2, 5, 1]


@pytest.mark.parametrize("name", [name for name in PLAIN if name.startswith("try_")])
def test_it_gives_pythons_answer(name):
    function, packed = PLAIN[name], Packed.values({"row": ROW})

    def kernel(values, number):
        return function(values.row, number)

    assert [compiled(kernel)(packed, n) for n in range(4)] == [function(np.array(ROW).data, n) for n in range(4)]


GREEDY = """
    from balance.games.space_race import ABSTAIN, LOST
    from balance.kit import can

    def greedy(view, legal, dice, whim=0.0):
        state, rules, seat = view
        if whim and dice.chance(whim) and can(legal, ABSTAIN):
            return ABSTAIN
        space, smallest = state.space[seat], ABSTAIN
        for die in range(1, len(state.table)):
            face = state.table[die]
            if face == 0:
                continue
            if space == LOST or rules.overshoot == "win" or space + face <= rules.mars:
                return die
            smallest = die
        if whim < 0 and space == 24:
            return 7
        if can(legal, ABSTAIN):
            return ABSTAIN
        return smallest
    """


def test_greedy_with_plain_ifs_is_identical_to_the_built_in(write, play):
    write("bots.py", GREEDY)
    scenario = {"game": "space-race", "games": 48_000}
    theirs = play(scenario | {"players": ["greedy", "saboteur", "greedy", "venus-seeker"]})
    mine = play(scenario | {"players": ["bots.py:greedy", "saboteur", "bots.py:greedy", "venus-seeker"]})
    for key in "seats", "rounds", "events", "no_winner":
        assert mine[key] == theirs[key]
    assert [player["win_rate"] for player in mine["players"]] == [player["win_rate"] for player in theirs["players"]]

    # With draws of its own, and mistakes, it plays lane by lane as it does alone.
    lineup = [{"bot": "bots.py:greedy", "whim": 0.2, "mistakes": 0.1}, "greedy", "bots.py:greedy", "greedy"]
    loaded, found = load(scenario | {"players": lineup}), []
    assert fastest_way(loaded) == "lanes"
    for way, games in ("lanes", 3000), ("compiled", 3000), ("interpreted", 40):
        match = Match(loaded, way)
        records = match.blank_records(games)
        match.run(play_batches if match.way == "lanes" else play_singly, 5, 24, games, records)
        found.append(records[:, :games])
    assert np.array_equal(found[0], found[1])
    assert np.array_equal(found[0][:, :40], found[2])

    with pytest.raises(Exception, match=r"line 17: In game \d+, the bot bots.py:greedy returned 7"):
        play(scenario | {"players": [{"bot": "bots.py:greedy", "whim": -1}, "greedy", "greedy", "greedy"]})


def test_an_edited_constant_reaches_compiled_code(write):
    write("bots.py", "import helper\ndef pick(n): return helper.TABLE[n]")
    for number in 7, 8:
        write("helper.py", f"TABLE = [1, {number}]")
        assert compiled(source(Path("bots.py")).module.pick)(1) == number


SCRIPT = """
from pathlib import Path
from balance.compiler import compiled
from balance.usercode.source import source
kernel = compiled(source(Path("bots.py")).module.double)
print(kernel(21), len(kernel.stats.cache_hits))
"""


def test_the_cache_survives_rivals_damage_and_being_unwritable(write):
    write("bots.py", "def double(n): return 2 * n")

    def outputs(*caches):
        environments = [os.environ | {"BALANCE_CACHE": cache} for cache in caches]
        started = [
            subprocess.Popen([sys.executable, "-c", SCRIPT], env=e, stdout=subprocess.PIPE) for e in environments
        ]
        return [process.communicate()[0].decode().split() for process in started]

    assert [answer for answer, _ in outputs("cache", "cache")] == ["42", "42"]
    [file] = Path("cache").iterdir()
    whole = file.read_bytes()
    Path("damaged").mkdir(0o700)
    Path("damaged", file.name).write_bytes(whole[: len(whole) // 2])
    assert outputs("cache", "damaged", "bots.py/cache") == [["42", "1"], ["42", "0"], ["42", "0"]]
    assert Path("damaged", file.name).stat().st_size > len(whole) * 0.9
