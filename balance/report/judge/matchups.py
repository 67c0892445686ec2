"""Which role beats which: whether one dominates, or some form a cycle."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from balance.report.judge import cut_off
from balance.report.judge.sizes import Size
from balance.results import Estimate, Figures
from balance.results.sizes import gap_limit


class Meeting(NamedTuple):
    """A matchup, as one of its roles sees it."""

    win_rate: Estimate
    lead: Estimate
    games: int
    size: Size

    @property
    def won(self) -> bool:
        return self.size.real and self.lead["value"] > 0


class Matchups:
    def __init__(self, figures: Figures) -> None:
        ranked = sorted(figures["roles"], key=lambda role: -role["win_rate"]["value"])
        self.roles = [role["name"] for role in ranked]
        self.of: dict[str, dict[str, Meeting]] = {role: {} for role in self.roles}  # by role, then rival
        limit, doubt = gap_limit(figures["fair_share"]), cut_off.gap_doubt(figures)
        for each in figures["matchups"]:
            (one, other), (mine, theirs), lead = each["roles"], each["win_rates"], each["lead"]
            size = cut_off.size_despite(doubt, lead, limit, len(figures["matchups"]))
            opposite = Estimate(value=-lead["value"], low=-lead["high"], high=-lead["low"])
            self.of[one][other] = Meeting(mine, lead, each["games"], size)
            self.of[other][one] = Meeting(theirs, opposite, each["games"], size)

    @property
    def meetings(self) -> list[Meeting]:
        return [each for rivals in self.of.values() for each in rivals.values()]

    @property
    def complete(self) -> bool:
        """Whether every role met every other."""
        return all(len(rivals) == len(self.roles) - 1 for rivals in self.of.values())

    def beaten_by(self, role: str) -> list[str]:
        return [rival for rival, each in self.of[role].items() if each.won]

    def may_beat(self, role: str) -> set[str]:
        """Those that it beats, or might be found to beat by enough to matter."""
        met = self.of[role]
        ruled_out = (rival for rival in met if not met[rival].won and met[rival].size is not Size.UNKNOWN)
        return {*self.roles} - {role, *ruled_out}

    @property
    def dominant(self) -> str:
        """The role that is shown to beat every other, if one is."""
        return next((role for role in self.roles if len(self.beaten_by(role)) == len(self.roles) - 1), "")

    @property
    def none_dominates(self) -> bool:
        return all(len(self.may_beat(role)) < len(self.roles) - 1 for role in self.roles)

    @property
    def cycle(self) -> list[str]:
        """Roles of which each beats the next, ending with the first again. One of leads that may matter comes first."""
        wins = {role: {rival: met[rival] for rival in self.beaten_by(role)} for role, met in self.of.items()}
        notable = {role: {rival: e for rival, e in met.items() if e.size.notable} for role, met in wins.items()}
        return _cycle(notable) or _cycle(wins)

    def has(self, cycle: list[str]) -> bool:
        return all(other in self.beaten_by(one) for one, other in pairwise(cycle))

    @property
    def no_cycle(self) -> bool:
        """Whether there would be none, however the matchups that are unknown, or were not played, turned out."""
        may_beat = {role: self.may_beat(role) for role in self.roles}
        # Each of an unknown pair may beat the other, so a way back must pass through a third role.
        for role, rivals in may_beat.items():
            for first in rivals:
                reached = [other for other in may_beat[first] if other != role]
                for other in reached:
                    if role in may_beat[other]:
                        return False
                    reached += may_beat[other] - {first, *reached}
        return True

    def sentences(self) -> Iterator[str]:
        """What the games show of dominance and cycles. Two roles have nothing to add to their win rates."""
        if len(self.roles) > 2 and (best := self.dominant):
            if all(each.size.notable for each in self.of[best].values()):
                yield f"{best} dominates: it beats every other role."
            else:
                yield f"{best} beats every other role, though not always by enough to matter."
        if cycle := self.cycle:
            first, second, *rest = cycle
            chain = f"{first} beats {second}, " + ", ".join(f"which beats {role}" for role in rest)
            slight = not all(self.of[one][other].size.notable for one, other in pairwise(cycle))
            who = "They" if len(cycle) > len(self.roles) else "Some roles"
            yield f"{who} form a cycle: {chain}{', though not always by enough to matter' * slight}."

    def what_is_not_shown(self) -> str:
        if len(self.roles) < 3 or not self.meetings:
            return ""
        if all(each.size is Size.NONE for each in self.meetings):
            return f"No role beats another{'' if self.complete else ' that it met'} by enough to matter."
        said = []
        if not self.dominant:
            said.append(
                "No role dominates." if self.none_dominates else "These games cannot tell whether one dominates."
            )
        if not self.cycle:
            said.append("They form no cycle." if self.no_cycle else "No cycle is shown, but there may be one.")
        return " ".join(said)


def _cycle(wins: Mapping[str, Mapping[str, Meeting]]) -> list[str]:
    """A shortest one; of those found, the one whose narrowest win is widest."""
    cycles = []
    for start in wins:
        paths, seen = [[start]], {start}
        for path in paths:
            beaten = wins[path[-1]]
            cycles += [[*path, start]] * (start in beaten)
            paths += [[*path, rival] for rival in beaten if rival not in seen]
            seen.update(beaten)

    def order(cycle: list[str]) -> tuple[int, float]:
        return len(cycle), -min(wins[one][other].lead["value"] for one, other in pairwise(cycle))

    return min(cycles, key=order, default=[])
