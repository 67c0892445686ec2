import click

from balance.cli.options import Options, with_options


@click.command("run")
@with_options()
def command(options: Options) -> None:
    """Play a scenario and write its report.

    Prints the verdict, and writes reports/NAME.html and reports/NAME.json. Ctrl-C stops the games and
    writes the results so far as reports/NAME.partial.*.
    """
    from balance import api
    from balance.cli.calling import call

    call(api.run, "run", options)
