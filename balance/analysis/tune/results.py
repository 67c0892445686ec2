"""A search, as results."""

from balance.analysis.figures.results import header, new_results
from balance.analysis.tune.evaluation import Evaluation
from balance.analysis.tune.search import Search, by_size
from balance.analysis.tune.space import Axis
from balance.analysis.tune.winner import patch
from balance.model import Scenario
from balance.results import Figures, ResultsData
from balance.results.commands import CandidateResult, TunedSetting, Tuning, TuningOutcome
from balance.results.figures import MET, TOO_CLOSE
from balance.results.settings import setting_name


def searched(search: Search, as_it_is: ResultsData | None = None) -> ResultsData:
    """Runs the search. One with nothing to aim at is given a run of the scenario to show instead."""
    try:
        shown = search.leave(as_it_is) if as_it_is else search.run()
        figures: Figures = search.full_runs[shown.candidate.point]
        outcome = _outcome(shown)
    except KeyboardInterrupt:
        search.runner.interrupted = True
        if not search.latest():
            raise
        shown, outcome = min(search.latest(), key=lambda each: each.merit), "interrupted"
        figures = shown.figures
    results = new_results(shown.candidate.scenario, "tune", figures)
    results["scenario"] = header(search.scenario, "tune")["scenario"]
    results["best"] = patch(shown.candidate) if outcome in ("found", "already met") else None
    results["tuning"] = _tuning(search, results, outcome, shown)
    return results


def _outcome(shown: Evaluation) -> TuningOutcome:
    if shown.status == MET:
        return "found" if shown.candidate.changes else "already met"
    return TOO_CLOSE if shown.status == TOO_CLOSE else "not found"


def _tuning(search: Search, results: ResultsData, outcome: TuningOutcome, shown: Evaluation) -> Tuning:
    space = search.space
    tuning: Tuning = {
        "outcome": outcome,
        "shown": _candidate(search, shown),
        "most_candidates": search.most_candidates,
        "method": search.method,
        "combinations": space.combinations,
        "settings": {setting.path: _described(search.scenario, results, setting) for setting in space.settings},
        "guards": search.guards,
        "stages": [
            {"name": stage, "candidates": entered, "games": search.games[stage], "seed": search.seeds[stage]}
            for stage, entered in search.entered.items()
        ],
        "candidates": [_candidate(search, each) for each in by_size(search.latest())],
        "skipped": [{"changes": space.changes(point), "reason": reason} for point, reason in search.skipped.items()],
    }
    if search.ordinary:
        tuning["guards_cards"] = True
    return tuning


def _candidate(search: Search, evaluation: Evaluation) -> CandidateResult:
    candidate, figures = evaluation.candidate, evaluation.figures
    return {
        "changes": dict(candidate.changes),
        "patch": patch(candidate),
        "size": candidate.size,
        "stage": evaluation.stage,
        "seed": search.seeds[evaluation.stage],
        "games": figures["games"],
        "status": evaluation.status,
        "miss": evaluation.miss,
        "targets": evaluation.targets,
        "unmeasured_targets": evaluation.unmeasured,
        "broken_guards": evaluation.broken,
        "no_winner": figures["no_winner"],
        "unfinished": figures["unfinished"],
        "rounds": figures["rounds"]["mean"],
    }


def _described(scenario: Scenario, results: ResultsData, setting: Axis) -> TunedSetting:
    field = scenario.game.Rules.model_fields.get(setting.path.removeprefix("rules.").partition(".")[0])
    about = field.description if field and setting.path.startswith("rules.") else ""
    name, values = setting_name(results, setting.path), list(setting.values)
    described: TunedSetting = {"name": name, "about": about or "", "now": values[setting.now], "values": values}
    if setting.card and setting.column:
        described |= {"about": "", "card": setting.card, "column": setting.column}
    return described
