"""What each named variant does to the figures, weighed and put into words, and which variants matter."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from balance.report import words
from balance.report.judge import cut_off, names, roles, targets
from balance.report.judge.actions import option
from balance.report.judge.checks import PROBLEM, status_under
from balance.report.judge.edits import pairs, reordered
from balance.report.judge.findings import Finding, Priority, Topic
from balance.report.judge.sides import anyone_wins, has_rivals, ranked_roles, side_noun, strategies
from balance.report.judge.sizes import LENGTH_CHANGE, OFTEN, Ending, Size, happens, mean
from balance.results import Estimate, Figures, ResultsData
from balance.results.figures import MET, VariantFigures
from balance.results.sizes import WIN_CHANGE, gap_limit

# The figure that changes. A "switched player" is one whose strategy is all that the variant changes.
About = Literal["switched player", "player", "side", "role", "gap", "ending", "length", "action value"]


class Effect(NamedTuple):
    about: About
    name: str
    before: Estimate
    after: Estimate
    change: Estimate
    limit: float  # the least change that matters
    clause: str
    bots: tuple[str, str] = "", ""  # before and after, for a switched player that takes another bot
    doubt: float | None = None  # how much of the change may be due to games cut off by `max_rounds`
    among: int = 1  # the effects of all the variants
    problem_from: float | None = None  # the scorecard's limit on the figure, if it has one

    @property
    def size(self) -> Size:
        return cut_off.size_despite(self.doubt, self.change, self.limit, self.among)

    @property
    def mends(self) -> bool:
        """Whether it takes a figure that the scorecard calls a problem to within its limit."""
        if self.problem_from is None or status_under(self.before, self.problem_from) != PROBLEM:
            return False
        return self.size is Size.LARGE and self.after["high"] < self.problem_from

    @property
    def remark(self) -> str:
        return "obscured by unfinished games" if self.doubt is not None and not self.size.real else self.size.value

    @property
    def weight(self) -> float:
        return abs(self.change["value"]) / self.limit


def _effects(base: Figures, variant: VariantFigures) -> Iterator[Effect]:
    """Every paired difference that a designer would weigh."""
    doubt = cut_off.share_doubt(base, variant)
    shares = (
        *_players(base, variant),
        *_roles(base, variant),
        *_sides(base, variant),
        _ending(base, variant, "no_winner"),
    )
    yield from (each._replace(doubt=doubt) for each in (*shares, *_action_values(base, variant)))
    if happens(base["unfinished"]) or happens(variant["unfinished"]):
        yield _ending(base, variant, "unfinished")
    yield from (_length(base, variant, "rounds"), _length(base, variant, "minutes"))


def _ending(base: Figures, variant: VariantFigures, key: Ending) -> Effect:
    before, after, change = base[key], variant[key], variant["change"][key]
    old, new = words.share(before["value"]), words.share(after["value"])
    clause = f"{names.ENDINGS[key]} {'rise' if change['value'] > 0 else 'fall'} from {old} to {new}"
    limit = OFTEN[key] if has_rivals(base) or key == "unfinished" else None  # alone, no winner is a plain loss
    return Effect("ending", names.figure(base, key), before, after, change, WIN_CHANGE, clause, problem_from=limit)


def _length(base: Figures, variant: VariantFigures, unit: Literal["rounds", "minutes"]) -> Effect:
    before, after, change = base[unit]["mean"], variant[unit]["mean"], variant["change"][unit]["mean"]
    old, new = (f"{cut_off.at_least(each['unfinished'])}{each[unit]['mean']['value']:,.1f}" for each in (base, variant))
    longer, limit = change["value"] > 0, LENGTH_CHANGE * max(before["value"], 1)
    clause = f"the average game {'lengthens' if longer else 'shortens'} from {old} to {new} {unit}"
    doubt = cut_off.length_doubt(base, variant) if longer else cut_off.length_doubt(variant, base)
    return Effect("length", f"Mean {unit}", before, after, change, limit, clause, doubt=doubt)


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
    more = moved or variant["patch"].get("rules") or any(p.before.get("role") != p.after.get("role") for p in players)
    only_edit = len(edits) <= len(players) / 2 and len(set(edits)) == 1 and not more
    for pair in players:
        effect = _win_rate("player", pair.before["name"], *(each["win_rate"] for each in pair))
        if only_edit and pair.edit:
            bots = pair.bots if pair.before["bot"] != pair.after["bot"] else effect.bots
            yield effect._replace(about="switched player", bots=bots)
        elif moved or variant["seatings"] > 1:  # one who keeps a seat is told with the seats
            yield effect


def _gap(noun: str, was: Estimate, now: Estimate, moved: Estimate, base: Figures, variant: Figures) -> Effect:
    limit = WIN_CHANGE
    if max(was["value"], now["value"]) < (fair := gap_limit(base["fair_share"])):
        limit = max(fair, WIN_CHANGE)  # a gap too small to matter cannot shrink by enough to matter
    gap, verb = f"{noun} gap", "widens" if moved["value"] > 0 else "narrows"
    clause = f"the {gap} {verb} from {words.points(was['value']).split()[0]} to {words.points(now['value'])}"
    problem_from = gap_limit(variant["fair_share"])
    return Effect("gap", words.capital(gap), was, now, moved, limit, clause, problem_from=problem_from)


def _roles(base: Figures, variant: VariantFigures) -> Iterator[Effect]:
    """The gap, and then the win rate of each role that plays in both."""
    change = variant["change"]
    if "role_gap" in change and roles.judged(base) and roles.judged(variant):
        yield (gap := _gap("role", base["role_gap"], variant["role_gap"], change["role_gap"], base, variant))
        before, after = dict(ranked_roles(base)), dict(ranked_roles(variant))
        comparable = change.get("roles", []) if change["seats"] else []  # more players always means fewer wins each
        for name, moved in ((each["name"], each["win_rate"]) for each in comparable):
            yield _win_rate("role", name, before[name], after[name], moved)._replace(limit=gap.limit)


def _sides(base: Figures, variant: VariantFigures) -> Iterator[Effect]:
    """The gap, and then each side's win rate."""
    limit = WIN_CHANGE
    if all(has_rivals(each) and anyone_wins(each) for each in (base, variant)):
        gap = _gap(side_noun(base), base["seat_gap"], variant["seat_gap"], variant["change"]["seat_gap"], base, variant)
        limit = gap.limit
        yield gap
    old, new = (each["teams"] or each["seats"] for each in (base, variant))
    changes = variant["change"]["teams"] if base["teams"] else variant["change"]["seats"]
    for number, (before, after, change) in enumerate(zip(old, new, changes, strict=False), 1):
        name = before["name"] if before["name"] == after["name"] else f"Seat {number}"  # its player may have left it
        yield _win_rate("side", name, before["win_rate"], after["win_rate"], change["win_rate"])._replace(limit=limit)


