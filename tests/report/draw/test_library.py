"""The user's settings for matplotlib and our reports leave each other alone."""

import hashlib
import json
from pathlib import Path

import matplotlib
import pytest

from balance import report
from tests.cli.conftest import folder, python  # noqa: F401

STORED = Path(__file__).parents[2] / "released/figures/contest.tournament.json"
SETTINGS = {"lines.solid_joinstyle": "bevel", "path.sketch": "9, 9, 9", "savefig.bbox": "tight", "text.usetex": True}
SCRIPT = """\
import hashlib, json, os, sys
from balance import report
print(hashlib.sha256(b"".join(report.images(json.load(open(sys.argv[1])), "svg").values())).hexdigest())
import matplotlib
print(os.environ["MPLBACKEND"], matplotlib.rcParams["savefig.bbox"])
"""


@pytest.fixture(scope="module")
def results():
    return json.loads(STORED.read_text())


def test_rcparams_change_no_file_and_are_not_changed(results):
    usual = report.html(results), report.images(results, "svg")
    with matplotlib.rc_context(SETTINGS):
        theirs = matplotlib.rcParams.copy()
        assert (report.html(results), report.images(results, "svg")) == usual
        assert all(matplotlib.rcParams[key] == theirs[key] for key in theirs if key != "backend")


@pytest.mark.parametrize(
    "backend", ["module://matplotlib_inline.backend_inline", pytest.param("nonsense", marks=pytest.mark.slow)]
)
def test_nor_do_a_matplotlibrc_and_a_backend_that_is_not_installed(python, results, backend):  # noqa: F811
    Path("matplotlibrc").write_text("".join(f"{key}: {value}\n" for key, value in SETTINGS.items()))
    printed, errors = python("-c", SCRIPT, STORED, env={"MPLBACKEND": backend}).communicate()
    usual = hashlib.sha256(b"".join(report.images(results, "svg").values())).hexdigest()
    assert printed.split() == [usual, backend, "tight"], errors


def test_a_backend_that_is_installed_stays_the_users(python):  # noqa: F811
    script = "from balance.report.draw import library; library.load(); import matplotlib as m; print(m.get_backend())"
    assert python("-c", script, env={"MPLBACKEND": "pdf"}).communicate() == ("pdf\n", "")
