import click

from balance.cli.options import Options, with_options
from balance.cli.status import TARGET_MISSED


@click.command("check")
@with_options()
@click.option("--strict", is_flag=True, help="Also fail if a target is too close to call, or has no figure.")
def command(options: Options, strict: bool) -> None:
    """Play a scenario, and fail if it misses a target.

    Does all that `run` does, then exits with status 1 if one of the scenario's targets is missed. The
    targets of its variants and sweep points are reported, but never fail the check.
    """
    from balance import api, report
    from balance.cli.calling import call
    from balance.terminal import show

    checked = call(api.check, "run", options, strict=strict)
    show(report.check(checked._data, strict).sentence, err=options.json)
    if not checked.passed:
        raise click.exceptions.Exit(TARGET_MISSED)
