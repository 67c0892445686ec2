"""Results as flat tables: the columns of each, and its rows."""

import json
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from itertools import zip_longest

from balance.results import Estimate, Figures, ResultsData
from balance.results.cards import pool_of
from balance.results.figures import Change

Rows = Iterable[Iterable[object]]

TABLES: dict[str, tuple[list[str], Callable[[ResultsData], Rows]]] = {}
SETTINGS = "..."  # stands for a column for each of `settings`
CARDS = "cards"


def settings(results: ResultsData) -> list[str]:
    """The paths that were tuned, or else swept. Those of cards may be hundreds, so they share a column."""
    if tuning := results.get("tuning"):
        return list(dict.fromkeys(CARDS if "card" in each else path for path, each in tuning["settings"].items()))
    return list(results["sweep"]["settings"]) if "sweep" in results else []


def _table(columns: str) -> Callable[[Callable[[ResultsData], Rows]], None]:
    """Declares the table that has the function's name. A column that ends in ± has its interval beside it."""
    ends = {name: ["", "_low", "_high"] if name.endswith("±") else [""] for name in columns.split()}
    names = [name.rstrip("±") + end for name in ends for end in ends[name]]
    return lambda rows: TABLES.update({rows.__name__.lstrip("_"): (names, rows)})


def _ends(*figures: Estimate | float | None) -> Iterator[float | None]:
    """Each estimate's value, low and high. A plain figure has no interval."""
    for each in figures:
        yield from (each["value"], each["low"], each["high"]) if isinstance(each, dict) else (each, None, None)


def _cell(value: object) -> object:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def _by_path(figures: Figures | Change) -> Iterator[tuple[str, Estimate | float]]:
    """The figures of a match, or their changes, each under its path."""
    endings = "no_winner", "blamed_on_chance", "shared_win", "unfinished", "stuck"
    for key in "games", "fair_share", "seat_gap", "player_gap", "role_gap", "card_gap", *endings:
        yield from _within(key, dict(figures).get(key))
    for length in "rounds", "turns", "minutes":
        yield from _within(length, figures[length], without=("histogram", "intervals"))
    for group in "seats", "teams", "players":
        yield from ((f"{group}.{n}.win_rate", member["win_rate"]) for n, member in enumerate(figures[group], 1))
    yield from ((f"roles.{role['name']}.win_rate", role["win_rate"]) for role in figures.get("roles", ()))
    yield from ((f"events.{name}", estimate) for name, estimate in figures["events"].items())


def _within(path: str, part: object, without: Container[str] = ()) -> Iterator[tuple[str, Estimate | float]]:
    """Every number and estimate in a part of the results, under its path."""
    match part:
        case {"value": value, "low": low, "high": high}:
            yield path, Estimate(value=value, low=low, high=high)
        case int() | float():
            yield path, part
        case list() | Mapping():
            for key, inner in enumerate(part, 1) if isinstance(part, list) else part.items():
                yield from _within(f"{path}.{key}", inner) if key not in without else ()


@_table("figure value low high")
def _summary(results: ResultsData) -> Rows:
    for path, figure in _by_path(results):
        yield path, *_ends(figure)


@_table("seat name win_rate± blamed±")
def _seats(results: ResultsData) -> Rows:
    for number, seat in enumerate(results["seats"], 1):
        yield number, seat["name"], *_ends(seat["win_rate"], seat["blamed"])


@_table("team name win_rate±")
def _teams(results: ResultsData) -> Rows:
    for number, team in enumerate(results["teams"], 1):
        yield number, team["name"], *_ends(team["win_rate"])


@_table("player name bot mistakes win_rate± blamed±")
def _players(results: ResultsData) -> Rows:
    for number, player in enumerate(results["players"], 1):
        yield number, player["name"], player["bot"], player["mistakes"], *_ends(player["win_rate"], player["blamed"])


@_table("name games win_rate±")
def _roles(results: ResultsData) -> Rows:
    for role in results.get("roles", []):
        yield role["name"], role["games"], *_ends(role["win_rate"])


