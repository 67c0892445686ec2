"""The page's pictures and their ticks, which are made without matplotlib."""

import random
from xml.etree import ElementTree

from matplotlib.ticker import MaxNLocator

from balance.report.draw.drawings import Areas, Bar, Dots, Lines, Mark, Plot, Scale, round_values
from balance.report.draw.svg import svg


def test_ticks_are_those_that_matplotlib_would_choose():
    draw = random.Random(1)
    for _ in range(2000):
        size, most, whole = 10 ** draw.uniform(-4, 7), draw.randint(2, 8), draw.random() < 0.5
        low = draw.choice([0, draw.uniform(-2, 20) * size])
        locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1 if whole else 2)
        theirs = [round(float(at), 12) for at in locator.tick_values(low, low + size)]
        assert round_values(low, low + size, most, whole) == [at for at in theirs if low <= at <= low + size]


def test_each_shape_is_a_path_in_its_place_over_the_grid():
    shapes = [
        Areas([[(-1, 0), (1, 0), (1, 4)]], "#111111", 0.25),
        Bar((3, 1), "#222222", pale=True),
        Dots([(1, 2)], "#333333", 5),
        Dots([], "#444444", 5),
        Lines([[(-1, 0), (3, 4)], [(0, 1), (0, 2)]], '"><script>', 2, (4, 3)),
    ]
    picture = ElementTree.fromstring(svg(Plot(Scale(-1, 3), Scale(0, 4, [Mark(1, "1")]), shapes)))
    assert [path.get("d") for path in picture] == [
        "M0 216L576 216",
        "M0 288L288 288L288 0z",
        "M144 216L576 216",
        "M288 144L288.006 144",
        "M0 288L576 0M144 216L144 144",
    ]
    _, area, bar, dots, lines = (path.get("style") for path in picture)
    assert area == "fill: #111111; opacity: 0.25"
    assert "stroke: #22222250; stroke-width: 14" in bar and "stroke-linecap: round" in dots
    assert lines.endswith("stroke-dasharray: 4,3")
