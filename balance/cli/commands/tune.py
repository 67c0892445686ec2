from pathlib import Path
from typing import Any

import click

from balance.cli.options import Options, with_options

# Not plain "yaml": a run of NAME.tune.yaml would write NAME.tune.html, over the search's report.
WINNER = "best.yaml"


@click.command("tune")
@with_options()
@click.option(
    "--candidates",
    type=click.IntRange(min=2),
    metavar="N",
    help="The most combinations to play. If there are no more than this, all are played.  [default: 500]",
)
def command(options: Options, candidates: int | None) -> None:
    """Search for the smallest change that meets the targets.

    Changes only the settings under `tune:`, and confirms what it finds on fresh seeds. Writes
    reports/NAME.tune.*, and the winner as reports/NAME.tune.best.yaml. Exits with status 1 if nothing
    meets the targets.
    """
    from balance.api import files
    from balance.cli import TARGET_MISSED
    from balance.cli.play import play

    folder, loaded = options.out or Path("reports"), []

    def analysis(scenario: Any, runner: Any) -> dict[str, Any]:
        from balance.analysis.tuning import tune

        files.check(folder, [f"{scenario.name}.tune.{WINNER}"], keep=options.file)
        loaded.append(scenario)
        return tune(scenario, runner, candidates)

    def winner(results: dict[str, Any]) -> dict[str, str]:
        from balance.analysis.tuning.winner import scenario_file

        return {WINNER: scenario_file(loaded[0], results["tuning"]["shown"], folder)} if results["best"] else {}

    if not play(options, analysis, "tune", winner)["best"]:
        raise click.exceptions.Exit(TARGET_MISSED)
