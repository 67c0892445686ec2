"""The colours and dashes that tell things apart."""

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
DASHES = (), (7, 4), (2, 3), (9, 3, 2, 3)
STYLES = list(map(Style, COLOURS, cycle(DASHES)))
GREYS = list(map(Style, ["#38465a", "#5a687c", "#78869a", "#929fb0"], DASHES))  # for lines that stand for no such thing
