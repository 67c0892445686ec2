"""Whether players have choices, and whether those matter."""

from balance.report import words
from balance.report.judge import actions, samples
from balance.report.judge.checks import FINE, LOOK, UNKNOWN, Check, not_measured
from balance.report.judge.flow import FEW_CHOICES
from balance.report.judge.sides import anyone_wins, never_choose
from balance.report.judge.sizes import Size, too_few
from balance.results import ResultsData

MOST_NAMED = 2  # kinds of action


def check(results: ResultsData) -> Check:
    if never_choose(results):
        return Check("choices", LOOK, "Players never had a choice, so luck alone decides.")
    worths = [each for each in actions.worth(results) if each.offered]
    games = max((each["games"] for each in results["positions"].values()), default=0)
    sample = words.plural(games, "game")
    unforced = " over another move" * bool(results["game"].get("has_moves"))
    if untried := [each.kind for each in worths if actions.unused(results, each.kind, "chosen")]:
        return Check("choices", LOOK, f"No bot chose {_named(untried)}{unforced} in {sample}. Try one that does.")
    if small := [each.kind for each in worths if each.size.negligible]:
        return Check("choices", LOOK, _too_small(results, small))
    turns = results["flow"]["choices"]["share_of_turns"] if "flow" in results else None
    if turns and turns["high"] < FEW_CHOICES:
        return Check("choices", LOOK, f"Only {words.share(turns['value'])} of turns offer a choice.")
    unseen = [each.kind for each in actions.worth(results) if not each.offered]
    if unseen and not results["game"].get("has_moves"):  # where a phase often has one class of moves to itself
        more = samples.how_to_get_more(results, games) if too_few(games) else ""
        return Check("choices", LOOK, f"In {sample}, no player could choose {_named(unseen)}. {more}".strip())
    if unsure := [each.kind for each in worths if each.size is not Size.LARGE]:
        text = f"More games are needed to weigh {_named(unsure)}."
        more = samples.how_to_get_more(results, samples.action_games(results, unsure[0]))
        return Check("choices", UNKNOWN, f"{text} {more}".strip())
    if worths and (most := worths[0]).value:
        size = words.points(most.value["value"])
        each = "Each kind that is ever a choice against another" if unseen else "Each kind"
        return Check("choices", FINE, f"{each} matters: {words.quoted(most.kind)} moves a win rate by {size}.")
    if not anyone_wins(results):
        return Check("choices", UNKNOWN, "There are no wins to weigh them by.")
    if "actions" not in results["scenario"]["analyses"] or results["partial"]:
        return not_measured("choices", "actions", results)
    return Check("choices", UNKNOWN, "Not measured: no kind of action was weighed.")


def _too_small(results: ResultsData, kinds: list[str]) -> str:
    """Of kinds that move no win rate by enough to matter. Those that are shown to be idle come first."""
    seldom = [kind for kind in kinds if actions.seldom_chosen(results, kind)]
    unseen = [kind for kind in kinds if actions.maybe_unused(results, kind)]
    if idle := [kind for kind in kinds if kind not in seldom + unseen]:
        return f"With these bots, {_named(idle)} {'make' if idle[1:] else 'makes'} no difference that matters."
    if seldom:
        return (
            f"With these bots, {_named(seldom)} {'are' if seldom[1:] else 'is'} chosen too seldom to move a win rate."
        )
    return f"Taking away {_named(unseen)} changed nothing: unused, or as good as another action."


def _named(kinds: list[str]) -> str:
    return words.some(list(map(words.quoted, kinds)), MOST_NAMED)
