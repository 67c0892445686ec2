from typing import TYPE_CHECKING, Any

import click

from balance.cli.options import Options, with_options

if TYPE_CHECKING:
    from balance.running.runner import Runner
    from balance.scenario import Scenario


@click.command("check")
@with_options()
@click.option("--strict", is_flag=True, help="Also fail if a target is too close to call, or has no figure.")
def command(options: Options, strict: bool) -> None:
    """Play a scenario, and fail if it misses a target.

    Does all that `run` does, then exits with status 1 if one of the scenario's targets is missed. The
    targets of its variants and sweep points are reported, but never fail the check.
    """
    from balance.api import run_analysis
    from balance.cli import TARGET_MISSED
    from balance.cli.play import play
    from balance.errors import BalanceError
    from balance.terminal import show

    def analysis(scenario: "Scenario", runner: "Runner") -> dict[str, Any]:
        if not scenario.targets:
            fix = "Add some, such as `targets: {seat_gap: {max: 3%}}`, or use `balance run`."
            raise BalanceError("There are no targets to check.", fix, scenario.file)
        return run_analysis(scenario, runner)

    results = play(options, analysis)
    missed, close = (
        [target["path"] for target in results["targets"] if target["status"] == status]
        for status in ("missed", "too close to call")
    )
    doubts = {"Too close to call": close, "Not measured": results["unmeasured_targets"]}
    doubted = any(doubts.values())
    failed = bool(missed) or (strict and doubted)
    said = [f"{what}: {', '.join(paths)}." for what, paths in {"Missed": missed, **doubts}.items() if paths]
    if doubted and not failed:
        said.append("With --strict it would fail.")
    outcome = "The check failed." if failed else "The check passed."
    show(" ".join([outcome, *(said or ["Every target is met."])]), err=options.json)
    if failed:
        raise click.exceptions.Exit(TARGET_MISSED)
