"""Charts as plain data. Sizes are in pixels, and points in the units of the axes."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, Self

INK, GREY, GRID = "#1c2430", "#7b8491", "#e4e6ea"
NEUTRAL = "#93a5ba"  # for bars and lines that stand for no player, strategy, seat or team
PALE, DEEP = (240, 246, 251), (72, 156, 208)  # dark text is readable on both
WARM = 235, 140, 72  # the other end of a scale that runs both ways

LARGEST_RING = 60  # spaces that are drawn round the edge, as in board.js

Point = tuple[float, float]


def percent_tick(value: float) -> str:
    return f"{100 * value:.6g}%".replace("-", "−")


def points_tick(value: float) -> str:
    return f"{100 * value:+.6g}".replace("-", "−") if value else "0"


def number_tick(value: float) -> str:
    return (f"{round(value):,}" if value == round(value) else f"{value:.6g}").replace("-", "−")


def round_values(low: float, high: float, most: int, whole: bool) -> list[float]:
    """The multiples of 1, 2 or 5 times a power of ten that cut the range into at most so many steps.

    The step is smaller if that would leave fewer than two values, or no whole one.
    """
    least = (high - low) / most
    steps = [factor * 10.0 ** (math.floor(math.log10(least)) + power) for power in (-1, 0, 1) for factor in (1, 2, 5)]
    widest = next(step for step in steps if step >= least)
    for step in reversed(steps[: steps.index(widest) + 1]):
        step = max(1, step) if whole and math.floor(high) >= low else step
        near = (round(times * step, 12) + 0.0 for times in range(math.floor(low / step), math.ceil(high / step) + 1))
        if len(values := [at for at in near if low <= at <= high]) >= (1 if whole else 2):
            break
    return values


class Mark(NamedTuple):
    at: float
    text: str


class Scale(NamedTuple):
    """An axis of a chart."""

    low: float
    high: float
    ticks: Sequence[Mark] = ()
    title: str = ""
    tick: Callable[[float], str] = number_tick  # words any value as a tick
    whole: bool = False

    @classmethod
    def over(
        cls,
        values: Sequence[float],
        tick: Callable[[float], str] = number_tick,
        title: str = "",
        whole: bool = False,
        most: int = 5,
    ) -> Self:
        """A scale that holds these values, with round ticks; `whole` keeps them to whole numbers."""
        low, high = min(values), max(values)
        if high - low < 1e-9:
            low, high = (low - 1, high + 1) if whole else (low, low + 0.01)
        margin = (high - low) * 0.03
        low, high = low - (margin if low else 0), high + (margin if high else 0)
        return cls(low, high, [Mark(at, tick(at)) for at in round_values(low, high, most, whole)], title, tick, whole)

    def place(self, value: float) -> float:
        """How far along the scale a value lies, from 0 to 100."""
        return round(100 * (value - self.low) / (self.high - self.low), 2)


class Lines(NamedTuple):
    """Separate lines, each through its points. Those with a name are in the legend."""

    paths: Sequence[Sequence[Point]]
    colour: str
    width: float = 1
    dashes: Sequence[int] = ()
    name: str = ""
    cap: Literal["butt", "round"] = "butt"
    of: str = ""  # the name of the thing that it stands for, whose colour it takes in a report


class Dots(NamedTuple):
    points: Sequence[Point]
    colour: str
    width: float
    of: str = ""


class Areas(NamedTuple):
    outlines: Sequence[Sequence[Point]]
    colour: str
    opacity: float = 1
    of: str = ""


class Bar(NamedTuple):
    """A level bar from zero to a point."""

    end: Point
    colour: str
    pale: bool = False
    of: str = ""

    @property
    def shade(self) -> str:
        return self.colour + "50" * self.pale  # an opacity, in hexadecimal


Shape = Lines | Dots | Areas | Bar


class Plot(NamedTuple):
    x: Scale
    y: Scale
    shapes: Sequence[Shape]  # from back to front
    landmarks: Sequence[Mark] = ()  # upright dashes, named above the plot
    rows: Sequence[tuple[str, str]] = ()  # in a bar chart, the name and the value beside each bar

    @property
    def legend(self) -> list[Lines]:
        return [shape for shape in self.shapes if isinstance(shape, Lines) and shape.name]


class Tile(NamedTuple):
    """A cell of a heat map or a board."""

    text: str
    depth: float | None = None  # of its shade, from 0 to 1; or down to -1, for a figure that can go either way
    sign: str = ""
    tip: str = ""

    @property
    def colour(self) -> str:
        if self.depth is None:
            return ""
        ends = zip(PALE, WARM if self.depth < 0 else DEEP, strict=True)
        return "#" + "".join(f"{round(a + (b - a) * abs(self.depth)):02x}" for a, b in ends)


class HeatMap(NamedTuple):
    along: str  # the titles of the two axes
    down: str
    heads: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Tile]]]
    key: Sequence[Tile]  # evenly spaced along the scale, where tiles have no room for numbers
    numeric: bool  # whether the heads are numbers, which must not wrap


class Board(NamedTuple):
    """A path of spaces, each shaded by how often something happens there. Spaces count from 0."""

    tiles: Sequence[Tile]
    unit: str  # of the tiles' numbers
    labels: Sequence[str]
    names: Mapping[int, str]
    leads_to: Mapping[int, int]
    marks: Mapping[str, Sequence[int]] = {}
    ring: bool = False

    @property
    def rows(self) -> list[list[int | None]]:
        """The spaces as they are laid out: round the edge, or on a path that turns back at the end of each row."""
        size = len(self.tiles)
        if self.ring and 4 <= size <= LARGEST_RING:
            wide = min(10, -(-size // 4) + 1)
            tall = -(-size // 2) + 2 - wide
            edge = [(0, x) for x in range(wide - 1)] + [(y, wide - 1) for y in range(tall - 1)]
            edge += [(tall - 1 - y, wide - 1 - x) for y, x in edge]
            at = dict(zip(edge, range(size), strict=False))
            return [[at.get((y, x)) for x in range(wide)] for y in range(tall)]
        columns = size if size <= 7 else 6 if size <= 18 else 7 if size <= 42 else 8 if size <= 64 else 10
        spaces = [*range(size), *[None] * (-size % columns)]
        return [spaces[at : at + columns][:: -1 if at // columns % 2 else 1] for at in range(0, size, columns)]


Drawing = Plot | HeatMap | Board
