"""Many matches in one job."""

from balance.analysis.jobs import schedule
from balance.analysis.jobs.schedule import ScheduledMatch, tally_all
from balance.analysis.jobs.tallies import Tallies
from balance.running.threads import Threads
from balance.scenario import load


def test_every_kernel_is_compiled_before_any_game_is_played(monkeypatch):
    """Compiling within a chunk would be taken for an endless loop. These two have one bot, and a kernel each."""
    calls = []

    class Noting(Tallies):
        def work(self, first, games, interpreted):
            calls.append((len(self.matches[0].scenario.players), games))
            return super().work(first, games, interpreted)

    monkeypatch.setattr(schedule, "Tallies", Noting)
    matches = [ScheduledMatch(load({"game": "space-race", "players": n, "seating": "fixed"}), 1) for n in (4, 3)]
    with Threads(interpreted=True) as runner:
        tally_all(matches, runner, "")
    assert calls == [(4, 0), (3, 0), (4, 1), (3, 1)]
