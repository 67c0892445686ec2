"""What the report says of where an event happens."""

import pytest

from balance.analysis.figures import intervals
from balance.report.sections.places import sections
from tests.report.made_up import results


@pytest.mark.parametrize(
    ("sightings", "said"),
    [
        ([0, 1, 0, 0, 0], "seen once, on furlong 1."),
        ([0, 900, 40, 0, 0], "seen 940 times, all on furlong 1 or furlong 2."),
        ([20, 41, 20, 20, 20], "and no furlong stands clear of the rest."),
        ([20, 200, 20, 200, 20], "most often on furlong 1 and furlong 3 (together 87.0% of the time)."),
    ],
)
def test_a_space_is_named_only_as_far_as_shown(sightings, said):
    def rate(times):
        return intervals.mean(times, times, 10_000)

    rates = {"per_game": rate(sum(sightings)), "off_board": rate(0), "by_space": list(map(rate, sightings))}
    board = {"first": 0, "labels": list("01234"), "names": {}, "leads_to": {}}
    event = {"name": "fall", "text": "A fall", "listed": [], **rates}
    places = {"games": 10_000, "spaces": 5, "stretch": 1, "changes": False, "board": board, "events": [event]}
    assert next(sections(results() | {"places": places})).answer[0].endswith(said)
