"""Mirror matches: the figures with one strategy in every seat, so that only the seats differ."""

from collections.abc import Mapping
from dataclasses import replace

from balance.analysis.budget import Questions, price
from balance.analysis.figures.match import sampled_figures
from balance.analysis.jobs.tallies import TalliedMatch, Tallies
from balance.analysis.lineups import is_mirror_match, mirror_matches, strategy_name
from balance.analysis.optional import Analysis, Played
from balance.model import Scenario
from balance.results import Estimate, Figures, ResultsData
from balance.results.sizes import gap_limit


def matches(scenario: Scenario) -> list[Scenario]:
    return [] if is_mirror_match(scenario) else list(mirror_matches(scenario).values())


def add(played: Played, results: ResultsData) -> None:
    if is_mirror_match(played.scenario):
        found = {played.scenario: sampled_figures(played.scenario, replace(played.tally, card_games=0))}
    else:
        found = _play(played, played.budget.share_out("mirror", _questions(played)))
    results["mirrors"] = [
        {"name": strategy_name(match.players[0]), **figures}  # type: ignore[typeddict-item]
        for match, figures in found.items()
    ]


def _questions(played: Played) -> Questions[Scenario]:
    """Whether each match's seat gap matters."""
    mirrors, paths = matches(played.scenario), {target.path[:2] for target in played.scenario.targets}

    def pilot(first: int, games: int) -> dict[Scenario, list[tuple[Estimate, float]]]:
        found = _play(played, dict.fromkeys(mirrors, games), first)
        return {match: [(each["seat_gap"], gap_limit(each["fair_share"]))] for match, each in found.items()}

    prices = {match: price(match, played.budget.game_steps) for match in mirrors}
    return Questions(prices, pilot, [match for number, match in enumerate(mirrors) if ("mirrors", number) in paths])


def _play(played: Played, games: Mapping[Scenario, int], first: int = 0) -> dict[Scenario, Figures]:
    if not games:
        return {}
    job = Tallies([TalliedMatch(match, until=first + own) for match, own in games.items()])
    tallies, _ = played.runner.run(job, first + max(games.values()), "Playing mirror matches", first)
    return {match: sampled_figures(match, tally) for match, tally in zip(games, tallies or (), strict=False)}


ANALYSIS = Analysis(add, matches=matches)