@_table("role rival games win_rate± rival_win_rate± lead±")
def _matchups(results: ResultsData) -> Rows:
    """Each pair both ways round, so that a pivot gives the whole table."""
    for each in results.get("matchups", []):
        lead = each["lead"]
        yield *each["roles"], each["games"], *_ends(*each["win_rates"], lead)
        opposite = 0 - lead["value"], 0 - lead["high"], 0 - lead["low"]  # unlike negation, it never gives -0.0
        yield *each["roles"][::-1], each["games"], *_ends(*each["win_rates"][::-1]), *opposite


@_table("name roles draws draw_worth± outlier choice_worth± in_game seen chosen left_in_hand cost suggested_cost")
def _cards(results: ResultsData) -> Rows:
    cards, prices = results.get("cards", []), results.get("prices")
    best = {each["name"]: each["best"] for each in prices["cards"] if each["in_pack"]} if prices else {}
    for card, cost in zip(cards, prices["costs"] if prices else [None] * len(cards), strict=True):
        roles = ", ".join(pool["roles"]) if (pool := pool_of(results, card)) else None
        drawn = card["name"], roles or None, card["draws"], *_ends(card["draw_worth"]), card["outlier"]
        shares = card.get("in_game"), card.get("seen"), card.get("chosen"), card.get("left_in_hand")
        yield *drawn, *_ends(card.get("choice_worth")), *shares, cost, best.get(card["name"])


@_table("event text per_game± share_of_games±")
def _events(results: ResultsData) -> Rows:
    for name, details in results["event_details"].items():
        yield name, details["text"], *_ends(results["events"][name], details["share_of_games"])


@_table("round games share")
def _rounds(results: ResultsData) -> Rows:
    total = 1 if results["exact"] else results["games"]  # an exact histogram holds shares
    for number, games in enumerate(results["rounds"]["histogram"]):
        if number or games:
            yield number, games, games / total


@_table("mirror seat win_rate±")
def _mirrors(results: ResultsData) -> Rows:
    for mirror in results["mirrors"]:
        for number, seat in enumerate(mirror["seats"], 1):
            yield mirror["name"], number, *_ends(seat["win_rate"])


@_table("player name bot action gain±")
def _action_values(results: ResultsData) -> Rows:
    for number, player in enumerate(results["players"], 1):
        for action, gain in player["action_values"].items():
            yield number, player["name"], player["bot"], action, *_ends(gain)


@_table("action place positions count gain±")
def _positions(results: ResultsData) -> Rows:
    for action, found in results["positions"].items():
        for place, gains in (None, found), *((each["place"], each) for each in found["by_place"]):
            for which in "all", "chosen":
                if sample := gains[which]:
                    yield action, place, which, sample["count"], *_ends(sample["gain"])


@_table("variant figure value low high change±")
def _variants(results: ResultsData) -> Rows:
    for variant in results["variants"]:
        changes = dict(_by_path(variant["change"]))
        for path, figure in _by_path(variant):
            yield variant["name"], path, *_ends(figure, changes.get(path))


@_table("target min max value low high status")
def _targets(results: ResultsData) -> Rows:
    for target in results["targets"]:
        yield target["path"], target["min"], target["max"], *_ends(target["figure"]), target["status"]


@_table(f"variant {SETTINGS} seat_gap± player_gap± no_winner± unfinished± rounds±")
def _sweep(results: ResultsData) -> Rows:
    for variant in results["variants"]:
        if point := variant["point"]:
            shares = variant["seat_gap"], variant["player_gap"], variant["no_winner"], variant["unfinished"]
            values = (_cell(point[path]) for path in settings(results))
            yield variant["name"], *values, *_ends(*shares, variant["rounds"]["mean"])


@_table("figure value low high")
def _flow(results: ResultsData) -> Rows:
    if flow := results.get("flow"):
        for key in "lead", "choices", "eliminated":
            for path, figure in _within(key, flow[key], without=["by_standing"]):
                yield path, *_ends(figure)


