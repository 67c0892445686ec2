"""Charts as matplotlib Figures, and as image files."""

import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.text import Text

import balance as package
from balance import report
from tests.report.made_up import full

STORED = sorted((Path(__file__).parents[1] / "released/figures").glob("*.json"))
ODD_NAMES = [r"$\frac{1}{$ <b>&", "_hidden\x1b[31m", "宇宙飛行士", "../../" + "Llanfairpwllgwyngyll" * 9]


def words(chart):
    return {text.get_text() for text in chart.findobj(Text)}


@pytest.mark.parametrize("file", STORED, ids=lambda file: file.name)
def test_every_chart_of_the_page_is_a_figure_with_a_title_and_labelled_axes(file):
    results = package.load(file)
    charts, page = results.charts(), report.html(results.to_dict())
    repeated = "tournament" in file.name  # its ranking is on the first screen too
    assert len(charts) == page.count("<figure>") + page.count('<div class="map"') - repeated > 0
    for chart in charts.values():
        assert isinstance(chart, Figure)
        assert chart.get_suptitle()
        assert all(axes.get_xlabel() and axes.has_data() for axes in chart.axes)


def test_a_figure_holds_the_stored_figures(results):
    [axes] = package.Results(results).charts()["win-rate-by-seat"].axes
    assert [label.get_text() for label in axes.get_yticklabels()] == [seat["name"] for seat in results["seats"]]
    assert [bar.get_width() for bar in axes.patches] == [seat["win_rate"]["value"] for seat in results["seats"]]
    assert axes.get_xlabel() == "Win rate"
    assert f"{results['seats'][0]['win_rate']['value']:.1%}" in words(axes)


def test_the_charts_of_an_action_start_with_its_kind():
    given = full()
    for player in given["players"]:
        player["action_values"]["sprint"] = player["action_values"]["rest"]
    assert {"rest-over-a-game", "rest-by-furlong", "sprint-over-a-game"} <= set(package.Results(given).charts())


def test_a_notebook_shows_a_figure_without_pyplot(results):
    assert package.Results(results).charts()["win-rates"]._repr_png_().startswith(b"\x89PNG")


def test_the_flag_saves_each_chart_beside_the_report(balance, quick_page):
    names = list(package.load(STORED[0]).charts())
    for flag, ending, opening in ([], "png", b"\x89PNG"), (["SVG"], "svg", b"<?xml"):
        balance("report", str(STORED[0]), "--out", ending, "--figures", *flag)
        images = [Path(ending, f"{STORED[0].stem}.{name}.{ending}") for name in names]
        assert len(os.listdir(ending)) == len(images) + 1
        assert all(image.read_bytes().startswith(opening) for image in images)
    assert "png or svg" in balance("report", str(STORED[0]), "--figures", "gif", status=2).stderr
    with pytest.raises(package.BalanceError, match="png"):
        package.load(STORED[0]).write(figures="gif")


def test_names_stay_text(balance, quick_page, results):
    for seat, variant, name in zip(results["seats"], [results["variants"][0], {}, {}, {}], ODD_NAMES, strict=True):
        seat["name"], variant["name"] = name, ODD_NAMES[3]
    for point in results["variants"][1:]:
        for seat, name in zip(point["seats"], ODD_NAMES, strict=True):
            seat["name"] = name
    Path("odd.json").write_text(json.dumps(results))
    assert balance("report", "odd.json", "--figures", "svg", "--out", "svg").stderr == ""
    assert all(re.fullmatch(r"odd\.(html|[\w-]{1,55}\.svg)", name) for name in os.listdir("svg"))
    for name in "win-rate-by-seat", "sweep-win-rate-by-seat":  # bars, and the legend of a sweep's lines
        shown = set(ElementTree.parse(f"svg/odd.{name}.svg").getroot().itertext())
        assert {ODD_NAMES[0], "_hidden[31m", ODD_NAMES[2]} <= shown


def test_letters_that_a_png_cannot_show_get_one_plain_warning(balance, quick_page):
    results = package.load(STORED[0]).to_dict()
    results["seats"][0]["name"] = ODD_NAMES[2]
    Path("odd.json").write_text(json.dumps(results))
    assert balance("report", "odd.json", "--figures").stderr.count("as SVG instead.\n") == 1


def test_a_figure_can_be_restyled(results):
    with style.context("dark_background"):
        chart = package.Results(results).charts()["win-rate-by-seat"]
    [axes] = chart.axes
    axes.set_xlim(0.21, 0.29)
    assert {"22%", "28%"} <= {label.get_text() for label in axes.get_xticklabels()}
    assert axes.lines[-1].get_color() == "white"
    assert "Space Race" in chart.get_supxlabel()


def test_an_unknown_chart_is_met_with_the_nearest_name(results):
    with pytest.raises(KeyError, match="Did you mean 'win-rate-by-seat'"):
        package.Results(results).charts()["win_rate_by_seat"]


def test_slips_in_saving_are_named(balance, results):
    assert "after the file" in balance("report", "--figures", str(STORED[0]), status=2).stderr
    with pytest.raises(package.BalanceError, match="figures="):
        package.Results(results).write("chart.png")
    assert os.listdir() == ["race.yaml"]
