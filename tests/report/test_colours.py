"""One colour for a thing, on the page and in its Figures."""

import json
from pathlib import Path

import pytest
from matplotlib.colors import to_hex

from balance import report
from balance.report import contents
from balance.report.blocks import Chart, Widget
from balance.report.colours import palette
from balance.report.draw.drawings import NEUTRAL, Plot
from balance.report.draw.styles import BLUE, ORANGE
from tests.report.made_up import full, results

STORED = Path(__file__).parents[1] / "released/figures"


@pytest.fixture
def race():
    """Its sweep ranks the strategies in one chart, and lists them in the lineup's order in the next."""
    return json.loads((STORED / "race.json").read_text("utf-8"))


def drawn(given):
    """The colours that each name has, in all charts and replays."""
    found = {}
    for block in (block for part in contents.parts(given) for block in part.blocks):
        plots = [each for _, each in block.drawings if isinstance(each, Plot)] if isinstance(block, Chart) else []
        for shape in (shape for plot in plots for shape in plot.shapes if shape.of):
            found.setdefault(shape.of, set()).add(shape.colour)
        for game in block.data.get("games", []) if isinstance(block, Widget) else []:
            for seat in game["seating"]:
                found.setdefault(seat["player"], set()).add(seat["style"].colour)
    return found


def test_a_thing_keeps_its_colour_and_shares_it_with_no_other(race):
    colours = drawn(race)
    things = [
        ["Seeker", "Seeker (venus-seeker)", "venus-seeker"],
        ["Careless", "Careless (greedy)", "greedy"],
        ["Saboteur", "saboteur"],
        *([f"Seat {seat}"] for seat in (1, 2, 3)),
    ]
    used = [set.union(*(colours[name] for name in names)) for names in things]
    assert all(len(each) == 1 for each in used)
    assert len(set.union(*used, colours["Seat gap"])) == len(things) + 1
    assert colours["Seat gap"] == {NEUTRAL}


def test_figures_have_the_pages_colours(race):
    charts, colours = report.charts(race), palette(race)
    [bars], [lines] = charts["win-rate-by-seat"].axes, charts["sweep-win-rate-by-strategy"].axes
    assert [to_hex(bar.get_facecolor()) for bar in bars.patches] == [colours[f"Seat {n}"].colour for n in (1, 2, 3)]
    legend = {line.get_label(): line.get_color() for line in lines.lines if line.get_label() in colours}
    assert legend == {bot: colours[bot].colour for bot in ("venus-seeker", "greedy", "saboteur")}


def test_a_seat_has_the_colour_of_the_player_who_keeps_it():
    colours = drawn(results((0.6, 0.4), bots=["bold", "sly"], names=["Hare", "Tortoise"], seatings=1))
    assert colours["Hare (seat 1)"] == colours["Hare (seat 1): bold"] == {BLUE}
    assert colours["Tortoise (seat 2)"] == {ORANGE}


def test_a_swept_player_differs_from_the_others_who_play_its_bot():
    given = full()
    given["scenario"]["sweep"] = {"players.2.mistakes": [0, 0.1]}
    colours = palette(given)
    assert colours["steady"] == colours["Player 4"] != colours["Player 2"]


def test_a_name_that_is_a_colour_gets_that_colour():
    colours = palette(full(["Red captain", "Ann", "Blue captain", "Alfred"]))
    assert (colours["Red captain"].colour, colours["Blue captain"].colour) == (ORANGE, BLUE)
    assert len({colours[name] for name in ("Red captain", "Ann", "Blue captain", "Alfred", "Seat 1")}) == 5


@pytest.mark.parametrize("ranked", [False, True])
def test_a_bots_bare_name_means_its_defaults_only_in_a_ranking(ranked):
    given, careless = results((0.5, 0.5), bots=["bold", "sly"]), "bold (mistakes: 10%)"
    given["players"][0]["mistakes"] = 0.1
    rates = {careless: 0.1, "bold": 0.0}
    given["bots"] = [{"name": name, "bot": "bold", "parameters": {}, "mistakes": rate} for name, rate in rates.items()]
    given["ranking"] = [{"bot": name} for name in rates if ranked]
    colours = palette(given)
    assert (colours["bold"] == colours["Player 1"]) != ranked
    assert colours[careless if ranked else "bold"] == colours["Player 1"]
