"""Games that nobody wins, that several win, or that never finish, and who is blamed."""

from collections.abc import Iterator

from balance.report import words
from balance.report.judge import names
from balance.report.judge.checks import FINE, PROBLEM, UNKNOWN, Check, at_most, excess, status_under
from balance.report.judge.sides import always_won, anyone_wins, has_rivals, never_moves
from balance.report.judge.sizes import FEWEST_CASES, MOSTLY, OFTEN, OFTEN_SHARED, always, happens
from balance.results import Estimate, ResultsData
from balance.results.figures import PlayerFigures

MOST_BLAMED = 4  # in a sentence


def _ways(results: ResultsData) -> Iterator[tuple[str, Estimate, float, str]]:
    """Each way for a game to lack one winner: its path, its share, the limit on that, and a sentence."""
    yield "unfinished", results["unfinished"], OFTEN["unfinished"], of_unfinished(results)
    # Where all are on one side, a game with no winner is simply a loss.
    if has_rivals(results):
        yield "no_winner", results["no_winner"], OFTEN["no_winner"], of_no_winner(results)
        if shared := results.get("shared_win"):
            yield "shared_win", shared, OFTEN_SHARED, of_shared_wins(results)


def broken(results: ResultsData) -> bool:
    return never_moves(results) or not anyone_wins(results) or any(way[1]["value"] >= MOSTLY for way in _ways(results))


def check(results: ResultsData) -> Check:
    if never_moves(results):
        return Check("endings", PROBLEM, "Every game was over before anyone moved.", excess=1)
    if not has_rivals(results) and always(results["no_winner"]):
        sure = results["no_winner"]["low"] >= MOSTLY
        return Check("endings", PROBLEM if sure else UNKNOWN, of_no_winner(results), of_no_winner(results), 1)
    each = [
        Check("endings", status_under(share, limit), text, "", excess(share["value"], limit), at_most(path, limit))
        for path, share, limit, text in _ways(results)
    ]
    worst, *_ = each = sorted(each, key=lambda check: (*check.rank, not check.text))
    alike = [check for check in each if check.status == worst.status]
    said = " ".join(check.text for check in (each if worst.status in (FINE, UNKNOWN) else alike) if check.text)
    sentence = f"{said} {cause_of_unfinished(results) if of_unfinished(results) in said else ''}".strip()
    said = said or _all_end(results)
    if worst.status == UNKNOWN:
        said += " That is too few games to rule out a problem."
    targets = {path: bounds for check in alike for path, bounds in check.targets.items()}
    return worst._replace(text=said, sentence=sentence, targets=targets)


def _all_end(results: ResultsData) -> str:
    how = "with one winner" if "shared_win" in results else "with a winner"
    if not has_rivals(results):
        how = "in a win" if always_won(results) else "in a win or a loss"
    if results["exact"]:
        return f"Every game ends {how}."
    return f"The one game ended {how}." if results["games"] == 1 else f"All {results['games']:,} games ended {how}."


def answer(results: ResultsData) -> list[str]:
    said = [text for *_, text in _ways(results) if text] or [of_no_winner(results) or _all_end(results)]
    return [*said, cause_of_unfinished(results)]


def of_no_winner(results: ResultsData) -> str:
    estimate = results["no_winner"]
    if always(estimate):
        return (
            "With these bots, nobody ever wins."
            if results["exact"]
            else f"Nobody won any of the {results['games']:,} games."
        )
    return f"Nobody wins in {words.of_games(estimate['value'])}." if happens(estimate) else ""


def of_shared_wins(results: ResultsData) -> str:
    shared = results["shared_win"]
    if always(shared):
        return "Every game is a tie, and the win is shared."
    return f"A tie shares the win in {words.of_games(shared['value'])}." if happens(shared) else ""


def _stuck(results: ResultsData) -> float:
    """The part of the unfinished games that were stopped in a round that does not end."""
    return results["stuck"]["value"] / results["unfinished"]["value"] if "stuck" in results else 0


def of_unfinished(results: ResultsData) -> str:
    if not happens(results["unfinished"]):
        return ""
    stopped = words.of_games(results["unfinished"]["value"])
    if stuck := _stuck(results):
        others = "" if stuck > 1 - words.ROUNDING else ", or reached max_rounds,"
        return f"Play was stuck in one round{others} in {stopped}."
    return f"Play was still going after {words.plural(results['scenario']['max_rounds'], 'round')} in {stopped}."


def cause_of_unfinished(results: ResultsData) -> str:
    if not happens(results["unfinished"]):
        return ""
    if _stuck(results):
        return "A round is stopped after 10,000 steps: check that the turn always passes on."
    return "The game can stall, or max_rounds is too low."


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
