"""The scorecard: every check, worst first."""

from collections.abc import Iterator

from balance.report import words
from balance.report.judge import choices, endings, events, fairness, flow, length, roles, strategy, targets
from balance.report.judge.cards import answer as cards
from balance.report.judge.cards import skill as cards_by_skill
from balance.report.judge.checks import LOOK, PROBLEM, Check
from balance.report.judge.findings import Finding, Priority, Topic
from balance.report.judge.sides import side_noun
from balance.results import CheckName, ResultsData
from balance.results.checks import check_of
from balance.results.figures import MET, MISSED

CHECKS = (
    roles.check,
    fairness.check,
    cards.check,
    length.check,
    endings.check,
    flow.check,
    strategy.check,
    choices.check,
    events.check,
)
TOPICS: dict[CheckName, Topic] = {
    "roles": Topic.ROLES,
    "cards": Topic.CARDS,
    "seats": Topic.SEATS,
    "length": Topic.LENGTH,
    "endings": Topic.NO_WINNER,
}
# Where the verdict tells a check that shows nothing wrong.
OTHERWISE: dict[CheckName, Priority] = {
    "roles": Priority.ROLES,
    "cards": Priority.CARDS,
    "seats": Priority.FAIR_SEATS,
    "length": Priority.LENGTH,
    "strategy": Priority.BEST_STRATEGY,
}
BY_SKILL = {"roles": roles.of_levels, "cards": cards_by_skill.of_levels}
MOST_FIRST = 2  # problems that come before what the title asks


def scorecard(results: ResultsData) -> list[Check]:
    """Without the checks that do not apply, such as the seats of a game for one."""
    found = (_with_targets(check, results) for judge in CHECKS if (check := judge(results)))
    return sorted(found, key=lambda check: check.rank)


def _with_targets(check: Check, results: ResultsData) -> Check:
    """The designer's own targets have the last word on what is a problem."""
    own = results.copy()
    own["targets"] = [target for target in results["targets"] if check_of(target["path"]) == check.name]
    if targets.having(own, MISSED):
        missed = f"Off target: {targets.misses(own)}."
        if check.status == PROBLEM:
            return check
        sentence = f"{check.sentence} {missed}".strip()
        # A figure at twice its bound counts as halfway to the worst.
        excess = min(targets.shortfall(own), 1) / 2
        aims = {each["path"]: results["scenario"]["targets"][each["path"]] for each in targets.having(own, MISSED)}
        return Check(check.name, PROBLEM, missed, sentence, excess, aims)
    met = {target["path"] for target in targets.having(own, MET)}
    if check.status == PROBLEM and check.targets and (met >= check.targets.keys() or "card_gap" in met):
        return check._replace(status=LOOK, text=f"{check.text} That meets your target.")
    return check


def label(check: CheckName, results: ResultsData) -> str:
    return words.capital(f"{side_noun(results)}s" if check == "seats" else check)


def findings(results: ResultsData) -> Iterator[Finding]:
    for place, check in enumerate(scorecard(results)):
        if check.name == "endings" and endings.broken(results):
            priority = Priority.BROKEN
        elif check.status == PROBLEM:
            priority = Priority.WORST_PROBLEM if place < MOST_FIRST else Priority.PROBLEM
        elif check.status == LOOK and check.name not in BY_SKILL:
            priority = Priority.WORTH_A_LOOK
        else:
            priority = OTHERWISE.get(check.name, Priority.OTHER_CHECK)
        sentence = check.sentence or (check.text if check.status == PROBLEM else "")
        yield Finding(priority, sentence, TOPICS.get(check.name, Topic.OTHER))
        if check.name in BY_SKILL:  # what other bots found belongs right after it
            yield Finding(priority, BY_SKILL[check.name](results), TOPICS[check.name])
