import click


def _complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from balance import games

    return [name for name in games.names() if name.startswith(typed)]


@click.command("list")
@click.argument("game", required=False, shell_complete=_complete)
def command(game: str | None) -> None:
    """Show the games, with their rules and bots.

    With GAME, a built-in game's name or your own game's Python file, show that one alone.
    """
    from balance.cli.catalogue import catalogue
    from balance.terminal import show

    show(*catalogue(game))
