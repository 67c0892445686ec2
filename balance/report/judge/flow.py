"""Whether the leader runs away, and whether players have anything to do."""

from collections.abc import Iterator

from balance.report import words
from balance.report.judge.findings import Finding, Priority
from balance.report.judge.sides import never_choose
from balance.report.judge.sizes import FEWEST_CASES, always
from balance.results import ResultsData
from balance.results.analyses import Lead

RUNAWAY, SLIGHT = 0.6, 0.1  # on the scale of `_advantage`
SELDOM_ALONE = 0.1  # as a share of games
FEW_CHOICES, MANY_CHOICES = 0.25, 0.5  # as shares of turns


def findings(results: ResultsData) -> Iterator[Finding]:
    lead = results["flow"]["lead"]
    if not lead or lead["games"] < FEWEST_CASES or not lead["fair_share"] or winners_trail(lead):
        return
    if _advantage(lead, lead["halfway_win_rate"]["low"]) >= RUNAWAY:
        yield Finding(Priority.RUNAWAY_LEADER, _of_the_leader(results, lead))


def _advantage(lead: Lead, win_rate: float) -> float:
    """How far a win rate lies along the way from a fair share, at 0, to every win, at 1."""
    fair, sides = lead["fair_share"], len(lead["by_standing"][0]["win_rates"])
    return (win_rate - fair) / (fair * (sides - 1))


def winners_trail(lead: Lead) -> bool:
    """Whether winners typically end behind, as when the standing is a score and the lowest wins."""
    return lead["margin"] is not None and lead["margin"]["median"] < 0


def _of_the_leader(results: ResultsData, lead: Lead) -> str:
    if not lead["fair_share"]:
        return "Nobody won any of these games, so a lead decided nothing."
    rate = lead["halfway_win_rate"]
    low, value, high = (_advantage(lead, each) for each in (rate["low"], rate["value"], rate["high"]))
    if lead["games"] < FEWEST_CASES or (low <= 0 and high >= SLIGHT):
        verdict = "These are too few games to tell"
    elif lead["led_alone"]["value"] < SELDOM_ALONE:
        verdict = "There is seldom a clear leader at halfway"
    elif low >= RUNAWAY:
        verdict = "The leader runs away"
    elif high >= RUNAWAY:
        verdict = "The leader may run away"
    elif value >= SLIGHT:
        verdict = "A lead helps, but can be caught"
    else:
        verdict = "An early lead is a handicap" if value <= -SLIGHT and high < 0 else "An early lead counts for little"
    who, fair = "the team that" if results["teams"] else "whoever", words.share(lead["fair_share"])
    return f"{verdict}: {who} leads at halfway wins {words.of_games(rate['value'])}, against a fair share of {fair}."


def of_leads(results: ResultsData, lead: Lead) -> Iterator[str]:
    yield _of_the_leader(results, lead)
    times, kept = words.plural(lead["changes"]["value"], "time"), words.of_games(lead["never_changes"]["value"])
    times = "once" if times == "1 time" else times
    yield f"The lead changes hands {times} in an average game, and in {kept} it stays with the first to take it."
    if (margin := lead["margin"]) and margin["median"] > 0 and "scores" not in results:
        ahead = words.plural(margin["median"], lead["unit"]) if lead["unit"] else words.number(margin["median"])
        yield f"The winner typically ends {ahead} ahead of the next best."


def of_activity(results: ResultsData) -> Iterator[str]:
    choices, out = results["flow"]["choices"], results["flow"]["eliminated"]
    turns = choices["share_of_turns"]
    each = f"A player makes {words.plural(choices['per_player']['value'], 'decision')} in an average game."
    if not turns or never_choose(results):
        yield "Players never have a choice: in these games every turn was forced."
    elif always(turns):
        yield from (each, "The game only asks when there is a choice, so any forced moves go uncounted.")
    else:
        share = turns["value"]
        verdict = "Seldom" if share < FEW_CHOICES else "Some of the time" if share < MANY_CHOICES else "Yes"
        yield from (f"{verdict}: {words.share(share)} of turns offer a real choice.", each)
    if out and out["longest_wait"]:
        yield (
            f"In {words.of_games(out['games']['value'])} someone is eliminated before the last round, and the first "
            f"to go is out for {words.plural(out['longest_wait']['value'], 'round')} on average."
        )
