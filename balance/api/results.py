"""Results as Python gives them: tables, charts and files."""

import copy
import html
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from balance import report
from balance.api.output import REPORTS, Output, Source, stem_of
from balance.errors import BalanceError
from balance.results import ResultsData

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

IMAGES = "png", "svg"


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
    """What a command found. Each table is a pandas DataFrame, which has no rows if it does not apply.

    After `check` or `tune`, `passed` says whether the targets were met, and so does `bool(results)`.
    """

    summary = _Table()
    seats = _Table()
    teams = _Table()
    players = _Table()
    roles = _Table()
    matchups = _Table()
    cards = _Table()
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
    counters = _Table()
    endings = _Table()
    places = _Table()
    ranking = _Table()
    matches = _Table()
    candidates = _Table()
    best_responses = _Table()
    strategy = _Table()

    def __init__(self, data: "ResultsData", _source: Source = None) -> None:
        self._data = data
        self._source = _source
        self.passed: bool | None = None

    def __bool__(self) -> bool:
        return self.passed is not False

    @property
    def verdict(self) -> list[str]:
        """The sentences that open the report."""
        return report.verdict(self._data)

    def to_dict(self) -> dict[str, Any]:
        """Everything, as the results file holds it."""
        return copy.deepcopy(dict(self._data))

    def charts(self) -> "dict[str, Figure]":
        """The report's charts as new matplotlib Figures, by name, in the page's order."""
        return report.charts(self._data)

    def write(
        self,
        out: str | os.PathLike[str] | None = None,
        *,
        csv: bool = False,
        figures: Literal["png", "svg"] | None = None,
    ) -> list[Path]:
        """Writes the files that the command would, and returns their paths, the report's first.

        `out` is a folder, or the report's path if it ends in .html. `csv` adds the tables, and `figures` the charts.
        """
        if figures and figures not in IMAGES:
            raise BalanceError(f"Cannot save charts as {figures!r}.", 'Give figures="png" or figures="svg".')
        data, source = self._data, self._source
        if isinstance(source, Path):
            folder, stem = Path(out or source.parent), source.stem
        else:
            folder = Path(out or REPORTS)
            stem = stem_of(source.name if source else "scenario", data["kind"], data["partial"])
        ending = "" if os.path.isdir(folder) else folder.suffix.lower()[1:]
        if ending == "html":
            folder, stem = folder.parent, folder.stem
        elif ending in (*IMAGES, "json", "csv", "pdf"):
            fix = 'Give a folder or a path that ends in .html, and csv=True or figures="png" for more files.'
            raise BalanceError("This names a file that is not a report.", fix, str(folder))
        output = Output(folder, stem, source, csv, figures)
        output.check(winner=bool(data.get("best")) and not isinstance(source, Path))
        return output.write(data).paths

    def __repr__(self) -> str:
        data = self._data
        size = "exact" if data["exact"] else f"{data['games']:,} games"
        marks = {"partial": data["partial"], "passed": self.passed, "failed": self.passed is False}
        return f"<Results of {data['game']['title']}: {', '.join([size, *filter(marks.get, marks)])}>"

    def _repr_html_(self) -> str:
        """The report, in a frame that keeps its styles and scripts away from the notebook."""
        return (
            f'<iframe sandbox="allow-scripts" title="Report" srcdoc="{html.escape(report.html(self._data))}" '
            'style="width: 100%; height: 48rem; border: 0"></iframe>'
        )


def data_of(results: Results) -> ResultsData:
    """For the commands and the studio: what `to_dict` gives, but typed and not copied."""
    return results._data
