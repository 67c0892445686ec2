"""Games that nobody wins, games that never finish, and who is blamed."""

from collections.abc import Iterator

from balance.report import lineup, words
from balance.report.blocks import Block, Cell, Chart, Finding, Results, Section, Table
from balance.report.draw import charts
from balance.report.sizes import FEWEST_CASES, OFTEN_NO_WINNER, OFTEN_UNFINISHED, always, happens

ORDER = 70
NEEDS = ("no_winner", "unfinished", "seats")


def _no_winner(results: Results) -> str:
    estimate = results["no_winner"]
    if always(estimate):
        return "Nobody ever wins: every game ended without a winner."
    if happens(estimate):
        return f"Nobody wins in {words.of_games(estimate['value'])}."
    text = "Every game that finished had a winner" if happens(results["unfinished"]) else "Every game had a winner"
    if results["exact"]:
        return text.replace("finished", "finishes").replace("had", "has") + "."
    return f"{text}. If a game can end without one, that happens in at most {words.of_games(estimate['high'])}."


def _unfinished(results: Results) -> str:
    cap = words.plural(results["scenario"]["max_rounds"], "round")
    stopped = words.of_games(results["unfinished"]["value"])
    return f"Play was still going after {cap} in {stopped}: the game can stall, or max_rounds is too low."


def findings(results: Results) -> Iterator[Finding]:
    no_winner, unfinished = results["no_winner"]["value"], results["unfinished"]["value"]
    if happens(results["unfinished"]):
        yield Finding(0 if unfinished >= 0.5 else 34 if unfinished >= OFTEN_UNFINISHED else 80, _unfinished(results))
    # Where all are on one side, a game with no winner is simply a loss, and the win rate has said so.
    if len(lineup.sides(results)) > 1 and not always(results["unfinished"]):
        rank = 1 if no_winner >= 0.5 else 35 if no_winner >= OFTEN_NO_WINNER else 85
        yield Finding(rank, _no_winner(results), "no winner|nobody win")
    elif not happens(results["unfinished"]):
        cap = words.plural(results["scenario"]["max_rounds"], "round")
        yield Finding(96, f"No game was still going after {cap}.")


def sections(results: Results) -> Iterator[Section]:
    blamed = results["game"].get("blame_name") and happens(results["no_winner"])
    if len(lineup.sides(results)) == 1 and not blamed and not happens(results["unfinished"]):
        return
    answer = [_no_winner(results)] if not always(results["unfinished"]) else []
    if happens(results["unfinished"]):
        answer.append(_unfinished(results))
    rows: list[list[str | Cell]] = [
        ["Ended with no winner, draws included", words.share_cell(results["no_winner"])],
        ["Unfinished: stopped at max_rounds", words.share_cell(results["unfinished"])],
    ]
    blocks: list[Block] = [Table(["Games without a winner", "Share of all games"], rows)]
    if blamed:
        answer.append(_blame_sentence(results))
        blocks.append(_blame_chart(results))
    yield Section("How often does nobody win?", answer, blocks)


def _blame_sentence(results: Results) -> str:
    total, chance = results["no_winner"]["value"], results["game"]["blame_name"]
    if not results["exact"] and (count := round(total * results["games"])) < FEWEST_CASES:
        return f"That is {words.plural(count, 'game')} in this run, too few to say who is usually blamed."
    players, blamed = results["players"], dict[str, list[Results]]()
    for player in players:
        blamed.setdefault(lineup.short_strategy(player, players), []).append(player)
    shares = {chance: results["blamed_on_chance"]["value"]}
    for bot, group in blamed.items():
        name = lineup.label(group[0], players) if len(group) == 1 else f"the {len(group)} {bot} players"
        shares[name] = sum(player["blamed"]["value"] for player in group)
    order = sorted((name for name in shares if shares[name]), key=lambda name: -shares[name])
    parts = (f"{name} in {words.share(shares[name] / total)}" for name in order[:4])
    return f"The blame falls on {words.listed(parts)} of those games."


def _blame_chart(results: Results) -> Chart:
    players = results["players"]
    chance = words.capital(results["game"]["blame_name"]), results["blamed_on_chance"]
    by_player = [(lineup.label(player, players), player["blamed"]) for player in players]
    by_player *= lineup.comparable(results)
    by_seat = [(seat["name"], seat["blamed"]) for seat in results["seats"]]
    upto = max(charts.bounds(share for _, share in [chance, *by_player, *by_seat]))
    drawings = [
        (heading, charts.rates([*rows, chance], upto=upto, title="Share of all games"))
        for heading, rows in [("By player", by_player), ("By seat", by_seat)]
        if rows
    ]
    cells: list[list[str | Cell]] = [[name, words.share_cell(e)] for name, e in [*by_player, *by_seat, chance]]
    caption = "The share of all games that nobody won and for which each is blamed."
    return Chart("Who is blamed", drawings, Table(["Blamed", "Share of all games"], cells), caption)
