"""A solved scenario's figures, under the same keys as a run's. Seatings count equally, as they do there."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from balance.analysis.figures import counted_events, minutes, seat_name
from balance.analysis.figures.intervals import Estimate, exactly
from balance.analysis.figures.outcomes import teams_of
from balance.analysis.figures.targets import PERCENTILES
from balance.engine.records import BLAMED, EVENTS, UNFINISHED, WHOLE_WIN, win_shares
from balance.exact.endings import Shares
from balance.exact.solver import Solved
from balance.model import Scenario

ROUNDING = 1e-12  # half the games may add up to just under a half


def _share(value: float) -> Estimate:
    return exactly(min(value, 1))


def _seat_wins(scenario: Scenario, solved: Sequence[Solved]) -> Shares:
    """By seating and seat."""
    shares = np.array([win_shares(scenario, winners) for winners in range(1 << len(scenario.players))]) / WHOLE_WIN
    return np.array([each.solution.outcomes[: len(shares)] for each in solved]) @ shares  # type: ignore[no-any-return]


def _by_player(scenario: Scenario, by_seat: Shares) -> Shares:
    return np.take_along_axis(by_seat, np.argsort(scenario.seatings), axis=1).mean(axis=0)  # type: ignore[no-any-return]


def player_wins(scenario: Scenario, solved: Sequence[Solved]) -> Shares:
    return _by_player(scenario, _seat_wins(scenario, solved))


def wins_by_seat(scenario: Scenario, solved: Sequence[Solved]) -> list[list[Estimate | None]]:
    """By player and seat; None for a seat that it never takes."""
    wins, sitters, numbers = _seat_wins(scenario, solved), np.array(scenario.seatings), range(len(scenario.players))
    return [
        [_share(wins[there, seat].mean()) if (there := sitters[:, seat] == player).any() else None for seat in numbers]
        for player in numbers
    ]


def _mean(rows: Sequence[Shares]) -> Shares:
    total = np.zeros(max(map(len, rows)))
    for row in rows:
        total[: len(row)] += row
    return total / len(rows)


def _percentiles(shares: Shares) -> dict[str, int]:
    so_far = shares.cumsum()
    return {key: int(np.searchsorted(so_far, share - ROUNDING)) for key, share in PERCENTILES.items()}


def figures(scenario: Scenario, solved: Sequence[Solved]) -> dict[str, Any]:
    def mean(part: str) -> Shares:
        return _mean([np.atleast_1d(getattr(each.solution, part)) for each in solved])

    outcomes, rounds, events, with_event = map(mean, ("outcomes", "rounds", "events", "with_event"))
    wins, blamed = _seat_wins(scenario, solved), np.array([each.solution.outcomes[BLAMED:] for each in solved])
    blamed = blamed[:, : len(scenario.players)]
    seat_rates, player_rates, player_blame = wins.mean(axis=0), _by_player(scenario, wins), _by_player(scenario, blamed)
    seats = [
        {"name": seat_name(scenario, seat), "win_rate": _share(rate), "blamed": _share(blamed[:, seat].mean())}
        for seat, rate in enumerate(seat_rates)
    ]
    turns = {"mean": exactly(mean("mean_turns")[0]), **_percentiles(mean("turns"))}
    return {
        "games": 0,
        "seatings": len(scenario.seatings),
        "seats": seats,
        "teams": [
            {"name": name, "seats": [seat + 1 for seat in team], "win_rate": seats[team[0]]["win_rate"]}
            for name, team in teams_of(scenario)
        ],
        "fair_share": float(seat_rates[[side[0] for side in scenario.sides]].mean()),
        "seat_gap": exactly(np.ptp(seat_rates)),
        "players": [
            {
                "name": player.name,
                "bot": player.bot.name,
                "parameters": dict(player.parameters),
                "mistakes": player.mistakes,
                "win_rate": _share(player_rates[number]),
                "blamed": _share(player_blame[number]),
                "by_seat": by_seat,
                "action_values": {},
            }
            for number, (player, by_seat) in enumerate(
                zip(scenario.players, wins_by_seat(scenario, solved), strict=True)
            )
        ],
        "player_gap": exactly(np.ptp(player_rates)),
        "no_winner": _share(outcomes[0] + outcomes[BLAMED:].sum()),
        "blamed_on_chance": _share(outcomes[0]),
        "unfinished": _share(outcomes[UNFINISHED]),
        "rounds": {
            "mean": exactly(float(rounds @ np.arange(len(rounds)))),
            **_percentiles(rounds),
            "histogram": rounds.tolist(),
        },
        "turns": turns,
        "minutes": minutes(scenario, turns),
        "events": {event.name: exactly(events[column - EVENTS]) for column, event in counted_events(scenario)},
        "event_details": {
            event.name: {
                "text": event.text,
                "part_of": event.part_of,
                "share_of_games": _share(with_event[column - EVENTS]),
            }
            for column, event in counted_events(scenario)
        },
        "action_games": 0,
    }


def changes(new: dict[str, Any], old: dict[str, Any], were: Sequence[int]) -> dict[str, Any]:
    """A variant's figures minus its base's. `were` holds its players' `counterparts`."""

    def minus(mine: Estimate, theirs: Estimate | None) -> Estimate:
        return exactly(mine["value"] - (theirs["value"] if theirs else 0))

    def pairs(key: str) -> list[tuple[Any, Any]]:
        return list(zip(new[key], old[key], strict=True)) if were else []

    def player(mine: dict[str, Any], was: int) -> dict[str, Any]:
        theirs = old["players"][was]
        worths = {kind: minus(worth, theirs["action_values"][kind]) for kind, worth in mine["action_values"].items()}
        return {"was": was + 1, "win_rate": minus(mine["win_rate"], theirs["win_rate"]), "action_values": worths}

    found: dict[str, Any] = {
        key: [{"win_rate": minus(mine["win_rate"], theirs["win_rate"])} for mine, theirs in pairs(key)]
        for key in ("seats", "teams")
    }
    found["players"] = list(map(player, new["players"], were))
    found |= {key: minus(new[key], old[key]) for key in ("seat_gap", "no_winner", "unfinished")}
    found |= {key: {"mean": minus(new[key]["mean"], old[key]["mean"])} for key in ("rounds", "turns", "minutes")}
    return found | {"events": {name: minus(times, old["events"].get(name)) for name, times in new["events"].items()}}
