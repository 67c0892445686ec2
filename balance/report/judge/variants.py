"""Which of the named variants matter, and what matters most in each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from balance.report import words
from balance.report.judge import targets
from balance.report.judge.effects import Effect, effects
from balance.report.judge.findings import Finding, Priority, Topic
from balance.report.judge.sizes import Size
from balance.results import ResultsData
from balance.results.figures import MET, VariantFigures


class Comparison(NamedTuple):
    variant: VariantFigures
    effects: list[Effect]

    @property
    def switched(self) -> list[Effect]:
        return [each for each in self.effects if each.about == "switched player"]

    @property
    def interest(self) -> tuple[bool, bool, float]:
        """A switched player asks the most direct question; next come variants on target, and those that change most."""
        weight = max((each.weight for each in self.effects if each.size.notable), default=0)
        return bool(self.switched), targets.status(self.variant) == MET, weight

    @property
    def sentence(self) -> str:
        """How a switched player fares, however little that is; or else what matters most."""
        name, ranked = self.variant["name"], sorted(self.effects, key=lambda each: -each.weight)
        player = max(self.switched, key=lambda each: each.weight, default=None)
        if player is None or player.size is Size.UNKNOWN:
            return f"In the variant {words.quoted(name)}, {_what_matters(ranked)}."
        endings = [each.clause for each in ranked if each.about == "ending" and each.size is Size.LARGE]
        return _whether_it_pays(name, player) + (f" In that variant, {endings[0]}." if endings else "")


def comparisons(results: ResultsData) -> list[Comparison]:
    return [Comparison(each, list(effects(results, each))) for each in results["variants"] if not each["point"]]


def top_two(compared: Sequence[Comparison]) -> list[Comparison]:
    return sorted(compared, key=lambda each: each.interest, reverse=True)[:2]


def findings(results: ResultsData) -> Iterator[Finding]:
    for number, each in enumerate(top_two(comparisons(results))):
        direct = any(effect.size is not Size.UNKNOWN for effect in each.switched)
        priority = Priority.ONE_PLAYER_VARIANT if direct else Priority.FIRST_VARIANT
        finding = Finding(priority, each.sentence, Topic.VARIANT, each.variant["name"])
        if number == 0:
            yield finding
        elif any(effect.size.notable for effect in each.effects):
            yield finding._replace(priority=Priority.SECOND_VARIANT)


def which_matter(compared: Sequence[Comparison]) -> str:
    matter = [words.quoted(v["name"]) for v, found in compared if any(each.size is Size.LARGE for each in found)]
    if len(matter) == len(compared):
        return "Every variant changes enough to matter."
    if matter:
        return f"Of the {len(compared)} variants, the change is large enough to matter in {words.listed(matter)}."
    return "No variant clearly changes enough to matter."


def _whether_it_pays(name: str, player: Effect) -> str:
    variant, better = words.quoted(name), player.change["value"] > 0
    before, after = player.before["value"], player.after["value"]
    old, new = player.bots
    if old != new and player.size.notable:
        if better:
            rates = f"{words.of_games(after)} that way in the variant {variant}, against {words.share(before)} as {old}"
        else:
            rates = f"{words.of_games(before)} that way, against {words.share(after)} as {new} in the variant {variant}"
        return f"Playing as {new if better else old} pays: {player.name} wins {rates}."
    verdict = ("pays" if better else "does not pay") if player.size.notable else "makes little difference"
    moved = f"{'up' if better else 'down'} from" if player.size.real else "against"
    return f"{variant} {verdict}: {player.name} then wins {words.of_games(after)}, {moved} {words.share(before)}."


def _what_matters(ranked: list[Effect]) -> str:
    large = [each for each in ranked if each.size is Size.LARGE]
    told = [each for each in large if each.about in ("gap", "ending", "length")][:2]
    if len(told) < 2:
        told += [each for each in large if each.about == "player" or (each.about == "side" and not told)][:1]
    if told:
        return ", and ".join(each.clause for each in told)
    if likely := [each for each in ranked if each.size is Size.BORDERLINE and each.about != "switched player"]:
        return f"it seems that {likely[0].clause}, but more games are needed to say whether that matters"
    if any(each.size is Size.UNKNOWN for each in ranked):
        return "too few games were played to tell what changes"
    return "nothing changes enough to matter in who wins or how long it takes"
