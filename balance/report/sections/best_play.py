"""What perfect play would win in each player's place, how it plays, and where the game's bots fall short of it."""

from collections.abc import Iterator
from itertools import groupby

from balance.report import lineup, words
from balance.report.blocks import Block, Cell, Chart, Custom, Finding, Note, Results, Section, Table
from balance.report.draw import charts
from balance.report.sizes import WIN_CHANGE

ORDER = 35
NEEDS = ("exact", "players")
NEGLIGIBLE = 1e-7  # a gain no larger is the solver's rounding
MOST_RUNS = 4


def _gain(response: Results) -> float:
    return float(response["gain"]["value"])


def _exploitable(results: Results) -> str:
    players, responses = results["players"], results["best_responses"]
    most = max(responses, key=_gain)
    player, wins = players[most["player"] - 1], words.of_games(most["win_rate"]["value"])
    if _gain(most) <= NEGLIGIBLE:
        if len(responses) < len(players) or len(players) == 1:
            return f"Playing perfectly, {player['name']} wins {wins}: nobody could do better in that place."
        return "No player could win more often by playing differently: each is already a best response."
    who = f"{lineup.label(player, players)}" if len(players) > 1 else lineup.strategy(player)
    if _gain(most) < WIN_CHANGE:
        return f"These bots are hard to exploit: perfect play would gain at most {words.points(_gain(most))}."
    return f"In place of {who}, perfect play would win {wins}, {words.points(_gain(most))} more."


def _value(results: Results) -> str:
    """The game's value, where both sides are perfect."""
    players = results["players"]
    if len(players) != 2 or any(player["bot"] != "optimal" or player["mistakes"] for player in players):
        return ""
    rates = [f"{seat['name']} wins {words.of_games(seat['win_rate']['value'])}" for seat in results["seats"]]
    drawn = results["no_winner"]["value"]
    if drawn > 1 - NEGLIGIBLE:
        return "With perfect play on both sides, every game is a draw."
    rates += [f"nobody wins {words.of_games(drawn)}"] if drawn > NEGLIGIBLE else []
    return f"With perfect play on both sides, {words.listed(rates)}."


def findings(results: Results) -> Iterator[Finding]:
    if value := _value(results):
        yield Finding(10, value)
    elif results.get("best_responses"):
        yield Finding(10, _exploitable(results))


def flags(results: Results) -> Iterator[str]:
    if results.get("best_responses"):
        yield "--best-response"


def sections(results: Results) -> Iterator[Section]:
    if results.get("best_responses"):
        yield _responses(results)
    if strategy := results.get("strategy"):
        yield _strategy(results, strategy)
        if strategy["slips"]:
            yield _slips(results, strategy)


def _responses(results: Results) -> Section:
    players, responses = results["players"], results["best_responses"]
    sitters = [players[response["player"] - 1] for response in responses]
    names = [lineup.label(player, players) for player in sitters]
    rows: list[list[str | Cell]] = [
        [name, *map(words.share_cell, (player["win_rate"], best["win_rate"])), words.points_cell(_tidy(best))]
        for name, player, best in zip(names, sitters, responses, strict=True)
    ]
    table = Table(["In place of", "Its bot wins", "Perfect play wins", "Gain, in points"], rows)
    caption = (
        "Perfect play knows the other players' bots, which stay as they are. The larger the gain, the more "
        "that bot leaves on the table, and the more these rivals can be exploited."
    )
    blocks: list[Block] = [table, Note(caption)]
    if max(map(_gain, responses)) > NEGLIGIBLE:
        gains = charts.changes([(name, _tidy(best)) for name, best in zip(names, responses, strict=True)])
        blocks = [Chart("Points gained by playing perfectly", gains, table, caption)]
    answer = [text for text in (_value(results), _exploitable(results)) if text]
    return Section("How much better could anyone play?", answer, blocks)


def _tidy(response: Results) -> dict[str, float]:
    gain = _gain(response)
    return dict.fromkeys(("value", "low", "high"), gain if abs(gain) > NEGLIGIBLE else 0)


def _place(results: Results, strategy: Results, place: int) -> Cell:
    landmarks = {each["place"]: each["name"] for each in results["game"]["landmarks"]}
    if not strategy["has_places"]:
        return Cell("Anywhere")
    return Cell(str(place) if place >= 0 else "Out", landmarks.get(place, ""))


