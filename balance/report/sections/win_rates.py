"""The first screen's win rates: by seat or team, and by player where they play differently."""

from collections.abc import Iterator

from balance.report import lineup, words
from balance.report.blocks import Chart, Finding, Panel, Results, Table
from balance.report.draw import charts
from balance.report.sizes import FEWEST_CASES

ORDER = 0
NEEDS = ("seats", "players")


def findings(results: Results) -> Iterator[Finding]:
    if 0 < results.get("games", 0) < FEWEST_CASES:
        yield Finding(22, f"With only {words.plural(results['games'], 'game')}, every figure is rough: play more.")


def first_screen(results: Results) -> Iterator[Panel]:
    if lineup.unlosable(results) or not lineup.anyone_wins(results) or results.get("ranking"):
        return  # nothing to compare, or a ranking has this place
    players, sides, noun = results["players"], lineup.labelled_sides(results), lineup.side_noun(results)
    groups: dict[str, list[charts.Row]] = {noun: list(sides)}
    if lineup.comparable(results):
        groups = {"player": [(lineup.label(each, players), each["win_rate"]) for each in players], **groups}
    rows = [row for group in groups.values() for row in group]
    fair_share = results["fair_share"] if len(sides) > 1 else None
    upto = max(charts.bounds(rate for _, rate in rows)) if fair_share else 1
    drawings = [(f"By {name}", charts.rates(group, fair_share, upto)) for name, group in groups.items()]
    head = words.capital(words.listed(groups, "or"))
    table = Table([head, "Win rate"], [[name, words.share_cell(rate)] for name, rate in rows])
    caption = "" if results["exact"] else "Black whiskers, and the ranges in tables, are 95% intervals."
    yield Panel("Win rates", [Chart("", drawings, table, caption)], aside=True)
