"""A candidate as a patch, and as a scenario file of its own."""

from pathlib import Path

from balance.analysis.tune.evaluation import Candidate
from balance.results.commands import CandidateResult
from balance.results.figures import Setting
from balance.scenario import Scenario, changed
from balance.scenario.changes.patches import as_patch
from balance.scenario.changes.paths import Change, resolve
from balance.scenario.editing.writing import for_folder, percent
from balance.yamltext import yaml_text


def patch(candidate: Candidate) -> dict[str, Setting]:
    scenario = candidate.scenario
    changes = [Change(resolve(scenario.game, path), value) for path, value in candidate.changes.items()]
    return {"rules": {}} | as_patch(scenario.game, changes, scenario.written)


def scenario_file(base: Scenario, winner: CandidateResult, folder: Path) -> str:
    """The base as it was written, with the winner's changes and targets but no variants, sweep or tune."""
    settings = for_folder(changed(base, winner["changes"]), folder)
    settings.pop("tune", None)
    settings["targets"] = {
        each["path"]: {
            side: percent(bound) if each["share"] else bound
            for side, bound in [("min", each["min"]), ("max", each["max"])]
            if bound is not None
        }
        for each in winner["targets"]
    }
    warning = "# Written by `balance tune`, which replaces it when run again. To edit it, make a copy.\n"
    return warning + yaml_text(settings)
