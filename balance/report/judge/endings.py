"""Games that nobody wins, games that never finish, and who is blamed."""

from collections.abc import Iterator

from balance.report import words
from balance.report.judge import names
from balance.report.judge.findings import Finding, Priority, Topic
from balance.report.judge.sides import has_rivals
from balance.report.judge.sizes import FEWEST_CASES, OFTEN, always, happens
from balance.results import ResultsData
from balance.results.figures import PlayerFigures

MOSTLY = 0.5  # of games
MOST_BLAMED = 4  # in a sentence


def findings(results: ResultsData) -> Iterator[Finding]:
    no_winner, unfinished = results["no_winner"]["value"], results["unfinished"]["value"]
    priority = Priority.OFTEN_UNFINISHED if unfinished >= OFTEN["unfinished"] else Priority.SELDOM_UNFINISHED
    yield Finding(Priority.MOSTLY_UNFINISHED if unfinished >= MOSTLY else priority, of_unfinished(results))
    # Where all are on one side, a game with no winner is simply a loss, and the win rate has said so.
    if has_rivals(results):
        priority = Priority.OFTEN_NO_WINNER if no_winner >= OFTEN["no_winner"] else Priority.SELDOM_NO_WINNER
        priority = Priority.MOSTLY_NO_WINNER if no_winner >= MOSTLY else priority
        yield Finding(priority, of_no_winner(results), Topic.NO_WINNER)
    elif not happens(results["unfinished"]):
        cap = words.plural(results["scenario"]["max_rounds"], "round")
        yield Finding(Priority.NEVER_UNFINISHED, f"No game was still going after {cap}.")


def of_no_winner(results: ResultsData) -> str:
    estimate = results["no_winner"]
    if always(results["unfinished"]):
        return ""
    if always(estimate):
        return "Nobody ever wins: every game ended without a winner."
    if happens(estimate):
        return f"Nobody wins in {words.of_games(estimate['value'])}."
    text = "Every game that finished had a winner" if happens(results["unfinished"]) else "Every game had a winner"
    if results["exact"]:
        return text.replace("finished", "finishes").replace("had", "has") + "."
    return f"{text}. If a game can end without one, that happens in at most {words.of_games(estimate['high'])}."


def of_unfinished(results: ResultsData) -> str:
    if not happens(results["unfinished"]):
        return ""
    cap = words.plural(results["scenario"]["max_rounds"], "round")
    stopped = words.of_games(results["unfinished"]["value"])
    return f"Play was still going after {cap} in {stopped}: the game can stall, or max_rounds is too low."


def of_blame(results: ResultsData, chance: str) -> str:
    """`chance` is what the game blames when it blames no player."""
    total = results["no_winner"]["value"]
    if not results["exact"] and (count := round(total * results["games"])) < FEWEST_CASES:
        return f"That is {words.plural(count, 'game')} in this run, too few to say who is usually blamed."
    players, alike = results["players"], dict[str, list[PlayerFigures]]()
    for player in players:
        alike.setdefault(names.short_strategy(player, players), []).append(player)
    shares = {chance: results["blamed_on_chance"]["value"]}
    for bot, group in alike.items():
        name = names.label(group[0], players) if len(group) == 1 else f"the {len(group)} {bot} players"
        shares[name] = sum(player["blamed"]["value"] for player in group)
    order = sorted((name for name in shares if shares[name]), key=lambda name: -shares[name])
    parts = (f"{name} in {words.share(shares[name] / total)}" for name in order[:MOST_BLAMED])
    return f"The blame falls on {words.listed(parts)} of those games."
