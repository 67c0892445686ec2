import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A shell's background job inherits an order to ignore Ctrl-C, and the tests that press it would wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def one_process(monkeypatch):
    """What falls back to plain Python plays on threads, which saves starting processes."""
    from balance.running import processes, threads

    monkeypatch.setattr(processes, "Processes", threads.Threads)


@pytest.fixture(scope="session", autouse=True)
def no_compiling_ahead():
    """The tests keep every core busy already, and each new piece of code would start a process."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("balance.analysis.run.ahead.cores", lambda: 1)
        yield
