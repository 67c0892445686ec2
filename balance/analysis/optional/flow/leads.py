"""Whether the leader runs away: standings at the ends of rounds, against who won.

Only finished games of two rounds or more count, those with no winner included. A team's standing is the mean of its
seats'. Each tenth of a game is rounded down to a whole round. Taking the first lead is no change of lead, and nor is
drawing level.
"""

import numpy as np
from numpy.typing import ArrayLike

from balance.analysis.figures import intervals
from balance.analysis.figures.intervals import mean_amount, mean_count
from balance.analysis.jobs import Floats
from balance.analysis.jobs.sample import DIGITS, Observations, Sample, TracedGames
from balance.engine.records import WHOLE_WIN, Ints
from balance.engine.trace import PLACE, STANDING
from balance.model import Scenario
from balance.results.analyses import Lead

TENTHS = np.arange(1, 10)  # of each game's own length
HALFWAY = 4  # its index in TENTHS


def observe(traced: TracedGames) -> Observations:
    standings, leader, places = traced.standings, traced.leader, traced.trace.rounds[:, :, PLACE]
    unlike_place = (traced.trace.rounds[:, :, STANDING] != places) & (places >= 0)

    # The lead changes when one side is alone in front, and the last to be so was another.
    led = np.flatnonzero(leader >= 0)
    game, side = traced.game_of_round[led], leader[led]
    changes = np.bincount(game[1:][(game[1:] == game[:-1]) & (side[1:] != side[:-1])], minlength=traced.size)

    counted = traced.finished & (traced.rounds >= 2)
    moments = traced.rows_at(TENTHS)
    halfway = leader[moments[:, HALFWAY]]
    games = {
        "counted": counted,
        "changes": changes,
        "led_alone": halfway >= 0,
        "leader_win": traced.wins[np.arange(traced.size), halfway],
        "lead_margin": margins(standings[traced.ends], traced.wins, traced.by_side(places[traced.ends] >= 0) > 0),
    }
    sums = {"by_standing": _by_standing(standings, moments[counted], traced.wins[counted])}
    return Observations(games, sums | {"unlike_place": unlike_place.sum()})


def margins(values: Floats, wins: Ints, rivals: ArrayLike = True) -> Floats:
    """The best winner's value minus that of the best other side among the rivals; not finite without both."""
    games, best = np.arange(len(values)), np.where(wins > 0, values, -np.inf)
    winner, others = best.argmax(axis=1), np.where(rivals, values, -np.inf)
    others[games, winner] = -np.inf
    with np.errstate(invalid="ignore"):
        return np.asarray(best[games, winner] - others.max(axis=1)).round(DIGITS)


def _by_standing(standings: Floats, moments: Ints, wins: Ints) -> Ints:
    """Wins by moment and rank, where a whole win is WHOLE_WIN squared. Level sides share their ranks evenly."""
    game, side = np.nonzero(wins)
    rows, ranks = moments[game], wins.shape[1] + 1
    own = standings[rows, side[:, None]]
    above, level = np.zeros((2, *own.shape), np.int64)
    for other in standings.T:
        above += other[rows] > own
        level += other[rows] == own
    parts, cells = (wins[game, side][:, None] * (WHOLE_WIN // level)).ravel(), (TENTHS - 1) * ranks + above
    size = len(TENTHS) * ranks
    steps = np.bincount(cells.ravel(), parts, size) - np.bincount((cells + level).ravel(), parts, size)
    return steps.astype(np.int64).reshape(-1, ranks).cumsum(axis=1)[:, :-1]


def figures(scenario: Scenario, sample: Sample) -> Lead | None:
    games, sums = sample.games[sample.games["counted"]], sample.sums
    if not len(games):
        return None
    chances = [[intervals.share(part / WHOLE_WIN**2, len(games)) for part in row] for row in sums["by_standing"]]
    alone, margin = games[games["led_alone"]], games["lead_margin"][np.isfinite(games["lead_margin"])]
    return {
        "games": len(games),
        "fair_share": float(games["won"].mean()) / len(scenario.sides),
        "halfway_win_rate": chances[HALFWAY][0],
        "led_alone": intervals.share(len(alone), len(games)),
        "alone_win_rate": intervals.share(alone["leader_win"].sum() / WHOLE_WIN, len(alone)) if len(alone) else None,
        "changes": mean_count(games["changes"]),
        "never_changes": intervals.share((games["changes"] == 0).sum(), len(games)),
        "margin": {"games": len(margin), "mean": mean_amount(margin), "median": float(np.median(margin))}
        if len(margin)
        else None,
        "unit": None if sums["unlike_place"] else scenario.game.place_name,
        "by_standing": [
            {"played": tenth / 10, "win_rates": row} for tenth, row in zip(TENTHS.tolist(), chances, strict=True)
        ],
    }
