"""What each kind of action is worth: over a whole game, and in the positions where it is a choice."""

import re
from collections.abc import Iterator
from itertools import groupby

from balance.report import lineup, words
from balance.report.blocks import Block, Cell, Chart, Estimate, Finding, Note, Results, Section, Table
from balance.report.draw import charts
from balance.report.draw.scale import Mark, points_tick
from balance.report.sizes import FEWEST_CASES, WIN_CHANGE, Size, size

ORDER = 50
NEEDS = ("seats", "players")
VIEWS = {"all": "Wherever it was a choice", "chosen": "Where the bot chose it"}
MOST_RUNS = 6
Gains = list[tuple[int, Estimate | None]]  # by place


def _kinds(results: Results) -> list[str]:
    if not lineup.anyone_wins(results):
        return []  # worth is measured in wins
    valued = [kind for player in results["players"] for kind in player.get("action_values") or ()]
    return list(dict.fromkeys([*valued, *(results.get("positions") or ())]))


def _over_a_game(results: Results, kind: str) -> str:
    values = lineup.worths(results).get(kind, {})
    sizes = {name: size(value, WIN_CHANGE) for name, value in values.items()}
    order = sorted((name for name in values if sizes[name].notable), key=lambda name: -values[name]["value"])
    by = {name: f"of {name} by {words.points(values[name]['value'])}" for name in order}
    raised = words.listed(by[name] for name in order if values[name]["value"] > 0)
    lowered = words.listed(by[name] for name in order[::-1] if values[name]["value"] < 0)
    opening = f"Over a game, the option to {kind}"
    if raised:
        return f"{opening} raises the win rate {raised}{lowered and f', but lowers that {lowered}'}."
    if lowered:
        return f"{opening} lowers the win rate {lowered}."
    if Size.UNKNOWN in sizes.values():
        return f"Too few games were played to tell what the option to {kind} is worth."
    return f"The option to {kind} changes no player's win rate by enough to matter." if values else ""


def findings(results: Results) -> Iterator[Finding]:
    for kind in _kinds(results):
        if text := _over_a_game(results, kind):
            yield Finding(60, text, re.escape(kind.removesuffix("e")))  # the stem, which "-ing" keeps


def sections(results: Results) -> Iterator[Section]:
    for kind in _kinds(results):
        answer, blocks = [_over_a_game(results, kind)], list[Block]()
        values = lineup.worths(results).get(kind, {})
        if any(value["value"] for value in values.values()):
            blocks.append(_by_player(results, kind, values))
        if positions := (results.get("positions") or {}).get(kind):
            answer += _in_a_position(results, positions, kind)
            answer.append(_reconciled(values, _gain(results, positions.get("chosen")), kind))
            blocks += _by_place(results, positions, kind)
        yield Section(f"Does it pay to {kind}?", [sentence for sentence in answer if sentence], blocks)


def _reconciled(values: dict[str, Estimate], chosen: Estimate | None, kind: str) -> str:
    """Why a whole game and a single choice can point opposite ways, if they do."""
    ways = {value["value"] > 0 for value in values.values() if size(value, WIN_CHANGE).notable}
    if not chosen or not size(chosen, WIN_CHANGE).real or ways != {chosen["value"] < 0}:
        return ""
    why = (
        "The figure for a game and that for a choice can both hold: over a game the option is taken away for good, "
        f"but in a position only one choice changes, and the bot may still {kind} later."
    )
    return why + " So the option is worth having, but the bots often use it at the wrong moment." * (True in ways)


def _by_player(results: Results, kind: str, worths: dict[str, Estimate]) -> Chart:
    values = [(name, value) for name, value in worths.items() if value["value"]]
    rows = [[Cell(name, size(value, WIN_CHANGE).value), words.points_cell(value)] for name, value in values]
    caption = f"A player's win rate, minus its win rate when it alone may never {kind}, in points."
    if not results["exact"] and results.get("action_games"):
        caption += f" From {words.plural(results['action_games'], 'pair')} of games on the same dice."
    if unmoved := [name for name, value in worths.items() if not value["value"]]:
        caption += f" Left out, because barring it made no difference at all: {words.listed(unmoved)}."
    return Chart("Over a game", charts.changes(values), Table(["Player", "Points"], rows), caption)


