"""A race's counters, its losers, and the ways in which it ends."""

from collections.abc import Iterator

from balance.report import words
from balance.report.judge.findings import Finding, Priority
from balance.report.judge.sides import has_rivals
from balance.report.judge.sizes import always, happens
from balance.results import Figures, ResultsData
from balance.results.analyses import CounterFigures, Losers, Race

MOST_NAMED = 3  # endings in a sentence


def findings(results: ResultsData) -> Iterator[Finding]:
    yield Finding(Priority.WORST_PROBLEM, next(filter(None, map(capped, results["race"]["counters"])), ""))


def capped(counter: CounterFigures) -> str:
    """A warning, if a limit that nobody chose has changed games."""
    if not (counter["usual_max"] and happens(counter["at_max"])):
        return ""
    reached = f"reached {counter['max']:,} in {words.of_games(counter['at_max']['value'])}"
    return f"The counter {words.quoted(counter['name'])} {reached}, and cannot go higher unless you give it a max."


def of_counter(results: ResultsData, counter: CounterFigures) -> str:
    final, name = counter["final"], words.quoted(counter["name"])
    median, p5, p95 = (words.fixed(each) for each in (final["median"], final["p5"], final["p95"]))
    text = f"A typical {'game' if counter['shared'] else 'player'} ends with {name} at {median}" + (
        f", and 9 in 10 at {p5} to {p95}." if p5 != p95 else "."
    )
    if counter["winners"] and counter["losers"] and not (counter["shared"] and has_rivals(results)):
        won, lost = (words.fixed(each[-1]["value"], 1) for each in (counter["winners"], counter["losers"]))
        who = ("for winners", "for losers") if has_rivals(results) else ("in games won", "in games lost")
        text += f" The mean is {won} {who[0]} and {lost} {who[1]}."
    return text


def _place(race: Race, place: float) -> str:
    if not race["ring"] or place == race["finish"]:
        return "the finish" if place == race["finish"] else f"square {place:,.0f}"
    lap, square = divmod(int(place), race["ring"])
    return f"square {square:,} of lap {lap + 1:,}"


def of_losers(race: Race, losers: Losers) -> Iterator[str]:
    if not (place := losers["place"]):
        yield f"The loser was out of the game in each of these {words.plural(losers['games'], 'case')}."
        return
    who = "A typical loser who is still in" if happens(losers["out"]) else "A typical loser"
    short = race["finish"] - place["median"] if race["finish"] else 0
    gap = f", which is {short:,.0f} short of the finish" if short else ""
    yield f"{who} ends on {_place(race, place['median'])}{gap}."
    if place["p5"] != place["p95"]:
        yield f"9 in 10 end from {_place(race, place['p5'])} to {_place(race, place['p95'])}."
    if (behind := losers["behind"]) and not race["finish"] and behind["median"] > 0:
        yield f"That is typically {words.plural(behind['median'], 'square')} behind the winner."
    if happens(losers["out"]):
        yield f"{words.capital(words.share(losers['out']['value']))} of losers are out of the game by then."


def of_ways_to_end(results: Figures) -> str:
    ways = sorted(
        (each for each in results.get("endings", []) if happens(each["share"])), key=lambda e: -e["share"]["value"]
    )
    if ways and always(ways[0]["share"]):
        return f"{'Each game played' if results['games'] else 'Every game'} ends by {words.quoted(ways[0]['name'])}."
    told = (
        f"by {words.quoted(each['name'])} in {words.of_games(each['share']['value'])}" for each in ways[:MOST_NAMED]
    )
    return f"Play ends {words.listed(told)}." if ways else ""
