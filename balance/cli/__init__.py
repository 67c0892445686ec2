"""The `balance` command: how it starts, shows an error and exits."""

import gc
import os
import sys
from typing import Any

import click

from balance.cli.commands import COMMANDS
from balance.cli.status import BAD_INPUT, TARGET_MISSED, explained
from balance.cli.streams import Stream
from balance.errors import suggest
from balance.version import __version__


class Commands(click.Group):
    """Suggests a fix for an unknown command, and shows errors without a traceback."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.commands or ctx.resilient_parsing or cmd_name.startswith("-"):
            return self.commands.get(cmd_name)
        known = self.list_commands(ctx)
        fix = "To play a scenario, use `balance run FILE`." if "." in cmd_name else suggest(cmd_name, known)
        raise click.UsageError(f"No such command {cmd_name!r}. {fix}", ctx)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with explained():  # click itself would end a Ctrl-C with status 1
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with explained():
            return super().invoke(ctx)


@click.group(cls=Commands, commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="balance %(version)s")
def cli() -> None:
    """Plays a board game millions of times, and says whether it is fair, how long it runs and what to change.

    Start with `balance new examples`.
    """


def main() -> None:
    gc.set_threshold(1_000_000)  # loading numba makes many objects, and little garbage
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy starts an idle thread on each core, which spins
    sys.stdout, sys.stderr = out, err = Stream(sys.stdout), Stream(sys.stderr)
    try:
        cli(prog_name="balance")
    except SystemExit as leaving:
        status = int(leaving.code or 0)
    out.flush()
    if out.error:
        err.write(f"Error: Cannot write to standard output: {out.error.strerror}.\n")
        status = max(status, BAD_INPUT)
    err.flush()
    if status > TARGET_MISSED:
        os._exit(
            status
        )  # a worker may still be in the compiler or a user's endless loop, which a tidy exit could crash
    gc.freeze()  # or the exit would spend half a second collecting them
    sys.exit(status)
