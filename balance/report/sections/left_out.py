"""Analyses that were left out, and how to get it."""

from collections.abc import Iterator

from balance.report.blocks import Bullets, Panel, Results
from balance.report.sizes import happens

ORDER = 95
ANALYSES = {
    "best_response": ("Best responses", "add --best-response"),
    "actions": ("The values of actions", "list actions under analyses"),
    "variants' actions": ("The values of actions in the variants", "list actions under analyses"),
    "mirror": ("Mirror matches", "list mirror under analyses"),
}


def sentences(results: Results) -> list[str]:
    said = []
    for name, reason in (results.get("left_out") or {}).items():
        what, how = ANALYSES[name]
        why, how = {
            "slow": ("they would take long", how),
            "memory": ("they need more memory", "raise --memory"),
            "bot": ("a bot took an action that was withheld to measure its worth", "have it check can(legal, action)"),
        }[reason]
        said.append(f"{what} were left out, because {why}. To get them, {how}.")
    return said


def first_screen(results: Results) -> Iterator[Panel]:
    said = sentences(results)
    if results.get("exact") and happens(results["unfinished"]):
        said.append("Some games are unfinished, so the median and the worst 1 in 20 of turns and time are estimates.")
    if said:
        yield Panel("Limits of these figures", [Bullets(said)])
