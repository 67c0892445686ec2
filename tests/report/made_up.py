"""Results in the documented format, from chosen win rates, for cases that no quick run produces."""

import math


def share(value, games):
    """With its Wilson interval; exact if there are no games."""
    if not games:
        return near(value, 0)
    weight = 1.96**2 / games
    centre = (value + weight / 2) / (1 + weight)
    half = math.sqrt(weight * value * (1 - value) + weight**2 / 4) / (1 + weight)
    return {"value": value, "low": max(centre - half, 0) if value else 0, "high": min(centre + half, 1)}


def near(value, margin):
    return {"value": value, "low": value - margin, "high": value + margin}


def gap(rates, games):
    value, margin = max(rates) - min(rates), 2 / math.sqrt(games) if games else 0
    return {"value": value, "low": max(value - margin, 0), "high": min(value + margin, 1)}


def figures(seats, games, bots=None, wins=None, names=None, teams=None, seatings=24, unfinished=0.0):
    bots, wins = bots or ["steady"] * len(seats), wins or [sum(seats) / len(seats)] * len(seats)
    won = sum(seats[members[0] - 1] for members in teams.values()) if teams else sum(seats)
    no_winner = round(1 - won - unfinished, 12)
    lengths = [0, 0, 0, 0.1, 0.2, 0.4, 0.2, 0, 0.1]
    blamed = share(no_winner / 2 / len(seats), games)
    return {
        "games": games,
        "seatings": seatings,
        "seats": [
            {"name": f"Seat {n}", "win_rate": share(rate, games), "blamed": blamed} for n, rate in enumerate(seats, 1)
        ],
        "teams": [
            {"name": name, "seats": members, "win_rate": share(seats[members[0] - 1], games)}
            for name, members in (teams or {}).items()
        ],
        "fair_share": sum(seats) / len(seats),
        "seat_gap": gap(seats, games),
        "players": [
            {
                "name": names[n] if names else f"Player {n + 1}",
                "bot": bot,
                "parameters": {},
                "mistakes": 0.0,
                "win_rate": share(rate, games),
                "blamed": blamed,
                "by_seat": [share(each, games) for each in seats],
                "action_values": {},
            }
            for n, (bot, rate) in enumerate(zip(bots, wins, strict=True))
        ],
        "player_gap": gap(wins, games),
        "no_winner": share(no_winner, games),
        "blamed_on_chance": share(no_winner / 2, games),
        "shared_win": share(0, games),
        "unfinished": share(unfinished, games),
        "stuck": share(0, games),
        "rounds": {
            "mean": near(5.1, 0.01 if games else 0),
            "median": 5,
            "p95": 8,
            "histogram": [round(each * games) if games else each for each in lengths],
        },
        "turns": {"mean": near(24.4, 0.04 if games else 0), "median": 24, "p95": 36},
        "minutes": {"mean": near(4.07, 0.01 if games else 0), "median": 4.0, "p95": 6.0},
        "events": {},
        "event_details": {},
    }


def unjudged():
    """What the scenario and each variant hold beside their figures, where there are no targets or actions."""
    return {"action_games": 0, "targets": [], "unmeasured_targets": []}


def results(seats=(0.25, 0.25, 0.25, 0.25), games=1_000_000, **lineup):
    return {
        "format": 1,
        "kind": "run" if games else "solve",
        "exact": not games,
        "partial": False,
        "seed": 1,
        "scenario": {
            "title": "",
            "game": "derby",
            "rules": {"laps": 3},
            "seating": "fixed" if lineup.get("seatings") == 1 else "all",
            "players": [{"bot": bot} for bot in lineup.get("bots") or ["steady"] * len(seats)],
            "games": games,
            "precision": None,
            "seed": 1,
            "max_rounds": 1000,
            "seconds_per_turn": 10.0,
            "analyses": [],
            **{key: {} for key in ("variants", "sweep", "targets", "tune")},
        },
        "game": {
            "name": "derby",
            "title": "Derby",
            "credit": "Derby is a made-up game.",
            "rulings": [{"text": "A race has three laps.", "rule": "laps"}],
            "landmarks": [{"place": 2, "name": "Ditch"}],
            "place_name": "furlong",
            "blame_name": "the weather",
        },
        "run": {"version": "1.0", "seconds": 1.0, "threads": 1, "file": "derby.yaml"},
        **figures(seats, games, **lineup),
        **unjudged(),
        "positions": {},
        "mirrors": [],
        "variants": [],
    }


