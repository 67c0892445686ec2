"""What each kind of action is worth: over a whole game, and in the positions where it is a choice.

A kind's name may be a verb or a noun, so it is always quoted. A place's may be "air used", so it takes no "a" or "s".
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from balance.report import words
from balance.report.judge import names, samples
from balance.report.judge.findings import Finding, Priority, Topic
from balance.report.judge.sides import anyone_wins
from balance.report.judge.sizes import FEWEST_CASES, Size, mean, size
from balance.results import Estimate, Figures, ResultsData
from balance.results.analyses import Gain, PositionValues
from balance.results.sizes import MOST_FORKED_GAMES, WIN_CHANGE

MOST_RUNS = 6  # of consecutive places, in a sentence
SELDOM = 0.25  # choices in a game
STRONGEST_FIRST = Size.LARGE, Size.BORDERLINE, Size.UNKNOWN, Size.SMALL, Size.NONE
Sample = Literal["all", "chosen"]
SAMPLES: dict[Sample, str] = {"all": "Wherever it was a choice", "chosen": "Where the bot chose it"}


class Worth(NamedTuple):
    """What a kind of action is worth over a game, to the player for whom it is shown to matter most."""

    kind: str
    size: Size
    value: Estimate | None
    offered: bool  # false if it was not seen to be one of several choices


def findings(results: ResultsData) -> Iterator[Finding]:
    for each in worth(results):
        yield Finding(Priority.ACTION_VALUE, over_a_game(results, each.kind), Topic.ACTION, each.kind)


def option(kind: str) -> str:
    return f"the option {words.quoted(kind)}"


def action_values(figures: Figures) -> dict[str, dict[str, Estimate]]:
    """By kind of action, and then by `names.pooled`."""
    found: dict[str, dict[str, list[Estimate]]] = {}
    for player in figures["players"]:
        for kind, value in player["action_values"].items():
            found.setdefault(kind, {}).setdefault(names.pooled(player, figures), []).append(value)
    return {kind: {who: mean(each) for who, each in values.items()} for kind, values in found.items()}


def value_sizes(results: ResultsData, kind: str) -> dict[str, Size]:
    """Of the kind's `action_values`."""
    values = action_values(results)
    among = sum(map(len, values.values()))
    return {who: size(value, WIN_CHANGE, among, len(values)) for who, value in values.get(kind, {}).items()}


def worth(results: ResultsData) -> list[Worth]:
    """Each kind that was valued, the largest first. None if nobody wins, since their worth is measured in wins."""

    def order(each: Worth) -> tuple[bool, int, float]:
        return not each.offered, STRONGEST_FIRST.index(each.size), -abs(each.value["value"]) if each.value else 0

    values, found = action_values(results), []
    for kind in dict.fromkeys([*values, *results["positions"]]) if anyone_wins(results) else ():
        offered = not unused(results, kind, "all")
        each = [Worth(kind, weighed, values[kind][who], offered) for who, weighed in value_sizes(results, kind).items()]
        found.append(min(each, key=order, default=Worth(kind, Size.UNKNOWN, None, offered)))
    return sorted(found, key=order)


def _changes_no_game(results: ResultsData, kind: str) -> bool:
    return all(abs(value["value"]) < words.ROUNDING for value in action_values(results).get(kind, {}).values())


def unused(results: ResultsData, kind: str, sample: Sample) -> bool:
    """Positions come from fewer games than the values do, so both must agree."""
    return kind in results["positions"] and not results["positions"][kind][sample] and _changes_no_game(results, kind)


def maybe_unused(results: ResultsData, kind: str) -> bool:
    """Whether taking it away changed nothing, and there are no positions to show if it was ever chosen."""
    return kind not in results["positions"] and _changes_no_game(results, kind)


def seldom_chosen(results: ResultsData, kind: str) -> bool:
    """Whether it is chosen too seldom to move a win rate, however much each choice gains."""
    if not (positions := results["positions"].get(kind)):
        return False
    gain, rate = trusted(positions["chosen"]), _times_chosen(positions) / positions["games"]
    if rate >= SELDOM or (gain and not _gain_size(results, gain).notable):
        return False
    return rate / len(results["players"]) * (abs(gain["value"]) if gain else 1) < WIN_CHANGE


def _times_chosen(positions: PositionValues) -> int:
    return positions["chosen"]["count"] if positions["chosen"] else 0


def over_a_game(results: ResultsData, kind: str) -> str:
    values, sizes, subject = action_values(results).get(kind, {}), value_sizes(results, kind), option(kind)
    if unused(results, kind, "chosen"):
        games = words.plural(results["positions"][kind]["games"], "game")
        if unused(results, kind, "all"):
            never = "a choice against another kind" if results["game"].get("has_moves") else "one of several choices"
            return f"In {games}, {subject} was never {never}, so its worth is unknown."
        return f"In {games}, no bot chose {subject}, so they do not show what it is worth over a game."
    order = sorted(values, key=lambda name: -values[name]["value"])
    by = {name: f"of {name} by {words.points(values[name]['value'])}" for name in order if sizes[name] is Size.LARGE}
    raised = words.listed(by[name] for name in by if values[name]["value"] > 0)
    lowered = words.listed(by[name] for name in reversed(by) if values[name]["value"] < 0)
    if raised:
        return f"Over a game, {subject} raises the win rate {raised}{lowered and f', but lowers that {lowered}'}."
    if lowered:
        return f"Over a game, {subject} lowers the win rate {lowered}."
    if likely := [name for name in order if sizes[name] is Size.BORDERLINE]:
        moves = words.listed(f"{words.points(values[name]['value'], signed=True)} for {name}" for name in likely)
        return f"Over a game, {subject} makes a real difference, which may matter: {moves}."
    if Size.UNKNOWN in sizes.values():
        return f"Too few games were played to tell what {subject} is worth."
    if values and maybe_unused(results, kind):
        why = "Either no bot gets or takes it, or another action does as well."
        return f"Taking away {subject} changed no win rate at all. {why}"
    if values and seldom_chosen(results, kind):
        positions = results["positions"][kind]
        times = f"{words.plural(_times_chosen(positions), 'time')} in {words.plural(positions['games'], 'game')}"
        return f"{words.capital(subject)} is chosen too seldom to change a win rate by enough to matter: {times}."
    return f"{words.capital(subject)} changes no player's win rate by enough to matter." if values else ""


