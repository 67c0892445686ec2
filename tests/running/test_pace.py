"""Chunks' sizes, for made-up times."""

import pytest

from balance.running.pace import Pace

CYCLE, AIM = 24, 0.2


def rounds(games, python, a_game, workers=16, taking_turns=True):
    """The chunks that run at once, again and again until all the games are played."""
    pace, found = Pace(CYCLE, workers, AIM, taking_turns), []
    while games:
        found.append([])
        while games and len(found[-1]) < pace.at_once:
            found[-1].append(pace.chunk(games))
            games -= found[-1][-1]
        for chunk in found[-1]:
            assert chunk > 0 and chunk % CYCLE == 0
            pace.finished(chunk, python + chunk * a_game)
    return found


@pytest.mark.parametrize("workers", [2, 16, 128])
def test_many_threads_do_not_multiply_the_python_of_a_short_job(workers):
    assert sum(map(len, rounds(CYCLE * 10_000, python=0.006, a_game=1e-6, workers=workers))) <= 16


def test_a_long_job_soon_feeds_every_thread_with_chunks_of_the_aim():
    played = rounds(CYCLE * 10**7, python=0.003, a_game=1e-7)
    assert len(played[4]) == 32
    assert played[5][0] * 1e-7 == pytest.approx(AIM, rel=0.1)
    *_, next_to_last, _ = (chunk for each in played for chunk in each)
    assert next_to_last * 1e-7 == pytest.approx(AIM / 8, rel=0.1)


def test_slow_games_and_processes_are_not_held_back():
    assert len(rounds(CYCLE * 100, python=0, a_game=0.01)[1]) == 32
    assert len(rounds(CYCLE * 100, python=0.006, a_game=1e-6, taking_turns=False)[0]) == 32
    pace = Pace(CYCLE, 16, AIM, True)
    pace.waited()
    assert pace.at_once == 32
