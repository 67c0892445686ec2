"""How long a game lasts."""

from balance.report import words
from balance.report.judge.checks import FINE, LOOK, UNKNOWN, Check
from balance.report.judge.cut_off import mean_rounds
from balance.report.judge.sides import never_moves
from balance.report.judge.sizes import MOSTLY, always, happens, too_few
from balance.results import ResultsData

LONG_TAIL, FEW_ROUNDS = 3, 5  # the worst 1 in 20 drags at this many times the median, if it is this many rounds more


def check(results: ResultsData) -> Check:
    rounds, stopped, sentence = results["rounds"], results["unfinished"]["value"], of_typical(results)
    if stopped >= MOSTLY or never_moves(results):
        return Check("length", UNKNOWN, "Most games were not played to an end.")
    time = words.time(results["minutes"]["median"])
    text = f"Median {words.plural(rounds['median'], 'round')}, mean {mean_rounds(results)}: about {time}."
    if too_few(results["games"]):
        return Check("length", UNKNOWN, f"{text} Too few games to be sure.", sentence)
    longest = max(LONG_TAIL * rounds["median"], rounds["median"] + FEW_ROUNDS)
    if rounds["p95"] > longest:
        text += f" The worst 1 in 20 lasts {words.number(rounds['p95'])} or more."
        return Check("length", LOOK, text, sentence)
    if stopped >= 0.05:
        return Check("length", UNKNOWN, f"{text} The longest were cut off.", sentence)
    return Check("length", FINE, text, sentence)


def of_typical(results: ResultsData) -> str:
    rounds, stopped = results["rounds"], results["unfinished"]["value"]
    if stopped >= MOSTLY:
        return "How long a game lasts is unknown: the typical one was stopped before its end."
    if never_moves(results):
        return "Every game was over before anyone moved."
    pace, minutes = words.plural(results["scenario"]["seconds_per_turn"], "second"), results["minutes"]["median"]
    typical = (
        f"A typical game lasts {words.plural(rounds['median'], 'round')} (the mean is {mean_rounds(results)}), or "
        f"about {words.time(minutes)} at {pace} a turn"
    )
    if stopped >= 0.05:
        return f"{typical}; the longest do not finish."
    if too_few(results["games"]):
        return f"{typical}."
    if rounds["p95"] == rounds["median"]:
        return f"{typical}, and few last longer."
    return f"{typical}; 19 in 20 are over within {words.plural(rounds['p95'], 'round')}."


def of_range(results: ResultsData) -> str:
    lengths = [length for length, count in enumerate(results["rounds"]["histogram"]) if count]
    if happens(results["unfinished"]):
        cap = words.plural(results["scenario"]["max_rounds"], "round")
        return "" if always(results["unfinished"]) else f"Unfinished games are counted as lasting {cap}."
    if results["exact"] or not lengths or never_moves(results):
        return ""
    longest = words.plural(lengths[-1], "round")
    if len(lengths) == 1:
        return f"Every game lasted {longest}."
    return f"The shortest game lasted {words.plural(lengths[0], 'round')} and the longest {lengths[-1]:,}."