def _gain(results: Results, view: Results | None) -> Estimate | None:
    """None where the sample is too thin to trust."""
    return view["gain"] if view and (results["exact"] or view["count"] >= FEWEST_CASES) else None


def _in_a_position(results: Results, positions: Results, kind: str) -> list[str]:
    if not positions.get("all"):
        return [f"The option to {kind} was never one of several choices."]
    said = []
    for view, opening in [
        ("chosen", f"Where a bot chose to {kind}, that"),
        ("all", "Counting every position that allows it, wise or not, it"),
    ]:
        if gain := _gain(results, positions.get(view)):
            weighed, amount = size(gain, WIN_CHANGE), words.points(gain["value"])
            if weighed.real:
                verb = "raises" if gain["value"] > 0 else "lowers"
                said.append(f"{opening} {verb} the chance of winning by {amount} on average.")
            elif weighed is Size.NONE:
                said.append(f"{opening} makes no difference that matters, on average.")
    return said if positions.get("chosen") else [f"No bot ever chose to {kind}.", *said]


def _by_place(results: Results, positions: Results, kind: str) -> list[Block]:
    game, known = results["game"], {row["place"]: row for row in positions.get("by_place") or ()}
    if len(known) < 2:
        return []
    noun, landmarks = game["place_name"], {each["place"]: each["name"] for each in game["landmarks"]}
    # A place with no row is a gap in the line, so each place is followed by the next number.
    places = sorted({*known, *(place + 1 for place in known if place < max(known))})
    gains = {view: [(at, _gain(results, known.get(at, {}).get(view))) for at in places] for view in VIEWS}
    span = [0, *charts.bounds(gain for points in gains.values() for _, gain in points)]
    marks = [Mark(place, name) for place, name in landmarks.items()]
    drawings = [
        (
            VIEWS[view],
            charts.lines([charts.Series("", points)], words.capital(noun), "Points", points_tick, marks, span),
        )
        for view, points in gains.items()
        if any(gain for _, gain in points)
    ]
    if not drawings:
        return [Note(f"No {noun} has enough positions to chart. Play more games.")]
    rows: list[list[str | Cell]] = []
    for place, row in known.items():
        rows.append([Cell(str(place), landmarks.get(place, ""))])
        for view in VIEWS:
            rows[-1].append(words.points_cell(_gain(results, row[view])))
            if not results["exact"]:
                rows[-1].append(words.fixed(row[view]["count"] if row[view] else 0))
    counted = [] if results["exact"] else ["Positions"]
    head = [words.capital(noun), *(title for name in VIEWS.values() for title in (name, *counted))]
    caption = f"The chance of winning after choosing to {kind}, minus that after what the bot would otherwise do."
    if not results["exact"]:
        caption += (
            f" From {words.plural(positions['games'], 'game')}; bands are 95% intervals, and a {noun} "
            f"with fewer than {FEWEST_CASES} positions is left out."
        )
    lead = _where_it_pays(gains, noun, kind)
    return [Chart(f"In a position, by {noun}", drawings, Table(head, rows), caption, lead)]


def _where_it_pays(gains: dict[str, Gains], noun: str, kind: str) -> str:
    said = []
    for view, opening in [
        ("all", f"Averaged over all positions, choosing to {kind}"),
        ("chosen", "Where the bot chose it, it"),
    ]:
        clear = [(at, gain["value"]) for at, gain in gains[view] if gain and size(gain, WIN_CHANGE).notable]
        clauses = [
            f"{verb} on {_places(places, noun)}"
            for verb, sign in [("gains", 1), ("loses", -1)]
            if (places := {at: sign * value for at, value in clear if sign * value > 0})
        ]
        said += [f"{opening} {', but '.join(clauses)}."] if clauses else []
    return " ".join(said)


def _places(places: dict[int, float], noun: str) -> str:
    """Such as "spaces 2 to 7 and 9"; if they are too scattered to list, those where the effect is largest."""
    runs = [[at for _, at in run] for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0])]
    if len(runs) > MOST_RUNS:
        most = sorted(sorted(places, key=lambda at: -places[at])[:3])
        return f"{len(places)} {noun}s, most of all {words.listed(map(str, most))}"
    spans = words.listed(str(part) for run in runs for part in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else run))
    return f"{noun}{'s' if len(places) > 1 else ''} {spans}"
