"""One game of a run, printed move by move."""

import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from balance.cli.options import Options
from balance.errors import BalanceError, NeedsPython, suggest
from balance.kit import State, Table
from balance.model import Scenario
from balance.terminal import show, text, write

if TYPE_CHECKING:
    from balance.engine.replay import Replay


def replay(options: Options, number: str, variant: str | None, table: bool) -> None:
    if not re.fullmatch(r"[0-9]{1,18}|[0-9]{1,3}([,_][0-9]{3}){1,5}", number):
        raise BalanceError(f"'{number[:40]}' is not a game's number.", "Give a whole number. The first game is 0.")
    index, base = int(re.sub("[,_]", "", number)), options.scenario()
    scenario = base if variant is None else _variant(base, variant)

    from balance.analysis.run.plan import Plan
    from balance.engine.replay import Replay
    from balance.running.processes import Processes
    from balance.running.threads import Threads

    if index >= (games := Plan(base).games):
        fix = f"Choose one from 0 to {games - 1:,}, or give the run's --games."
        raise BalanceError(f"The run has no game {index:,}.", fix, base.file)
    if scenario.has_users_code and not options.interpret:
        scenario = _checked(scenario, index, games)
    with Processes(1) if scenario.plain else Threads(1) as runner:
        _print(Replay(scenario, index, options.interpret, runner.call), variant, table)


def _print(played: "Replay", variant: str | None, table: bool) -> None:
    from balance.analysis.replays import describe, ending, seating

    scenario, index = played.scenario, played.index
    names, round_ = [player.name for player in played.players], 0
    print_table = _table_printer(played) if table else lambda state: None
    title = f"{scenario.game.title}, game {index}, seed {scenario.seed}"
    show(text(title if variant is None else f"{title}, variant “{variant}”", "bold"))
    for each in seating(played):
        role = f" as {each['role']}" if "role" in each else ""
        show(f"  {each['seat']}: {each['name']} ({each['bot']}){role}", wrap=False)
    print_table(played.start)
    for number, step in enumerate(played.steps(), 1):
        if step.round != round_:
            round_ = step.round
            write(f"\nRound {round_:,}\n", sys.stdout)
        if line := describe(scenario, step, names):
            write(f"  {text(line).plain}\n", sys.stdout)
        if line or number == played.length:
            print_table(step.after)
    show("", text(ending(played), "bold"))


def _table_printer(played: "Replay") -> Callable[[State], None]:
    from balance.analysis.replays.layouts import layout
    from balance.analysis.replays.table_text import lines

    scenario, draw = played.scenario, played.scenario.game.picture
    if not draw or not isinstance(first := draw(played.start, scenario.rules), Table):
        fix = "Leave out --table, or have the game's picture return a kit.Table."
        raise BalanceError(f"{scenario.game.title} has no table to print.", fix, scenario.file)
    # A piece has its player's number, as in the report.
    names, marks = [player.name for player in played.players], [str(player + 1) for player in played.seating]
    key = ", ".join(f"{mark} is {name}" for mark, name in sorted(zip(marks, names, strict=True)))
    pending = [f"On the board, {key}."] if layout(first).grids else []

    def print_table(state: State) -> None:
        for line in [*pending, *lines(layout(draw(state, scenario.rules)), names, marks)]:
            write(f"      {text(line).plain}\n", sys.stdout)
        pending.clear()

    return print_table


def _checked(scenario: Scenario, index: int, games: int) -> Scenario:
    """Checks this game, and some that follow it, against plain Python, and falls back to that as a run would."""
    from balance.analysis.plain import as_plain, notice
    from balance.engine.comparison import compare
    from balance.usercode.faults import StuckInLoop

    try:
        notices = compare([(scenario, games - index, index)])
    except NeedsPython as needed:
        scenario, notices = as_plain(scenario), [notice(needed.lines)]
    except StuckInLoop:  # if it is in this game, the moves that lead to it come first
        notices = []
    for each in notices:
        show(each, err=True)
    return scenario


def _variant(base: Scenario, name: str) -> Scenario:
    variants = {variant.name: variant.scenario for variant in base.variants}
    for each in name, *(each for each in variants if each.casefold() == name.strip().casefold()):
        if each in variants:
            return variants[each]
    fix = suggest(name, list(variants)[:50]) if variants else "It has none, so leave out --variant."
    raise BalanceError(f"The scenario has no variant '{name[:100]}'.", fix, base.file)
