"""The figures of one scenario, and their changes from a base, as `docs/results.md` lays them out."""

from collections import Counter
from typing import Any

import pandas as pd

from balance.analysis.figures import intervals
from balance.analysis.figures.outcomes import Outcomes, teams_of
from balance.analysis.jobs.tallies import CHANGE, CHANGE_SQUARES, GAMES_WITH_ANY, SQUARES, SUM, Tally
from balance.engine.records import EVENTS, ROUNDS, TURNS
from balance.kit.events import EventInfo
from balance.model import Scenario


def figures(scenario: Scenario, tally: Tally) -> dict[str, Any]:
    outcomes, games, sums = Outcomes(scenario, tally), tally.games, tally.sums
    seats = [
        {
            "name": seat_name(scenario, seat),
            "win_rate": outcomes.share(outcomes.seats[seat]),
            "blamed": outcomes.share(outcomes.blamed[seat]),
        }
        for seat in range(len(scenario.players))
    ]

    def mean(column: int) -> intervals.Estimate:
        return intervals.mean(sums[SUM, column], sums[SQUARES, column], games)

    turns = {"mean": mean(TURNS), **percentiles(tally.turns)}
    return {
        "games": games,
        "seatings": len(scenario.seatings),
        "seats": seats,
        "teams": [
            {"name": name, "seats": [seat + 1 for seat in team], "win_rate": seats[team[0]]["win_rate"]}
            for name, team in teams_of(scenario)
        ],
        "fair_share": outcomes.total(outcomes.sides.mean(axis="columns")) / games,
        "seat_gap": outcomes.gap(outcomes.sides),
        "players": _players(scenario, outcomes),
        "player_gap": outcomes.gap(outcomes.players) if len(scenario.sides) > 1 else intervals.exactly(0),
        "no_winner": outcomes.share(outcomes.no_winner),
        "blamed_on_chance": outcomes.share(outcomes.outcome == 0),
        "unfinished": outcomes.share(outcomes.unfinished),
        "rounds": {
            "mean": mean(ROUNDS),
            **percentiles(tally.rounds),
            "histogram": [tally.rounds[length] for length in range(max(tally.rounds) + 1)],
        },
        "turns": turns,
        "minutes": minutes(scenario, turns),
        "events": {event.name: mean(column) for column, event in counted_events(scenario)},
        "event_details": {
            event.name: {
                "text": event.text,
                "part_of": event.part_of,
                "share_of_games": intervals.share(sums[GAMES_WITH_ANY, column], games),
            }
            for column, event in counted_events(scenario)
        },
    }


def _players(scenario: Scenario, outcomes: Outcomes) -> list[dict[str, Any]]:
    blamed = outcomes.by_player(outcomes.blamed)

    def in_seat(player: int, seat: int) -> intervals.Estimate | None:
        there = outcomes.sitters[seat].to_numpy() == player
        games = round(outcomes.total(there))
        return intervals.share(outcomes.total(outcomes.seats[seat].to_numpy() * there), games) if games else None

    return [
        {
            "name": player.name,
            "bot": player.bot.name,
            "parameters": dict(player.parameters),
            "mistakes": player.mistakes,
            "win_rate": outcomes.share(outcomes.players[number]),
            "blamed": outcomes.share(blamed[number]),
            "by_seat": [in_seat(number, seat) for seat in range(len(scenario.players))],
            "action_values": {},
        }
        for number, player in enumerate(scenario.players)
    ]


def counterparts(scenario: Scenario, base: Scenario) -> list[int]:
    """For each of a variant's players, who it is in the base: by name if the same ones play, or else by place."""
    names, known = ([player.name for player in each.players] for each in (scenario, base))
    if sorted(names) == sorted(known):
        return [known.index(name) for name in names]
    return list(range(len(names))) if len(names) == len(known) else []


def changes(scenario: Scenario, base: Scenario, tally: Tally, base_tally: Tally) -> dict[str, Any]:
    """A variant minus its base, from pairs of games on the same dice."""
    new, old = Outcomes(scenario, tally), Outcomes(base, tally, base=True)
    were = counterparts(scenario, base)
    seats = range(len(were))

    def counted(column: int) -> intervals.Estimate:
        return intervals.difference(tally.sums[CHANGE, column], tally.sums[CHANGE_SQUARES, column], tally.games)

    # Each pair's minutes are a * turns - b * base turns, whose square follows from the sums that we have.
    a, b = scenario.seconds_per_turn / 60, base.seconds_per_turn / 60
    mine, theirs = tally.sums[:, TURNS], base_tally.sums[:, TURNS]
    squares = a * b * mine[CHANGE_SQUARES] + (a - b) * (a * mine[SQUARES] - b * theirs[SQUARES])
    found = {
        "seats": [{"win_rate": new.difference(new.seats[seat] - old.seats[seat])} for seat in seats],
        "teams": [
            {"win_rate": new.difference(new.seats[team[0]] - old.seats[team[0]])}
            for _, team in teams_of(scenario)
            if seats
        ],
        "players": [
            {"was": was + 1, "win_rate": new.difference(new.players[player] - old.players[was]), "action_values": {}}
            for player, was in enumerate(were)
        ],
        "seat_gap": new.gap_change(old),
        "no_winner": new.difference(new.no_winner - old.no_winner),
        "unfinished": new.difference(new.unfinished - old.unfinished),
        "rounds": {"mean": counted(ROUNDS)},
        "turns": {"mean": counted(TURNS)},
        "minutes": {"mean": intervals.difference(a * mine[SUM] - b * theirs[SUM], squares, tally.games)},
        "events": {event.name: counted(column) for column, event in counted_events(scenario)},
    }
    return _certain(found) if _same_play(scenario, base) and were == sorted(were) else found


def _same_play(one: Scenario, other: Scenario) -> bool:
    def essence(scenario: Scenario) -> object:
        players = [(p.bot.function, p.parameters, p.mistakes, p.barred) for p in scenario.players]
        return (scenario.rules.model_dump(), players, scenario.seatings, scenario.max_rounds, scenario.seconds_per_turn)

    return essence(one) == essence(other)


def _certain(found: Any) -> Any:
    """The same figures without intervals: a scenario cannot differ from itself in games not yet played."""
    if isinstance(found, list):
        return [_certain(item) for item in found]
    if not isinstance(found, dict):
        return found
    if set(found) == {"value", "low", "high"}:
        return intervals.exactly(found["value"])
    return {key: _certain(item) for key, item in found.items()}


def seat_name(scenario: Scenario, seat: int) -> str:
    return scenario.game.seats[seat] if seat < len(scenario.game.seats) else f"Seat {seat + 1}"


def counted_events(scenario: Scenario) -> list[tuple[int, EventInfo]]:
    """The events that results show, each with its column in the records."""
    events = enumerate(scenario.rules.events(scenario.game.Event), EVENTS)
    return [(column, event) for column, event in events if event.counted]


def percentiles(counts: Counter[int]) -> dict[str, int]:
    """The shortest lengths that half, and 19 in 20, of the games do not exceed."""
    so_far = pd.Series(counts).sort_index().cumsum()
    games = so_far.iloc[-1]
    return {"median": int(so_far.index[2 * so_far >= games][0]), "p95": int(so_far.index[20 * so_far >= 19 * games][0])}


def minutes(scenario: Scenario, turns: dict[str, Any]) -> dict[str, Any]:
    each = scenario.seconds_per_turn / 60
    return {"mean": intervals.scaled(turns["mean"], each), **{key: turns[key] * each for key in ("median", "p95")}}
