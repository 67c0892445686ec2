"""What each named variant does to the figures, weighed and put into words, and which variants matter."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from balance.report import words
from balance.report.judge import names, targets
from balance.report.judge.edits import pairs, reordered
from balance.report.judge.findings import Finding, Priority, Topic
from balance.report.judge.sides import has_rivals, side_noun, strategies
from balance.report.judge.sizes import LENGTH_CHANGE, WIN_CHANGE, Size, gap_limit, happens, mean, size
from balance.results import Estimate, Figures, ResultsData
from balance.results.figures import MET, VariantFigures

# The figure that changes. A "switched player" is one whose strategy is all that the variant changes.
About = Literal["switched player", "player", "side", "gap", "ending", "length", "action value"]


class Effect(NamedTuple):
    about: About
    name: str
    before: Estimate
    after: Estimate
    change: Estimate
    limit: float  # the least change that matters
    clause: str
    bots: tuple[str, str] = "", ""  # before and after, for a switched player that takes another bot

    @property
    def size(self) -> Size:
        return size(self.change, self.limit)

    @property
    def weight(self) -> float:
        return abs(self.change["value"]) / self.limit


def effects(base: Figures, variant: VariantFigures) -> Iterator[Effect]:
    """Every paired difference that a designer would weigh: the players', the game's, then the sides'."""
    yield from _players(base, variant)
    change, side_limit = variant["change"], WIN_CHANGE
    if has_rivals(base):
        before, after, fair = base["seat_gap"], variant["seat_gap"], gap_limit(base["fair_share"])
        if max(before["value"], after["value"]) < fair:
            side_limit = max(fair, WIN_CHANGE)  # a gap too small to matter cannot shrink by enough to matter
        gap, verb = f"{side_noun(base)} gap", "widens" if change["seat_gap"]["value"] > 0 else "narrows"
        clause = f"the {gap} {verb} from {words.points(before['value']).split()[0]} to {words.points(after['value'])}"
        yield Effect("gap", words.capital(gap), before, after, change["seat_gap"], side_limit, clause)
    for key, noun in names.ENDINGS.items():
        if key == "no_winner" or happens(base[key]) or happens(variant[key]):
            old, new = words.share(base[key]["value"]), words.share(variant[key]["value"])
            clause = f"{noun} {'rise' if change[key]['value'] > 0 else 'fall'} from {old} to {new}"
            yield Effect("ending", names.figure(base, key), base[key], variant[key], change[key], WIN_CHANGE, clause)
    rounds, minutes = _length(base, variant, "rounds"), _length(base, variant, "minutes")
    yield rounds
    # More players, or slower turns, can change the time at the table where the rounds do not show it.
    shown_by_rounds = rounds.size.notable and rounds.change["value"] * minutes.change["value"] > 0
    if minutes.size is Size.LARGE and not shown_by_rounds:
        yield minutes
    yield from (each._replace(limit=side_limit) for each in _sides(base, variant))


def _length(base: Figures, variant: VariantFigures, unit: Literal["rounds", "minutes"]) -> Effect:
    before, after, change = base[unit]["mean"], variant[unit]["mean"], variant["change"][unit]["mean"]
    verb = "lengthens" if change["value"] > 0 else "shortens"
    clause = f"the average game {verb} from {before['value']:,.1f} to {after['value']:,.1f} {unit}"
    return Effect("length", f"Mean {unit}", before, after, change, LENGTH_CHANGE * max(before["value"], 1), clause)


def _win_rate(about: About, name: str, before: Estimate, after: Estimate, change: Estimate) -> Effect:
    now, was = words.of_games(after["value"]), words.share(before["value"])
    clause = f"{name} wins {'more' if change['value'] > 0 else 'less'} often ({now} against {was})"
    return Effect(about, name, before, after, change, WIN_CHANGE, clause)


def _players(base: Figures, variant: VariantFigures) -> Iterator[Effect]:
    if len(strategies(base)) == len(strategies(variant)) == 1:
        return  # players who all play alike have nothing to add to the seats
    players, moved = pairs(base, variant), reordered(variant)
    edits = [pair.edit for pair in players if pair.edit]
    # If more than this has changed, no player's result is down to its own strategy.
    only_edit = len(edits) <= len(players) / 2 and len(set(edits)) == 1 and not (moved or variant["patch"].get("rules"))
    for pair in players:
        effect = _win_rate("player", pair.before["name"], *(each["win_rate"] for each in pair))
        if only_edit and pair.edit:
            bots = pair.bots if pair.before["bot"] != pair.after["bot"] else effect.bots
            yield effect._replace(about="switched player", bots=bots)
        elif moved or variant["seatings"] > 1:  # one who keeps a seat is told with the seats
            yield effect


def _sides(base: Figures, variant: VariantFigures) -> Iterator[Effect]:
    old, new = (each["teams"] or each["seats"] for each in (base, variant))
    changes = variant["change"]["teams"] if base["teams"] else variant["change"]["seats"]
    for number, (before, after, change) in enumerate(zip(old, new, changes, strict=False), 1):
        name = before["name"] if before["name"] == after["name"] else f"Seat {number}"  # its player may have left it
        yield _win_rate("side", name, before["win_rate"], after["win_rate"], change["win_rate"])


def on_action_values(base: Figures, variant: VariantFigures) -> Iterator[Effect]:
    """Players who play alike are averaged, unless their seats set them apart."""
    groups: dict[tuple[str, str], list[list[Estimate]]] = {}
    for pair in pairs(base, variant):
        who = names.pooled(pair.before, base) if variant["seatings"] > 1 and not pair.edit else pair.before["name"]
        for kind in pair.change["action_values"]:
            groups.setdefault((kind, who), []).append([each["action_values"][kind] for each in pair])
    for (kind, who), rows in groups.items():
        before, after, change = map(mean, zip(*rows, strict=True))
        if before["value"] or after["value"]:
            old, new = (words.points(each["value"], signed=True) for each in (before, after))
            clause = f"for {who}, the option to {kind} is worth {new} instead of {old.split()[0]}"
            yield Effect("action value", f"Option to {kind}, for {who}", before, after, change, WIN_CHANGE, clause)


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
