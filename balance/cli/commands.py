"""The commands. Each imports the rest of `balance` only once it is called, so that `--help` is quick."""

import json
import shlex
import sys
import threading
from pathlib import Path

import click

import balance
from balance import starters
from balance.cli.options import FILE, INTERPRET, NO_CLUSTER, OUTPUT, SCENARIO, THREADS, Options, with_options
from balance.cli.status import TARGET_MISSED


@click.command
@with_options()
def run(options: Options) -> None:
    """Play a scenario and write its report.

    Prints the verdict, and writes reports/NAME.html and reports/NAME.json. Ctrl-C stops the games and
    writes the results so far as reports/NAME.partial.*.
    """
    from balance.cli.calling import call

    call(balance.run, options)


@click.command
@with_options()
@click.option("--strict", is_flag=True, help="Also fail if a target is too close to call, or has no figure.")
def check(options: Options, strict: bool) -> None:
    """Play a scenario, and fail if it misses a target.

    Does all that `run` does, then exits with status 1 if one of the scenario's targets is missed. The
    targets of its variants and sweep points are reported, but never fail the check.
    """
    from balance.api.results import data_of
    from balance.cli.calling import call
    from balance.report import check
    from balance.terminal import show

    checked = call(balance.check, options, strict=strict)
    show(check(data_of(checked), strict).sentence, err=options.json)
    if not checked.passed:
        raise click.exceptions.Exit(TARGET_MISSED)


@click.command
@with_options(*SCENARIO, THREADS, NO_CLUSTER, INTERPRET, *OUTPUT)
@click.option("--memory", metavar="SIZE", default="4GB", show_default=True, help="Refuse a game that needs more.")
@click.option(
    "--best-response/--no-best-response",
    default=None,
    help="Find what perfect play would win in each player's place.  [default: if that is quick]",
)
def solve(options: Options, memory: str, best_response: bool | None) -> None:
    """Compute a small game's figures exactly, and its best play.

    Goes through every position instead of playing games, and writes reports/NAME.solve.html and
    reports/NAME.solve.json. Analyses that would take long are left out, unless the scenario lists them.
    The number of games and the seed change nothing.
    """
    from balance.cli.calling import call

    call(balance.solve, options, memory=memory, best_response=best_response)


@click.command
@with_options()
@click.option(
    "--candidates",
    type=click.IntRange(min=2),
    metavar="N",
    help="The most combinations to play. If there are no more than this, all are played.  [default: 500]",
)
def tune(options: Options, candidates: int | None) -> None:
    """Search for the smallest change that mends a game.

    Aims at the scenario's `targets:`, or else at the scorecard's problems. Changes the settings under
    `tune:`, or else the rules that the game declares worth trying, and confirms what it finds on fresh
    seeds. Writes reports/NAME.tune.*, and the winner as reports/NAME.tune.best.yaml; if it changes cards,
    also a list of the changes and a new sheet. Exits with status 1 if nothing meets the targets, or a problem is left.
    """
    from balance.cli.calling import call

    if not call(balance.tune, options, candidates=candidates).passed:
        raise click.exceptions.Exit(TARGET_MISSED)


