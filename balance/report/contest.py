"""Reads a tournament's matches: who beats whom, whether one bot dominates, and what skill is worth."""

from collections.abc import Iterator
from enum import Enum
from itertools import combinations

from balance.report import words
from balance.report.blocks import Estimate, Results
from balance.report.sizes import Size, always, difference, gap_limit, size

DECISIVE = 0.5  # a lead over random players of this share of all games makes it a game of skill


class Standing(Enum):
    """How one bot stands to another, over both matches: alone against it, and as the field."""

    BEATS = "beats"
    LOSES = "loses to"
    EVEN = "is even with"
    MIXED = "depends on which is outnumbered"
    UNCLEAR = "too close to call"


class Contest:
    def __init__(self, results: Results) -> None:
        played = results["tournament"]
        self.ranking, self.ladder, self.sides = results["ranking"], played["ladder"], played["sides"]
        self.names = [entry["bot"] for entry in self.ranking] or played["entrants"]
        self.matches = {(match["bot"], match["field"]): match for match in played["matches"]}
        self.teams = bool(results.get("teams"))
        self.limit = gap_limit(1 / self.sides)
        self.unlosable = self.sides == 1 and all(always(match["win_rate"]) for match in played["matches"])

    def standing(self, bot: str, other: str) -> Standing:
        """It beats the other if one match shows a lead that matters, and the second does not say the opposite."""
        played = [self.matches[pair] for pair in [(bot, other), (other, bot)] if pair in self.matches]
        sizes = [size(match["lead"], self.limit) for match in played] or [Size.UNKNOWN]
        ahead = [(match["lead"]["value"] > 0) == (match["bot"] == bot) for match in played]
        verdicts = {way for way, each in zip(ahead, sizes, strict=False) if each.notable}
        if len(verdicts) == 2:
            return Standing.MIXED
        if Size.LARGE in sizes:
            return Standing.BEATS if True in verdicts else Standing.LOSES
        return Standing.EVEN if set(sizes) <= {Size.SMALL, Size.NONE} else Standing.UNCLEAR

    def those(self, bot: str, *standings: Standing) -> list[str]:
        return [other for other in self.names if other != bot and self.standing(bot, other) in standings]

    def cycle(self) -> list[str]:
        """The shortest ring in which each bot beats the next, starting from the best ranked; or none."""
        beaten = {name: self.those(name, Standing.BEATS) for name in self.names}
        paths = [[name] for name in self.names]
        reached = {(name, name) for name in self.names}
        for path in paths:  # breadth first: the list grows as it is read
            if path[0] in beaten[path[-1]]:
                return path
            onward = [name for name in beaten[path[-1]] if (path[0], name) not in reached]
            reached.update((path[0], name) for name in onward)
            paths += [[*path, name] for name in onward]
        return []

    def dominance(self) -> Iterator[str]:
        """The answer, and then whatever qualifies it."""
        names, ring = self.names, self.cycle()
        unbeaten = [name for name in names if not self.those(name, Standing.LOSES)]
        standings = {self.standing(*pair) for pair in combinations(names, 2)}
        circle = ring and words.listed(f"{a} beats {b}" for a, b in zip(ring, [*ring[1:], ring[0]], strict=True))
        if top := [name for name in names if len(self.those(name, Standing.BEATS)) == len(names) - 1]:
            others = self.those(top[0], Standing.BEATS)
            whom = words.listed(others) if len(others) <= 2 else f"all {len(others)} others"
            yield f"One strategy dominates: {top[0]} beats {whom}."
        elif circle and (not unbeaten or set(unbeaten) & set(ring)):
            yield f"No strategy dominates, because they form a cycle: {circle}."
            return
        elif standings == {Standing.EVEN}:
            yield f"No strategy dominates: no lead of one over another reaches {words.points(self.limit)}."
        elif open_ := [n for n in unbeaten if not self.those(n, Standing.EVEN, Standing.MIXED)]:
            name, unsure = open_[0], self.those(open_[0], Standing.UNCLEAR)
            yield (
                f"No strategy clearly dominates: nothing beats {name}, but more games are needed to say whether it "
                f"beats {words.listed(unsure)} by enough to matter."
            )
        else:
            name = unbeaten[0]
            rival = self.those(name, Standing.EVEN, Standing.MIXED)[0]
            mixed = self.standing(name, rival) is Standing.MIXED
            how = f"whether it beats {rival} {Standing.MIXED.value}" if mixed else f"{rival} does about as well"
            yield f"No strategy dominates: nothing beats {name}, but {how}."
        if circle:
            yield f"Some of the others form a cycle: {circle}."

    def field(self, name: str) -> str:
        """Such as "3 greedy players"."""
        noun = "team" if self.teams else "player"
        return f"{self.sides - 1} {name} {noun}s" if self.sides > 2 else f"a team of {name}" if self.teams else name

    def step(self, upper: str, lower: str) -> tuple[Estimate, str] | None:
        """What the higher rung gains over the lower, and that in words."""
        if self.sides > 1:
            if not (match := self.matches.get((upper, lower))):
                return None
            rate, rival = (match[key]["value"] for key in ("win_rate", "field_win_rate"))
            they = "which wins" if self.sides == 2 else "who each win"
            against = f"against {self.field(lower)}, {they} {words.share(rival)}"
            return match["lead"], f"{upper} wins {words.of_games(rate)} {against}"
        if (upper, None) not in self.matches or (lower, None) not in self.matches:
            return None
        high, low = (self.matches[name, None]["win_rate"] for name in (upper, lower))
        said = f"{upper} wins {words.of_games(high['value'])}, and {lower} wins {words.share(low['value'])}"
        return difference(high, low), said

    def skill(self) -> Iterator[str]:
        """What the best play gains over none, and then what thinking ahead adds to the default."""
        lowest, *higher = self.ladder
        if self.unlosable:
            return
        steps = [step for name in higher if (step := self.step(name, lowest))]
        if not steps:
            return
        lead, said = max(steps, key=lambda step: step[0]["low"])
        sizes = {size(each, self.limit) for each, _ in steps}
        if lead["low"] >= DECISIVE:
            yield f"Skill counts for more than luck: {said}."
        elif lead["low"] >= self.limit:
            yield f"Both skill and luck count: {said}."
        elif sizes <= {Size.SMALL, Size.NONE}:
            yield f"Skill makes no difference that matters: {said}."
        elif lead["high"] < 0:
            yield f"The bots do worse than random play: {said}."
        else:
            yield f"More games are needed to say whether skill matters: {said}."
        if len(higher) == 2 and (step := self.step(higher[1], higher[0])):
            lead, said = step
            found = size(lead, self.limit)
            if found.notable:
                opening = (
                    "Thinking ahead beats the default"
                    if lead["value"] > 0
                    else "Thinking ahead does worse than the default"
                )
            else:
                opening = (
                    "Thinking ahead shows no clear gain" if found is Size.UNKNOWN else "Thinking ahead adds little"
                )
            yield f"{opening}: {said}."
