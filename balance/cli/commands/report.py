import click

from balance.cli.options import OUTPUT, Options, with_options


@click.command("report")
@with_options(*OUTPUT)
def command(options: Options) -> None:
    """Write the report of stored results again.

    FILE is the .json file of an earlier run, and the report goes beside it. No game is played.
    """
    from balance import api
    from balance.cli.output import open_in_browser, publish

    results = api.load(options.file)
    page = publish(results, options, (options.out or options.file.parent) / f"{options.file.stem}.html")
    if options.open:
        open_in_browser(page)
