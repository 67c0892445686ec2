"""Whether the leader runs away, and whether players have anything to do."""

from collections.abc import Iterator

from balance.report import cells, words
from balance.report.judge import samples
from balance.report.judge.checks import LOOK, PROBLEM, UNKNOWN, Check, at_most, excess, not_measured, status_under
from balance.report.judge.sides import has_rivals, never_choose, side_noun, strategies
from balance.report.judge.sizes import FEWEST_CASES, MOSTLY, Size, always, difference, size
from balance.results import Estimate, ResultsData
from balance.results.analyses import Lead
from balance.results.sizes import MOST_FOLLOWED_GAMES, widened

RUNAWAY, SLIGHT = 0.6, 0.1  # on the scale of `_advantage`
SELDOM_ALONE = 0.1  # as a share of games
FEW_CHOICES, MANY_CHOICES = 0.25, 0.5  # as shares of turns
TOO_FEW, MAY_RUN_AWAY = "These are too few games to tell", "The leader may run away"


def check(results: ResultsData) -> Check | None:
    if not has_rivals(results):
        return None
    if "flow" not in results:
        return not_measured("leader", "flow", results)
    if not (lead := results["flow"]["lead"]):
        if not any(results["rounds"]["histogram"][2:]) or always(results["unfinished"]):
            return Check("leader", UNKNOWN, "No game finished after two rounds or more, so none had a halfway.")
        return Check("leader", UNKNOWN, "Not measured: the game has no standing or score.")
    if winners_trail(lead):
        return Check("leader", UNKNOWN, "The game's standing does not say who leads: winners end behind.")
    if why := _why_unknown(lead):
        return Check("leader", UNKNOWN, f"{why}.")
    advantage = _advantage(lead)
    status, sentence = status_under(advantage, RUNAWAY), _of_the_leader(results, lead)
    text = f"{words.capital(_leader_wins(results, lead))}."
    if widened(advantage)["high"] < 0:
        text = f"{text[:-1]}, less than a fair share."
    if status == PROBLEM and (favourite := _favourite(results)):
        status, text = LOOK, f"{text} That may only be the better {favourite}."
    limit = lead["fair_share"] + RUNAWAY * (_won(lead) - lead["fair_share"])
    sentence = sentence if status == PROBLEM else ""
    targets = at_most("flow.lead.halfway_win_rate", limit)
    return Check("leader", status, text, sentence, excess(advantage["value"], RUNAWAY), targets)


def _favourite(results: ResultsData) -> str:
    """A seat, team, bot or role that is so much the best that it would lead at halfway, and win, in any game."""
    ranked = strategies(results)
    gaps = {side_noun(results): results["seat_gap"], "bot": difference(ranked[0].win_rate, ranked[-1].win_rate)}
    gaps |= {"role": results["role_gap"]} if "role_gap" in results else {}
    return next((noun for noun, gap in gaps.items() if size(gap, results["fair_share"]) is Size.LARGE), "")


def _won(lead: Lead) -> float:
    """The share of these games that anyone wins."""
    return lead["fair_share"] * len(lead["by_standing"][0]["win_rates"])


def _why_unknown(lead: Lead) -> str:
    if _won(lead) < MOSTLY:
        return "Too few games have a winner to say what a lead is worth"
    if lead["games"] < FEWEST_CASES:
        return TOO_FEW
    return "There is seldom a clear leader at halfway" if lead["led_alone"]["value"] < SELDOM_ALONE else ""


def _advantage(lead: Lead) -> Estimate:
    """How far the halfway leader's win rate lies along the way from a fair share, at 0, to every win, at 1."""
    fair = lead["fair_share"]
    value, low, high = ((each - fair) / (_won(lead) - fair) for each in cells.numbers(lead["halfway_win_rate"]))
    return Estimate(value=value, low=low, high=high)


def winners_trail(lead: Lead) -> bool:
    """Whether winners typically end behind, as when the standing is a score and the lowest wins."""
    return lead["margin"] is not None and lead["margin"]["median"] < 0


def _of_the_leader(results: ResultsData, lead: Lead) -> str:
    if not lead["fair_share"]:
        return "Nobody won any of these games, so a lead decided nothing."
    verdict = _why_unknown(lead) or _worth_of_a_lead(_advantage(lead))
    return f"{verdict}: {_leader_wins(results, lead)}, against a fair share of {words.share(lead['fair_share'])}."


def _worth_of_a_lead(advantage: Estimate) -> str:
    shown = widened(advantage)
    if shown["low"] >= RUNAWAY:
        return "The leader runs away"
    if shown["low"] > 0 and advantage["high"] >= RUNAWAY:
        return MAY_RUN_AWAY
    if shown["low"] > 0 and advantage["value"] >= SLIGHT:
        return "A lead helps, but can be caught"
    if shown["high"] < 0 and advantage["value"] <= -SLIGHT / 2:
        return "An early lead is a handicap" if advantage["value"] <= -SLIGHT else "An early lead is a slight handicap"
    slight = advantage["low"] > -2 * SLIGHT and advantage["high"] < 2 * SLIGHT
    return "An early lead counts for little" if slight else TOO_FEW


def _leader_wins(results: ResultsData, lead: Lead) -> str:
    who = "the team that" if results["teams"] else "whoever"
    return f"{who} leads at halfway wins {words.of_games(lead['halfway_win_rate']['value'])}"


def of_leads(results: ResultsData, lead: Lead) -> Iterator[str]:
    yield (answer := _of_the_leader(results, lead))
    if answer.startswith((TOO_FEW, MAY_RUN_AWAY)):
        yield samples.how_to_get_more(results, results["flow"]["games"], MOST_FOLLOWED_GAMES)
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
        yield "Players had no choice: in these games every turn was forced."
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
