"""A sweep's settings and points, and how to say which of them are meant."""

from collections.abc import Sequence
from itertools import groupby, product
from typing import Any, NamedTuple

from balance.report import goals, words
from balance.report.blocks import Results

MOST_NAMED = 3


class Axis(NamedTuple):
    path: str
    values: list[Any]

    @property
    def name(self) -> str:
        return self.path.removeprefix("rules.")

    @property
    def numeric(self) -> bool:
        return all(type(value) in (int, float) for value in self.values)

    def text(self, value: Any) -> str:
        return f"{100 * value:g}%" if self.numeric and self.path.endswith(".mistakes") else words.setting(value)

    @property
    def texts(self) -> list[str]:
        return [self.text(value) for value in self.values]


class Grid:
    """`cells` maps each combination of values, by their places on the axes, to its figures, or None if skipped."""

    def __init__(self, results: Results) -> None:
        self.points = [_swept_players_named(variant) for variant in results["variants"] if variant.get("point")]
        self.skipped = results["sweep"]["skipped"]
        axes = [Axis(path, list(values)) for path, values in results["sweep"]["settings"].items()]
        self.axes = [axis._replace(values=sorted(axis.values)) if axis.numeric else axis for axis in axes]
        self.cells: dict[tuple[int, ...], Results | None] = dict.fromkeys(
            product(*(range(len(a.values)) for a in axes))
        )
        self.cells |= {self.place(point): point for point in self.points}
        self.points.sort(key=self.place)
        self.noun = "value" if len(axes) == 1 else "combination"
        self.settings = words.listed(
            "the player count" if axis.path == "players" and axis.numeric else axis.name for axis in axes
        )

    def place(self, point: Results) -> tuple[int, ...]:
        return tuple(list(map(repr, axis.values)).index(repr(point["point"][axis.path])) for axis in self.axes)

    def label(self, point: Results) -> str:
        """Its values alone, to stand under a heading that names the settings."""
        return ", ".join(axis.text(point["point"][axis.path]) for axis in self.axes)

    def name(self, point: Results) -> str:
        return " with ".join(f"{axis.name} = {axis.text(point['point'][axis.path])}" for axis in self.axes)

    def where(self, points: Sequence[Results]) -> str:
        """Such as "goal = 21 to 23 and 25", or "9 of the 25 combinations"."""
        count = f"{len(points)} of the {len(self.points)} {self.noun}s"
        if len(points) == len(self.points) > 1:
            return f"every {self.noun}"
        places = [self.place(point) for point in points]
        for number, axis in enumerate(self.axes):
            taken = sorted({place[number] for place in places})
            if len(points) == sum(at[number] in taken for at, point in self.cells.items() if point):
                spans = _spans(axis, taken)
                return f"{axis.name} = {words.listed(spans)}" if len(spans) <= 2 * MOST_NAMED else count
        return ", and ".join(map(self.name, points)) if len(points) < MOST_NAMED else count

    @property
    def lined(self) -> bool:
        """Whether its points lie along one scale, so that a line can join them."""
        return len(self.axes) == 1 and self.axes[0].numeric and len(self.points) > 1

    def standing(self, status: str) -> list[Results]:
        return [point for point in self.points if goals.standing(point) == status]


def _swept_players_named(point: Results) -> Results:
    """A player whose settings are swept is one strategy at every point, and goes by its name."""
    swept = {path.split(".")[1] for path in point["point"] if path.startswith("players.")}
    players = [
        {**player, "bot": player["name"], "parameters": {}, "mistakes": 0} if str(number) in swept else player
        for number, player in enumerate(point["players"], 1)
    ]
    return {**point, "players": players}


def _spans(axis: Axis, places: list[int]) -> list[str]:
    texts, spans = axis.texts, []
    for _, pairs in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
        run = [texts[place] for _, place in pairs]
        spans += [f"{run[0]} to {run[-1]}"] if axis.numeric and len(run) > 2 else run
    return spans
