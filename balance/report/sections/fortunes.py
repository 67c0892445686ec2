"""Who wins, given that something happened to them."""

from collections.abc import Iterator

from balance.report import lineup, sizes, words
from balance.report.blocks import Block, Cell, Chart, Note, Results, Section, Table
from balance.report.draw import charts
from balance.report.sections.seats import fairness

ORDER = 62
NEEDS = ("flow",)
MOST_CHARTED = 10
FEWEST_GAMES = 30  # with an event, and without it, for it to be charted or put into words


def sections(results: Results) -> Iterator[Section]:
    flow, details = results["flow"], results["event_details"]
    events = {name: each for name, each in flow["wins_given"].items() if name in details}
    if not events or not flow["fair_share"] or lineup.unlosable(results):
        return
    who = "team" if results.get("teams") else "player"
    rows: list[list[str | Cell]] = [
        [
            Cell(details[name]["text"], f"to {words.share(each['share_of_sides']['value'])} of {who}s"),
            words.share_cell(each["win_rate"]),
            words.share_cell(each["win_rate_without"]),
        ]
        for name, each in events.items()
    ]
    table = Table(["What happened, at least once", "Win rate if it did", "If it did not"], rows)
    gaps = {
        name: sizes.difference(each["win_rate"], each["win_rate_without"])
        for name, each in events.items()
        if min(each["games"], each["games_without"]) >= FEWEST_GAMES
    }
    # An event that is the win or the loss itself is no news, so it comes after all others.
    telling = sorted(gaps, key=lambda name: (_final(events[name]), -_weight(events[name]), name))
    notable = [name for name in telling if sizes.size(gaps[name], sizes.WIN_CHANGE).notable]
    # Nor is one ending of an event that is itself told.
    wholes = [name for name in notable if details[name]["part_of"] not in notable]
    # Events that always come together are told once, by the one that the game lists last: a designer's own name for it.
    by_figures = {_figures(events[name]): name for name in events if name in wholes}
    told = [name for name in wholes if name in by_figures.values()][:2]
    answer = [_compared(details[name]["text"], events[name], who) for name in told]
    if not answer:
        sure = gaps and all(sizes.size(gap, sizes.WIN_GAP) != sizes.Size.UNKNOWN for gap in gaps.values())
        answer = ["No event goes with a clearly different win rate." if sure else "These games are too few to tell."]
    else:
        answer.append("This is correlation, not cause: an event may only mark those who were already ahead or behind.")
        answer += _by_role(results)
    blocks: list[Block] = [table]
    if len(gaps) > 2:
        shown = sorted(telling[:MOST_CHARTED], key=lambda name: -events[name]["win_rate"]["value"])
        drawing = charts.rates([(details[n]["text"], events[n]["win_rate"]) for n in shown], flow["fair_share"])
        blocks = [Chart(f"Win rate of the {who}s to whom it happened", drawing, table)]
    whose = f"one {who} in one game" if len(lineup.sides(results)) > 1 else "one game"
    note = Note(
        f"From {words.plural(flow['games'], 'game')}; each case is {whose}. Events that happen to nobody in "
        "particular are left out. To learn what a rule causes, add a variant without it."
    )
    yield Section("Who wins, given what happened to them?", answer, [*blocks, note])


def _by_role(results: Results) -> Iterator[str]:
    sides, noun = lineup.sides(results), lineup.side_noun(results)
    if len(sides) > 1 and fairness(results) is sizes.Size.LARGE:
        best = max(sides, key=lambda side: side.win_rate["value"])
        yield (
            f"It may also just mark a {noun} or its role: {best.name} wins {words.of_games(best.win_rate['value'])} "
            f"overall, so whatever happens mostly to that {noun} looks lucky."
        )


def _figures(event: Results) -> tuple[float, ...]:
    return event["games"], event["share_of_sides"]["value"], event["win_rate"]["value"]


def _final(event: Results) -> bool:
    return sizes.always(event["win_rate"]) or not sizes.happens(event["win_rate"])


def _weight(event: Results) -> float:
    """In proportion to the correlation, so that a rare event does not outrank a common one that tells as much."""
    share = event["share_of_sides"]["value"]
    return float(abs(event["win_rate"]["value"] - event["win_rate_without"]["value"]) * (share * (1 - share)) ** 0.5)


def _compared(text: str, event: Results, who: str) -> str:
    return (
        f"{words.quoted(text)}: {who}s to whom this happens win {words.of_games(event['win_rate']['value'])}, "
        f"against {words.share(event['win_rate_without']['value'])} for the rest."
    )
