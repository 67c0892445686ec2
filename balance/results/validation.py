"""Whether stored results, which may have been edited, are ones that a report can show."""

import re
from collections.abc import Iterator
from math import prod

from pydantic import TypeAdapter, ValidationError

from balance.results import Figures, ResultsData
from balance.results.analyses import LENGTHS, Replays, ReplayTables
from balance.results.figures import JudgedTarget, VariantFigures

Checks = Iterator[tuple[str, bool]]  # a key's path, and whether its value fits the rest

NEEDED = {"tournament": ["ranking", "tournament"], "tune": ["tuning"]}  # or the figures would pass for a plain run's
COMPLAINTS = {"missing": "is missing", "too_short": "is too short", "literal_error": "holds an unknown value"}


def problem(data: object) -> str | None:
    """The first thing that is wrong, such as "seats.1.name is missing". Unknown keys are no problem."""
    try:
        results = TypeAdapter(ResultsData).validate_python(data, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        path = ".".join(str(key + 1) if isinstance(key, int) else key[:40] for key in first["loc"])
        other = "holds the wrong kind of value" if first["type"].endswith("_type") else "is out of range"
        return f"{path} {COMPLAINTS.get(first['type'], other)}"
    missing = (f"{key} is missing" for key in NEEDED.get(results["kind"], ()) if key not in results)
    unfit = (f"{path} does not fit the rest" for path, fits in _results(results) if not fits)
    return next(missing, None) or next(unfit, None)


def _results(results: ResultsData) -> Checks:
    seats = len(results["seats"])
    sides = seats - sum(len(team["seats"]) - 1 for team in results["teams"])
    yield "games", results["exact"] == (results["games"] == 0)
    yield from _match(results, "")
    for number, mirror in enumerate(results["mirrors"], 1):
        yield from _match(mirror, f"mirrors.{number}.")
    for number, variant in enumerate(results["variants"], 1):
        yield from _variant(variant, f"variants.{number}.", results)
    if sweep := results.get("sweep"):
        points = sum(bool(variant["point"]) for variant in results["variants"])
        yield "sweep.settings", points <= prod(map(len, sweep["settings"].values()))
    yield "targets", _bounded(results["targets"])
    if flow := results.get("flow"):
        yield "flow", all(len(each["by_seat"]) == seats for each in (flow["choices"], flow["eliminated"]) if each)
        yield "flow.lead", not flow["lead"] or all(len(at["win_rates"]) == sides for at in flow["lead"]["by_standing"])
    if scores := results.get("scores"):
        yield "scores.sides", len(scores["sides"]) == sides
        if margin := scores["margin"]:
            start, width = margin["histogram"]["from"], margin["histogram"]["width"]
            yield "scores.margin.histogram", start + width > start  # or its bars are lost in rounding
    if places := results.get("places"):
        yield "places.events", all(len(each["by_space"]) == len(places["board"]["labels"]) for each in places["events"])
    if prices := results.get("prices"):
        cards = [card["name"] for card in results.get("cards", ())]
        yield "prices", len(prices["costs"]) == len(cards) and all(each["name"] in cards for each in prices["cards"])
    if replays := results.get("replays"):
        yield from _replays(replays, seats)
    if tuning := results.get("tuning"):
        for each in tuning["shown"], *tuning["candidates"]:
            yield "tuning.candidates", each["changes"].keys() <= tuning["settings"].keys() and _bounded(each["targets"])
    yield "best_responses", all(each["player"] <= seats for each in results.get("best_responses", ()))
    if play := results.get("strategy"):
        yield "strategy.player", play["player"] <= seats
        yield "strategy.by_place", all(len(each["moves"]) == len(play["moves"]) for each in play["by_place"])


def _match(figures: Figures, path: str) -> Checks:
    seats, players = len(figures["seats"]), figures["players"]
    yield f"{path}players", len(players) == seats and all(len(each["by_seat"]) == seats for each in players)
    yield f"{path}players", len({frozenset(each["action_values"]) for each in players}) == 1
    yield f"{path}teams", all(seat <= seats for team in figures["teams"] for seat in team["seats"])
    roles = {each["name"] for each in figures.get("roles", ())}
    yield f"{path}roles", len({key in figures for key in ("roles", "role_gap", "matchups", "lineups")}) == 1
    yield f"{path}matchups", all(len(roles & set(each["roles"])) == 2 for each in figures.get("matchups", ()))
    pools = len(figures.get("card_pools", ()))
    for card in figures.get("cards", ()):
        yield f"{path}cards", (card["pool"] or 0) <= pools and bool(card["pool"]) == bool(card["draw_worth"])
    yield f"{path}event_details", figures["event_details"].keys() == figures["events"].keys()


def _variant(variant: VariantFigures, path: str, results: ResultsData) -> Checks:
    seats, change, kinds = len(results["seats"]), variant["change"], variant["players"][0]["action_values"].keys()
    yield from _match(variant, path)
    yield f"{path}players", kinds <= results["players"][0]["action_values"].keys()
    yield f"{path}targets", _bounded(variant["targets"])
    mine, theirs, moved = ({each["name"] for each in part.get("roles", ())} for part in (variant, results, change))
    yield f"{path}change.roles", moved <= mine & theirs and ("role_gap" not in change or bool(mine and theirs))
    for key in "seats", "teams", "players":
        yield f"{path}change.{key}", len(change[key]) == (len(variant[key]) if len(variant["seats"]) == seats else 0)
    for player in change["players"]:
        yield f"{path}change.players", player.get("was", 1) <= seats and player["action_values"].keys() == kinds
    yield f"{path}change.events", change["events"].keys() == variant["events"].keys()
    if point := variant["point"]:
        values = results["sweep"]["settings"] if "sweep" in results else {}
        yield f"{path}point", point.keys() == values.keys() and all(point[key] in values[key] for key in point)


def _bounded(targets: list[JudgedTarget]) -> bool:
    return all(each["path"] and (each["min"], each["max"]) != (None, None) for each in targets)


def _replays(replays: Replays, seats: int) -> Checks:
    tables = replays.get("tables") or ReplayTables(grids=[], zones=[], rows=[], cards=[])
    pieces, grids, zones = (_indexes(len(each)) for each in (replays["pieces"], tables["grids"], tables["zones"]))
    yield from _tables(tables, seats)
    yield "replays.games", {kind for game in replays["games"] for kind in game["kinds"]} >= set(LENGTHS)
    for number, game in enumerate(replays["games"], 1):
        yield f"replays.games.{number}.seating", all(seat["player"] <= seats for seat in game["seating"])
        for count, step in enumerate(game["steps"], 1):
            path = f"replays.games.{number}.steps.{count}"
            yield f"{path}.board", step.get("board", -1) < len(replays["boards"])
            yield f"{path}.pieces", pieces.issuperset(step.get("pieces", "").split())
            yield f"{path}.table", ("table" in step) == ("tables" in replays)
            if table := step.get("table"):
                yield f"{path}.table.grids", grids.issuperset(table["grids"].split())
                yield f"{path}.table.zones", zones.issuperset(table["zones"].split())


def _tables(tables: ReplayTables, seats: int) -> Checks:
    rows, cells, cards = _indexes(len(tables["rows"])), _indexes(seats + 1), _indexes(len(tables["cards"]))
    for grid in tables["grids"]:
        yield "replays.tables.grids", rows.issuperset(grid["rows"].split(" "))
    for row in tables["rows"]:
        yield "replays.tables.rows", cells.issuperset(row["cells"].split(" "))
    for zone in tables["zones"]:
        named = re.sub(r"x[0-9]{1,9}\b", "", zone["cards"]).split()
        yield "replays.tables.zones", (zone["seat"] or 0) < seats and cards.issuperset(named)


def _indexes(length: int) -> set[str]:
    return set(map(str, range(length)))
