import click

from balance.cli.options import Options, with_options
from balance.cli.status import TARGET_MISSED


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
    from balance import api
    from balance.cli.calling import call

    if not call(api.tune, "tune", options, candidates=candidates).passed:
        raise click.exceptions.Exit(TARGET_MISSED)
