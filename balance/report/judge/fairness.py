"""Whether the seats or teams have equal chances."""

from collections.abc import Iterator
from typing import Literal

from balance.report import words
from balance.report.judge import cut_off, limits, names, samples
from balance.report.judge.checks import FINE, LOOK, PROBLEM, UNKNOWN, Check, at_most, excess
from balance.report.judge.findings import Finding, Priority, Topic
from balance.report.judge.sides import (
    Competitor,
    always_won,
    anyone_wins,
    confounded,
    has_rivals,
    never_choose,
    never_moves,
    roles_mixed_with,
    side_noun,
    sides,
    untold,
)
from balance.report.judge.sizes import Size, difference, too_few
from balance.results import CheckStatus, Estimate, Figures, ResultsData
from balance.results.analyses import MirrorFigures
from balance.results.sizes import gap_limit

Between = Literal["seat", "role"]

STATUSES: dict[Size, CheckStatus] = {Size.LARGE: PROBLEM, Size.BORDERLINE: LOOK, Size.UNKNOWN: UNKNOWN}


def findings(results: ResultsData) -> Iterator[Finding]:
    if not has_rivals(results) and anyone_wins(results) and not always_won(results):
        yield Finding(Priority.WIN_RATE, of_seats(results), Topic.SEATS)
    yield Finding(Priority.MIRROR_MATCHES, of_mirrors(results))


def check(results: ResultsData) -> Check | None:
    if not has_rivals(results):
        return None
    noun, sentence, gap = side_noun(results), of_seats(results), results["seat_gap"]
    if not anyone_wins(results) or never_moves(results):
        return Check("seats", UNKNOWN, "No game was played to a win, so there is nothing to compare.")
    if "seat" in roles_mixed_with(results):
        return Check("seats", UNKNOWN, untold(results))  # the roles' check tells the verdict
    mirrors = telling_mirrors(results)
    sizes = [unfairness(each, len(mirrors)) for each in mirrors]
    unfair = [each for each, found in zip(mirrors, sizes, strict=True) if found is Size.LARGE]
    if unfair and (confounded(results) or unfairness(results) is not Size.LARGE):
        worst = max(unfair, key=lambda each: each["seat_gap"]["value"])
        text = f"With {worst['name']} in every seat, {_spread(worst)}."
        if confounded(results) and len(unfair) == len(mirrors):
            targets = at_most(f"mirrors.{mirrors.index(worst) + 1}.seat_gap", gap_limit(worst["fair_share"]))
            return Check("seats", PROBLEM, text, f"The {noun}s are unfair. {text}", _excess(worst), targets)
        return Check("seats", LOOK, text, sentence)
    if confounded(results):
        if sizes and all(each.negligible for each in sizes):
            return Check("seats", FINE, of_mirrors(results), sentence)
        return Check("seats", UNKNOWN, "Each bot kept its seat, so seat cannot be told from skill.", sentence)
    status = STATUSES.get(unfairness(results), FINE)
    if status == FINE:
        text = f"{words.capital(small_gap(gap))}."
    elif status == UNKNOWN:
        text = why_unknown(results)
    else:
        best, last = _extremes(results)
        text = f"The win rate of {best.name} is {words.points(gap['value'])} above that of {last.name}."
        if limits.may_have_peeked(results):
            text += " These bots saw the whole state."
            sentence += " These bots saw the whole state, so if the game has hidden hands or bids, that may be why."
    targets = at_most("seat_gap", gap_limit(results["fair_share"]))
    return Check("seats", status, text, sentence, _excess(results), targets)


def small_gap(gap: Estimate) -> str:
    found, most = words.points(gap["value"]), words.points(gap["high"])
    if gap["high"] <= words.ROUNDING:
        return "they win equally"
    return f"the gap in win rates is {found}" + ("" if found == most else f", and at worst {most.split()[0]}")


def _excess(figures: Figures) -> float:
    return excess(figures["seat_gap"]["value"], gap_limit(figures["fair_share"]))


def _extremes(figures: Figures) -> tuple[Competitor, Competitor]:
    worst, *_, best = sorted(sides(figures), key=lambda side: side.win_rate["value"])
    return best, worst


def _spread(figures: Figures) -> str:
    best, worst = _extremes(figures)
    most, least = words.of_games(best.win_rate["value"]), words.share(worst.win_rate["value"])
    return f"{best.name} wins {most} and {worst.name} wins {least}"


def _gap(figures: Figures, of: Between) -> Estimate:
    return figures["role_gap" if of == "role" else "seat_gap"]


