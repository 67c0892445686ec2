"""The `balance` command. Each module in `commands/` is one of its commands."""

import gc
import importlib
import os
import pkgutil
import sys
from contextlib import suppress
from typing import Any

import click

from balance.cli import commands
from balance.cli.status import BAD_INPUT, INTERRUPTED
from balance.errors import BalanceError, suggest
from balance.version import __version__


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        if cmd_name in names:
            command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
            return command
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        fix = "To play a scenario, use `balance run FILE`." if "." in cmd_name else suggest(cmd_name, names)
        raise click.UsageError(f"No such command {cmd_name!r}. {fix}", ctx)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BalanceError as error:
            message, status = f"Error: {error}", BAD_INPUT
        except KeyboardInterrupt:
            message, status = "Interrupted before there were any results. Nothing was written.", INTERRUPTED
        from balance.terminal import show

        show(message, err=True, wrap=False)
        raise click.exceptions.Exit(status)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="balance %(version)s")
def cli() -> None:
    """Plays a board game millions of times, and says whether it is fair, how long it runs and what to change.

    Start with `balance new examples`.
    """


def main() -> None:
    gc.set_threshold(100_000)  # loading numba and pandas makes many objects, and little garbage
    try:
        cli(prog_name="balance")
    except SystemExit as leaving:
        if leaving.code not in (BAD_INPUT, INTERRUPTED):
            gc.freeze()  # or the exit would spend half a second collecting them
            raise
        # A worker may still be in the compiler or a user's endless loop, which a tidy exit could crash.
        for stream in sys.stdout, sys.stderr:
            with suppress(OSError):
                stream.flush()
        os._exit(int(leaving.code))
