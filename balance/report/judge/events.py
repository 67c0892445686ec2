"""Which rules almost never fire, and which events go with winning or losing."""

from collections.abc import Iterator
from typing import NamedTuple

from balance.report import words
from balance.report.judge import samples
from balance.report.judge.checks import FINE, LOOK, UNKNOWN, Check
from balance.report.judge.fairness import unfairness
from balance.report.judge.sides import has_rivals, never_choose, side_noun, sides
from balance.report.judge.sizes import RARE_EVENT, Size, always, difference, happens, size
from balance.results import Estimate, ResultsData
from balance.results.figures import EventDetails
from balance.results.sizes import MOST_FOLLOWED_GAMES, WIN_CHANGE, WIN_GAP

MOST_NAMED = 2  # events in an answer
FEWEST_GAMES = 30  # with an event, and without it, for its win rates to be compared


def rare(event: EventDetails) -> bool:
    """Only where the whole interval says so: ten games prove nothing rare."""
    return event["share_of_games"]["high"] < RARE_EVENT


def _how_rare(event: EventDetails, results: ResultsData) -> str:
    text = words.quoted(event["text"])
    if happens(share := event["share_of_games"]):
        return f"{text} happens in only {words.of_games(share['value'])}"
    return f"{text} never happens" if results["exact"] else f"{text} did not happen in {results['games']:,} games"


def check(results: ResultsData) -> Check:
    details = results["event_details"]
    if not details:
        return Check("rules", UNKNOWN, "Not measured: the game counts no events.")
    # An event that is rare stands for its endings too.
    wholes = [each for each in details.values() if each["part_of"] not in details or not rare(details[each["part_of"]])]
    if seldom := sorted(filter(rare, wholes), key=lambda each: each["part_of"] is not None):
        more = {1: "", 2: ", and 1 more is rare"}.get(len(seldom), f", and {len(seldom) - 1} more are rare")
        bots = "" if never_choose(results) else "With these bots, "
        return Check("rules", LOOK, f"{bots}{_how_rare(seldom[0], results)}{more}.")
    rarest = min(details.values(), key=lambda each: each["share_of_games"]["value"])
    if not happens(share := rarest["share_of_games"]):
        return Check("rules", UNKNOWN, f"{_how_rare(rarest, results)}, too few to call it rare.")
    return Check("rules", FINE, f"Every rule fires, the rarest in {words.of_games(share['value'])}.")


def of_frequency(results: ResultsData) -> list[str]:
    times = {name: each["value"] for name, each in results["events"].items()}
    details, commonest = results["event_details"], max(times, key=lambda name: times[name])
    text, often = words.quoted(details[commonest]["text"]), words.plural(times[commonest], "time")
    seldom = [_how_rare(each, results) for each in details.values() if rare(each)]
    up_to_bots = bool(seldom) and not never_choose(results)
    if seldom:
        if len(seldom) > MOST_NAMED + 1:
            seldom[MOST_NAMED:] = [f"{len(seldom) - MOST_NAMED} more almost never do"]
        first = f"{words.listed(seldom)}."
        if up_to_bots:
            first = f"With these bots, {first} That may be down to how they play, and no flaw of the rules."
    elif unseen := list(times.values()).count(0):
        first = f"{words.plural(unseen, 'rule')} did not fire, but these are too few games to call that rare."
    else:
        rarest = min(details.values(), key=lambda each: each["share_of_games"]["value"])
        games = words.of_games(rarest["share_of_games"]["value"])
        if len(times) == 1:
            return [f"{text} happens in {games}, {often} a game on average."]
        first = f"Every rule comes into play: the rarest, {words.quoted(rarest['text'])}, fires in {games}."
    if not times[commonest] or text in first:
        return [first]
    most = f"The commonest event is {text}, {often} a game."
    return [most, first] if up_to_bots else [first, most]


class Correlation(NamedTuple):
    """The win rates of the sides to which an event happened, and of the rest."""

    name: str
    games: int
    share: float  # of sides to which it happened
    win_rate: Estimate
    win_rate_without: Estimate

    @property
    def gap(self) -> Estimate:
        return difference(self.win_rate, self.win_rate_without)


def correlations(results: ResultsData) -> list[Correlation]:
    """For each event that has enough games, the most telling first."""

    def order(event: Correlation) -> tuple[bool, float, str]:
        decides = always(event.win_rate) or not happens(event.win_rate)  # it is the win or the loss, and so no news
        # In proportion to the correlation coefficient, so that a rare event does not outrank a common one.
        return decides, -abs(event.gap["value"]) * (event.share * (1 - event.share)) ** 0.5, event.name

    found = [
        Correlation(name, each["games"], each["share_of_sides"]["value"], each["win_rate"], each["win_rate_without"])
        for name, each in results["flow"]["wins_given"].items()
        if each["share_of_sides"] and each["win_rate"] and each["win_rate_without"]
        if name in results["event_details"] and min(each["games"], each["games_without"]) >= FEWEST_GAMES
    ]
    return sorted(found, key=order)


def of_correlations(results: ResultsData, who: str) -> Iterator[str]:
    details, found = results["event_details"], correlations(results)
    notable = {each.name: each for each in found if size(each.gap, WIN_CHANGE, len(found)).notable}
    # One ending of an event is not told beside the event itself.
    wholes = {name: each for name, each in notable.items() if details[name]["part_of"] not in notable}
    # Events that always come together are told once, by the one that the game lists last: a designer's own name for it.
    listed = [wholes[name] for name in results["flow"]["wins_given"] if name in wholes]
    distinct = {(each.games, each.share, each.win_rate["value"]): each for each in listed}.values()
    if not distinct:
        sure = found and all(size(each.gap, WIN_GAP, len(found)) is not Size.UNKNOWN for each in found)
        yield "No event goes with a clearly different win rate." if sure else "These games are too few to tell."
        if not sure:
            yield samples.how_to_get_more(results, results["flow"]["games"], MOST_FOLLOWED_GAMES)
        return
    for each in sorted(distinct, key=found.index)[:MOST_NAMED]:
        text, wins = words.quoted(details[each.name]["text"]), words.of_games(each.win_rate["value"])
        rest = words.share(each.win_rate_without["value"])
        yield f"{text}: {who}s to whom this happens win {wins}, against {rest} for the rest."
    yield "This is correlation, not cause: an event may only mark those who were already ahead or behind."
    if has_rivals(results) and unfairness(results) is Size.LARGE:
        best, noun = max(sides(results), key=lambda side: side.win_rate["value"]), side_noun(results)
        yield (
            f"It may also just mark a {noun} or its role: {best.name} wins {words.of_games(best.win_rate['value'])} "
            f"overall, so whatever happens mostly to that {noun} looks lucky."
        )
