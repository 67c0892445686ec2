"""Whether the roles have equal chances, and whether what is said of them depends on who played."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean, variance
from typing import NamedTuple

from balance.report import words
from balance.report.judge import cut_off, fairness
from balance.report.judge.checks import FINE, LOOK, PROBLEM, UNKNOWN, Check, at_most, excess
from balance.report.judge.matchups import Matchups
from balance.report.judge.sides import (
    Competitor,
    always_won,
    anyone_wins,
    has_rivals,
    has_roles,
    never_moves,
    ranked_roles,
    roles_mixed_with,
    untold,
)
from balance.report.judge.sizes import Size, difference, size
from balance.report.judge.skill import Level, at_every, levels
from balance.results import Figures, ResultsData
from balance.results.sizes import gap_limit

STRAY = 3.3  # standard errors: how far the luck of a sample of rivals may carry the best, or the worst, of 50 roles
QUESTIONS = "Balance", "Strongest", "Weakest", "Dominance", "Cycle"


def why_not_judged(figures: Figures) -> str:
    """Empty if the roles' win rates are down to the roles."""
    if not anyone_wins(figures) or never_moves(figures):
        return "No game was played to a win, so there is nothing to compare."
    if always_won(figures):
        return "Every game was won, so there is nothing to compare."
    if not has_rivals(figures) and len(figures["roles"]) <= len(figures["seats"]):
        return "Every role is in every game, and they win or lose together, so they cannot be compared."
    return untold(figures) if roles_mixed_with(figures) else ""


def judged(figures: Figures) -> bool:
    return has_roles(figures) and not why_not_judged(figures)


def ever_present(figures: Figures) -> list[str]:
    """The roles that players named, where the other roles come and go."""
    named = dict.fromkeys(role for player in figures["players"] if (role := player.get("role")))
    return (
        list(named) if len(figures["roles"]) - len(named) > sum(not p.get("role") for p in figures["players"]) else []
    )


def _luck_of_rivals(figures: Figures) -> float:
    """How much of a gap between two roles could come from whom they met, which their intervals leave out."""
    if ever_present(figures):
        return 1  # the others' rates may show only how they fare against those
    if not figures["lineups"]["sample"]:
        return 0
    rates = [[each.win_rate["value"] for each in met.values()] for met in Matchups(figures).of.values()]
    return 2 * STRAY * float(fmean([variance(each) / len(each) for each in rates if len(each) > 1] or [0]) ** 0.5)


def imbalance(figures: Figures, among: int = 1) -> Size:
    """By the same limit as the seats."""
    found, limit = fairness.unfairness(figures, among, "role"), gap_limit(figures["fair_share"])
    if found is Size.LARGE and size(figures["role_gap"], limit + _luck_of_rivals(figures), among) is not Size.LARGE:
        return Size.BORDERLINE
    return found


def extremes(figures: Figures, among: int = 1) -> tuple[str, str]:
    """The strongest role and the weakest. Each is empty unless it is shown to stand apart from the next."""
    ranked = ranked_roles(figures)
    doubt = _luck_of_rivals(figures) + (cut_off.gap_doubt(figures) or 0)

    def apart(higher: Competitor, lower: Competitor) -> bool:
        return size(difference(higher.win_rate, lower.win_rate), doubt + words.ROUNDING, 2 * among) is Size.LARGE

    return ranked[0].name * apart(*ranked[:2]), ranked[-1].name * apart(*ranked[-2:])


def _spread(figures: Figures) -> str:
    best, *_, worst = ranked_roles(figures)
    most, least = (words.share(each.win_rate["value"]) for each in (best, worst))
    return f"{best.name} wins {most} of its games and {worst.name} wins {least}"


def _who(level: Level) -> str:
    sample, present = " a sample of the lineups" * level.figures["lineups"]["sample"], ever_present(level.figures)
    return f"With {level.bots} playing{sample}" + f", and {words.listed(present)} in every game" * bool(present)