def how_to_settle(results: ResultsData, kind: str) -> str:
    """Empty unless its worth to some player is in doubt."""
    sizes = value_sizes(results, kind).values()
    if all(each is Size.LARGE or each.negligible for each in sizes) or unused(results, kind, "chosen"):
        return ""
    return samples.rests_on(results, samples.action_games(results, kind))


def trusted(sample: Gain | None) -> Estimate | None:
    """The gain, unless it rests on too few positions."""
    return sample["gain"] if sample and sample["count"] >= FEWEST_CASES else None


def _gains_compared(results: ResultsData) -> int:
    rows = [row for positions in results["positions"].values() for row in (positions, *positions["by_place"])]
    return sum(bool(trusted(row[sample])) for row in rows for sample in SAMPLES)


def _gain_size(results: ResultsData, gain: Estimate) -> Size:
    return size(gain, WIN_CHANGE, _gains_compared(results), len(results["positions"]))


def in_a_position(results: ResultsData, kind: str) -> Iterator[str]:
    positions, unsure = results["positions"][kind], False
    for sample, opening in [
        (positions["chosen"], f"Where a bot chose {words.quoted(kind)}, that"),
        (positions["all"], "Counting every position that allows it, wise or not, it"),
    ]:
        if not (gain := trusted(sample)):
            continue
        found, value = _gain_size(results, gain), gain["value"]
        if found is Size.LARGE:
            verb = "raises" if value > 0 else "lowers"
            yield f"{opening} {verb} the chance of winning by {words.points(value)} on average."
        elif found is Size.BORDERLINE:
            yield f"{opening} makes a real difference, which may matter: {words.points(value, signed=True)} on average."
        elif found.negligible:
            yield f"{opening} makes no difference that matters, on average."
        else:
            unsure = True
            yield f"{opening} is too close to call."
    if unsure and not how_to_settle(results, kind):
        yield samples.how_to_get_more(results, positions["games"], MOST_FORKED_GAMES)


def reconciled(results: ResultsData, kind: str) -> str:
    """Why the figure for a whole game and that for one choice seem to disagree, if they do."""
    if not (chosen := trusted(results["positions"][kind]["chosen"])):
        return ""
    values = action_values(results).get(kind, {})
    sizes = value_sizes(results, kind)
    large = [values[who]["value"] for who, found in sizes.items() if found is Size.LARGE]
    if not _gain_size(results, chosen).notable:
        mixed = large and min(large) < 0 < max(large)
        return "These averages are over all the players, so one's gain can hide another's loss." if mixed else ""
    if sizes and all(each.negligible for each in sizes.values()) and not seldom_chosen(results, kind):
        return "It counts for less over a game, since that allows for how often it comes up and what can replace it."
    if not large or any(each * chosen["value"] > 0 for each in large):
        return ""
    why = (
        "The figure for a game and that for a choice can both hold: over a game the option is taken away for good, "
        "but in a position only one choice changes, and the bot may still take it later."
    )
    mistimed = " So the option is worth having, but the bots often use it at the wrong moment."
    return why + mistimed if chosen["value"] < 0 else why


def by_place(results: ResultsData, kind: str) -> list[str]:
    """Where taking it is shown to be better or worse than not."""
    rows, noun = results["positions"][kind]["by_place"], results["game"]["place_name"]
    among, said = _gains_compared(results), []

    def clauses(sample: Sample, wanted: Size, better: str, worse: str) -> str:
        gains = {row["place"]: trusted(row[sample]) for row in rows}
        found = {at: gain["value"] for at, gain in gains.items() if gain and size(gain, WIN_CHANGE, among) is wanted}
        return ", but ".join(
            f"{verb} at {noun} {_places(places)}"
            for verb, sign in [(better, 1), (worse, -1)]
            if (places := {at: sign * value for at, value in found.items() if sign * value > 0})
        )

    for sample, opening in SAMPLES.items():
        if large := clauses(sample, Size.LARGE, "gains", "loses"):
            said.append(f"{opening}, {words.quoted(kind)} {large}.")
        elif likely := clauses(sample, Size.BORDERLINE, "up", "down"):
            said.append(f"{opening}, {words.quoted(kind)} makes a real difference, which may matter: {likely}.")
    return said or [f"No {noun} is shown to make {words.quoted(kind)} better or worse by enough to matter."]


def _places(effects: dict[int, float]) -> str:
    """Such as "2 to 7 and 9"; if they are too scattered to list, those where the effect is largest."""
    runs = words.runs(effects)
    if len(runs) > MOST_RUNS:
        most = sorted(sorted(effects, key=lambda at: -effects[at])[:3])
        return f"{words.listed(map(str, most))} most of all, and at {len(effects) - len(most)} more"
    return words.listed(part for run in runs for part in words.span(run))
