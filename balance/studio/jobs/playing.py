"""Plays a scenario through the API, and tells the server of its figures as they grow."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from balance import api, report
from balance.analysis.watcher import Watcher
from balance.api.results import data_of
from balance.api.runners import analyse, watching
from balance.model import Scenario, Variant
from balance.results import CheckName, ResultsData
from balance.results.checks import Targets
from balance.results.sizes import MOST_MATCH_GAMES
from balance.scenario import changed
from balance.scenario.editing.differences import Pinned, patch_between, with_rules_of
from balance.scenario.reader import with_written
from balance.studio.child import Cancelled, Channel
from balance.studio.jobs import Answer, Fix, Progress, Source, views

PREVIEW_GAMES = 10_000  # of a plain game
TICK = 0.1  # seconds between one piece of news and the next
PAUSE = 1.0  # seconds between figures, unless their games have doubled
BRIEFLY = 0.3  # seconds for which a job goes on when cancelled, unless it has shown figures


def preview(source: Source, channel: Channel) -> None:
    """The first games of the run, with nothing that would delay them. It ends once it has shown some."""
    scenario = source.scenario()
    games = min(scenario.games, max(1, PREVIEW_GAMES // scenario.cost))
    scenario = replace(_figures_alone(scenario), games=games, precision=None)
    with suppress(Cancelled), _telling(channel, views.early, once=True):
        channel.tell(views.early(data_of(api.run(scenario))))


def run(source: Source, channel: Channel) -> Answer:
    """Just what `balance run` does."""
    with _telling(channel, views.early):
        return views.settled(data_of(api.run(source.scenario())))


def compare(source: Source, pinned: Pinned, channel: Channel) -> Answer:
    """Plays the scenario as a variant of the pinned rules."""
    scenario = source.scenario()
    base, now = (with_written(scenario, each) for each in (with_rules_of(scenario, pinned), scenario.written))
    if not (patch := patch_between(base, now)):
        return views.no_difference(base.has_users_code)
    games = min(base.games, now.games, MOST_MATCH_GAMES)
    both = replace(_figures_alone(base), games=games, variants=(Variant("Now", patch, replace(now, games=games)),))

    def view(results: ResultsData) -> Answer:
        return views.comparison(results, base.has_users_code or now.has_users_code)

    with _telling(channel, view):
        return view(data_of(api.run(both)))


def fix(source: Source, check: CheckName, problems: Mapping[CheckName, Targets], channel: Channel) -> Fix:
    """Searches as `balance tune` does, but leaves the scorecard's other problems alone."""
    from balance.analysis.tune import tune

    scenario = source.scenario()
    if scenario.targets:  # a search then aims only at those
        own = scenario.settings["targets"]
        scenario = changed(scenario, {"targets": {path: dict(each) for path, each in problems[check].items()} | own})

    with _telling(channel, None):
        results = analyse(
            scenario, lambda given, runner: tune(given, runner, report.aims, only=check), None, None, False, "tune"
        )
    # A search for the scenario's own targets does not look at the other problems.
    return views.fix(results, [name for name in report.aims(results) if name != check] if scenario.targets else [])


def _figures_alone(scenario: Scenario) -> Scenario:
    targets = tuple(each for each in scenario.targets if not each.analysis)
    return replace(scenario, analyses=(), variants=(), sweep={}, skipped=(), targets=targets, only_targets=True)


@contextmanager
def _telling(channel: Channel, view: Callable[[ResultsData], Answer] | None, once: bool = False) -> Iterator[None]:
    """Also where a job hears that it has been cancelled."""
    start = progress_at = figures_at = time.monotonic()
    shown, last = 0, Progress("", None)

    def progress(stage: str, done: float | None) -> None:
        nonlocal progress_at, last
        now = time.monotonic()
        if (once and shown) or (channel.cancelled and (shown or not once or now - start > BRIEFLY)):
            raise Cancelled
        if last != (stage, done) and (stage != last.stage or now - progress_at > TICK):
            progress_at, last = now, Progress(stage, done)
            channel.tell(last)

    def so_far(games: int, figures: Callable[[], ResultsData]) -> None:
        nonlocal figures_at, shown
        if view and time.monotonic() - figures_at > (TICK if games >= 2 * shown else PAUSE):
            channel.tell(view(figures()))
            figures_at, shown = time.monotonic(), games

    def counted(results: ResultsData) -> None:
        progress("Working out the other sections", None)

    with watching(Watcher(None if once else counted, so_far, progress)):
        yield