def _strategy(results: Results, strategy: Results) -> Section:
    noun, places = results["game"]["place_name"], strategy["by_place"]
    if strategy["bot"] == "optimal":
        whose = "when both sides are perfect"
    else:
        whose = f"for {results['players'][strategy['player'] - 1]['name']}, against these rivals"
    answer = [_rule(strategy, kind, noun) for kind in strategy["kinds"] if kind in strategy["moves"]]
    answer.append(
        f"The map shows the best play {whose}: how often each move is a best one, when it is on offer. "
        f"In each row, prefer the darker move."
    )
    rows = [
        {
            "place": _place(results, strategy, row["place"]),
            "often": words.number(row["decisions"]),
            "cells": [move and _shade(move) for move in row["moves"]],
        }
        for row in places
    ]
    data = {"noun": words.capital(noun), "moves": list(map(words.capital, strategy["moves"])), "rows": rows}
    caption = (
        "Small type gives the points that the move loses, on average, against the best one. Positions count as "
        "often as they arise in perfect play, and those where all moves are equal do not count."
    )
    if sum(row["decisions"] for row in places) < strategy["decisions"] * (1 - NEGLIGIBLE):
        caption += " The rarest rows are left out."
    if not strategy["complete"]:
        caption += " Each position's values are exact, but these averages are over an even sample of the positions."
    blocks: list[Block] = [Custom("best_play.html", data, css="best_play.css"), Note(caption)]
    return Section("What does perfect play look like?", answer, blocks)


def _shade(move: Results) -> dict[str, object]:
    return {
        "best": f"{move['best']:.0%}",
        "cost": words.fixed(-100 * move["cost"], 1),
        "shade": round(5 * move["best"]),
    }


def _rule(strategy: Results, kind: str, noun: str) -> str:
    column = strategy["moves"].index(kind)
    offers = [(row["place"], row["moves"][column]) for row in strategy["by_place"] if row["moves"][column]]
    offered = sum(move["offered"] for _, move in offers)
    share = sum(move["offered"] * move["best"] for _, move in offers) / offered if offered else 0
    if not share:
        return f"It is never best to {kind}."
    said = f"It is best to {kind} in {words.share(share)} of the positions that allow it"
    runs = [[at for at, _ in run] for good, run in groupby(offers, lambda pair: pair[1]["best"] > 0.5) if good]
    if not strategy["has_places"] or not runs or len(runs) > MOST_RUNS:
        return f"{said}."
    spans = words.listed(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{said}, and in most of those at {noun}{'s' if sum(map(len, runs)) > 1 else ''} {spans}."


def _slips(results: Results, strategy: Results) -> Section:
    noun, ranked = results["game"]["place_name"], sorted(strategy["slips"], key=lambda bot: -bot["loss"])
    answer, blocks = [], list[Block]()
    for bot in ranked:
        if not bot["worst"]:
            answer.append(f"The bot {bot['bot']} makes a best move in every position that perfect play meets.")
            continue
        worst = bot["worst"][0]
        better = _better(worst, words.quoted(worst["better"]))
        where = f" at {noun} {worst['place']}" if strategy["has_places"] and worst["place"] >= 0 else ""
        answer.append(
            f"The bot {bot['bot']} misses the best move in {words.share(bot['share'])} of decisions, and loses "
            f"most{where}, by choosing {words.quoted(worst['move'])} over {better}."
        )
        rows: list[list[str | Cell]] = [
            [
                _place(results, strategy, slip["place"]),
                Cell(f"{words.capital(slip['move'])}; better: {_better(slip, slip['better'])}", slip["example"]),
                words.number(slip["times"]),
                words.fixed(100 * slip["loss"] / slip["times"], 1),
            ]
            for slip in bot["worst"]
        ]
        head = [words.capital(noun), "Its move, and an example", "Times a game", "Points lost each time"]
        blocks.append(Table(head, rows, bot["bot"], prose=[1]))
    note = (
        "Each bot, with its default settings, is asked about the positions that perfect play meets. A move's loss "
        "assumes perfect play after it. The rows are in order of points lost in a game."
    )
    return Section("Where do the game's bots go wrong?", answer, [*blocks, Note(note)])


def _better(slip: Results, name: str) -> str:
    return "a different one" if slip["better"] == slip["move"] else name
