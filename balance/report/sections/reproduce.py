"""The scenario, seed and command that give these figures again."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from balance.report import words
from balance.report.blocks import Code, Results, Section
from balance.report.sections import gather
from balance.yamltext import yaml_text

ORDER = 100


def sections(results: Results) -> Iterator[Section]:
    # The original file is not enough: flags may have changed its settings, and it may have been edited.
    original = results.get("run", {}).get("file") or "scenario"
    name = (re.sub(r"\W+", "-", PurePath(original).stem).strip("-") or "scenario") + "-again.yaml"
    text = scenario_text(results)
    where = ", in the original's folder so that it finds its Python files," if ".py" in text else ""
    answer = [f"Save the scenario below as {name}{where} and run this command."]
    if not results["exact"]:
        answer.append(f"With seed {results['seed']}, the same version gives the same figures on any machine.")
    if _cut_short(results):
        answer.append(f"It asks for the {words.plural(results['games'], 'game')} that this run finished.")
    blocks = Code(" ".join(["balance", results["kind"], name, *gather("flags", results)])), Code(text)
    yield Section("How can this be reproduced?", answer, blocks)


def _cut_short(results: Results) -> bool:
    return bool(results["partial"] and results["kind"] == "run" and results.get("games"))


def scenario_text(results: Results) -> str:
    settings = dict(results["scenario"])
    if _cut_short(results):
        settings.pop("precision", None)
        settings["games"] = results["games"]
    return yaml_text(settings)