@click.command
@with_options()
@click.option("--all-bots", is_flag=True, help="Enter all of the game's bots beside the scenario's.")
@click.option(
    "--slow-games",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Games for each match with a slow bot.  [default: a few seconds' worth]",
)
def tournament(options: Options, all_bots: bool, slow_games: int | None) -> None:
    """Rank bots by playing them against each other.

    Plays each of the scenario's bots alone against a field of each other one, from every seat. If the
    scenario seats only one kind, all of the game's bots enter. Writes reports/NAME.tournament.*.
    """
    from balance.cli.calling import call

    call(balance.tournament, options, all_bots=all_bots, slow_games=slow_games)


@click.command
@with_options(*OUTPUT)
def report(options: Options) -> None:
    """Write the report of stored results again.

    FILE is the .json file of an earlier run, and the report goes beside it. No game is played.
    """
    from balance.api.output import Output
    from balance.api.results import data_of
    from balance.cli.output import open_in_browser, publish

    results, file = balance.load(options.file), options.file
    output = Output(options.out or file.parent, file.stem, file, options.csv, options.figures)
    output.check(winner=False)
    page = publish(data_of(results), options, output)
    if options.open:
        open_in_browser(page)


@click.command
@with_options(
    click.argument("number", metavar="N"),
    *SCENARIO,
    click.option("--variant", metavar="NAME", help="Replay the game as this variant plays it."),
    click.option("--table", is_flag=True, help="Print the boards, hands and piles after each step."),
    click.option("--interpret", is_flag=True, help="Play as plain Python, so that print and breakpoint() work."),
)
def replay(options: Options, number: str, variant: str | None, table: bool) -> None:
    """Print one game of a run, move by move.

    N is the game's number, counting from 0, as reports and error messages give it. Give the same --seed
    and --set as the run had.
    """
    from balance.cli.replay import replay

    replay(options, number, variant, table)


@click.command(no_args_is_help=True)
@click.argument("expressions", metavar="EXPRESSION...", nargs=-1)
@click.option("--cards", metavar="FILE", help="Draw from this sheet of cards, or from the `standard` 52, ace low.")
@click.option("--draw", metavar="N", help="The cards in a hand: a number, or a range such as 5-8.")
@click.option("--json", "as_json", is_flag=True, help="Print the answers as JSON, and nothing else.")
def odds(expressions: tuple[str, ...], cards: str | None, draw: str | None, as_json: bool) -> None:
    """Work out the odds of dice, or of a hand of cards.

    An amount gets a table, and a condition a chance. Put each expression in quotes. Of a hand, ask
    count(CONDITION), sum(COLUMN), set(COLUMN), run(COLUMN) or distinct(COLUMN).

    \b
      balance odds 4d6kh3 3d6
      balance odds "9d4 > 6d6"
      balance odds --cards deck.csv --draw 7 "count(type is land) is 2-4"
      balance odds --cards standard --draw 5-8 "set(rank) >= 3"
    """
    from balance.chances import answer
    from balance.cli.odds import shown
    from balance.terminal import show, write

    answers, notices = answer(expressions, cards, draw)
    if as_json:
        write(json.dumps([each.data() for each in answers], indent=2) + "\n", sys.stdout)
    else:
        show(*shown(answers))
    show(*notices, err=True)


@click.command
@click.argument("path", metavar="[FILE or FOLDER]", default=".", type=FILE)
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Listen here.  [default: any free]")
@click.option("--no-open", is_flag=True, help="Only print the page's address.")
def studio(path: Path, port: int, no_open: bool) -> None:
    """Change rules in a browser, and watch the balance move.

    Opens a page for a scenario, or for those in a folder: this one, unless you name another. An empty
    folder offers starters and examples. Only this machine can reach the page. Ctrl-C ends it.
    """
    from balance.cli.output import open_in_browser
    from balance.studio.server import serve
    from balance.terminal import show

    def started(address: str) -> None:
        show(f"The studio is at {address}", "Ctrl-C ends it.", wrap=False)
        if not no_open:  # on a thread, since some browsers return only when they are closed
            threading.Thread(target=open_in_browser, args=[address], daemon=True).start()

    serve(path, port, started)


def _game_names(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    from balance import games

    return [name for name in games.names() if name.startswith(typed)]


@click.command("list")
@click.argument("game", required=False, shell_complete=_game_names)
def list_games(game: str | None) -> None:
    """Show the games, with their rules and bots.

    With GAME, a built-in game's name or your own game's Python file, show that one alone.
    """
    from balance.cli.catalogue import catalogue
    from balance.terminal import show

    show(*catalogue(game))


@click.command(no_args_is_help=True, epilog=f"NAME is one of: {', '.join(starters.names())}.")
@click.argument("name", shell_complete=lambda _, __, typed: [n for n in starters.names() if n.startswith(typed)])
def new(name: str) -> None:
    """Write a starter, or the examples, in this folder.

    It never replaces a file.
    """
    from balance.terminal import show

    written = starters.copy(name, Path())
    scenario = next(path for path in written if path.suffix == ".yaml")
    lines = [f"Wrote {path}" for path in written]
    show(*lines, "", f"Next: balance run {shlex.quote(scenario.as_posix())}", wrap=False)


@click.command
@click.option("--out", metavar="FILE", type=FILE, help="Write it here, as UTF-8. It replaces only an earlier schema.")
def schema(out: Path | None) -> None:
    """Print the JSON Schema of scenario files.

    With it, an editor completes and checks a scenario as you type.
    """
    from balance.api.schema import schema_text, write_schema
    from balance.terminal import show, write

    if out:
        write_schema(out)
        show(f"Wrote {out}", wrap=False)
    else:
        write(schema_text(), sys.stdout)


COMMANDS = studio, run, check, solve, tune, tournament, report, replay, odds, list_games, new, schema
