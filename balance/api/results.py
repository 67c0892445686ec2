"""Results: as tables for Python, and as files."""

import copy
import html
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame


class _Table:
    """The attribute for the table of the same name. pandas loads when one is first read."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, results: "Results", owner: type) -> "DataFrame":
        if results is None:
            return self
        from balance.api.frames import table

        return vars(results).setdefault(self.name, table(self.name, results._data))  # type: ignore[no-any-return]


class Results:
    """What a run found. Each table is a pandas DataFrame, which has no rows if it does not apply."""

    summary = _Table()
    seats = _Table()
    teams = _Table()
    players = _Table()
    events = _Table()
    rounds = _Table()
    mirrors = _Table()
    action_values = _Table()
    positions = _Table()
    variants = _Table()
    targets = _Table()
    sweep = _Table()
    flow = _Table()
    standings = _Table()
    wins_given = _Table()
    scores = _Table()
    places = _Table()
    ranking = _Table()
    matches = _Table()
    candidates = _Table()
    best_responses = _Table()
    strategy = _Table()

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    def to_dict(self) -> dict[str, Any]:
        """Everything, as the results file holds it."""
        return copy.deepcopy(self._data)

    def __repr__(self) -> str:
        data = self._data
        size = "exact" if data["exact"] else f"{data['games']:,} games"
        return f"<Results of {data['game']['title']}: {size}{', partial' if data['partial'] else ''}>"

    def _repr_html_(self) -> str:
        """The report, in a frame that keeps its styles and scripts away from the notebook."""
        from balance import report

        return (
            f'<iframe sandbox="allow-scripts" title="Report" srcdoc="{html.escape(report.html(self._data))}" '
            'style="width: 100%; height: 48rem; border: 0"></iframe>'
        )
