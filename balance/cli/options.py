"""The flags that commands share."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from balance.errors import BalanceError

if TYPE_CHECKING:
    from balance.model import Scenario

Command = Callable[..., Any]

# Paths are checked where they are used, which gives better messages than click's.
FILE = click.Path(readable=False, path_type=Path)


@dataclass(frozen=True)
class Options:
    file: Path
    games: str | None = None
    seed: str | None = None
    settings: tuple[str, ...] = ()
    threads: int | None = None
    cluster: str | None = None
    interpret: bool = False
    out: Path | None = None
    csv: bool = False
    figures: Literal["png", "svg"] | None = None
    open: bool = False
    json: bool = False

    def scenario(self) -> "Scenario":
        """The file's scenario, as the flags change it."""
        from balance.scenario import load
        from balance.scenario.changes.review import set_twice
        from balance.scenario.errors import escaped

        given = []
        for setting in self.settings:
            path, equals, value = (part.strip() for part in setting.partition("="))
            if not (path and equals and value):
                raise BalanceError(f"--set {setting} is incomplete.", "Write it as --set PATH=VALUE.")
            given.append((path, value))
        given += [(flag, value) for flag, value in [("games", self.games), ("seed", self.seed)] if value is not None]
        overrides = dict(given)
        scenario = load(self.file, overrides)
        twice = [escaped(set_twice(path, value, overrides[path])) for path, value in given if value != overrides[path]]
        return replace(scenario, notices=(*scenario.notices, *twice))


def _image_format(context: click.Context, flag: click.Parameter, typed: str | None) -> str | None:
    """The flag's value is optional, so it takes the file's name for one if it comes first."""
    if typed and typed.lower() not in ("png", "svg") and not context.resilient_parsing:
        raise click.BadParameter(f"{typed!r} is not png or svg. Name one, or put --figures after the file.")
    return typed and typed.lower()


SCENARIO = (
    click.option("--games", metavar="N", help="Games to play, such as 50000 or 10M."),
    click.option("--seed", metavar="N", help="The same seed gives the same results."),
    click.option(
        "--set",
        "settings",
        metavar="PATH=VALUE",
        multiple=True,
        help="Change a setting, such as players=3 or rules.NAME=VALUE. May be repeated.",
    ),
)
THREADS = click.option("--threads", type=int, metavar="N", help="Threads to play on.  [default: one a core]")
CLUSTER = click.option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
NO_CLUSTER = click.option("--cluster", hidden=True)  # taken only to say why not
INTERPRET = click.option(
    "--interpret", is_flag=True, help="Play as plain Python: slow, but print and breakpoint() work."
)
OUTPUT = (
    click.option("--out", type=FILE, metavar="DIR", help="The folder to write to."),
    click.option("--csv", is_flag=True, help="Also write each table as a CSV file."),
    click.option(
        "--figures",
        metavar="[png|svg]",
        callback=_image_format,
        is_flag=False,
        flag_value="png",
        help="Also save each chart as an image: PNG, unless you say svg.",
    ),
    click.option("--open", is_flag=True, help="Open the report in a browser."),
    click.option("--json", is_flag=True, help="Print the results as JSON, and nothing else."),
)


def with_options(*flags: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Gives a command a FILE and these flags, or else all the shared ones, as one `Options` parameter."""

    def decorate(function: Command) -> Command:
        @functools.wraps(function)
        def command(**given: Any) -> Any:
            shared = {field.name: given.pop(field.name) for field in fields(Options) if field.name in given}
            return function(Options(**shared), **given)

        flagged: Command = command
        for flag in reversed(flags or (*SCENARIO, THREADS, CLUSTER, INTERPRET, *OUTPUT)):
            flagged = flag(flagged)
        return click.argument("file", type=FILE)(flagged)

    return decorate
