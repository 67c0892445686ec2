"""What each card is worth, in one chart and one table, and what the cards should cost."""

from collections.abc import Callable, Iterator
from itertools import groupby
from statistics import fmean

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Rows, Section, Table, Widget
from balance.report.cells import BLANK, Cell
from balance.report.draw import charts
from balance.report.draw.drawings import Scale, points_tick
from balance.report.judge.cards import prices
from balance.report.judge.cards.answer import answer, in_no_game, leading, of_choices_too, weighable
from balance.report.judge.cards.choices import choices
from balance.report.judge.cards.draws import draws_lead, why_not_draws
from balance.report.judge.cards.phrases import listed
from balance.report.judge.cards.skill import of_levels
from balance.report.judge.skill import levels
from balance.results import Estimate, Figures, ResultsData
from balance.results.cards import pool_of, ranked
from balance.results.figures import CardFigures

MOST_BARS = 16
MOST_POOLS = 3  # that a note lists
Column = Callable[[CardFigures], str | Cell]


def sections(results: ResultsData) -> Iterator[Section]:
    blocks: list[Block] = []
    if weighable(results):
        blocks += [Note(text, "plain") for text in (of_levels(results), of_choices_too(results)) if text]
        blocks += [*_chart(results), _table(results), *map(Note, _notes(results))]
    yield Section("What is each card worth?", answer(results, in_full=True), blocks)
    if prices.advised(results) and ranked(results) and weighable(results):
        tried = [prices.of_card(results, each) for each in results["prices"]["cards"]]
        fit, who = prices.of_fit(results), f"That is with {levels(results)[0].bots} playing."
        how = " The cards were tried in that order, each with the new costs of those before it." * (len(tried) > 1)
        note = Note(f"{who}{how} Any rates come from a straight-line fit, and hold only among cards like these.")
        blocks = [Note(" ".join(fit), "plain"), note] if tried else [note]
        yield Section("What should the cards cost?", [*tried, prices.side_effect(results)] if tried else fit, blocks)


def _costs(results: ResultsData) -> dict[str, int]:
    costs = results["prices"]["costs"] if "prices" in results else []
    return {card["name"]: cost for card, cost in zip(results["cards"], costs, strict=False)}


