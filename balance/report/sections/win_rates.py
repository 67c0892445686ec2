"""The first screen's win rates: by role, by seat or team, and by player where they play differently."""

from collections.abc import Iterator, Sequence

from balance.report import cells, words
from balance.report.blocks import Chapter, Chart, Panel, Table
from balance.report.draw import charts
from balance.report.judge import names
from balance.report.judge.sides import (
    comparable,
    has_rivals,
    has_roles,
    labelled_sides,
    leads_with_win_rates,
    roles_in_short,
    side_noun,
)
from balance.results import ResultsData


def panels(results: ResultsData) -> Iterator[Panel]:
    if not leads_with_win_rates(results):
        return
    players, groups = results["players"], dict[str, Sequence[charts.Row]]()
    if has_roles(results):
        groups.update([roles_in_short(results)])
    if comparable(results):
        groups["player"] = [(names.label(each, players), each["win_rate"]) for each in players]
    groups[side_noun(results)] = labelled_sides(results)
    rates = [row for group in groups.values() for row in group]
    fair_share = results["fair_share"] if has_rivals(results) else None
    upto = max(rate["high"] for _, rate in rates) if fair_share else 1
    drawings = [(f"By {name}", charts.rates(group, fair_share, upto)) for name, group in groups.items()]
    table = Table([words.capital(words.listed(groups, "or")), "Win rate"], cells.shares(rates))
    caption = "" if results["exact"] else "Black whiskers, and the ranges in tables, are 95% intervals."
    yield Panel("Win rates", [Chart("", drawings, table, caption)], aside=True)


CHAPTER = Chapter(panels=panels)
