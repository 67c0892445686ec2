import click

from balance.cli.options import Options, with_options
from balance.cli.status import TARGET_MISSED


@click.command("check")
@with_options()
@click.option("--strict", is_flag=True, help="Also fail if a target is too close to call, or has no figure.")
def command(options: Options, strict: bool) -> None:
    """Play a scenario, and fail if it misses a target.

    Does all that `run` does, then exits with status 1 if one of the scenario's targets is missed. The
    targets of its variants and sweep points are reported, but never fail the check.
    """
    from balance import api
    from balance.cli.calling import call
    from balance.terminal import show

    checked = call(api.check, "run", options, strict=strict)
    results = checked._data
    missed, close = (
        [target["path"] for target in results["targets"] if target["status"] == status]
        for status in ("missed", "too close to call")
    )
    doubts = {"Too close to call": close, "Not measured": results["unmeasured_targets"]}
    doubted = any(doubts.values())
    failed = not checked.passed
    said = [f"{what}: {', '.join(paths)}." for what, paths in {"Missed": missed, **doubts}.items() if paths]
    if doubted and not failed:
        said.append("With --strict it would fail.")
    outcome = "The check failed." if failed else "The check passed."
    show(" ".join([outcome, *(said or ["Every target is met."])]), err=options.json)
    if failed:
        raise click.exceptions.Exit(TARGET_MISSED)
