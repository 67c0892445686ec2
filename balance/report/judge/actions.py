"""What each kind of action is worth: over a whole game, and in the positions where it is a choice."""

from collections.abc import Iterator, Sequence

from balance.report import words
from balance.report.judge import names
from balance.report.judge.findings import Finding, Priority, Topic
from balance.report.judge.sides import anyone_wins
from balance.report.judge.sizes import FEWEST_CASES, WIN_CHANGE, Size, mean, size
from balance.results import Estimate, Figures, ResultsData
from balance.results.analyses import Gain, PlaceGains, PositionValues

MOST_RUNS = 6  # of consecutive places, in a sentence


def findings(results: ResultsData) -> Iterator[Finding]:
    for kind in kinds(results):
        yield Finding(Priority.ACTION_VALUE, over_a_game(results, kind), Topic.ACTION, kind)


def action_values(figures: Figures) -> dict[str, dict[str, Estimate]]:
    """By kind of action, and then by `names.pooled`."""
    found: dict[str, dict[str, list[Estimate]]] = {}
    for player in figures["players"]:
        for kind, value in player["action_values"].items():
            found.setdefault(kind, {}).setdefault(names.pooled(player, figures), []).append(value)
    return {kind: {who: mean(each) for who, each in values.items()} for kind, values in found.items()}


def kinds(results: ResultsData) -> list[str]:
    """Those that were valued; none if nobody wins, since their worth is measured in wins."""
    return list(dict.fromkeys([*action_values(results), *results["positions"]])) if anyone_wins(results) else []


def trusted(sample: Gain | None) -> Estimate | None:
    """The gain, unless it rests on too few positions."""
    return sample["gain"] if sample and sample["count"] >= FEWEST_CASES else None


def over_a_game(results: Figures, kind: str) -> str:
    values = action_values(results).get(kind, {})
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


def in_a_position(positions: PositionValues, kind: str) -> Iterator[str]:
    if not positions["all"]:
        yield f"The option to {kind} was never one of several choices."
        return
    if not positions["chosen"]:
        yield f"No bot ever chose to {kind}."
    for gain, opening in [
        (trusted(positions["chosen"]), f"Where a bot chose to {kind}, that"),
        (trusted(positions["all"]), "Counting every position that allows it, wise or not, it"),
    ]:
        if gain and size(gain, WIN_CHANGE).real:
            verb = "raises" if gain["value"] > 0 else "lowers"
            yield f"{opening} {verb} the chance of winning by {words.points(gain['value'])} on average."
        elif gain and size(gain, WIN_CHANGE) is Size.NONE:
            yield f"{opening} makes no difference that matters, on average."


def reconciled(values: dict[str, Estimate], positions: PositionValues, kind: str) -> str:
    """Why the figure for a whole game and that for one choice point opposite ways, if they do."""
    chosen = trusted(positions["chosen"])
    if not chosen or not size(chosen, WIN_CHANGE).real:
        return ""
    notable = [each for each in values.values() if size(each, WIN_CHANGE).notable]
    if not notable or any(each["value"] * chosen["value"] > 0 for each in notable):
        return ""
    why = (
        "The figure for a game and that for a choice can both hold: over a game the option is taken away for good, "
        f"but in a position only one choice changes, and the bot may still {kind} later."
    )
    mistimed = " So the option is worth having, but the bots often use it at the wrong moment."
    return why + mistimed if chosen["value"] < 0 else why


def where_it_pays(rows: Sequence[PlaceGains], noun: str, kind: str) -> Iterator[str]:
    for gains, opening in [
        ({row["place"]: trusted(row["all"]) for row in rows}, f"Averaged over all positions, choosing to {kind}"),
        ({row["place"]: trusted(row["chosen"]) for row in rows}, "Where the bot chose it, it"),
    ]:
        clear = [(at, gain["value"]) for at, gain in gains.items() if gain and size(gain, WIN_CHANGE).notable]
        clauses = [
            f"{verb} on {_places(places, noun)}"
            for verb, sign in [("gains", 1), ("loses", -1)]
            if (places := {at: sign * value for at, value in clear if sign * value > 0})
        ]
        if clauses:
            yield f"{opening} {', but '.join(clauses)}."


def _places(effects: dict[int, float], noun: str) -> str:
    """Such as "spaces 2 to 7 and 9"; if they are too scattered to list, those where the effect is largest."""
    runs = words.runs(effects)
    if len(runs) > MOST_RUNS:
        most = sorted(sorted(effects, key=lambda at: -effects[at])[:3])
        return f"{len(effects)} {noun}s, most of all {words.listed(map(str, most))}"
    spans = words.listed(part for run in runs for part in words.span(run))
    return f"{noun}{'s' if len(effects) > 1 else ''} {spans}"
