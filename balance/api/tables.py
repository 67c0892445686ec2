"""Results as flat tables: the columns of each, and its rows."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

Data = Mapping[str, Any]
Rows = Iterable[Iterable[Any]]

TABLES: dict[str, tuple[list[str], Callable[[Data], Rows]]] = {}
SETTINGS = "..."  # stands for a column for each of `settings`


def settings(results: Data) -> list[str]:
    """The paths that were tuned, or else swept."""
    return list((results.get("tuning") or results.get("sweep") or {}).get("settings", ()))


def _columns(*columns: str) -> Callable[[Callable[[Data], Rows]], None]:
    """Declares the table that has the function's name."""
    return lambda rows: TABLES.update({rows.__name__.lstrip("_"): (list(columns), rows)})


def _interval(name: str) -> tuple[str, str, str]:
    return name, f"{name}_low", f"{name}_high"


def _ends(estimate: Any) -> tuple[Any, Any, Any]:
    """An estimate's value, low and high. A plain figure has no interval."""
    if isinstance(estimate, Mapping):
        return estimate["value"], estimate["low"], estimate["high"]
    return estimate, None, None


def _figures(results: Data) -> Iterator[tuple[str, Any]]:
    """The figures of a scenario, or their changes, each under its path."""
    for key in "games", "fair_share", "seat_gap", "player_gap", "no_winner", "blamed_on_chance", "unfinished":
        if key in results:
            yield key, results[key]
    for length in "rounds", "turns", "minutes":
        for key in "mean", "median", "p95":
            if key in results.get(length, {}):
                yield f"{length}.{key}", results[length][key]
    for group in "seats", "teams", "players":
        for number, member in enumerate(results.get(group, []), 1):
            yield f"{group}.{number}.win_rate", member["win_rate"]
    for name, estimate in results.get("events", {}).items():
        yield f"events.{name}", estimate


@_columns("figure", "value", "low", "high")
def _summary(results: Data) -> Rows:
    for path, figure in _figures(results):
        yield path, *_ends(figure)


@_columns("seat", "name", *_interval("win_rate"), *_interval("blamed"))
def _seats(results: Data) -> Rows:
    for number, seat in enumerate(results.get("seats", []), 1):
        yield number, seat["name"], *_ends(seat["win_rate"]), *_ends(seat.get("blamed"))


@_columns("team", "name", *_interval("win_rate"))
def _teams(results: Data) -> Rows:
    for number, team in enumerate(results.get("teams", []), 1):
        yield number, team["name"], *_ends(team["win_rate"])


@_columns("player", "name", "bot", "mistakes", *_interval("win_rate"), *_interval("blamed"))
def _players(results: Data) -> Rows:
    for number, player in enumerate(results.get("players", []), 1):
        who = number, player["name"], player["bot"], player.get("mistakes")
        yield *who, *_ends(player["win_rate"]), *_ends(player.get("blamed"))


@_columns("event", "text", *_interval("per_game"), *_interval("share_of_games"))
def _events(results: Data) -> Rows:
    for name, estimate in results.get("events", {}).items():
        details = results.get("event_details", {}).get(name, {})
        yield name, details.get("text"), *_ends(estimate), *_ends(details.get("share_of_games"))


@_columns("round", "games", "share")
def _rounds(results: Data) -> Rows:
    histogram = results.get("rounds", {}).get("histogram", [])
    total = results.get("games") or 1  # an exact histogram holds shares
    for number, games in enumerate(histogram):
        if number or games:
            yield number, games, games / total


@_columns("mirror", "seat", *_interval("win_rate"))
def _mirrors(results: Data) -> Rows:
    for mirror in results.get("mirrors", []):
        for number, seat in enumerate(mirror["seats"], 1):
            yield mirror["name"], number, *_ends(seat["win_rate"])


@_columns("player", "name", "bot", "action", *_interval("gain"))
def _action_values(results: Data) -> Rows:
    for number, player in enumerate(results.get("players", []), 1):
        for action, gain in player.get("action_values", {}).items():
            yield number, player["name"], player["bot"], action, *_ends(gain)


@_columns("action", "place", "positions", "count", *_interval("gain"))
def _positions(results: Data) -> Rows:
    for action, found in results.get("positions", {}).items():
        for place in found, *found["by_place"]:
            for which in "all", "chosen":
                if sample := place[which]:
                    yield action, place.get("place"), which, sample["count"], *_ends(sample["gain"])


@_columns("variant", "figure", "value", "low", "high", *_interval("change"))
def _variants(results: Data) -> Rows:
    for variant in results.get("variants", []):
        changes = dict(_figures(variant.get("change") or {}))
        for path, figure in _figures(variant):
            yield variant["name"], path, *_ends(figure), *_ends(changes.get(path))


