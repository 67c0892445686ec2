"""Targets in a designer's words, and how a variant or a point of a sweep stands against them."""

from collections.abc import Sequence

from balance.report import words
from balance.report.blocks import Cell, Results

MET, MISSED, TOO_CLOSE = "met", "missed", "too close to call"
SIGNS = {MET: "✓", MISSED: "✗", TOO_CLOSE: "?"}


def name(results: Results, path: str) -> str:
    """Such as "Seat 1's win rate"; the path itself for a figure that has no plain name."""
    match path.split("."):
        case ["seat_gap"] if results.get("teams"):
            return "Team gap"
        case ["seat_gap" | "player_gap" | "fair_share" | "no_winner" | "unfinished"]:
            return words.capital(path.replace("_", " "))
        case ["rounds" | "turns" | "minutes" as length, which]:
            return f"{'95th-percentile' if which == 'p95' else words.capital(which)} {length}"
        case ["seats" | "teams" | "players" as group, number, *rest] if int(number) <= len(results.get(group, ())):
            who = results[group][int(number) - 1]["name"]
            if rest == ["win_rate"]:
                return f"{who}’s win rate"
            if rest[0] == "action_values":
                return f"Worth of {words.quoted(rest[1])} to {who}"
        case ["events", event]:
            return f"{words.quoted(event)}, times a game"
        case ["event_details", event, "share_of_games"]:
            return f"Games with {words.quoted(event)}"
    return path


def wanted(target: Results) -> str:
    least, most = (
        None if bound is None else (f"{100 * bound:g}%" if target["share"] else f"{bound:g}").replace("-", "−")
        for bound in (target["min"], target["max"])
    )
    if least and most:
        return f"exactly {least}" if least == most else f"{least} to {most}"
    return f"at least {least}" if least else f"at most {most}"


def cell(target: Results) -> Cell:
    """The figure above its interval."""
    figure = target["figure"]
    if target["path"].endswith((".median", ".p95")):
        value, low, high = (f"{round(figure[end], 2):,g}" for end in ("value", "low", "high"))
        return Cell(value, "" if low == high else f"{low} to {high}")
    if not target["share"]:
        return words.number_cell(figure, signed=figure["low"] < 0)
    if figure["low"] >= 0:
        return words.share_cell(figure)
    text, detail, *_ = words.points_cell(figure)
    return Cell(f"{text}%", detail)


def standing(figures: Results) -> str:
    """The worst status among its targets; empty if it has none."""
    statuses = {target["status"] for target in figures.get("targets") or ()}
    return next((status for status in (MISSED, TOO_CLOSE, MET) if status in statuses), "")


def unmeasured(figures: Results) -> list[str]:
    return list(figures.get("unmeasured_targets") or ())


def every(places: Sequence[Results]) -> str:
    """What may be claimed of variants or points that miss no target."""
    return "every target that is measured there" if any(map(unmeasured, places)) else "every target"


def standing_cell(figures: Results) -> Cell:
    status = standing(figures)
    if not status:
        return Cell("–")
    culprits = [name(figures, target["path"]) for target in figures["targets"] if target["status"] == status != MET]
    culprits += [f"not measured: {name(figures, path)}" for path in unmeasured(figures)]
    return Cell(f"{SIGNS[status]} {status}", "; ".join(culprits), strong=status == MET)


def shortfall(figures: Results) -> float:
    """How far its figures lie outside their bounds, each as a part of its bound."""
    total = 0.0
    for target in figures["targets"]:
        for bound, sign in (target["min"], 1), (target["max"], -1):
            if bound is not None:
                total += max(0, sign * (bound - target["figure"]["value"])) / max(abs(bound), 0.01)
    return total


def misses(figures: Results, most: int = 2) -> str:
    """Such as "Seat gap is 4.1% (wanted at most 3%)"."""
    missed = [target for target in figures["targets"] if target["status"] == MISSED]
    said = [f"{in_sentence(name(figures, t['path']))} is {cell(t).text} (wanted {wanted(t)})" for t in missed]
    return some(said, most)


def in_sentence(label: str) -> str:
    """Lower case, unless it starts with someone's name."""
    if "’s " in label or not label[0].isupper():
        return label
    return f"the share of games with {label.lower()}" if label == "No winner" else label[0].lower() + label[1:]


def some(items: Sequence[str], most: int) -> str:
    """A, B and 7 more."""
    return words.listed(items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most} more"])
