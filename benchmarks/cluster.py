"""What a task costs on a cluster, and how many workers that leaves room for.

Each task plays one cycle of seatings, so it is nearly all overhead, and its tallies are real. Processor time is
measured rather than the clock's, which on one machine would mostly show the processes waiting for a core.
"""

import time
from collections.abc import Iterator
from unittest import mock

import psutil

from balance.analysis.jobs.tallies import TalliedMatch, Tallies
from balance.running import runner
from balance.running.cluster import Cluster
from balance.running.cluster.dispatch import MOST_STRETCH
from balance.running.cluster.local import local_cluster
from balance.scenario import load
from benchmarks.rows import Row

TASKS, WORKERS, TRIES = 500, 2, 3


def _seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def task_cost() -> Iterator[Row]:
    job = Tallies([TalliedMatch(load({"game": "space-race", "players": 4}, {}))])
    with local_cluster(WORKERS) as local, Cluster(local.address) as cluster:
        processes = [psutil.Process(), *(psutil.Process(each.pid) for each in [local.scheduler, *local.workers])]
        cluster.run(job, 50_000_000, "")  # long enough for both workers to compile
        tries = []
        with mock.patch.object(runner, "CHUNK_SECONDS", 0):  # so chunks never grow
            for _ in range(TRIES):
                before, start = [_seconds(process) for process in processes], time.perf_counter()
                cluster.run(job, TASKS * job.cycle, "")
                used = [_seconds(process) - then for process, then in zip(processes, before, strict=True)]
                tries.append([used[0], used[1], sum(used[2:]), time.perf_counter() - start])
    own, scheduler, workers, clock = (sorted(each)[TRIES // 2] / TASKS for each in zip(*tries, strict=True))
    yield Row(
        "A task's processor time on the scheduler", 1000 * scheduler, " ms", detail=f"{1 / clock:,.0f} tasks a second"
    )
    yield Row("A task's processor time in balance's own process", 1000 * own, " ms")
    yield Row("A task's processor time on its worker", 1000 * workers, " ms", detail="with one cycle of games")
    longest = runner.CHUNK_SECONDS * MOST_STRETCH
    for name, cost in ("the scheduler", scheduler), ("balance's own process", own):
        detail = f"at {longest:g} s a chunk"
        yield Row(f"Worker threads that would keep {name} busy", longest / cost, "", detail=detail)


if __name__ == "__main__":
    for row in task_cost():
        print(row)
