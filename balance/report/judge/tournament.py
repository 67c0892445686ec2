"""A tournament: which bot is best, whether one dominates, and what skill is worth."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import combinations
from math import comb

from balance.report import words
from balance.report.judge.findings import Finding, Priority
from balance.report.judge.sizes import LENGTH_CHANGE, Size, always, difference, happens, size
from balance.results import Estimate, ResultsData
from balance.results.sizes import gap_limit, widened

DECISIVE = 0.5  # a lead over random players of this share of all games makes it a game of skill


class Matchup(Enum):
    """How one bot fares against another, over both matches: alone against it, and as the field."""

    BEATS = auto()
    LOSES = auto()
    EVEN = auto()
    MIXED = auto()  # the two matches disagree
    UNCLEAR = auto()


class Matches:
    """A tournament's matches, by the bot and its field."""

    def __init__(self, results: ResultsData) -> None:
        played = results["tournament"]
        self.ranking, self.ladder, self.sides = results["ranking"], played["ladder"], played["sides"]
        self.bots = [entry["bot"] for entry in self.ranking] or played["entrants"]
        self.played = {(match["bot"], match["field"]): match for match in played["matches"]}
        self.leads = {pair: match["lead"] for pair, match in self.played.items() if match["lead"]}
        self.teams, self.limit = bool(results["teams"]), gap_limit(1 / self.sides)
        # Each match's lead, and each pair of bots by win rate and by speed.
        self.among = len(self.leads) + 2 * comb(len({*self.bots, *self.ladder}), 2)
        self.always_won = self.sides == 1 and all(always(match["win_rate"]) for match in played["matches"])
        self.contested = self.sides > 1 and bool(self.ranking) and happens(self.ranking[0]["win_rate"])

    def size(self, lead: Estimate) -> Size:
        return size(lead, self.limit, self.among)

    def matchup(self, bot: str, other: str) -> Matchup:
        """It beats the other if one match shows a lead that matters, and the second does not say the opposite."""
        leads = {pair[0]: self.leads[pair] for pair in [(bot, other), (other, bot)] if pair in self.leads}
        sizes = {alone: self.size(lead) for alone, lead in leads.items()}
        ahead = {(lead["value"] > 0) == (alone == bot) for alone, lead in leads.items() if sizes[alone].notable}
        if len(ahead) == 2:
            return Matchup.MIXED
        if Size.LARGE in sizes.values():
            return Matchup.BEATS if True in ahead else Matchup.LOSES
        return Matchup.EVEN if sizes and all(each.negligible for each in sizes.values()) else Matchup.UNCLEAR

    def rivals(self, bot: str, *matchups: Matchup) -> list[str]:
        return [other for other in self.bots if other != bot and self.matchup(bot, other) in matchups]

    def ring(self) -> list[str]:
        """The shortest ring in which each bot beats the next, starting from the best ranked; or none."""
        beaten = {name: self.rivals(name, Matchup.BEATS) for name in self.bots}
        paths = [[name] for name in self.bots]
        reached = {(name, name) for name in self.bots}
        for path in paths:  # breadth first: the list grows as it is read
            if path[0] in beaten[path[-1]]:
                return path
            onward = [name for name in beaten[path[-1]] if (path[0], name) not in reached]
            reached.update((path[0], name) for name in onward)
            paths += [[*path, name] for name in onward]
        return []

    def field(self, name: str | None) -> str:
        """Such as "3 greedy players"."""
        noun = "team" if self.teams else "player"
        return f"{self.sides - 1} {name} {noun}s" if self.sides > 2 else f"{'a team of ' * self.teams}{name}"

    def gain(self, upper: str, lower: str) -> tuple[Estimate, str] | None:
        """What a bot gains over one that is lower on the ladder, and that in words; None if they have not played."""
        if (match := self.played.get((upper, lower))) and match["lead"] and match["field_win_rate"]:
            they = "which wins" if self.sides == 2 else "who each win"
            against = f"against {self.field(lower)}, {they} {words.share(match['field_win_rate']['value'])}"
            return match["lead"], f"{upper} wins {words.of_games(match['win_rate']['value'])} {against}"
        if (upper, None) not in self.played or (lower, None) not in self.played:
            return None
        high, low = (self.played[name, None]["win_rate"] for name in (upper, lower))
        said = f"{upper} wins {words.of_games(high['value'])}, and {lower} wins {words.share(low['value'])}"
        return difference(high, low), said


def findings(results: ResultsData) -> Iterator[Finding]:
    matches = Matches(results)
    for sentence in of_ranking(matches), next(of_dominance(matches)) if matches.contested else "", *of_skill(matches):
        yield Finding(Priority.COMMAND_ANSWER, sentence)


