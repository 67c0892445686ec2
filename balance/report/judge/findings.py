"""Findings, and the order in which the verdict takes them."""

import re
from collections.abc import Iterable
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from balance.results import ResultsData


class Priority(IntEnum):
    """What a finding says, from the most pressing to what only fills a short verdict."""

    SEARCH_ANSWER = auto()  # it says whose figures all the rest are
    BROKEN = auto()  # most games have no result, so no other figure means much
    COMMAND_ANSWER = auto()  # of a tournament or a solve
    SWEEP_ANSWER = auto()
    ROLES_ASKED_BY_TITLE = auto()  # such a run was set up to compare them
    VARIANT_ON_TARGET = auto()
    ONE_PLAYER_VARIANT = auto()
    WORST_PROBLEM = auto()
    ASKED_BY_TITLE = auto()  # any finding below moves up to here if the title asks about it
    FEW_GAMES = auto()
    PRECISION_MISSED = auto()
    PROBLEM = auto()
    WIN_RATE = auto()  # of a game with no rivals
    ROLES = auto()
    CARDS = auto()
    FIRST_VARIANT = auto()
    WORTH_A_LOOK = auto()
    FAIR_SEATS = auto()
    LENGTH = auto()
    SECOND_VARIANT = auto()
    PRECISION_REACHED = auto()
    BEST_STRATEGY = auto()
    MIRROR_MATCHES = auto()
    ACTION_VALUE = auto()
    OTHER_CHECK = auto()


Topic = Enum("Topic", ["SEATS", "ROLES", "CARDS", "LENGTH", "NO_WINNER", "ACTION", "VARIANT", "CONCLUSIONS", "OTHER"])
# What a title says to ask about a topic. The last word may go on, as "seat" does in "seats".
ASKED_WITH = {
    Topic.SEATS: ("fair", "unfair", "seat", "going first", "turn order"),
    Topic.ROLES: ("role", "faction", "character", "matchup", "hero", "classes", "which class", "which deck"),
    Topic.CARDS: ("card", "cost", "price", "broken", "overpowered"),
    Topic.LENGTH: ("how long", "length", "minutes"),
    Topic.NO_WINNER: ("no winner", "nobody win"),
    Topic.CONCLUSIONS: ("conclusion",),
}
SHORTEST_WORD = 5  # by which a title can name a variant
SHORTEST_ROLE = 3  # letters, since a role may be called A
COMMON_WORDS = "players games rounds turns seats"  # like the game's title, these name no variant


class Finding(NamedTuple):
    """A sentence that competes for the verdict. An empty one is dropped."""

    priority: Priority
    text: str
    topic: Topic = Topic.OTHER
    name: str = ""  # of the kind of action, or the variant, that it is about


def by_priority(findings: Iterable[Finding], results: ResultsData) -> list[Finding]:
    def order(finding: Finding) -> tuple[Priority, Priority]:
        if_asked = Priority.ROLES_ASKED_BY_TITLE if finding.topic is Topic.ROLES else Priority.ASKED_BY_TITLE
        return min(finding.priority, if_asked) if _title_asks(results, finding) else finding.priority, finding.priority

    return sorted((finding for finding in findings if finding.text), key=order)


def _title_asks(results: ResultsData, finding: Finding) -> bool:
    title, name = results["scenario"]["title"].lower(), finding.name.lower()
    if finding.topic is Topic.VARIANT:
        common = f"{results['game']['title']} {COMMON_WORDS}".lower()
        shared = set(re.findall(r"\w+", name)) & set(re.findall(r"\w+", title))
        return any(len(word) >= SHORTEST_WORD and word not in common for word in shared)
    if finding.topic is Topic.ROLES:
        roles = (role["name"].lower() for role in results["roles"] if len(role["name"]) >= SHORTEST_ROLE)
        if any(re.search(rf"\b{re.escape(role)}\b", title) for role in roles):
            return True
    stem = name.removesuffix("e")  # of an action's name, so that "evading" asks about "evade"
    phrases = (stem,) if stem else ASKED_WITH.get(finding.topic, ())
    return any(title.startswith(phrases, word.start()) for word in re.finditer(r"\w+", title))
