"""How the scenario, a variant or a point of a sweep stands against the targets."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from balance.report import cells, words
from balance.report.judge import cut_off, names
from balance.report.judge.findings import Finding, Priority
from balance.results import ResultsData
from balance.results.figures import MET, MISSED, TOO_CLOSE, JudgedFigures, JudgedTarget, Status, VariantFigures
from balance.results.sizes import widened

MEAN_LENGTHS = "rounds.mean", "turns.mean", "minutes.mean"
WORST_FIRST: tuple[Status, ...] = MISSED, TOO_CLOSE, MET
CUT_OFF = "cut off"  # what a report calls a target that unfinished games leave too close to call


def findings(results: ResultsData) -> Iterator[Finding]:
    yield Finding(Priority.VARIANT_ON_TARGET, of_cut_off(results))
    among = len(results["variants"])
    met = [each for each in judged_variants(results) if shown_status(each, among) == MET and not unmeasured(each)]
    if met and status(results) == MISSED:
        said = of_variants(met, among).removesuffix(".")
        yield Finding(Priority.VARIANT_ON_TARGET, f"{said}, which the scenario itself does not.")


def having(figures: JudgedFigures, wanted: Status | None) -> list[JudgedTarget]:
    return [target for target in figures["targets"] if target["status"] == wanted]


def status(figures: JudgedFigures) -> Status | None:
    """The worst among its targets, if it has any."""
    return next((each for each in WORST_FIRST if having(figures, each)), None)


def shown_status(figures: JudgedFigures, among: int) -> Status | None:
    """Of one of `among` variants and sweep points, some of which may meet a target by luck."""

    def holds(target: JudgedTarget) -> bool:
        wide, least, most = widened(target["figure"], among), target["min"], target["max"]
        can_fall = "action_values" in target["path"]  # below zero, as a variant's other figures cannot
        too_low = least is not None and (least > 0 or can_fall) and wide["low"] < least - words.ROUNDING
        return not too_low and (most is None or wide["high"] <= most + words.ROUNDING)

    found = status(figures)
    return TOO_CLOSE if found == MET and not all(map(holds, figures["targets"])) else found


def standing(target: JudgedTarget) -> str:
    """Its status, in a report's words."""
    return CUT_OFF if "cut_off" in target else target["status"]


def unmeasured(figures: JudgedFigures) -> list[str]:
    return figures.get("unmeasured_targets", [])


def find(targets: Sequence[JudgedTarget], path: str) -> JudgedTarget | None:
    return next((target for target in targets if target["path"] == path), None)


def bounds(target: JudgedTarget) -> list[float]:
    return [bound for bound in (target["min"], target["max"]) if bound is not None]


def wanted(target: JudgedTarget) -> str:
    scale, unit = 100 if target["share"] else 1, cells.unit(target)
    first, *rest = (f"{scale * each:g}".replace("-", "−") for each in bounds(target))
    last = rest[-1] if rest else first
    ending = last + (unit.removesuffix("s") if last == "1" else unit)
    if not rest:
        return f"at {'most' if target['min'] is None else 'least'} {ending}"
    return f"exactly {ending}" if first == last else f"{first}{'%' * (unit == '%')} to {ending}"


def shortfall(figures: JudgedFigures) -> float:
    """How far its figures lie outside their bounds, each as a part of its bound."""
    return sum(
        max(0, sign * (bound - target["figure"]["value"])) / max(abs(bound), 0.01)
        for target in figures["targets"]
        for bound, sign in ((target["min"], 1), (target["max"], -1))
        if bound is not None
    )


def misses(figures: JudgedFigures) -> str:
    """Such as "the seat gap is 4.1 points (wanted at most 3 points)"."""
    said = []
    for each in having(figures, MISSED):
        bound = cut_off.at_least(figures["unfinished"]) if each["path"] in MEAN_LENGTHS else ""
        found = bound + cells.measured(each).text
        said.append(f"{names.figure_in_sentence(figures, each['path'])} is {found} (wanted {wanted(each)})")
    return words.some(said, 2)


