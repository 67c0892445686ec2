"""Has other processes compile what a run will need next, while this one compiles and plays. numba cannot use threads.

They hand their work over through the cache, and nothing else of theirs is used. So if one fails, the run compiles the
same thing itself, and reports what is wrong with it.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from balance.analysis.jobs.sample import Sampling
from balance.analysis.jobs.tallies import TalliedMatch, Tallies, compile_count
from balance.analysis.lineups import barred_matches
from balance.analysis.optional.actions.positions import Forks
from balance.compiler.cache import on_first_miss
from balance.engine.match import compile_step
from balance.model import Scenario
from balance.running.processes import Processes
from balance.running.runner import Call, Runner, Work
from balance.running.threads import Threads, cores


@contextmanager
def compiling_ahead(scenario: Scenario, runner: Runner) -> Iterator[None]:
    """No process starts until something is missing from the cache, and none outlives the block."""
    spare = min(runner.workers, cores()) - 1 if isinstance(runner, Threads) else 0
    if not spare or scenario.interpreted or scenario.only_targets:
        yield
        return
    with Processes(spare, silent=True) as others, on_first_miss(partial(_start, scenario, others)):
        yield


def _start(scenario: Scenario, others: Processes) -> None:
    def free_memory(_: object) -> None:
        if all(future.done() for future in futures):
            others.end_children()

    with suppress(OSError):  # no process can be started
        futures = [others.submit(job, 0, 0) for job in _jobs(scenario)]
        for future in futures:
            future.add_done_callback(free_memory)


def _jobs(scenario: Scenario) -> Iterator[Work[object]]:
    """In the order in which the run needs them."""
    if scenario.course:  # a race's turn takes as long as its bot, with which the run begins
        yield Call(partial(compile_step, scenario))
    yield Call(compile_count)
    if any(player.bot.prepare for player in scenario.players):  # which may mean solving the game
        return
    valued = "actions" in scenario.analyses and scenario.game.kinds
    if scenario.has_users_code:  # the run first checks that against Python, which takes a second
        barred = list(barred_matches(scenario).values()) if valued else []  # which share a kernel of their own
        yield Tallies([TalliedMatch(match) for match in (scenario, *barred[:1])])
    cycle = len(scenario.seatings)
    if valued:
        yield Forks(scenario, 0, cycle=cycle)
    if {"flow", "replays"} & set(scenario.analyses):
        yield Sampling(scenario, 1, (), cycle=cycle)
