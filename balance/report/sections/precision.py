"""Why a run that played for a precision stopped."""

from collections.abc import Iterator

from balance.report import words
from balance.report.blocks import Finding, Note, Results, Section

ORDER = 95
NEEDS = ("precision",)


def _within(share: float) -> str:
    return f"±{100 * share:.3g} point{'s' * (share != 0.01)}"


def _sentence(results: Results) -> str:
    precision, games = results["precision"], words.plural(results["games"], "game")
    wanted, reached = _within(precision["wanted"]), _within(precision["reached"])
    what = "every win rate and difference" if results.get("variants") else "every win rate"
    if precision["stopped"] == "reached":
        fewest = ", the fewest that it plays," if results["games"] == precision["least"] else ""
        return f"The run stopped after {games}{fewest} because {what} was known to {wanted}."
    why = "stopped at its maximum of" if precision["stopped"] == "most games" else "was interrupted after"
    needed = words.fixed(float(f"{precision['needed']:.2g}"))
    return f"The run {why} {games}, with {what} known to {reached}; {wanted} would take about {needed} games."


def findings(results: Results) -> Iterator[Finding]:
    yield Finding(42 if results["precision"]["stopped"] == "reached" else 25, _sentence(results))


def sections(results: Results) -> Iterator[Section]:
    precision = results["precision"]
    widest = f"The widest interval, {_within(precision['reached'])}, is that of {precision['widest']}."
    limits = (
        f"It plays from {precision['least']:,} to {precision['most']:,} games. Mirror matches and the worth of "
        "actions have samples of their own, which the precision does not cover."
    )
    yield Section("How precise are these figures?", [_sentence(results), widest], [Note(limits)])
