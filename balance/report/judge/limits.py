"""How far the figures can be trusted: too few games, the precision reached, and analyses that were left out."""

from collections.abc import Iterator

from balance.report import words
from balance.report.judge import names, samples
from balance.report.judge.findings import Finding, Priority
from balance.report.judge.sides import has_rivals, never_choose
from balance.report.judge.sizes import happens, too_few
from balance.results import Extra, ResultsData

# What each analysis gives, and how to insist on it.
ANALYSES: dict[Extra, tuple[str, str]] = {
    "best_response": ("Best responses", "add --best-response"),
    "actions": ("The values of actions", "list actions under analyses"),
    "variants' actions": ("The values of actions in the variants", "list actions under analyses"),
    "positions": ("The values of actions in a position", "list actions under analyses"),
    "mirror": ("Mirror matches", "list mirror under analyses"),
    "choice worth": ("The cards’ choice worths", "list cards under analyses"),
    "prices": ("Trials of other costs", "list prices under analyses"),
}
SEARCHING = "lookahead", "optimal", "best-response", "mcts"  # bots that use all that they are shown


def findings(results: ResultsData) -> Iterator[Finding]:
    if too_few(results["games"]):
        games = words.plural(results["games"], "game")
        yield Finding(Priority.FEW_GAMES, f"With only {games}, every figure is rough: play more.")
    if cheats := peeking(results):
        sees = "sees" if len(cheats) == 1 else "see"
        yield Finding(Priority.FEW_GAMES, f"{words.listed(cheats)} {sees} every secret, as no real player could.")
    if "precision" in results:
        reached = results["precision"]["stopped"] == "reached"
        yield Finding(Priority.PRECISION_REACHED if reached else Priority.PRECISION_MISSED, why_stopped(results))


def could_hide_things(results: ResultsData) -> bool:
    """Whether it is a designer's own game between rivals, and declares no secrets. The built-in games have none."""
    return results["game"]["name"].endswith(".py") and has_rivals(results) and "secrets" not in results["game"]


def peeking(results: ResultsData) -> list[str]:
    """The scenario's players who see every secret."""
    bots = [bot for bot in results.get("bots", []) if bot.get("peeks") and results["game"].get("secrets")]
    return [each["name"] for each in results["players"] if any(names.play_alike([each, bot]) for bot in bots)]


def may_have_peeked(results: ResultsData) -> bool:
    """Whether a win rate could come from a searching bot's sight of what players would not see."""
    return could_hide_things(results) and any(player["bot"] in SEARCHING for player in results["players"])


def within(share: float) -> str:
    return f"±{100 * share:.3g} point{'s' * (share != 0.01)}"


def why_stopped(results: ResultsData) -> str:
    precision, games = results["precision"], words.plural(results["games"], "game")
    wanted, reached = within(precision["wanted"]), within(precision["reached"])
    what = "each seat’s and player’s win rate" + ", and each variant’s change in it," * bool(results["variants"])
    if precision["stopped"] == "reached":
        fewest = ", the fewest that it plays," if results["games"] == precision["least"] else ""
        return f"The run stopped after {games}{fewest} because {what} was known to {wanted}."
    why = "stopped at its maximum of" if precision["stopped"] == "most games" else "was interrupted after"
    needed = words.fixed(float(f"{precision['needed']:.2g}"))
    return f"The run {why} {games}, with {what} known to {reached}; {wanted} would take about {needed} games."


def notes(results: ResultsData) -> Iterator[str]:
    """What the figures lack or assume."""
    yield from _left_out(results)
    if skipped := results["sweep"]["skipped"] if "sweep" in results else []:
        points = words.some([names.point(results, each["point"]) for each in skipped], 2)
        yield f"The sweep skipped {points}, which the rules forbid. {skipped[0]['reason']}"
    if results["exact"] and happens(results["unfinished"]):
        yield "Some games are unfinished, so the median and the worst 1 in 20 of turns and time are estimates."
    if could_hide_things(results) and not never_choose(results):
        yield "Every bot saw the whole state: nothing, such as a hand or a bid, was hidden from it."
    elif results["game"].get("secrets") == [] and any(player["bot"] in SEARCHING for player in results["players"]):
        yield "The game hides moves, but declares no secrets in its state, so every bot saw all of that."


def _left_out(results: ResultsData) -> Iterator[str]:
    for name, reason in results.get("left_out", {}).items():
        what, how = ANALYSES[name]
        if name == "variants' actions" and any(variant["action_games"] for variant in results["variants"]):
            what = "The values of actions at the sweep’s points"
        if reason == "secrets":
            yield f"{what} were left out, because they would see what the game hides."
            continue
        why, how = {
            "slow": ("they would take long", how),
            "memory": ("they need more memory", "raise --memory"),
            "max_rounds": (
                "perfect play ignores max_rounds, without which the game is too large",
                "give it an end of its own, or add --best-response with more --memory",
            ),
            "bot": ("a bot took an action that was withheld to measure its worth", "have it check can(legal, action)"),
            "budget": ("the analyses’ budget would give each too few games", samples.larger_budget(results)),
        }[reason]
        yield f"{what} were left out, because {why}. To get them, {how}."
