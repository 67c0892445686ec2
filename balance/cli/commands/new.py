import shlex
from pathlib import Path

import click

from balance import starters


@click.command("new", no_args_is_help=True, epilog=f"NAME is one of: {', '.join(starters.names())}.")
@click.argument("name", shell_complete=lambda _, __, typed: [n for n in starters.names() if n.startswith(typed)])
def command(name: str) -> None:
    """Write a starter, or the examples, in this folder.

    It never replaces a file.
    """
    from balance.terminal import show

    written = starters.copy(name, Path())
    scenario = next(path for path in written if path.suffix == ".yaml")
    lines = [f"Wrote {path}" for path in written]
    show(*lines, "", f"Next: balance run {shlex.quote(scenario.as_posix())}", wrap=False)
