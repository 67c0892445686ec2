import pytest

from balance.report.draw.drawings import Areas
from balance.report.sections.scores import sections
from tests.analysis.samples import played, scramble


@pytest.mark.parametrize(("more", "whole"), [("", False), ("def score(s, r, seat):\n    return s.at[seat]", True)])
def test_a_whole_margin_stands_over_its_own_tick(tmp_path, more, whole):
    results = played(scramble(tmp_path, more, games=30, analyses=["flow"]))
    [section] = sections(results)
    chart, start = section.blocks[0], results["scores"]["margin"]["histogram"]["from"]
    (left, _), *_, (right, _) = next(each for each in chart.drawing.shapes if isinstance(each, Areas)).outlines[0]
    assert ((left + right) / 2 == pytest.approx(start)) == whole
    assert (chart.table.rows[0][0] == f"{start:g}") == whole
