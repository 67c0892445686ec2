"""Reads a scenario, perhaps with a change made in it, and makes its controls."""

from balance.model import Scenario
from balance.scenario import load
from balance.scenario.editing.differences import Pinned
from balance.scenario.files import confined_to
from balance.studio import board, controls, pages
from balance.studio.child import Channel
from balance.studio.jobs import Inputs, Reading, Source
from balance.studio.jobs.edits import Edit
from balance.usercode.source import files_read

# Each step of a slider starts from the last. When another file changes, a reading without an edit replaces it.
_last: dict[Source, Scenario] = {}


def read(source: Source, edit: Edit | None, channel: Channel) -> Reading:
    with confined_to(source.folder) as named:
        try:
            if not (edit and source in _last):
                _last.clear()
                _last[source] = load(source.file, unsaved=source.text)
            text, scenario = edit(_last[source], source.text) if edit else (source.text, _last[source])
        finally:
            every = named.union(*map(files_read, named))
            channel.tell(Inputs(path for path in every if path.is_relative_to(source.folder)))
    _last.clear()
    _last[source := source._replace(text=text)] = scenario
    drawn = board.editable(scenario)
    html = pages.controls(controls.groups(scenario, drawn is not None), controls.card_table(scenario))
    return Reading(source, Pinned.of(scenario), html, drawn)
