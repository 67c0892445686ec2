"""Results as Python gives them: tables, charts and files."""

import copy
import html
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from balance import report
from balance.api import files
from balance.errors import BalanceError
from balance.model import Scenario
from balance.results import ResultsData, stored

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

REPORTS = Path("reports")
IMAGES = "png", "svg"
# Not plain "yaml": a run of NAME.tune.yaml would write NAME.tune.html, over the search's report.
WINNER = "best.yaml"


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

    def __init__(self, data: "ResultsData", _source: Scenario | Path | None = None) -> None:
        self._data = data
        self._source = _source  # the scenario that was played, or the file that was loaded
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
        keep: Path | None
        if isinstance(source, Path):
            folder, stem, keep = Path(out or source.parent), source.stem, source
        else:
            stem = files.stem(source.name if source else "scenario", data["kind"], data["partial"])
            folder, keep = Path(out or REPORTS), Path(source.file) if source and source.file else None
        ending = "" if os.path.isdir(folder) else folder.suffix.lower()[1:]
        if ending == "html":
            folder, stem = folder.parent, folder.stem
        elif ending in (*IMAGES, "json", "csv", "pdf"):
            fix = 'Give a folder or a path that ends in .html, and csv=True or figures="png" for more files.'
            raise BalanceError("This names a file that is not a report.", fix, str(folder))
        contents = {ending: text.encode("utf-8", "replace") for ending, text in self._texts(folder).items()}
        if csv:
            from balance.api.frames import spreadsheets

            contents |= {f"{name}.csv": sheet for name, sheet in spreadsheets(data).items()}
        if figures:
            from balance.report.figures import images

            contents |= {f"{name}.{figures}": image for name, image in images(self.charts(), figures).items()}
        named = {f"{stem}.{ending}": content for ending, content in contents.items()}
        files.check(folder, named, keep)
        return files.replace(folder, named)

    def _texts(self, folder: Path) -> dict[str, str]:
        """The report, and whatever else is not yet on the disk, by file ending."""
        data, source = self._data, self._source
        texts = {"html": report.html(data)}
        if not isinstance(source, Path):
            texts["json"] = stored.dumps(data)
        if isinstance(source, Scenario) and data.get("best") and data["targets"]:
            from balance.analysis.tune.winner import scenario_file

            texts[WINNER] = scenario_file(source, data["tuning"]["shown"], folder)
        return texts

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