def of_gap(level: Level) -> str:
    figures = level.figures
    if why := why_not_judged(figures):
        rates = f"{_spread(figures)}, but that does not rank the roles" if why == untold(figures) else ""
        return f"{_who(level)}, {rates or 'the roles cannot be ranked'}. {why}"
    spread, gap = _spread(figures), words.points(figures["role_gap"]["value"])
    doubt = "more games are needed to say whether the true gap is large enough to matter"
    if fairness.unfairness(figures, of="role") is Size.LARGE:
        doubt = "that gap could come from which rivals each one met"
    said = {
        Size.LARGE: f"the roles are unbalanced: {spread}, a gap of {gap}.",
        Size.BORDERLINE: f"the roles may be unbalanced: {spread}, but {doubt}.",
        Size.SMALL: f"the roles are close to balanced: {spread}. That gap of {gap} is real, but under the "
        f"{words.points(gap_limit(figures['fair_share']))} that would matter.",
        Size.NONE: f"the roles are balanced overall: {fairness.small_gap(figures['role_gap'])}.",
        Size.UNKNOWN: f"whether the roles are balanced is not known. {fairness.why_unknown(figures, 'role')}",
    }[imbalance(figures)]
    return f"{_who(level)}, {said}"


def of_extremes(figures: Figures) -> str:
    if why_not_judged(figures) or not imbalance(figures).notable or len(figures["roles"]) == 2:
        return ""
    best, worst = extremes(figures)
    if best and worst:
        return f"{best} is the strongest, and {worst} the weakest."
    if best or worst:
        known, other = ("strongest", "weakest") if best else ("weakest", "strongest")
        return f"{best or worst} is the {known}, but no one role is shown to be the {other}."
    return "No one role is shown to be the strongest, or the weakest."


def check(results: ResultsData) -> Check | None:
    if not has_roles(results):
        return None
    own, *others = levels(results)
    if why := why_not_judged(results):
        return Check("roles", UNKNOWN, why, of_gap(own))
    status, matchups = fairness.STATUSES.get(imbalance(results), FINE), Matchups(results)
    gap, limit = results["role_gap"], gap_limit(results["fair_share"])
    best, *_, worst = ranked_roles(results)
    if status == UNKNOWN:
        text = f"{fairness.why_unknown(results, 'role')} That is with {own.bots} playing."
    elif status == FINE:
        text = f"{_who(own)}, {fairness.small_gap(gap)}."
    else:
        text = f"{_who(own)}, the win rate of {best.name} is {words.points(gap['value'])} above that of {worst.name}."
    text += " There is a cycle." * bool(matchups.cycle)
    sizes = [(each.bots, imbalance(each.figures, len(others))) for each in others if judged(each.figures)]
    if status != PROBLEM and (unbalanced := [bots for bots, found in sizes if found is Size.LARGE]):
        status, text = LOOK, f"{text} They are unbalanced with {unbalanced[0]}."
    elif status == PROBLEM and (balanced := [bots for bots, found in sizes if found.negligible]):
        text += f" They are balanced with {balanced[0]}."
    sentence = " ".join([of_gap(own), *matchups.sentences()])
    return Check("roles", status, text, sentence, excess(gap["value"], limit), at_most("role_gap", limit))


class Answer(NamedTuple):
    """What one level's games say to one of the QUESTIONS."""

    clause: str
    dull: bool = False  # not worth a word in the verdict while it holds at every level
    firm: bool = True  # false if it rests on a lead so slight that other games could miss it by chance
    covers: str = ""  # another answer's clause, which then goes without saying


def _of_cycle(cycle: list[str], firm: bool) -> Answer:
    return Answer(f"there is a cycle ({' beats '.join(cycle)})", firm=firm)


def _in_short(given: Iterable[Answer | None]) -> str:
    found = [each for each in given if each]
    told = [each for each in found if not each.dull and each.clause not in (other.covers for other in found)]
    return words.listed(each.clause for each in told or found)