def doubt(target: JudgedTarget) -> str:
    """Why one is too close to call: such as "may be as high as 3.1%"."""
    if "cut_off" in target:
        return f"is only a bound, as max_rounds cut off {words.of_games(target['cut_off'])}"
    above = target["max"] is not None and target["figure"]["high"] > target["max"]
    return f"may be as {'high' if above else 'low'} as {value_text(target, 'high' if above else 'low')}"


def value_text(target: JudgedTarget, which: Literal["value", "low", "high"] = "value") -> str:
    """Rounded, unless that would put it on a bound."""
    value, scale = target["figure"][which], 100 if target["share"] else 1
    others = [bound for bound in bounds(target) if bound != value]
    text, *limits = (words.fixed(scale * n, 1) if target["share"] else words.number(n) for n in (value, *others))
    if text in limits:
        digits = min(6, -math.floor(math.log10(scale * min(abs(value - bound) for bound in others))))
        text = words.fixed(scale * value, digits)
    return text + cells.unit(target)


def of_cut_off(figures: JudgedFigures) -> str:
    if not (cut := [target for target in figures["targets"] if "cut_off" in target]):
        return ""
    which = words.some([names.figure_in_sentence(figures, target["path"]) for target in cut], 2)
    return (
        f"The target{'s' * bool(cut[1:])} on {which} cannot be judged while max_rounds cuts off "
        f"{words.of_games(cut[0]['cut_off'])}, which might have run on and ended any way. Raise max_rounds."
    )


def every_target(met: Sequence[JudgedFigures]) -> str:
    """What may be claimed of variants or points that miss no target."""
    return "every target that is measured there" if any(map(unmeasured, met)) else "every target"


def _by_standing(figures: JudgedFigures) -> dict[str, list[str]]:
    """The targets' paths, worst first."""
    found = dict.fromkeys(unmeasured(figures), "not measured") | {t["path"]: standing(t) for t in figures["targets"]}
    order = MISSED, CUT_OFF, TOO_CLOSE, "not measured", MET
    return {each: [path for path in found if found[path] == each] for each in order}


def of_statuses(results: JudgedFigures) -> str:
    counts = {each: len(paths) for each, paths in _by_standing(results).items()}
    total, most = sum(counts.values()), max(counts, key=lambda each: counts[each])
    if counts[most] == total:
        return f"{'The' if total == 1 else 'Every'} target is {most}."
    parts = (f"{count} {'is' if count == 1 else 'are'} {each}" for each, count in counts.items() if count)
    return f"Of the {total} targets, {words.listed(parts)}."


def judged_variants(results: ResultsData) -> list[VariantFigures]:
    return [each for each in results["variants"] if not each["point"] and each["targets"]]


def of_variants(variants: Sequence[VariantFigures], among: int) -> str:
    sure, unsure = ([v for v in variants if shown_status(v, among) == each] for each in (MET, TOO_CLOSE))
    met, close = ([words.quoted(v["name"]) for v in each] for each in (sure, unsure))
    if met:
        who = f"variant {met[0]} meets" if len(met) == 1 else f"variants {words.some(met, 3)} meet"
        return f"The {who} {every_target(sure)}."
    if close:
        luck = ", given how many were tried" * any(status(each) == MET for each in unsure)
        return f"No variant surely meets every target; it is too close to call in {words.some(close, 3)}{luck}."
    return "No variant meets every target."


class Check(NamedTuple):
    passed: bool
    sentence: str


def check(results: JudgedFigures, strict: bool = False) -> Check:
    """It fails on a missed target and, if `strict`, on one that is too close to call or has no figure."""

    def named(path: str) -> str:
        name, target = names.figure_in_sentence(results, path), find(results["targets"], path)
        return f"{name}, which {doubt(target)}" if target and standing(target) == TOO_CLOSE else name

    faults = {each: paths for each, paths in _by_standing(results).items() if paths and each not in (MET, CUT_OFF)}
    parts = [f"{words.capital(each)}: {'; '.join(map(named, paths))}." for each, paths in faults.items()]
    said = " ".join([*parts, of_cut_off(results)]).strip()
    if MISSED in faults or (strict and said):
        return Check(False, f"The check failed. {said}")
    said = f"{said} With --strict it would fail." if said else "Every target is met."
    return Check(True, f"The check passed. {said}")