@_table("played standing win_rate±")
def _standings(results: ResultsData) -> Rows:
    if (flow := results.get("flow")) and (lead := flow["lead"]):
        for moment in lead["by_standing"]:
            for standing, win_rate in enumerate(moment["win_rates"], 1):
                yield moment["played"], standing, *_ends(win_rate)


@_table("event share_of_sides± win_rate± win_rate_without±")
def _wins_given(results: ResultsData) -> Rows:
    if flow := results.get("flow"):
        for event, found in flow["wins_given"].items():
            yield event, *_ends(found["share_of_sides"], found["win_rate"], found["win_rate_without"])


@_table("name mean± p5 median p95")
def _scores(results: ResultsData) -> Rows:
    if scores := results.get("scores"):
        teamed = {seat for team in results["teams"] for seat in team["seats"]}
        names = [team["name"] for team in results["teams"]]
        names += [seat["name"] for number, seat in enumerate(results["seats"], 1) if number not in teamed]
        for name, spread in *zip(names, scores["sides"], strict=True), ("Winning margin", scores["margin"]):
            if spread:
                yield name, *_ends(spread["mean"]), spread["p5"], spread["median"], spread["p95"]


@_table("counter played winners± losers±")
def _counters(results: ResultsData) -> Rows:
    for counter in results["race"]["counters"] if "race" in results else ():
        for tenth, means in enumerate(zip_longest(counter["winners"], counter["losers"])):
            yield counter["name"], tenth / 10, *_ends(*means)


@_table("ending share±")
def _endings(results: ResultsData) -> Rows:
    for ending in results.get("endings", []):
        yield ending["name"], *_ends(ending["share"])


@_table("event space name per_game±")
def _places(results: ResultsData) -> Rows:
    if places := results.get("places"):
        board = places["board"]
        for event in places["events"]:
            for index, (label, per_game) in enumerate(zip(board["labels"], event["by_space"], strict=True)):
                yield event["name"], label, board["names"].get(str(index)), *_ends(per_game)


@_table("rank bot win_rate±")
def _ranking(results: ResultsData) -> Rows:
    for rank, entry in enumerate(results.get("ranking", []), 1):
        yield rank, entry["bot"], *_ends(entry["win_rate"])


@_table("bot field games win_rate± field_win_rate± lead± no_winner±")
def _matches(results: ResultsData) -> Rows:
    if tournament := results.get("tournament"):
        for match in tournament["matches"]:
            figures = match["win_rate"], match["field_win_rate"], match["lead"], match["no_winner"]
            yield match["bot"], match["field"], match["games"], *_ends(*figures)


@_table(f"candidate {SETTINGS} size stage games status target value low high")
def _candidates(results: ResultsData) -> Rows:
    if tuning := results.get("tuning"):
        known, columns = tuning["settings"], settings(results)
        for number, tried in enumerate(tuning["candidates"], 1):
            made = tried["changes"]
            cards = {f"{known[p]['card']}.{known[p]['column']}": new for p, new in made.items() if "card" in known[p]}
            values = [_cell(cards if path == CARDS else made.get(path, known[path]["now"])) for path in columns]
            about = number, *values, tried["size"], tried["stage"], tried["games"], tried["status"]
            rows = [(*about, target["path"], *_ends(target["figure"])) for target in tried["targets"]]
            yield from rows or [(*about, None, *_ends(None))]


@_table("player name win_rate± gain±")
def _best_responses(results: ResultsData) -> Rows:
    for best in results.get("best_responses", []):
        yield best["player"], results["players"][best["player"] - 1]["name"], *_ends(best["win_rate"], best["gain"])


@_table("place move offered best cost")
def _strategy(results: ResultsData) -> Rows:
    if strategy := results.get("strategy"):
        for place in strategy["by_place"]:
            where = place["place"] if strategy["has_places"] else None
            for name, move in zip(strategy["moves"], place["moves"], strict=True):
                if move:
                    yield where, name, move["offered"], move["best"], move["cost"]
