"""The files of some results: which they are, and the order in which they are made safe."""

import html
import os
import shlex
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from balance import cache_folder, report
from balance.api import files
from balance.api.ownership import CHANGES, NEW_SHEET, OF_CARDS, SHEETS, WINNER, Earlier, digest, listing, results_digest
from balance.errors import BalanceError
from balance.failures import contained
from balance.model import Scenario
from balance.results import ResultsData, stored

REPORTS = Path("reports")
LOCK = "output.lock"  # two runs that end together take turns, so that a report and its results come from the same one

Source = Scenario | Path | None  # the scenario that was played, or the file that was loaded


class Written(NamedTuple):
    paths: list[Path]  # the report's first
    removed: list[Path]


def stem_of(name: str, kind: str, partial: bool) -> str:
    """How the files of a command's results are named, up to their endings."""
    return name + (f".{kind}" if kind != "run" else "") + (".partial" if partial else "")


@dataclass(frozen=True)
class Output:
    folder: Path
    stem: str
    source: Source
    csv: bool = False
    figures: Literal["png", "svg"] | None = None

    def path(self, ending: str) -> Path:
        return self.folder / f"{self.stem}.{ending}"

    @property
    def _loaded(self) -> bool:
        return isinstance(self.source, Path)

    def check(self, winner: bool) -> None:
        """Refuses all that can be known to fail before there are results. Only those name the charts."""
        files.try_folder(self.folder)
        with cache_folder.locked(LOCK):
            earlier = Earlier.read(self.path)
            charts = [ending for ending in earlier.digests if ending.endswith(f".{self.figures}")]
            winners = [WINNER, *OF_CARDS] if isinstance(self.source, Scenario) and self.source.cards else [WINNER]
            wanted = ["html", *["json"] * (not self._loaded), *winners * winner, *SHEETS * self.csv, *charts]
            self._refuse([*wanted, *filter(earlier.wrote, _derived(earlier.digests))], earlier)

    def _refuse(self, endings: Iterable[str], earlier: Earlier) -> None:
        inputs = [self.source.file, *self.source.sheets] if isinstance(self.source, Scenario) else [self.source]
        for ending in endings:
            if not os.path.lexists(path := self.path(ending)):
                continue
            for given in filter(None, inputs):
                with suppress(OSError):
                    if path.samefile(given):
                        raise BalanceError("The output would replace this file.", files.ELSEWHERE, str(given))
            if not (path.is_dir() or earlier.wrote(ending)):
                why = "it has been edited" if ending in earlier.digests else "balance did not write it"
                raise BalanceError(f"The output would replace this file, and {why}.", files.MOVE_IT, str(path))
            files.try_replacing(path)

    def write(self, results: ResultsData) -> Written:
        """New results go on the disk before anything is made of them, and stay there whatever fails."""
        if self._loaded:
            return self._replace(results, {"html": _encoded(report.html(results)), **self._extras(results)})
        text = _encoded(stored.dumps(results))
        saved = files.add(self.path("json"), text)
        try:
            written = self._replace(results, {"html": _page(results), "json": text, **self._extras(results)})
        except BalanceError as error:
            kept = f"The results are saved, and `balance report {shlex.quote(saved.as_posix())}` writes their report."
            raise BalanceError(error.cause, f"{error.fix} {kept}", error.file, error.line) from error
        files.discard({saved} - {self.path("json")})
        return written

    def _extras(self, results: ResultsData) -> dict[str, bytes]:
        """By ending, the files other than the report and the results."""
        contents = {}
        if isinstance(self.source, Scenario) and results.get("best") and results["targets"]:
            with contained("The winner's scenario file was not written."):
                from balance.analysis.tune.winner import scenario_file

                contents[WINNER] = _encoded(scenario_file(self.source, results["tuning"]["shown"], self.folder))
            if any("card" in results["tuning"]["settings"][path] for path in results["tuning"]["shown"]["changes"]):
                with contained("The new sheet was not written."):
                    from balance.api import tuned_cards

                    contents[CHANGES] = _encoded(tuned_cards.changes(self.source, results["tuning"]))
                    contents[NEW_SHEET] = _encoded(tuned_cards.sheet(self.source, results["tuning"]))
        if self.csv:
            with contained("The CSV files were not written."):
                from balance.api.frames import spreadsheets

                contents |= {f"{name}.csv": sheet for name, sheet in spreadsheets(results).items()}
        if self.figures:
            with contained("The charts' files were not written."):
                images = report.images(results, self.figures)
                contents |= {f"{name}.{self.figures}": image for name, image in images.items()}
        return contents

    def _replace(self, results: ResultsData, contents: dict[str, bytes]) -> Written:
        """Also removes the CSV files and charts of other results, unless they have been edited."""
        with cache_folder.locked(LOCK):
            earlier = Earlier.read(self.path)
            # A winner's files stay until there is another winner.
            replaced = earlier.digests if WINNER in contents else _derived(earlier.digests)
            others = [ending for ending in replaced if ending not in contents]
            stale = others if others and earlier.results != results_digest(results) else []
            removed = [ending for ending in stale if earlier.wrote(ending)]
            self._refuse([*contents, *removed], earlier)
            digests = {ending: earlier.digests[ending] for ending in earlier.digests if ending not in stale}
            digests |= {ending: digest(contents[ending]) for ending in contents if ending not in ("html", "json")}
            contents["html"] += listing(results, digests)
            files.replace({self.path(ending): contents[ending] for ending in contents}, map(self.path, removed))
        for ending in stale:
            if ending not in removed:
                warnings.warn(f"{self.path(ending)} is from another run, but was edited, so it stays.", stacklevel=4)
        return Written(list(map(self.path, contents)), list(map(self.path, removed)))


def _derived(endings: Iterable[str]) -> list[str]:
    """Those of CSV files and charts, which show the results that a report shows."""
    return [ending for ending in endings if ending not in (WINNER, *OF_CARDS)]


def _page(results: ResultsData) -> bytes:
    """The report, or else a page that says why there is none, so that no older one passes for it."""
    failed: list[str] = []
    with contained("The report could not be drawn, but the results are saved.", failed):
        return _encoded(report.html(results))
    return _encoded(f'<!doctype html>\n<meta charset="utf-8">\n<title>No report</title>\n<p>{html.escape(failed[0])}')


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")
