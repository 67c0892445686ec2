"""Whether players have choices, and whether those matter."""

from balance.report import words
from balance.report.judge import actions, samples
from balance.report.judge.checks import FINE, LOOK, UNKNOWN, Check, not_measured
from balance.report.judge.flow import FEW_CHOICES
from balance.report.judge.sides import anyone_wins, never_choose
from balance.report.judge.sizes import Size
from balance.results import ResultsData

MOST_NAMED = 2  # kinds of action


def check(results: ResultsData) -> Check:
    if never_choose(results):
        return Check("choices", LOOK, "Players never had a choice, so luck alone decides.")
    worths = [each for each in actions.worth(results) if each.offered]
    sample = words.plural(max((each["games"] for each in results["positions"].values()), default=0), "game")
    if untried := [words.quoted(each.kind) for each in worths if actions.unused(results, each.kind, "chosen")]:
        return Check("choices", LOOK, f"No bot chose {words.some(untried, MOST_NAMED)} in {sample}. Try one that does.")
    small = [each.kind for each in worths if each.size.negligible]
    if idle := [words.quoted(kind) for kind in small if not actions.seldom_chosen(results, kind)]:
        text = f"{words.some(idle, MOST_NAMED)} {'makes' if len(idle) == 1 else 'make'} no difference that matters"
        return Check("choices", LOOK, f"With these bots, {text}.")
    if small:
        text = f"{words.some(list(map(words.quoted, small)), MOST_NAMED)} {'is' if len(small) == 1 else 'are'} chosen"
        return Check("choices", LOOK, f"With these bots, {text} too seldom to move a win rate.")
    turns = results["flow"]["choices"]["share_of_turns"] if "flow" in results else None
    if turns and turns["high"] < FEW_CHOICES:
        return Check("choices", LOOK, f"Only {words.share(turns['value'])} of turns offer a choice.")
    if unseen := [words.quoted(each.kind) for each in actions.worth(results) if not each.offered]:
        return Check("choices", LOOK, f"In {sample}, no player could choose {words.some(unseen, MOST_NAMED)}.")
    if unsure := [each.kind for each in worths if each.size is not Size.LARGE]:
        text = f"More games are needed to weigh {words.some(list(map(words.quoted, unsure)), MOST_NAMED)}."
        more = samples.how_to_get_more(results, samples.action_games(results, unsure[0]))
        return Check("choices", UNKNOWN, f"{text} {more}".strip())
    if worths and (most := worths[0]).value:
        size = words.points(most.value["value"])
        return Check("choices", FINE, f"Each kind matters: {words.quoted(most.kind)} moves a win rate by {size}.")
    if not anyone_wins(results):
        return Check("choices", UNKNOWN, "There are no wins to weigh them by.")
    if "actions" not in results["scenario"]["analyses"] or results["partial"]:
        return not_measured("choices", "actions", results)
    return Check("choices", UNKNOWN, "Not measured: no kind of action was weighed.")
