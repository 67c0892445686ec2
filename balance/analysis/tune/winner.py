"""A candidate as a patch, and as a scenario file of its own."""

import os
from collections.abc import Mapping
from pathlib import Path

from balance.analysis.tune.evaluation import Candidate
from balance.results.commands import CandidateResult
from balance.results.figures import Setting
from balance.scenario import Scenario, changed
from balance.scenario.cards.table import Table
from balance.scenario.changes.patches import as_patch
from balance.scenario.changes.paths import Change, resolve
from balance.scenario.settings import KEYS
from balance.scenario.track.boards import Board
from balance.yamltext import yaml_text


def patch(candidate: Candidate) -> dict[str, Setting]:
    scenario = candidate.scenario
    changes = [Change(resolve(scenario.game, path), value) for path, value in candidate.changes.items()]
    return {"rules": {}} | as_patch(scenario.game, changes, scenario.written)


def scenario_file(base: Scenario, winner: CandidateResult, folder: Path) -> str:
    """The base as it was written, with the winner's changes and targets but no variants, sweep or tune."""
    written = changed(base, winner["changes"]).written
    settings = {key: written[key] for key in KEYS if key in written and key != "tune" and written[key] != {}}

    def moved(file: str) -> str:
        target = (base.folder / file.strip().replace("\\", "/")).resolve()
        try:
            return Path(os.path.relpath(target, folder.resolve())).as_posix()
        except ValueError:  # on another drive
            return target.as_posix()

    def player(entry: Mapping[str, Setting]) -> Setting:
        file, _, function = entry["bot"].rpartition(":")
        bot = f"{moved(file)}:{function.strip()}" if file else function
        return {**entry, "bot": bot} if len(entry) > 1 else bot

    if rules := settings.get("rules"):
        rules = {name: dict(each) if isinstance(each, Board) else each for name, each in rules.items()}
        settings["rules"] = {
            name: each.as_written(folder) if isinstance(each, Table) else each for name, each in rules.items()
        }
    if settings["game"].lower().endswith(".py"):
        settings["game"] = moved(settings["game"])
    if isinstance(settings.get("players"), list):
        settings["players"] = [player(entry) for entry in settings["players"]]
    settings["targets"] = {
        each["path"]: {
            side: f"{100 * bound:.10g}%" if each["share"] else bound
            for side, bound in [("min", each["min"]), ("max", each["max"])]
            if bound is not None
        }
        for each in winner["targets"]
    }
    warning = "# Written by `balance tune`, which replaces it when run again. To edit it, make a copy.\n"
    return warning + yaml_text(settings)