def _action_values(base: Figures, variant: VariantFigures) -> Iterator[Effect]:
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
            clause = f"for {who}, {option(kind)} is worth {new} instead of {old.split()[0]}"
            yield Effect("action value", f"{words.quoted(kind)}, for {who}", before, after, change, WIN_CHANGE, clause)


class Comparison(NamedTuple):
    variant: VariantFigures
    effects: list[Effect]
    action_values: list[Effect]

    @property
    def switched(self) -> list[Effect]:
        return [each for each in self.effects if each.about == "switched player"]

    @property
    def mended(self) -> set[str]:
        return {each.name for each in self.effects if each.mends}

    @property
    def interest(self) -> tuple[bool, bool, int, float]:
        """A switched player asks the most direct question. Next come variants on target, then those that mend most."""
        told = [each for each in self.effects if each.mends] or [each for each in self.effects if each.size.notable]
        weight = max((each.weight for each in told), default=0)
        return bool(self.switched), targets.status(self.variant) == MET, len(self.mended), weight

    @property
    def ranked(self) -> list[Effect]:
        return sorted(self.effects, key=lambda each: (not each.mends, -each.weight))

    @property
    def what_matters(self) -> str:
        """Without the variant's name, so a switched player is told like any other."""
        return _what_matters([each._replace(about="player") if each in self.switched else each for each in self.ranked])

    @property
    def sentence(self) -> str:
        """How a switched player fares, however little that is; or else what matters most."""
        name, ranked = self.variant["name"], self.ranked
        player = max(self.switched, key=lambda each: each.weight, default=None)
        if player is None or player.size is Size.UNKNOWN:
            of_roles = any(each.size.notable for each in ranked if each.about == "role" or each.name == "Role gap")
            who = f" with {words.listed(names.bots(self.variant))} playing," * of_roles
            return f"In the variant {words.quoted(name)},{who} {_what_matters(ranked)}."
        endings = [each.clause for each in ranked if each.about == "ending" and each.size is Size.LARGE]
        return _whether_it_pays(name, player) + (f" In that variant, {endings[0]}." if endings else "")


