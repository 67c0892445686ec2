"""Whether the leader runs away."""

from collections.abc import Iterator

from balance.report import lineup, words
from balance.report.blocks import Block, Cell, Chart, Finding, Note, Results, Section, Table
from balance.report.draw import charts
from balance.report.draw.scale import Scale, percent_tick
from balance.report.sizes import FEWEST_CASES

ORDER = 52
NEEDS = ("flow",)
QUESTION = "Does the leader run away?"
# How far the leader's win rate is along the way from a fair share to every win.
RUNAWAY, SLIGHT = 0.6, 0.1
ORDINALS = "Leading", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh"


def _grip(lead: Results, end: str) -> float:
    fair, sides = lead["fair_share"], len(lead["by_standing"][0]["win_rates"])
    return float((lead["halfway_win_rate"][end] - fair) / (fair * (sides - 1)))


def _judged(lead: Results) -> bool:
    return bool(lead["games"] >= FEWEST_CASES and lead["fair_share"])


def _upside_down(lead: Results) -> bool:
    """Whether winners typically end behind, as when the standing is a score and the lowest wins."""
    return bool(lead["margin"] and lead["margin"]["median"] < 0)


def _sentence(results: Results) -> str:
    lead = results["flow"]["lead"]
    if not lead["fair_share"]:
        return "Nobody won any of these games, so a lead decided nothing."
    low, value, high = (_grip(lead, end) for end in ("low", "value", "high"))
    if not _judged(lead) or (low <= 0 and high >= SLIGHT):
        verdict = "These are too few games to tell"
    elif lead["led_alone"]["value"] < 0.1:
        verdict = "There is seldom a clear leader at halfway"
    elif low >= RUNAWAY:
        verdict = "The leader runs away"
    elif high >= RUNAWAY:
        verdict = "The leader may run away"
    elif value >= SLIGHT:
        verdict = "A lead helps, but can be caught"
    else:
        verdict = "An early lead is a handicap" if value <= -SLIGHT and high < 0 else "An early lead counts for little"
    who = "the team that" if results.get("teams") else "whoever"
    return (
        f"{verdict}: {who} leads at halfway wins {words.of_games(lead['halfway_win_rate']['value'])}, "
        f"against a fair share of {words.share(lead['fair_share'])}."
    )


def findings(results: Results) -> Iterator[Finding]:
    lead = results["flow"]["lead"]
    if lead and _judged(lead) and not _upside_down(lead) and _grip(lead, "low") >= RUNAWAY:
        yield Finding(55, _sentence(results))


def sections(results: Results) -> Iterator[Section]:
    if not (lead := results["flow"]["lead"]):
        return
    if _upside_down(lead):
        unknown = "That cannot be told: by the game's measure of who leads, the winner typically ends behind."
        fix = "Give the game a standing that is higher for whoever is nearer to winning, such as minus its score."
        yield Section(QUESTION, [unknown], [Note(fix, "plain")])
        return
    times = words.plural(lead["changes"]["value"], "time")
    changes = "once" if times == "1 time" else times
    answer = [
        _sentence(results),
        f"The lead changes hands {changes} in an average game, and in "
        f"{words.of_games(lead['never_changes']['value'])} it stays with the first to take it.",
    ]
    rows: list[list[str | Cell]] = [
        ["The halfway leader wins", words.share_cell(lead["halfway_win_rate"])],
        ["Fair share", words.share(lead["fair_share"])],
        ["Games with one clear leader at halfway", words.share_cell(lead["led_alone"])],
        [Cell("That leader wins", indent=True), words.share_cell(lead["alone_win_rate"])],
        ["Lead changes in a game", words.number_cell(lead["changes"])],
        ["Games with no lead change", words.share_cell(lead["never_changes"])],
    ]
    if margin := lead["margin"]:
        unit = f"by {lead['unit']}" if lead["unit"] else "by the game's measure of who leads"
        remark = f"Mean, {unit}, in the {words.plural(margin['games'], 'win')} with a rival still in the game"
        rows.append([Cell("The winner's final lead", remark), words.number_cell(margin["mean"], margin["median"] <= 0)])
        if not results.get("scores") and margin["median"] > 0:
            answer.append(
                f"The winner typically ends {_amount(margin['median'], lead['unit'])} ahead of the next best."
            )
    note = Note(
        f"From {words.plural(lead['games'], 'finished game')} of two rounds or more. Standings are taken at the "
        f"ends of rounds, and {lineup.side_noun(results)}s that are level share their places evenly. A leader "
        "may also be the better player, which lifts its figure."
    )
    blocks: list[Block] = [_chart(lead), Table(["", "Figure"], rows), note]
    yield Section(QUESTION, answer, blocks)


def _amount(value: float, unit: str | None) -> str:
    return words.plural(value, unit) if unit else words.number(value)


def _chart(lead: Results) -> Chart:
    moments = lead["by_standing"]
    sides = len(moments[0]["win_rates"])
    names = [*ORDINALS[: sides - 1], "Last" if sides > 2 else "Behind"]
    drawn = range(sides) if sides <= 4 else (0, 1, 2, sides - 1)
    series = [charts.Series(names[r], [(each["played"], each["win_rates"][r]) for each in moments]) for r in drawn]
    x = Scale.over([0, 1], percent_tick, "Share of the game played", most=5)
    rows: list[list[str | Cell]] = [
        [percent_tick(each["played"]), *map(words.share_cell, each["win_rates"])] for each in moments
    ]
    return Chart(
        "Chance of winning, by standing",
        charts.lines(series, x.title, "Goes on to win", x=x),
        Table(["Played", *names], rows),
    )
