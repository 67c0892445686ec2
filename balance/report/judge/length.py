"""How long a game lasts."""

from collections.abc import Iterator

from balance.report import words
from balance.report.judge.findings import Finding, Priority, Topic
from balance.report.judge.sizes import too_few
from balance.results import ResultsData


def findings(results: ResultsData) -> Iterator[Finding]:
    yield Finding(Priority.LENGTH, _typical(results), Topic.LENGTH)
    yield Finding(Priority.LENGTH_RANGE, _range(results))


def _typical(results: ResultsData) -> str:
    rounds, stopped = results["rounds"], results["unfinished"]["value"]
    cap = words.plural(results["scenario"]["max_rounds"], "round")
    if stopped >= 0.5:
        return f"How long a game lasts is unknown: the typical one was still going after {cap}."
    pace, minutes = words.plural(results["scenario"]["seconds_per_turn"], "second"), results["minutes"]["median"]
    typical = (
        f"A typical game lasts {words.plural(rounds['median'], 'round')}, or about {words.time(minutes)} "
        f"at {pace} a turn ({words.duration(minutes)}, depending on pace)"
    )
    if stopped >= 0.05:
        return f"{typical}; the longest do not finish within {cap}."
    if too_few(results["games"]):
        return f"{typical}."
    if rounds["p95"] == rounds["median"]:
        return f"{typical}, and few last longer."
    return f"{typical}; 19 in 20 are over within {words.plural(rounds['p95'], 'round')}."


def _range(results: ResultsData) -> str:
    lengths = [length for length, count in enumerate(results["rounds"]["histogram"]) if count]
    if results["exact"] or not lengths:
        return f"The mean length is {results['rounds']['mean']['value']:,.2f} rounds."
    longest = words.plural(lengths[-1], "round")
    if results["unfinished"]["value"]:
        return f"Unfinished games are counted as lasting {longest}, so the true mean length is greater."
    if len(lengths) == 1:
        return f"Every game lasted {longest}."
    return f"The shortest game lasted {words.plural(lengths[0], 'round')} and the longest {lengths[-1]:,}."
