import re

import click

from balance.cli.options import Options, with_options
from balance.errors import BalanceError

UNITS = {"": 10**9, "g": 10**9, "m": 10**6, "t": 10**12}
LEAST_MEMORY = 10**6


def in_bytes(typed: str) -> int:
    found = re.fullmatch(r"(\d{1,15}(?:\.\d*)?|\.\d+) ?(?:([mgt])(?:i?b)?)?", typed.strip().lower())
    if not found or (size := int(float(found[1]) * UNITS[found[2] or ""])) < LEAST_MEMORY:
        raise BalanceError(f"--memory {typed} is not a size of 1MB or more.", "Write it as 8GB or 500MB.")
    return size


@click.command("solve")
@with_options()
@click.option("--memory", metavar="SIZE", default="4GB", show_default=True, help="Refuse a game that needs more.")
@click.option(
    "--best-response/--no-best-response",
    default=None,
    help="Find what perfect play would win in each player's place.  [default: if that is quick]",
)
def command(options: Options, memory: str, best_response: bool | None) -> None:
    """Compute a small game's figures exactly, and its best play.

    Goes through every position instead of playing games, and writes reports/NAME.solve.html and
    reports/NAME.solve.json. Analyses that would take long are left out, unless the scenario lists them.
    The number of games and the seed change nothing.
    """
    from typing import Any

    from balance.cli.play import play

    limit = in_bytes(memory)
    if options.cluster:
        raise BalanceError("A solve runs on one machine.", "Leave out --cluster.")

    def analysis(scenario: Any, runner: Any) -> dict[str, Any]:
        from balance.analysis.solving import solve

        return solve(scenario, runner, limit, best_response)

    play(options, analysis, "solve")