def comparisons(results: ResultsData) -> list[Comparison]:
    named = [(each, list(_effects(results, each))) for each in results["variants"] if not each["point"]]
    among = sum(len(found) for _, found in named)
    return [_comparison(variant, [each._replace(among=among) for each in found]) for variant, found in named]


def _comparison(variant: VariantFigures, found: list[Effect]) -> Comparison:
    *_, rounds, minutes = found
    # More players, or slower turns, can change the time at the table where the rounds do not show it.
    shown_by_rounds = rounds.size.notable and rounds.change["value"] * minutes.change["value"] > 0
    told = found if minutes.size is Size.LARGE and not shown_by_rounds else found[:-1]
    values = [each for each in told if each.about == "action value"]
    return Comparison(variant, [each for each in told if each.about != "action value"], values)


def top_two(compared: Sequence[Comparison]) -> list[Comparison]:
    """The second is one that mends another problem than the first, if any does."""
    ranked = sorted(compared, key=lambda each: each.interest, reverse=True)
    return ranked[:1] + sorted(ranked[1:], key=lambda each: not each.mended - ranked[0].mended)[:1]


def findings(results: ResultsData) -> Iterator[Finding]:
    for number, each in enumerate(top_two(comparisons(results))):
        if number == 0 and any(effect.size is not Size.UNKNOWN for effect in each.switched):
            priority = Priority.ONE_PLAYER_VARIANT
        else:
            priority = Priority.FIRST_VARIANT if number == 0 or each.mended else Priority.SECOND_VARIANT
        if number == 0 or any(effect.size.notable for effect in each.effects):
            yield Finding(priority, each.sentence, Topic.VARIANT, each.variant["name"])


def which_matter(compared: Sequence[Comparison]) -> str:
    matter = [words.quoted(v["name"]) for v, found, _ in compared if any(each.size is Size.LARGE for each in found)]
    if len(matter) == len(compared):
        return "Every variant changes enough to matter."
    if matter:
        return f"Of the {len(compared)} variants, the change is large enough to matter in {words.listed(matter)}."
    return "No variant clearly changes enough to matter."


def _whether_it_pays(name: str, player: Effect) -> str:
    variant, better = words.quoted(name), player.change["value"] > 0
    before, after = player.before["value"], player.after["value"]
    old, new = player.bots
    if old != new and player.size is Size.LARGE:
        if better:
            rates = f"{words.of_games(after)} that way in the variant {variant}, against {words.share(before)} as {old}"
        else:
            rates = f"{words.of_games(before)} that way, against {words.share(after)} as {new} in the variant {variant}"
        return f"Playing as {new if better else old} pays: {player.name} wins {rates}."
    moved = f"{'up' if better else 'down'} from" if player.size.real else "against"
    rates = f"{player.name} then wins {words.of_games(after)}, {moved} {words.share(before)}"
    if player.size is Size.LARGE:
        return f"{variant} {'pays' if better else 'does not pay'}: {rates}."
    verdict = "little difference" if player.size.negligible else "a real difference, which may matter"
    return f"{variant} makes {verdict}: {rates}."


def _what_matters(ranked: list[Effect]) -> str:
    large = [each for each in ranked if each.size is Size.LARGE]
    told = [each for each in large if each.about in ("gap", "ending", "length")][:2]
    if len(told) < 2:
        told += [each for each in large if each.about in ("player", "role") or (each.about == "side" and not told)][:1]
    if told:
        return ", and ".join(each.clause for each in told)
    if likely := [each for each in ranked if each.size is Size.BORDERLINE and each.about != "switched player"]:
        return f"{likely[0].clause}: that difference is real, and may matter"
    if any(each.doubt is not None for each in ranked):
        return "max_rounds cuts off too many games to tell what changes"
    if any(each.size is Size.UNKNOWN for each in ranked):
        return "too few games were played to tell what changes"
    return "nothing changes enough to matter in who wins or how long it takes"
