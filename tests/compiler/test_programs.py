"""No small program gives one answer compiled and another as Python."""

from pathlib import Path

import pytest

from tests.compiler.probes import probe
from tests.compiler.programs import programs

SETTING = Path(__file__).with_name("setting.py").read_text()


def differs(found):
    """An error, or a call for plain Python, is not silent. Past 2**53, a documented difference rounds numbers."""
    if not isinstance(found.compiled, tuple):
        return False
    if not isinstance(found.python, tuple):
        return True
    (python, *left), (compiled, *also_left) = found.python, found.compiled
    return left != also_left or compiled != pytest.approx(python, rel=1e-12 * (abs(python) > 2**53), abs=0, nan_ok=True)


SLOW = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 21)]


@pytest.mark.parametrize("seed", [0, *SLOW])
def test_no_answer_differs_silently(tmp_path, seed):
    bodies = programs(seed, 25)
    found = probe(tmp_path, SETTING, bodies)
    assert [body for body, each in zip(bodies, found, strict=True) if differs(each)] == []
    assert sum(isinstance(each.compiled, tuple) for each in found) >= 5
