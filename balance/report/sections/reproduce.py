"""The scenario, seed and command that give these figures again."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from balance.report import words
from balance.report.blocks import Chapter, Code, Section
from balance.results import ResultsData
from balance.yamltext import yaml_text


def sections(results: ResultsData) -> Iterator[Section]:
    # The original file is not enough: flags may have changed its settings, and it may have been edited.
    settings, cut_short = dict(results["scenario"]), results["partial"] and results["kind"] == "run"
    if cut_short:
        settings.pop("precision", None)
        settings["games"] = results["games"]
    text, stem = yaml_text(settings), PurePath(results["run"]["file"] or "").stem
    name = (re.sub(r"\W+", "-", stem).strip("-") or "scenario") + "-again.yaml"
    where = ", in the original's folder so that it finds its Python files," if ".py" in text else ""
    answer = [f"Save the scenario below as {name}{where} and run this command."]
    if not results["exact"]:
        answer.append(f"With seed {results['seed']}, the same version gives the same figures on any machine.")
    if cut_short:
        answer.append(f"It asks for the {words.plural(results['games'], 'game')} that this run finished.")
    command = " ".join(["balance", results["kind"], name, *_flags(results)])
    yield Section("How can this be reproduced?", answer, [Code(command), Code(text)])


def _flags(results: ResultsData) -> Iterator[str]:
    tournament, tuning = results.get("tournament"), results.get("tuning")
    if tournament and tournament["all_bots"]:
        yield "--all-bots"
    if tournament and tournament["slow_games"]:
        yield f"--slow-games {tournament['slow_games']}"
    if tuning and tuning["most_candidates"]:
        yield f"--candidates {tuning['most_candidates']}"
    if results.get("best_responses"):
        yield "--best-response"


CHAPTER = Chapter(sections)