def why_unknown(figures: Figures, of: Between = "seat") -> str:
    gap = _gap(figures, of)
    if cut_off.gap_doubt(figures) is not None:
        return "Too many games are unfinished to tell."
    if _hidden_by_few_wins(figures, gap) and not too_few(figures["games"]):
        return "Too few games have a winner to tell."
    return f"Too few games to tell: the gap could be as wide as {words.points(gap['high'])}."


def _hidden_by_few_wins(figures: Figures, gap: Estimate) -> bool:
    """Whether the gap is small only because wins are rare."""
    return figures["fair_share"] / 4 < gap["high"] <= gap_limit(0)


def unfairness(figures: Figures, among: int = 1, of: Between = "seat") -> Size:
    if too_few(figures["games"]):
        # A handful of games throws up wild gaps, so only a rout counts.
        members = figures["roles"] if of == "role" else figures["seats"]
        rates = sorted((each["win_rate"] for each in members), key=lambda rate: rate["value"])
        rout = difference(rates[-1], rates[0])["low"] > figures["fair_share"] / 2
        return Size.LARGE if rout else Size.UNKNOWN
    gap = _gap(figures, of)
    found = cut_off.size_despite(cut_off.gap_doubt(figures), gap, gap_limit(figures["fair_share"]), among)
    return Size.UNKNOWN if found.negligible and _hidden_by_few_wins(figures, gap) else found


def of_seats(results: Figures) -> str:
    noun, gap, solo = side_noun(results), results["seat_gap"], len(results["seats"]) == 1
    if always_won(results):
        who = "The player" if solo else "The players, who are all on one side,"
        return f"{who} won every game, so what is left to judge is how long it takes."
    if not has_rivals(results):
        who = "The player wins" if solo else "The players, who win or lose together, win"
        rate = sides(results)[0].win_rate
        bounds = f" (it could be {words.share(rate['low'])} to {words.share(rate['high'])})"
        rough = rate["high"] - rate["low"] > gap_limit(1)
        return f"{who} {words.of_games(rate['value'])}{bounds if rough else ''}."
    if not anyone_wins(results):
        return f"With no wins to compare, nothing can be said about whether the {noun}s are fair."
    if never_moves(results):
        return f"Nobody made a move, so nothing can be said about whether the {noun}s are fair."
    spread = _spread(results)
    if "seat" in roles_mixed_with(results):
        return f"{spread}, but that does not show whether the {noun}s are fair. {untold(results)}"
    if confounded(results):
        return f"{spread}, but unlike bots kept their seats, so this run cannot tell seat from skill."
    apart = words.points(gap["value"])
    return {
        Size.LARGE: f"The {noun}s are unfair: {spread}, a gap of {apart}.",
        Size.BORDERLINE: f"The {noun}s may be unfair: {spread}, but more games are needed to say whether "
        "the true gap is large enough to matter.",
        Size.SMALL: f"The {noun}s are close to fair: {spread}. That gap of {apart} is real, but under the "
        f"{words.points(gap_limit(results['fair_share']))} that would count as unfair.",
        Size.NONE: f"The {noun}s are fair: {small_gap(gap)}.",
        Size.UNKNOWN: f"Whether the {noun}s are fair is not known. {why_unknown(results)}",
    }[unfairness(results)]


def telling_mirrors(results: ResultsData) -> list[MirrorFigures]:
    """The mirror matches, unless the lineup is already one."""
    return [] if names.play_alike(results["players"]) or never_choose(results) else results["mirrors"]


def of_mirrors(results: ResultsData) -> str:
    mirrors, noun = telling_mirrors(results), side_noun(results)
    if not has_rivals(results) or not any(map(anyone_wins, mirrors)) or "seat" in roles_mixed_with(results):
        return ""
    opening = "With the same bot in every seat"
    if unfair := [each for each in mirrors if unfairness(each, len(mirrors)) is Size.LARGE]:
        gaps = (f"{words.points(each['seat_gap']['value'])} for {each['name']}" for each in unfair)
        return f"{opening}, the {noun}s are unfair by {words.listed(gaps)}."
    if all(unfairness(each).negligible for each in mirrors):
        return f"{opening}, no {noun} has an edge that matters."
    games = min(each["games"] for each in mirrors if not unfairness(each).negligible)
    answer = f"{opening}, these games cannot tell whether the {noun}s are fair."
    return f"{answer} {samples.rests_on(results, games)}".strip()
