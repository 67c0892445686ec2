"""A chart as an ordinary matplotlib Figure, with its own titles, axes and labels."""

import io
import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib import rc_context, rcParams
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from balance.report import words
from balance.report.draw.drawings import GREY, INK, Board, Drawing, HeatMap, Plot, Scale, Tile
from balance.report.draw.paint import paint
from balance.report.draw.styles import mark_colours

WIDTH = 7.5  # inches
SHADES = LinearSegmentedColormap.from_list("shades", [Tile("", depth).colour for depth in (-1, 0, 1)], 511)


class NotebookFigure(Figure):
    """A notebook shows it even before pyplot has been used, which a plain Figure needs."""

    def _repr_png_(self) -> bytes:
        image = io.BytesIO()
        self.savefig(image, format="png")
        return image.getvalue()


def figure(titles: Sequence[str], drawings: Sequence[tuple[str, Drawing]], notes: Sequence[str]) -> Figure:
    """The drawings one above another, each under its heading."""
    title = "\n".join(_label(each, 70) for each in titles if each)
    footer = "\n".join(_label(each, 110, lines=6) for each in notes if each)
    margins = 0.1 + 0.25 * len(f"{title}\n{footer}".splitlines())
    heights = [_height(drawing) + 0.3 * bool(heading) for heading, drawing in drawings]
    with rc_context({"text.parse_math": False, "text.usetex": False}):  # a name may hold dollar signs
        whole = NotebookFigure((WIDTH, sum(heights) + margins), layout="constrained")
        whole.suptitle(title, fontweight="bold")
        whole.supxlabel(footer, fontsize="small")
        column = whole.subplots(len(drawings), squeeze=False, height_ratios=heights)[:, 0]
        for axes, (heading, drawing) in zip(column, drawings, strict=True):
            axes.set_title(_label(heading, 70), fontsize="medium")
            match drawing:
                case Plot():
                    _plot(axes, drawing)
                case HeatMap():
                    _heat_map(axes, drawing)
                case Board():
                    _board(axes, drawing)
    return whole


def _height(drawing: Drawing) -> float:
    if isinstance(drawing, Plot) and not drawing.rows:
        return 3.4
    lines = (len(_label(name).splitlines()) for name, _ in drawing.rows) if not isinstance(drawing, Board) else ()
    return 0.9 + (sum(0.16 + 0.17 * max(1, count) for count in lines) or 0.62 * len(drawing.rows))


def _label(text: str, width: int = 28, lines: int = 3) -> str:
    return textwrap.fill(words.printable(text), width, max_lines=lines, placeholder="…")


def _ticks(axis: Axis, scale: Scale) -> None:
    axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=scale.whole))
    axis.set_major_formatter(lambda at, _: scale.tick(round(at, 12) + 0.0))  # adding 0.0 turns -0.0 into 0.0


def _plot(axes: Axes, plot: Plot) -> None:
    x, y = plot.x, plot.y
    axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high), xlabel=_label(x.title, 70), ylabel=_label(y.title, 40))
    ink = rcParams["text.color"]  # so that whiskers and dashes show in a dark style too
    paint(axes, [each._replace(colour=ink) if each.colour == INK else each for each in plot.shapes])
    _ticks(axes.xaxis, x)
    axes.grid(axis="x" if plot.rows else "y", color=GREY, alpha=0.25)
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    if plot.rows:
        axes.set_yticks(range(len(plot.rows)), [_label(name) for name, _ in plot.rows])
        axes.tick_params(axis="y", length=0)
        for row, (_, value) in enumerate(plot.rows):
            axes.annotate(value, (1, row), (6, 0), axes.get_yaxis_transform(), "offset points", va="center")
    else:
        _ticks(axes.yaxis, y)
    lift = 0
    for number, (at, name) in enumerate(plot.landmarks):
        crowded = number and x.place(at) - x.place(plot.landmarks[number - 1].at) < 20
        lift = lift + 11 if crowded else 3
        place = (at, 1), (0, lift), axes.get_xaxis_transform(), "offset points"
        axes.annotate(_label(name), *place, ha="center", va="bottom", fontsize="small")
    if plot.landmarks:
        axes.set_title(axes.get_title(), fontsize="medium", pad=lift + 16)
    if plot.legend:
        named = [line for line in axes.lines if line.get_label() in {each.name for each in plot.legend}]
        axes.legend(named, [_label(str(line.get_label()), 20) for line in named], loc=(1.02, 0), frameon=False)


def _tiles(axes: Axes, rows: Sequence[Sequence[Tile | None]]) -> None:
    depths = np.array([[tile.depth if tile else None for tile in row] for row in rows], float)
    edges = (np.arange(size + 1) - 0.5 for size in depths.shape[::-1])
    axes.pcolormesh(*edges, depths, cmap=SHADES, vmin=-1, vmax=1, edgecolors="white", linewidth=1)
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            if tile and (text := f"{tile.text} {tile.sign}".strip()):
                axes.text(x, y, text, ha="center", va="center", color=INK, fontsize="small")


def _heat_map(axes: Axes, heat: HeatMap) -> None:
    _tiles(axes, [tiles for _, tiles in heat.rows])
    axes.set_xticks(range(len(heat.heads)), [_label(head, max(6, 70 // len(heat.heads))) for head in heat.heads])
    axes.set_yticks(range(len(heat.rows)), [_label(name) for name, _ in heat.rows])
    axes.set(xlabel=_label(heat.along, 70), ylabel=_label(heat.down, 40))
    if heat.key:
        shades = LinearSegmentedColormap.from_list("key", [each.colour for each in heat.key])
        key = axes.figure.colorbar(ScalarMappable(cmap=shades), ax=axes)
        key.set_ticks(np.linspace(0, 1, len(heat.key)).tolist(), labels=[end.text for end in heat.key])


def _board(axes: Axes, board: Board) -> None:
    _tiles(axes, [[None if space is None else board.tiles[space] for space in row] for row in board.rows])
    axes.set(xticks=[], yticks=[], xlabel=board.unit)
    centres = {space: (x, y) for y, row in enumerate(board.rows) for x, space in enumerate(row) if space is not None}
    room = 110 // len(board.rows[0])  # characters across a tile
    for space, (x, y) in centres.items():
        name = textwrap.shorten(words.printable(board.names.get(space, "")), room, placeholder="…")
        axes.text(x - 0.45, y - 0.42, _label(board.labels[space]), va="top", fontsize="x-small")
        axes.text(x, y + 0.44, name, ha="center", va="bottom", fontsize="xx-small")
    for name, colour in mark_colours(board.marks).items():
        for space in board.marks[name]:
            (x, y), others = centres[space], [each for each, spaces in board.marks.items() if space in spaces]
            left, width = x - 0.48 + 0.96 * others.index(name) / len(others), 0.96 / len(others)
            axes.fill_between([left, left + width], y - 0.49, y - 0.43, color=colour, linewidth=0)
    for space, onto in [*board.leads_to.items(), *[(len(board.tiles) - 1, 0)] * board.ring]:
        if onto != space and onto in centres:
            arrow = {"arrowstyle": "->", "connectionstyle": "arc3,rad=0.2", "alpha": 0.5, "shrinkA": 12, "shrinkB": 12}
            axes.annotate("", centres[onto], centres[space], arrowprops=arrow)