@_columns("target", "min", "max", "value", "low", "high", "status")
def _targets(results: Data) -> Rows:
    for target in results.get("targets", []):
        yield target["path"], target["min"], target["max"], *_ends(target["figure"]), target["status"]


@_columns("rank", "bot", *_interval("win_rate"))
def _ranking(results: Data) -> Rows:
    for rank, entry in enumerate(results.get("ranking", []), 1):
        yield rank, entry["bot"], *_ends(entry["win_rate"])


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def _all_ends(figures: Data, *keys: str) -> list[Any]:
    return [end for key in keys for end in _ends(figures.get(key))]


def _intervals(*names: str) -> list[str]:
    return [column for name in names for column in _interval(name)]


@_columns("variant", SETTINGS, *_intervals("seat_gap", "player_gap", "no_winner", "unfinished", "rounds"))
def _sweep(results: Data) -> Rows:
    for variant in results.get("variants", []):
        if point := variant.get("point"):
            shares = _all_ends(variant, "seat_gap", "player_gap", "no_winner", "unfinished")
            values = (_cell(point[path]) for path in settings(results))
            yield variant["name"], *values, *shares, *_ends(variant["rounds"]["mean"])


@_columns("bot", "field", "games", *_intervals("win_rate", "field_win_rate", "lead", "no_winner"))
def _matches(results: Data) -> Rows:
    for match in results.get("tournament", {}).get("matches", []):
        figures = _all_ends(match, "win_rate", "field_win_rate", "lead", "no_winner")
        yield match["bot"], match["field"], match["games"], *figures


@_columns("candidate", SETTINGS, "size", "stage", "games", "status", "target", "value", "low", "high")
def _candidates(results: Data) -> Rows:
    tuning = results.get("tuning", {})
    for number, tried in enumerate(tuning.get("candidates", []), 1):
        values = [_cell(tried["changes"].get(path, now["now"])) for path, now in tuning["settings"].items()]
        about = number, *values, tried["size"], tried["stage"], tried["games"], tried["status"]
        for target in tried["targets"] or [{"path": None, "figure": None}]:
            yield *about, target["path"], *_ends(target["figure"])


@_columns("player", "name", *_intervals("win_rate", "gain"))
def _best_responses(results: Data) -> Rows:
    for best in results.get("best_responses") or []:
        yield best["player"], results["players"][best["player"] - 1]["name"], *_all_ends(best, "win_rate", "gain")


@_columns("place", "move", "offered", "best", "cost")
def _strategy(results: Data) -> Rows:
    strategy = results.get("strategy") or {}
    for place in strategy.get("by_place", []):
        where = place["place"] if strategy["has_places"] else None
        for name, move in zip(strategy["moves"], place["moves"], strict=True):
            if move:
                yield where, name, move["offered"], move["best"], move["cost"]


@_columns("figure", "value", "low", "high")
def _flow(results: Data) -> Rows:
    def within(path: str, figure: Any) -> Rows:
        if isinstance(figure, list):
            figure = dict(enumerate(figure, 1))
        if isinstance(figure, Mapping) and "value" not in figure:
            for key, part in figure.items():
                if key not in ("by_standing", "unit"):
                    yield from within(f"{path}.{key}", part)
        elif figure is not None:
            yield path, *_ends(figure)

    for key in "lead", "choices", "eliminated":
        yield from within(key, (results.get("flow") or {}).get(key))


@_columns("played", "standing", *_interval("win_rate"))
def _standings(results: Data) -> Rows:
    for moment in ((results.get("flow") or {}).get("lead") or {}).get("by_standing", []):
        for standing, win_rate in enumerate(moment["win_rates"], 1):
            yield moment["played"], standing, *_ends(win_rate)


@_columns("event", *_intervals("share_of_sides", "win_rate", "win_rate_without"))
def _wins_given(results: Data) -> Rows:
    for event, found in (results.get("flow") or {}).get("wins_given", {}).items():
        yield event, *_all_ends(found, "share_of_sides", "win_rate", "win_rate_without")


@_columns("name", *_interval("mean"), "p5", "median", "p95")
def _scores(results: Data) -> Rows:
    if scores := results.get("scores"):
        teamed = {seat for team in results["teams"] for seat in team["seats"]}
        sides = [*results["teams"], *(seat for n, seat in enumerate(results["seats"], 1) if n not in teamed)]
        spreads = zip((side["name"] for side in sides), scores["sides"], strict=True)
        for name, spread in *spreads, ("Winning margin", scores["margin"]):
            if spread:
                yield name, *_ends(spread["mean"]), spread["p5"], spread["median"], spread["p95"]


@_columns("event", "space", "name", *_interval("per_game"))
def _places(results: Data) -> Rows:
    places = results.get("places") or {}
    for event in places.get("events", []):
        board = places["board"]
        for index, (label, per_game) in enumerate(zip(board["labels"], event["by_space"], strict=True)):
            yield event["name"], label, board["names"].get(str(index)), *_ends(per_game)