def add_variant(base, name, patch, other, margin=0.001):
    def minus(after, before):
        return near(after["value"] - before["value"], margin)

    change = {key: minus(other[key], base[key]) for key in ("seat_gap", "no_winner", "unfinished")}
    for key in "rounds", "turns", "minutes":
        change[key] = {"mean": minus(other[key]["mean"], base[key]["mean"])}
    for key in "seats", "teams", "players":
        pairs = zip(other[key], base[key], strict=True) if len(other["seats"]) == len(base["seats"]) else []
        change[key] = [{"win_rate": minus(new["win_rate"], old["win_rate"])} for new, old in pairs]
    change["players"] = [{**each, "action_values": {}} for each in change["players"]]
    change["events"] = {}
    base["variants"].append({"name": name, "patch": patch, "point": {}, **other, **unjudged(), "change": change})
    return base


def add_event(base, name, text, times, games, part_of=None):
    base["events"][name] = near(times, 0.001 if base["games"] else 0)
    details = {"text": text, "part_of": part_of, "share_of_games": share(games, base["games"])}
    base["event_details"][name] = details
    return base


def add_flow(base, leader_wins, choices=0.6, games=50_000):
    """`leader_wins` is the share of games that the halfway leader wins."""
    fair, sides = base["fair_share"], len(base["teams"] or base["seats"])
    rates = [share(leader_wins, games), *[share((fair * sides - leader_wins) / (sides - 1), games)] * (sides - 1)]
    lead = {
        "games": games,
        "fair_share": fair,
        "halfway_win_rate": rates[0],
        "led_alone": share(0.9, games),
        "alone_win_rate": rates[0],
        "changes": near(1.5, 0.01),
        "never_changes": share(0.3, games),
        "margin": None,
        "unit": None,
        "by_standing": [{"played": tenth / 10, "win_rates": rates} for tenth in range(1, 10)],
    }
    turns = share(choices, games)
    choices = {"share_of_turns": turns, "per_player": near(4, 0.01), "by_seat": [turns] * len(base["seats"])}
    base["flow"] = {
        "games": games,
        "fair_share": fair,
        "lead": lead,
        "wins_given": {},
        "choices": choices,
        "eliminated": None,
    }
    return base


def full(names=None, games=1_000_000):
    """A run with every analysis."""
    bots, margin = ["bold", "steady", "sly", "steady"], 0.002 if games else 0
    base = results((0.3, 0.27, 0.22, 0.18), games, bots=bots, wins=[0.19, 0.25, 0.28, 0.25], names=names)
    for player, value in zip(base["players"], [-0.03, 0.04, 0.05, 0.04], strict=True):
        player["action_values"] = {"rest": near(value, margin)}

    def view(count, gain):
        return {"count": count, "gain": near(gain, margin)}

    places = [
        {"place": 0, "all": view(9000, -0.05), "chosen": None},
        {"place": 1, "all": view(9000, 0.08), "chosen": view(800, 0.1)},
        {"place": 3, "all": view(3, 0.9), "chosen": view(1, 1.0)},
    ]
    base["action_games"] = games
    if games:  # a solve has none
        rest = {"games": games, "all": view(18003, -0.02), "chosen": view(801, 0.1), "by_place": places}
        base["positions"] = {"rest": rest}
    base["mirrors"] = [{"name": bot, **figures((0.3, 0.3, 0.2, 0.2), games, [bot] * 4)} for bot in bots[:3]]
    add_event(base, "jump", "A horse jumps", 2.0, 0.8)
    add_event(base, "fall", "The jump ends in a fall", 0.5, 0.4, "jump")
    add_event(base, "bolt", "A horse bolts", 0.000002, 0.000002)
    calmer = figures((0.31, 0.28, 0.23, 0.18), games, ["steady", *bots[1:]], [0.245, 0.245, 0.265, 0.245], names)
    return add_variant(base, names[0] if names else "Calmer", {"players": ["steady", *bots[1:]]}, calmer, margin)
