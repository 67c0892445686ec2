import click

from balance.cli.options import SCENARIO, Options, with_options


@click.command("replay")
@with_options(
    click.argument("number", metavar="N"),
    *SCENARIO,
    click.option("--variant", metavar="NAME", help="Replay the game as this variant plays it."),
    click.option("--interpret", is_flag=True, help="Play as plain Python, so that print and breakpoint() work."),
)
def command(options: Options, number: str, variant: str | None) -> None:
    """Print one game of a run, move by move.

    N is the game's number, counting from 0, as reports and error messages give it. Give the same --seed
    and --set as the run had.
    """
    from balance.cli.replay import replay

    replay(options, number, variant)
