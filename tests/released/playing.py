"""All that these tests use of the package's insides. When those move, change this file and no other."""

from balance.engine.match import KERNELS, Match
from balance.engine.records import BLAMED, EVENTS, OUTCOME, ROUNDS, TURNS, UNFINISHED
from balance.engine.replay import Replay
from balance.kit import CHANCE, each
from balance.scenario import load


def commands():
    """The click group behind `balance`."""
    from balance.cli import cli

    return cli


def facts(source, changes, way, first, count):
    """What happened in each of `count` games from index `first`, played in this way and no other."""
    scenario = load(source, changes)
    assert way != "lanes" or scenario.rules.fit_lanes()
    match, cycle, found = Match(scenario, way), len(scenario.seatings), {}
    for start in range(first, first + min(cycle, count)):
        indexes = range(start, first + count, cycle)
        records = match.blank_records(len(indexes))
        # Not `Match.records`, which would hide a failure on lanes by playing one game at a time.
        match.run(KERNELS[way], start, cycle, len(indexes), records)
        for index, record in zip(indexes, records.T.tolist(), strict=False):
            outcome = record[OUTCOME]
            found[index] = {
                "seating": list(scenario.seatings[index % cycle]),
                "finished": outcome != UNFINISHED,
                "winners": list(each(outcome)) if outcome < UNFINISHED else [],
                "blamed": outcome - BLAMED if outcome >= BLAMED else None,
                "rounds": record[ROUNDS],
                "turns": record[TURNS],
                "events": {e.name: n for e, n in zip(match.events, record[EVENTS:], strict=True) if e.counted},
            }
    return [found[index] for index in sorted(found)]


def moves(source, changes, way, first, count):
    """For each game, its players' moves as [round, seat, legal actions, action]."""
    scenario = load(source, changes)
    replays = (Replay(scenario, index, way == "interpreted") for index in range(first, first + count))
    return [
        [[step.round, step.seat, list(each(step.legal)), step.action] for step in replay.steps() if step.seat != CHANCE]
        for replay in replays
    ]
