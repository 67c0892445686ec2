"""In a track race: how each counter goes over a game, and where the losers stand at its end.

Each game gives one winner, one loser and one player, picked at random, so that the cases are independent.
"""

import numpy as np
from numpy.typing import NDArray

from balance.analysis.figures import intervals
from balance.analysis.jobs.sample import Observations, Sample, TracedGames
from balance.analysis.optional.flow.scores import histogram, spread
from balance.engine.records import Ints, winners_of
from balance.engine.trace import INDEX, PLACE
from balance.kit.courses import Course
from balance.kit.dice import WORD, mix
from balance.results import Estimate
from balance.results.analyses import CounterFigures, Losers, Race

TENTHS = np.arange(11)  # of each game's own length


def _one_of(seats: NDArray[np.bool_], indexes: Ints) -> Ints:
    """For each game, one of the seats that are marked; any seat if none is."""
    place = mix(indexes & WORD) % np.maximum(seats.sum(axis=1), 1)  # type: ignore[arg-type]
    return np.asarray((seats.cumsum(axis=1) > place[:, None]).argmax(axis=1))


def _moments(values: Ints) -> Ints:
    return np.array([values.sum(axis=0), (values**2).sum(axis=0)])


def observe(traced: TracedGames) -> Observations:
    course, players, indexes = traced.scenario.course, len(traced.scenario.players), traced.trace.games[:, INDEX]
    assert course
    won = winners_of(traced.outcomes)[:, None] >> np.arange(players) & 1 == 1
    lost = ~won & traced.finished[:, None]
    groups = {"winner": won, "loser": lost, "any": np.ones_like(won)}
    picked = {who: _one_of(seats, indexes) for who, seats in groups.items()}
    has, every = {"winner": won.any(axis=1), "loser": lost.any(axis=1)}, np.arange(traced.size)
    places = traced.trace.rounds[traced.ends, :, PLACE].astype(np.int64)
    games = {"has winner": has["winner"], "has loser": has["loser"]}
    games |= {"loser's place": places[every, picked["loser"]], "winner's place": np.where(won, places, -1).max(axis=1)}

    moments, sums, first = traced.rows_at(TENTHS), {}, 0
    for number, counter in enumerate(course.counters):
        cells = traced.trace.counters[:, first : (first := first + (1 if counter.shared else players))]
        by_seat = np.broadcast_to(cells, (len(cells), players))
        for who, among in has.items():
            sums[f"counter {number} {who}"] = _moments(by_seat[moments[among], picked[who][among, None]])
        sums[f"counter {number} seats"] = _moments(cells[traced.ends[traced.finished]])
        sums[f"counter {number} full"] = np.array(len(set(traced.game_of_round[(cells == counter.most).any(axis=1)])))
        games[f"counter {number}"] = by_seat[traced.ends, picked["any"]].astype(np.int32)
    return Observations(games, sums)


def figures(course: Course, sample: Sample) -> Race | None:
    if not (finished := int(sample.games["finished"].sum())):
        return None
    return {
        "games": finished,
        "finish": course.goal,
        "ring": course.ring,
        "losers": _losers(sample) if course.has_places else None,
        "counters": [_counter(course, number, sample) for number in range(len(course.counters))],
    }


def _losers(sample: Sample) -> Losers | None:
    games = sample.games[sample.games["has loser"]]
    if not len(games):
        return None
    standing = games[games["loser's place"] >= 0]
    places, beaten = standing["loser's place"].astype(float), standing[standing["winner's place"] >= 0]
    gaps = (beaten["winner's place"] - beaten["loser's place"]).astype(float)
    return {
        "games": len(games),
        "out": intervals.share(len(games) - len(standing), len(games)),
        "place": spread(places) if len(places) else None,
        "histogram": histogram(places) if len(places) else None,
        "behind": spread(gaps) if len(gaps) else None,
    }


def _counter(course: Course, number: int, sample: Sample) -> CounterFigures:
    counter, games = course.counters[number], sample.games

    def means(of: str, among: str) -> list[Estimate]:
        cases, (totals, squares) = int(games[among].sum()), sample.sums[f"counter {number} {of}"].tolist()
        return [intervals.difference(*pair, cases) for pair in zip(totals, squares, strict=True) if cases]

    return {
        "name": counter.name,
        "shared": counter.shared,
        "winners": means("winner", "has winner"),
        "losers": means("loser", "has loser"),
        "final": spread(games[f"counter {number}"][games["finished"]].astype(float)),
        "by_seat": [] if counter.shared else means("seats", "finished"),
        "max": counter.most,
        "usual_max": counter.usual_max,
        "at_max": intervals.share(int(sample.sums[f"counter {number} full"]), len(games)),
    }
