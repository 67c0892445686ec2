import click

from balance.cli.options import Options, with_options


@click.command("tournament")
@with_options()
@click.option("--all-bots", is_flag=True, help="Enter all of the game's bots beside the scenario's.")
@click.option(
    "--slow-games",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Games for each match with a slow bot.  [default: a few seconds' worth]",
)
def command(options: Options, all_bots: bool, slow_games: int | None) -> None:
    """Rank bots by playing them against each other.

    Plays each of the scenario's bots alone against a field of each other one, from every seat. If the
    scenario seats only one kind, all of the game's bots enter. Writes reports/NAME.tournament.*.
    """
    from balance import api
    from balance.cli.calling import call

    call(api.tournament, "tournament", options, all_bots=all_bots, slow_games=slow_games)