def of_ranking(matches: Matches) -> str:
    if not matches.ranking:
        return "The tournament was interrupted before every bot had met every other, so there is no ranking."
    first, second, *_ = matches.ranking
    if not happens(first["win_rate"]):
        return "No bot won a game, so they cannot be ranked."
    if matches.always_won:
        return f"Every bot wins every game, {_speeds(matches)}."
    rate, other = words.of_games(first["win_rate"]["value"]), words.share(second["win_rate"]["value"])
    lead = matches.size(difference(first["win_rate"], second["win_rate"]))
    if not lead.real:
        return f"No bot is clearly first: {first['bot']} wins {rate}, and {second['bot']} wins {other}."
    narrowly = {Size.SMALL: ", narrowly,", Size.BORDERLINE: ", by a margin that may matter,"}.get(lead, "")
    whose = "it wins" if matches.sides == 1 else "against the others it wins"
    return f"The best bot is{narrowly} {first['bot']}: {whose} {rate}, and {second['bot']} comes next with {other}."


def _speeds(matches: Matches) -> str:
    first, last = matches.bots[0], matches.bots[-1]
    quick, slow = (matches.played[name, None]["rounds"] for name in (first, last))
    rounds, most = words.plural(quick["value"], "round"), words.number(slow["value"])
    if size(difference(slow, quick), LENGTH_CHANGE * quick["value"], matches.among) is not Size.LARGE:
        return f"and none is clearly quicker by enough to matter: {first} takes {rounds} on average"
    return f"so they are ranked by speed: {first} takes {rounds} on average, and {last} takes {most}"


def of_dominance(matches: Matches) -> Iterator[str]:
    """The answer, and then whatever qualifies it."""
    bots, rivals, ring = matches.bots, matches.rivals, matches.ring()
    unbeaten = [name for name in bots if not rivals(name, Matchup.LOSES)]
    circle = words.listed(f"{a} beats {b}" for a, b in zip(ring, ring[1:] + ring[:1], strict=True))
    if top := [name for name in bots if len(rivals(name, Matchup.BEATS)) == len(bots) - 1]:
        whom = words.listed(rivals(top[0], Matchup.BEATS)) if len(bots) <= 3 else f"all {len(bots) - 1} others"
        yield f"One strategy dominates: {top[0]} beats {whom}."
    elif ring and (not unbeaten or set(unbeaten) & set(ring)):
        yield f"No strategy dominates, because they form a cycle: {circle}."
        return
    elif {matches.matchup(*pair) for pair in combinations(bots, 2)} == {Matchup.EVEN}:
        yield f"No strategy dominates: no lead of one over another reaches {words.points(matches.limit)}."
    elif maybe := [name for name in unbeaten if not rivals(name, Matchup.EVEN, Matchup.MIXED)]:
        yield (
            f"No strategy clearly dominates: nothing is shown to beat {maybe[0]}, but more games are needed to say "
            f"whether it beats {words.listed(rivals(maybe[0], Matchup.UNCLEAR))} by enough to matter."
        )
    else:
        rival = rivals(unbeaten[0], Matchup.EVEN, Matchup.MIXED)[0]
        mixed = matches.matchup(unbeaten[0], rival) is Matchup.MIXED
        how = f"whether it beats {rival} depends on which is outnumbered" if mixed else f"{rival} does about as well"
        yield f"No strategy dominates: nothing is shown to beat {unbeaten[0]}, but {how}."
    if ring:
        yield f"Some of the others form a cycle: {circle}."


def of_skill(matches: Matches) -> Iterator[str]:
    """What the best play gains over random play, and then what thinking ahead adds to the default."""
    lowest, *higher = matches.ladder
    gains = [gain for name in higher if (gain := matches.gain(name, lowest))]
    if matches.always_won or not gains:
        return
    lead, said = max(gains, key=lambda gain: gain[0]["low"])
    shown = widened(lead, matches.among)
    if shown["low"] >= DECISIVE:
        yield f"Skill counts for more than luck: {said}."
    elif shown["low"] >= matches.limit:
        yield f"Both skill and luck count: {said}."
    elif all(matches.size(each).negligible for each, _ in gains):
        yield f"Skill makes no difference that matters: {said}."
    elif shown["high"] < 0:
        yield f"The bots do worse than random play: {said}."
    else:
        yield f"More games are needed to say whether skill matters: {said}."
    if len(higher) == 2 and (gain := matches.gain(higher[1], higher[0])):
        lead, said = gain
        found = matches.size(lead)
        if found is Size.LARGE:
            yield f"Thinking ahead {'beats' if lead['value'] > 0 else 'does worse than'} the default: {said}."
        elif found is Size.BORDERLINE:
            yield f"Thinking ahead makes a real difference, which may matter: {said}."
        else:
            yield f"Thinking ahead {'shows no clear gain' if found is Size.UNKNOWN else 'adds little'}: {said}."
