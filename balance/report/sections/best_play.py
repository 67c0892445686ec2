"""A solve's best responses, its map of perfect play, and the bots' costliest moves."""

from collections.abc import Iterator

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Rows, Section, Table, Widget
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.judge import best_play, names
from balance.results import Estimate, ResultsData
from balance.results.commands import BestPlay, MoveValue, Slip


def sections(results: ResultsData) -> Iterator[Section]:
    if results.get("best_responses"):
        answer = [best_play.of_value(results), best_play.of_best_responses(results)]
        yield Section("How much better could anyone play?", answer, _best_responses(results))
    if play := results.get("strategy"):
        yield _map(results, play)
        if play["slips"]:
            yield _slips(results, play)


def _best_responses(results: ResultsData) -> list[Block]:
    players, gains, rows = results["players"], list[charts.Row](), Rows()
    for best in results["best_responses"]:
        player = players[best["player"] - 1]
        name = names.label(player, players)
        gain = best["gain"] if abs(best["gain"]["value"]) > best_play.NEGLIGIBLE else Estimate(value=0, low=0, high=0)
        gains.append((name, gain))
        rows.append([name, cells.share(player["win_rate"]), cells.share(best["win_rate"]), cells.points(gain)])
    table = Table(["In place of", "Its bot wins", "Perfect play wins", "Gain, in points"], rows)
    caption = (
        "Perfect play knows the other players' bots, which stay as they are. The larger the gain, the more "
        "that bot leaves on the table, and the more these rivals can be exploited."
    )
    if any(gain["value"] > 0 for _, gain in gains):
        return [Chart("Points gained by playing perfectly", charts.changes(gains), table, caption)]
    return [table, Note(caption)]


def _place(results: ResultsData, play: BestPlay, place: int) -> Cell:
    if not play["has_places"]:
        return Cell("Anywhere")
    return Cell(str(place) if place >= 0 else "Out", names.landmarks(results).get(place, ""))


def _map(results: ResultsData, play: BestPlay) -> Section:
    noun, places, player = results["game"]["place_name"], play["by_place"], results["players"][play["player"] - 1]
    whose = "when both sides are perfect" if play["bot"] == "optimal" else f"for {player['name']}, against these rivals"
    answer = [best_play.when_best(play, kind, noun) for kind in play["kinds"] if kind in play["moves"]]
    answer.append(
        f"The map shows the best play {whose}: how often each move is a best one, when it is on offer. "
        "In each row, prefer the darker move."
    )
    rows = []
    for row in places:
        tiles = [move and _tile(move) for move in row["moves"]]
        rows.append((_place(results, play, row["place"]), tiles, words.number(row["decisions"])))
    data = {"noun": words.capital(noun), "moves": list(map(words.capital, play["moves"])), "rows": rows}
    caption = (
        "Small type gives the points that the move loses, on average, against the best one. Positions count as "
        "often as they arise in perfect play, and those where all moves are equal do not count."
    )
    if sum(row["decisions"] for row in places) < play["decisions"] * (1 - best_play.NEGLIGIBLE):
        caption += " The rarest rows are left out."
    if not play["complete"]:
        caption += " Each position's values are exact, but these averages are over an even sample of the positions."
    widget = Widget("best_play.html", data, css="best_play.css")
    return Section("What does perfect play look like?", answer, [widget, Note(caption)])


def _tile(move: MoveValue) -> dict[str, object]:
    best = move["best"]
    return {"best": f"{best:.0%}", "cost": words.fixed(-100 * move["cost"], 1), "shade": round(5 * best)}


def _slips(results: ResultsData, play: BestPlay) -> Section:
    noun, bots = results["game"]["place_name"], sorted(play["slips"], key=lambda bot: -bot["loss"])

    def row(slip: Slip) -> list[str | Cell]:
        move = Cell(f"{words.capital(slip['move'])}; better: {best_play.better(slip, slip['better'])}", slip["example"])
        loss = words.fixed(100 * slip["loss"] / slip["times"], 1)
        return [_place(results, play, slip["place"]), move, words.number(slip["times"]), loss]

    head = [words.capital(noun), "Its move, and an example", "Times a game", "Points lost each time"]
    tables = [Table(head, list(map(row, bot["worst"])), bot["bot"], prose=[1]) for bot in bots if bot["worst"]]
    note = Note(
        "Each bot, with its default settings, is asked about the positions that perfect play meets. A move's loss "
        "assumes perfect play after it. The rows are in order of points lost in a game."
    )
    answer = [best_play.of_slips(play, bot, noun) for bot in bots]
    return Section("Where do the game's bots go wrong?", answer, [*tables, note])


CHAPTER = Chapter(sections, findings=best_play.findings, needs="exact")
