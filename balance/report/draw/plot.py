"""A matplotlib canvas that stretches to any width.

Matplotlib draws the marks and picks the ticks; the page sets every word as HTML around them. So text
keeps its size on a phone, wraps, and appears in any script that the reader's browser has a font for.
"""

import io
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self

from balance.report import words
from balance.report.blocks import Drawing

# Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes do the same in grey print.
BLUE, ORANGE, GREEN, PINK, SKY, AMBER = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#e69f00"
INK, GREY, GRID = "#1c2430", "#7b8491", "#e4e6ea"
COLOURS = BLUE, ORANGE, GREEN, PINK, SKY, AMBER, INK, GREY
DASHES = (), (7, 4), (2, 3), (9, 3, 2, 3)


def percent_tick(value: float) -> str:
    return f"{100 * value:.6g}%".replace("-", "−")


def points_tick(value: float) -> str:
    return f"{100 * value:+.6g}".replace("-", "−") if value else "0"


def number_tick(value: float) -> str:
    return words.fixed(value) if value == round(value) else f"{value:.6g}".replace("-", "−")


class Mark(NamedTuple):
    at: float
    text: str


class Scale(NamedTuple):
    low: float
    high: float
    ticks: Sequence[Mark] = ()
    title: str = ""

    @classmethod
    def over(
        cls,
        values: Iterable[float],
        tick: Callable[[float], str] = number_tick,
        title: str = "",
        whole: bool = False,
        most: int = 5,
    ) -> Self:
        """A scale that holds these values, with round ticks; `whole` keeps them to whole numbers."""
        from matplotlib.ticker import MaxNLocator

        known = list(values) or [0]
        low, high = min(known), max(known)
        if high - low < 1e-9:
            low, high = (low - 1, high + 1) if whole else (low, low + 0.01)
        margin = (high - low) * 0.03
        low, high = low - (margin if low else 0), high + (margin if high else 0)
        locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1 if whole else 2)
        ticks = [round(float(at), 12) + 0.0 for at in locator.tick_values(low, high)]
        return cls(low, high, [Mark(at, tick(at)) for at in ticks if low <= at <= high], title)

    def place(self, value: float) -> float:
        """How far along the scale a value lies, from 0 to 100."""
        return round(100 * (value - self.low) / (self.high - self.low), 2)


class Plot:
    """Draw on `axes`, with line widths in pixels. Use `dots`, not markers, which would stretch."""

    def __init__(self, x: Scale, y: Scale) -> None:
        from matplotlib.figure import Figure

        self.x, self.y = x, y
        self.landmarks: list[Mark] = []
        self.legend: list[tuple[str, str, Sequence[int]]] = []  # name, colour, dashes
        self.figure = Figure(figsize=(8, 4), frameon=False)
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=x[:2], ylim=y[:2], autoscale_on=False)
        self.axes.set_axis_off()

    def strokes(
        self,
        segments: Iterable[Sequence[tuple[float, float]]],
        colour: str,
        width: float = 1,
        dashes: Sequence[int] = (),
        cap: str = "butt",
    ) -> None:
        """Separate lines, each through its points."""
        gap = float("nan"), float("nan")
        if points := [point for segment in segments for point in (*segment, gap)]:
            xs, ys = zip(*points, strict=True)
            style = (0, [dash / width for dash in dashes]) if dashes else "-"
            self.axes.plot(xs, ys, color=colour, linewidth=width, linestyle=style, solid_capstyle=cap)

    def dots(self, points: Iterable[tuple[float, float]], colour: str, width: float = 9) -> None:
        nudge = (self.x.high - self.x.low) * 1e-5
        self.strokes([[(x, y), (x + nudge, y)] for x, y in points], colour, width, cap="round")

    def across(self, ys: Iterable[float], colour: str = GRID, dashes: Sequence[int] = ()) -> None:
        self.strokes([[(self.x.low, y), (self.x.high, y)] for y in ys], colour, 1, dashes)

    def upright(self, xs: Iterable[float], colour: str = GRID, dashes: Sequence[int] = ()) -> None:
        self.strokes([[(x, self.y.low), (x, self.y.high)] for x in xs], colour, 1, dashes)

    def mark(self, landmarks: Iterable[Mark]) -> None:
        """Dashed upright lines, named above the plot."""
        self.landmarks = sorted(mark for mark in landmarks if self.x.low <= mark.at <= self.x.high)
        self.upright([mark.at for mark in self.landmarks], INK, (4, 3))

    def drawing(self, template: str = "plot.html", **data: object) -> Drawing:
        parts = {"x": self.x, "y": self.y, "landmarks": self.landmarks, "legend": self.legend}
        return Drawing(template, {"svg": self._svg(), **parts, **data})

    def _svg(self) -> str:
        from matplotlib import rc_context
        from matplotlib.backends.backend_svg import FigureCanvasSVG

        for artist in self.axes.get_children():
            artist.set_clip_on(False)  # dots on the edge stay whole, and no ids are needed
        text = io.StringIO()
        with rc_context({"svg.hashsalt": "balance", "path.simplify": False}):
            FigureCanvasSVG(self.figure).print_svg(text, metadata={"Date": None})  # type: ignore[no-untyped-call]
        marks = text.getvalue().partition("</defs>")[2]  # past the prologue and a page-wide style rule
        marks = re.sub(r'(?<=<g) id="[^"]*"|(?<=\.\d{3})\d+(?=\s)', "", marks)
        marks = " ".join(marks.split())
        return f'<svg viewBox="0 0 576 288" preserveAspectRatio="none" aria-hidden="true">{marks}'
