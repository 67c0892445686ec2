"""How much of a run more cores cannot shorten."""

from collections.abc import Iterator

from benchmarks.rows import SCENARIOS, Row
from benchmarks.trees import working

HEATS = 3
CORES = 8, 16
# The command, and then the seconds that it spent in kernels. The first call of each only loads it.
TIMED_KERNELS = """
import atexit, time
from balance import api, cli

seconds, analysis = [], api.run_analysis

def timed(kernel):
    def call(*arguments):
        loaded, start = len(kernel.overloads), time.perf_counter()
        answer = kernel(*arguments)
        if len(kernel.overloads) == loaded:
            seconds.append(time.perf_counter() - start)
        return answer
    return call

def timed_analysis(scenario, runner):
    from balance.compiler import kernels
    make = kernels._kernel
    kernels._kernel = lambda entry: timed(make(entry))
    return analysis(scenario, runner)

api.run_analysis = timed_analysis
atexit.register(lambda: print(sum(seconds)))
cli.main()
"""


def serial_share() -> Iterator[Row]:
    """Only kernels release Python's lock for long, so all else is counted as serial."""
    tree, venus = working(), ("run", SCENARIOS / "venus.yaml")
    tree.balance(*venus)
    whole, _, printed = min(tree.python("-c", TIMED_KERNELS, *venus, "--threads", 1) for _ in range(HEATS))
    parallel = float(printed.split()[-1])
    serial = whole - parallel
    bounds = ", ".join(f"{serial + parallel / cores:.1f} s on {cores} cores" for cores in CORES)
    detail = f"{serial:.2f} s of {whole:.2f} s; by Amdahl's law, {bounds}"
    yield Row("Serial share of a Venus run on one thread", 100 * serial / whole, "%", detail=detail)
    heats = [[tree.balance(*venus, "--threads", threads).seconds for threads in (2, 16)] for _ in range(HEATS)]
    few, many = map(min, zip(*heats, strict=True))
    yield Row("A Venus run on 16 threads / on two", many / few, "×", detail=f"{many:.1f} s against {few:.1f} s")
