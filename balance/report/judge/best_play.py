"""What perfect play would win, how it plays, and where the game's bots fall short of it."""

from collections.abc import Iterator
from itertools import groupby

from balance.report import words
from balance.report.judge import names
from balance.report.judge.findings import Finding, Priority
from balance.results import ResultsData
from balance.results.commands import BestPlay, BotSlips, Slip
from balance.results.sizes import WIN_CHANGE

NEGLIGIBLE = 1e-7  # a gain no larger is the solver's rounding
MOST_RUNS = 4  # of neighbouring places, in a sentence


def findings(results: ResultsData) -> Iterator[Finding]:
    yield Finding(Priority.COMMAND_ANSWER, of_value(results) or of_best_responses(results))


def of_value(results: ResultsData) -> str:
    """The game's value, where both sides are perfect."""
    players, drawn = results["players"], results["no_winner"]["value"]
    if len(players) != 2 or any(player["bot"] != "optimal" or player["mistakes"] for player in players):
        return ""
    if drawn > 1 - NEGLIGIBLE:
        return "With perfect play on both sides, every game is a draw."
    rates = [f"{seat['name']} wins {words.of_games(seat['win_rate']['value'])}" for seat in results["seats"]]
    rates += [f"nobody wins {words.of_games(drawn)}"] if drawn > NEGLIGIBLE else []
    return f"With perfect play on both sides, {words.listed(rates)}."


def of_best_responses(results: ResultsData) -> str:
    if not (responses := results.get("best_responses")):
        return ""
    players, most = results["players"], max(responses, key=lambda each: each["gain"]["value"])
    player, wins, gain = players[most["player"] - 1], words.of_games(most["win_rate"]["value"]), most["gain"]["value"]
    if gain <= NEGLIGIBLE:
        if len(responses) < len(players) or len(players) == 1:
            return f"Playing perfectly, {player['name']} wins {wins}: nobody could do better in that place."
        return "No player could win more often by playing differently: each is already a best response."
    if gain < WIN_CHANGE:
        return f"These bots are hard to exploit: perfect play would gain at most {words.points(gain)}."
    who = names.label(player, players) if len(players) > 1 else names.strategy(player)
    return f"In place of {who}, perfect play would win {wins}, {words.points(gain)} more."


def when_best(play: BestPlay, kind: str, noun: str) -> str:
    """How often, and where, it is best to take this kind of action."""
    column = play["moves"].index(kind)
    offers = [(row["place"], move) for row in play["by_place"] if (move := row["moves"][column])]
    if not (best := sum(move["offered"] * move["best"] for _, move in offers)):
        return f"{words.quoted(kind)} is never a best move."
    share = best / sum(move["offered"] for _, move in offers)
    said = f"{words.quoted(kind)} is a best move in {words.share(share)} of the positions that allow it"
    runs = [[at for at, _ in run] for good, run in groupby(offers, lambda pair: pair[1]["best"] > 0.5) if good]
    if not play["has_places"] or not runs or len(runs) > MOST_RUNS:
        return f"{said}."
    spans = words.listed(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{said}, and in most of those at {noun} {spans}."


def of_slips(play: BestPlay, bot: BotSlips, noun: str) -> str:
    if not bot["worst"]:
        return f"The bot {bot['bot']} makes a best move in every position that perfect play meets."
    worst = bot["worst"][0]
    where = f" at {noun} {worst['place']}" if play["has_places"] and worst["place"] >= 0 else ""
    return (
        f"The bot {bot['bot']} misses the best move in {words.share(bot['share'])} of decisions, and loses "
        f"most{where}, by choosing {words.quoted(worst['move'])} over {better(worst, words.quoted(worst['better']))}."
    )


def better(slip: Slip, name: str) -> str:
    """The better move by this name, unless the bot's own move has the same one."""
    return "a different one" if slip["better"] == slip["move"] else name
