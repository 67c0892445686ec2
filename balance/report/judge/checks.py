"""A line of the scorecard, and how a figure earns its status."""

from types import MappingProxyType
from typing import Final, NamedTuple, get_args

from balance.results import CheckName, CheckStatus, Estimate, ResultsData
from balance.results.checks import Targets
from balance.results.sizes import widened

PROBLEM: Final = "problem"
LOOK: Final = "look"
UNKNOWN: Final = "unknown"
FINE: Final = "fine"


class Check(NamedTuple):
    name: CheckName
    status: CheckStatus
    text: str  # what was found, short enough to take in at a glance
    sentence: str = ""  # the same in full, if the verdict should tell it
    excess: float = 0  # how far the figure lies from its limit, at 0, to the worst that it could be, at 1
    targets: Targets = MappingProxyType({})  # those under which it would be fine

    @property
    def rank(self) -> tuple[int, float]:
        """Lowest is worst."""
        return get_args(CheckStatus).index(self.status), -max(self.excess, 0)


def status_under(figure: Estimate, limit: float) -> CheckStatus:
    """Of a figure that should stay under the limit. One that is known to be near it is worth a look."""
    if widened(figure)["low"] >= limit:
        return PROBLEM
    if figure["high"] < limit:
        return FINE
    return LOOK if figure["low"] >= limit / 2 else UNKNOWN


def excess(value: float, limit: float, worst: float = 1) -> float:
    return (value - limit) / (worst - limit) if worst > limit else 0


def at_most(path: str, limit: float) -> Targets:
    return {path: {"max": round(limit, 4)}}


def not_measured(name: CheckName, analysis: str, results: ResultsData) -> Check:
    how = f"list {analysis} under analyses" if results["kind"] in ("run", "tune") else "use balance run"
    if results["kind"] == "run" and analysis in results["scenario"]["analyses"]:
        how = "the run was interrupted first" if results["partial"] else f"the analysis “{analysis}” was left out"
    return Check(name, UNKNOWN, f"Not measured: {how}.")
