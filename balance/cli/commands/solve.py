import click

from balance.cli.options import Options, with_options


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
    from balance import api
    from balance.cli.calling import call

    call(api.solve, "solve", options, memory=memory, best_response=best_response)