def answers(figures: Figures, among: int = 1, others: Sequence[Matchups] = ()) -> dict[str, Answer]:
    """By question, without those that its games leave open. `others` are those that they will be set against."""
    found, gap, matchups = dict[str, Answer](), imbalance(figures, among), Matchups(figures)
    if gap is Size.LARGE or gap.negligible:
        found["Balance"] = Answer(f"the roles are {'un' * (gap is Size.LARGE)}balanced")
    many = len(matchups.roles) > 2

    def firm(wins: list[tuple[str, str]]) -> bool:
        reversed_ = any(winner in each.beaten_by(loser) for each in others for winner, loser in wins)
        return reversed_ or all(matchups.of[winner][loser].size is Size.LARGE for winner, loser in wins)

    if gap.notable:
        best, worst = extremes(figures, among)
        found |= {"Strongest": Answer(f"{best} is {'strongest' if many else 'stronger'}")} if best else {}
        found |= {"Weakest": Answer(f"{worst} is weakest")} if worst and many else {}
    if many and matchups.meetings:
        if best := matchups.dominant:
            sure = firm([(best, rival) for rival in matchups.of[best]])
            found["Dominance"] = Answer(f"{best} beats every other role", False, sure, f"{best} is strongest")
        elif matchups.none_dominates:
            found["Dominance"] = Answer("no role dominates", dull=True)
        if cycle := matchups.cycle:
            found["Cycle"] = _of_cycle(cycle, firm([*pairwise(cycle)]))
        elif matchups.no_cycle:
            found["Cycle"] = Answer("there is no cycle", dull=True)
    return found


def comparable_levels(results: ResultsData) -> list[Level]:
    """Those at which the roles can be judged, if there are several."""
    found = [each for each in levels(results) if judged(each.figures)] if has_roles(results) else []
    return found if len(found) > 1 else []


def by_question(found: Sequence[Level]) -> dict[str, list[Answer | None]]:
    """Each level's answer, to each question that any of them answers."""
    tables = [Matchups(level.figures) for level in found]
    each = [answers(level.figures, len(found), tables) for level in found]
    rows = {question: [given.get(question) for given in each] for question in QUESTIONS}
    if all(cycles := [table.cycle for table in tables]):  # there may be many, of which each level names only one
        links = [link for cycle in cycles for link in pairwise(cycle)]
        if shared := next((cycle for cycle in cycles if all(table.has(cycle) for table in tables)), None):
            rows["Cycle"] = [_of_cycle(shared, firm=True)] * len(found)
        elif all(other in table.may_beat(one) for table in tables for one, other in links):
            rows["Cycle"] = [_of_cycle(cycle, firm=False) for cycle in cycles]
    return {question: row for question, row in rows.items() if any(row)}


def differs(row: Sequence[Answer | None]) -> bool:
    """Whether two levels are shown to contradict each other. One that only leaves a question open does not."""
    return len({each.clause for each in row if each and each.firm}) > 1


def of_levels(results: ResultsData) -> str:
    if not (found := comparable_levels(results)):
        return ""
    rows, bots = list(by_question(found).values()), [level.bots for level in found]
    agreed = [row for row in rows if len({each and each.clause for each in row}) == 1]
    held = _in_short(row[0] for row in agreed)
    rest = [row for row in rows if row not in agreed and any(each and not each.dull for each in row)]
    everywhere = at_every(found)
    said = [f"{words.capital(everywhere)}, {held}."] if held else []
    if any(map(differs, rest)):
        first, *others = _by_level(bots, sorted(rest, key=lambda row: not differs(row)))
        said.insert(0, f"It matters who plays: {first}; but {'; and '.join(others)}.")
    elif rest:
        said.append(f"The rest is not shown at every level: {'; '.join(_by_level(bots, rest))}.")
    return " ".join(said) or f"These games cannot tell whether the roles fare the same {everywhere}."


def _by_level(bots: Sequence[str], rows: Sequence[Sequence[Answer | None]]) -> Iterator[str]:
    """Such as "with mcts, Hare is strongest"."""
    for who, column in zip(bots, zip(*rows, strict=True), strict=True):
        if clauses := _in_short(column):
            yield f"with {who}, {clauses}"
