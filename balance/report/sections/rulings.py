"""What was assumed where the game's text is silent."""

from collections.abc import Iterator

from balance.report.blocks import Bullets, Cell, Panel, Results

ORDER = 90


def first_screen(results: Results) -> Iterator[Panel]:
    if rulings := results["game"].get("rulings"):
        items = [Cell(each["text"], f"(rule: {each['rule']})" if each["rule"] else "") for each in rulings]
        yield Panel("Assumed rulings", [Bullets(items)])
