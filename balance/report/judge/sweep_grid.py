"""A sweep's points, laid out by its settings, and how to say which of them are meant."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from balance.report import words
from balance.report.judge import names, targets
from balance.results import ResultsData
from balance.results.figures import Setting, Status, VariantFigures
from balance.results.settings import setting_name

MOST_NAMED = 3  # points in a sentence
Index = tuple[int, ...]  # of a point's value on each axis


class Axis(NamedTuple):
    """A setting that is swept."""

    path: str
    values: list[Setting]
    name: str

    @property
    def numeric(self) -> bool:
        return all(type(value) in (int, float) for value in self.values)

    def text(self, value: Setting) -> str:
        return names.value(self.path, value)


class SweepGrid:
    def __init__(self, results: ResultsData) -> None:
        axes = [
            Axis(path, values, setting_name(results, path)) for path, values in results["sweep"]["settings"].items()
        ]
        self.axes = [axis._replace(values=sorted(axis.values)) if axis.numeric else axis for axis in axes]
        self.points = sorted((_named_players(each) for each in results["variants"] if each["point"]), key=self.index)
        self.at = {self.index(point): point for point in self.points}  # a skipped point is absent
        self.targets = {target["path"]: target for point in self.points for target in point["targets"]}
        self.on_one_scale = len(axes) == 1 and axes[0].numeric and len(self.points) > 1  # so a line can join them
        self.noun = "value" if len(axes) == 1 else "combination"
        self.swept_players = _swept_players(results["sweep"]["settings"])
        self.statuses = {at: targets.shown_status(point, len(results["variants"])) for at, point in self.at.items()}
        self.settings = words.listed(axis.name for axis in axes)

    def index(self, point: VariantFigures) -> Index:
        # By `repr`, since true equals 1 in Python.
        return tuple(list(map(repr, axis.values)).index(repr(point["point"][axis.path])) for axis in self.axes)

    def label(self, point: VariantFigures) -> str:
        """Its values alone, to stand under a heading that names the settings."""
        return ", ".join(axis.text(point["point"][axis.path]) for axis in self.axes)

    def name(self, point: VariantFigures) -> str:
        return " with ".join(names.setting(axis.name, axis.text(point["point"][axis.path])) for axis in self.axes)

    def count(self, points: Sequence[VariantFigures]) -> str:
        return f"{len(points)} of the {len(self.points)} {self.noun}s"

    def where(self, points: Sequence[VariantFigures]) -> str:
        """Such as "goal = 21 to 23 and 25", or "9 of the 25 combinations"."""
        count = self.count(points)
        if len(points) == len(self.points) > 1:
            return f"every {self.noun}"
        indexes = [self.index(point) for point in points]
        for number, axis in enumerate(self.axes):
            taken = sorted({index[number] for index in indexes})
            if len(points) == sum(index[number] in taken for index in self.at):  # this setting alone picks them out
                runs = [[axis.text(axis.values[at]) for at in run] for run in words.runs(taken)]
                spans = [part for run in runs for part in (words.span(run) if axis.numeric else run)]
                return names.setting(axis.name, words.listed(spans)) if len(spans) <= 2 * MOST_NAMED else count
        return ", and ".join(map(self.name, points)) if len(points) < MOST_NAMED else count

    def having(self, status: Status) -> list[VariantFigures]:
        return [point for at, point in self.at.items() if self.statuses[at] == status]


def _swept_players(paths: Iterable[str]) -> list[int]:
    """Their numbers, from 1."""
    return sorted({int(found[1]) for path in paths if (found := re.match(r"players\.(\d+)", path))})


def _named_players(point: VariantFigures) -> VariantFigures:
    """A player whose settings are swept is one strategy at every point, and goes by its name."""
    players = [player.copy() for player in point["players"]]
    for number, player in enumerate(players, 1):
        if number in _swept_players(point["point"]):
            player.update({"bot": player["name"], "parameters": {}, "mistakes": 0})
    return {**point, "players": players}
