import json
import sys

import click


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of scenario files.

    With it, an editor completes and checks a scenario as you type.
    """
    from balance.scenario import schema
    from balance.terminal import write

    write(json.dumps(schema(), indent=2) + "\n", sys.stdout)