def _chart(results: ResultsData) -> Iterator[Chart]:
    drawn = [(each.name, worth) for each in ranked(results) if (worth := each.card["draw_worth"])]
    if drawn and len(set(_costs(results).values())) > 1:
        yield _against_cost(results, dict(drawn))
        return
    rows, what = (drawn, "Draw") if drawn else ([(c["name"], w) for c, w, _ in choices(results)], "Choice")
    if shown := rows if len(rows) <= MOST_BARS else [*rows[: MOST_BARS // 2], *rows[-MOST_BARS // 2 :]]:
        table = Table(["Card", f"{what} worth, points"], [[name, cells.points(worth)] for name, worth in shown])
        caption = f"The {MOST_BARS // 2} highest and lowest of {len(rows):,} cards." * (shown != rows)
        yield Chart(f"{what} worth of the cards", charts.changes(shown), table, caption)


def _against_cost(results: ResultsData, worths: dict[str, Estimate]) -> Chart:
    costs, column = _costs(results), words.capital(results["game"].get("cost_column", "cost"))
    x = Scale.over([min(costs.values()) - 0.5, max(costs.values()) + 0.5], title=column, whole=True, most=8)
    y = Scale.over([0, *charts.bounds(worths.values())], points_tick, "Draw worth, in points")
    named = [each["name"] for each in results["prices"]["cards"] if each["name"] in worths]
    drawing = charts.dots({name: (costs[name], worth) for name, worth in worths.items()}, named, x, y)
    rows: Rows = []
    for cost, names in groupby(sorted(worths, key=costs.__getitem__), costs.__getitem__):
        values = [100 * worths[name]["value"] for name in names]
        rows.append([str(cost), str(len(values)), *(words.fixed(f(values), 1, True) for f in (min, fmean, max))])
    table = Table([column, "Cards", "Lowest", "Mean", "Highest"], rows)
    return Chart(
        "Draw worth against cost", drawing, table, "Each dot is a card. Well-priced cards lie near 0 at any cost."
    )


def _name(figures: Figures, card: CardFigures) -> Cell:
    roles = pool["roles"] if (pool := pool_of(figures, card)) else []
    remarks = [words.some(roles, 2)] * (0 < len(roles) < len(figures.get("roles", ())))
    apart = bool(card["outlier"])
    remarks += [f"unusually {card['outlier']}"] * apart + ["in no game"] * in_no_game(card)
    return Cell(card["name"], "; ".join(remarks), strong=apart)


def _share(share: float | None) -> str | Cell:
    return BLANK if share is None else f"{share:.{0 if 0.01 <= share <= 0.99 or share in (0, 1) else 2}%}"


def _table(results: ResultsData) -> Block:
    costs, by_draws = _costs(results), draws_lead(results)

    def at_level(figures: Figures) -> Column:
        own = {card["name"]: leading(card, by_draws) for card in figures.get("cards", ())}
        return lambda card: cells.points(own.get(card["name"]))

    lead, other = ("Draw worth", "Choice worth") if by_draws else ("Choice worth", "Draw worth")
    columns: dict[str, Column] = {
        "Card": lambda card: _name(results, card),
        words.capital(results["game"].get("cost_column", "cost")): lambda card: (
            str(costs[card["name"]]) if costs else BLANK
        ),
        lead: at_level(results),
        **{f"{lead} with {level.bots}": at_level(level.figures) for level in levels(results)[1:]},
        other: lambda card: cells.points(leading(card, not by_draws)),
        "Seen": lambda card: _share(card.get("seen")),
        "Chosen when offered": lambda card: _share(card.get("chosen")),
        "Left in hand": lambda card: _share(card.get("left_in_hand")),
    }
    order = sorted(results["cards"], key=lambda card: -worth["value"] if (worth := leading(card, by_draws)) else 2)
    shown = {head: list(map(column, order)) for head, column in columns.items()}
    filled = {head: own for head, own in shown.items() if set(own) != {BLANK}}
    title = f"All {len(order):,} cards, with worths in points" if order[1:] else "The card"
    table = Table(list(filled), list(zip(*filled.values(), strict=True)), title)
    return Widget("sortable.html", {"table": table}, "sortable.css", "sortable.js")


def _notes(results: ResultsData) -> Iterator[str]:
    found, pools, absent = results["cards"], results["card_pools"], list(filter(in_no_game, results["cards"]))
    if pools:
        routes = list(dict.fromkeys(f"from “{pool['source']}” to “{pool['target']}”" for pool in pools))
        yield (
            "Draw worth is how much drawing the card changes the drawer’s chance of winning, against the average card "
            f"that the pile could have given. The draws are {words.some(routes, MOST_POOLS)}. A card is measured "
            f"only against those of its own pile{' and role' * any(pool['roles'] for pool in pools)}."
        )
    if why := why_not_draws(results):
        yield f"{why} There, draw worth does not say how strong a card is."
    if "cost_column" in results["game"] and not draws_lead(results):
        yield "Prices rest on draw worth, so none is given. Sweep a card’s cost to see what it does."
    if pools and (undrawn := [card for card in found if not card["draw_worth"] and not in_no_game(card)]):
        yield (
            f"No draw worth is given for {listed(undrawn)}, which no player could draw into a pile of its own. "
            "A card that is drawn only to the table is nobody’s luck."
        )
    if absent:
        yield f"In no game, and so not measured: {listed(absent)}."
    if choices(results):
        yield (
            "Choice worth is a player’s win rate, less its win rate when it alone may never choose the card. It counts "
            "the bots and roles that choose the card at times, and so says as much of them as of the card."
        )
    if games := results.get("card_sample"):
        yield (
            f"The shares come from {words.plural(games, 'game')}. Seen is a share of those games; chosen, of the turns "
            "on which it could be; left in hand, of the games in which it was held."
        )
    if draws_lead(results) and "cost_column" not in results["game"] and "cards" in results["scenario"]["rules"]:
        yield "If the cards have a cost, declare that column as “cost: kit.Cost” to get prices."


CHAPTER = Chapter(sections, needs="cards")
