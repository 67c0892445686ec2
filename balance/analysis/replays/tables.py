"""A game's tables as data. Rows, grids, cards and zones recur, so each is kept once and named by its number."""

from collections.abc import Iterable
from typing import TypeVar

from balance.analysis.replays.layouts import Face, Grid, GridRow, Holding, Layout, layout
from balance.failures import contained, describing
from balance.kit import Picture, Rules, State, Table
from balance.kit.game import OfPosition
from balance.model import Scenario
from balance.results.analyses import ReplayTables, ReplayZone, TableStep

T = TypeVar("T")
FAILED = Layout([], [], "The game's picture failed at this step.")


class Tables:
    """Asks a game for its tables, and keeps their parts."""

    def __init__(self, scenario: Scenario, function: OfPosition[Picture | Table], start: Table) -> None:
        self.scenario, self.function = scenario, function
        grids, zones, _ = layout(start)
        cells = sum(len(row.cells) for grid in grids for row in grid.rows)
        self.size = 1 + cells + sum(1 + len(zone.runs) for zone in zones)  # the things to draw
        self._grids: dict[Grid, int] = {}
        self._zones: dict[Holding, int] = {}

    def of(self, state: State, rules: Rules, failed: list[str] | None) -> tuple[TableStep, str]:
        """A position's parts, and its caption."""
        shown = FAILED
        with contained("Where it fails, the replays show no table.", failed), describing():
            shown = layout(self.function(state, rules))
        return {"grids": _numbers(shown.grids, self._grids), "zones": _numbers(shown.zones, self._zones)}, shown.caption

    def kept(self) -> ReplayTables:
        rows: dict[GridRow, int] = {}
        faces: dict[Face, int] = {}
        # Writing the grids and the zones fills those two, so they come first.
        return {
            "grids": [{"name": name, "hexes": hexes, "rows": _numbers(its, rows)} for name, hexes, its in self._grids],
            "zones": [_zone(zone, faces) for zone in self._zones],
            "rows": [{"cells": " ".join(map(str, cells)), "labels": list(labels)} for cells, labels in rows],
            "cards": [{"name": name, "note": note, "details": details} for name, note, details in faces],
        }


def _numbers(things: Iterable[T], known: dict[T, int]) -> str:
    return " ".join(str(known.setdefault(thing, len(known))) for thing in things)


def _zone(zone: Holding, faces: dict[Face, int]) -> ReplayZone:
    runs = " ".join(_numbers([face], faces) + (f"x{count}" if count > 1 else "") for face, count in zone.runs)
    return {
        "name": zone.name,
        "seat": zone.seat,
        "hidden": zone.hidden,
        "number": zone.number,
        "size": zone.size,
        "cards": runs,
    }
