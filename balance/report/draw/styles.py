"""The colours and dashes that tell things apart."""

from collections.abc import Iterable
from itertools import cycle
from typing import NamedTuple


class Style(NamedTuple):
    colour: str
    dashes: tuple[int, ...]  # these do the colour's work in grey print

    @property
    def text_colour(self) -> str:
        """Black or white, whichever is easier to read on it."""
        red, green, blue = ((each / 255) ** 2.2 for each in bytes.fromhex(self.colour[1:]))
        return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "#fff"


# The first six are Okabe and Ito's, which colour-blind readers can tell apart. A black whisker shows on all.
BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"
COLOURS = {  # each with the names that would call for it
    BLUE: "blue",
    ORANGE: "orange red",
    GREEN: "green",
    "#cc79a7": "pink",
    "#56b4e9": "blue",
    "#e69f00": "orange yellow gold",
    "#8560c8": "purple violet",
    "#9a6b3f": "brown",
    "#9cbf3b": "green",
    "#d1365f": "red",
    "#7fd6c2": "green",
    "#f4a582": "red pink",
    "#b9a5e0": "purple violet",
    "#7d8030": "olive",
    "#e0d040": "yellow",
    "#2f9fae": "teal",
}
MARKS = {  # a mark that is called one of these is drawn in it
    "red": "#d7263d",
    "orange": "#f28c1b",
    "yellow": "#f2d21b",
    "green": "#1e9e4a",
    "blue": "#1f5fd0",
    "purple": "#8540c0",
    "violet": "#8540c0",
    "pink": "#f08fc0",
    "brown": "#8a5a2b",
    "black": "#111111",
    "white": "#ffffff",
    "grey": "#8c8c8c",
    "gray": "#8c8c8c",
    "gold": "#c9a227",
    "silver": "#c0c0c0",
}
DASHES = (), (7, 4), (2, 3), (9, 3, 2, 3)
STYLES = list(map(Style, COLOURS, cycle(DASHES)))
GREYS = list(map(Style, ["#38465a", "#5a687c", "#78869a", "#929fb0"], DASHES))  # for lines that stand for no such thing


def mark_colours(names: Iterable[str]) -> dict[str, str]:
    """A colour for each of a board's marks: its own, if its name has one."""
    own = {name: next((MARKS[word] for word in name.lower().split() if word in MARKS), "") for name in names}
    taken = {word for name in own for word in name.lower().split()}
    spare = cycle([colour for colour, called in COLOURS.items() if not taken & set(called.split())] or COLOURS)
    return {name: colour or next(spare) for name, colour in own.items()}
