"""A tournament's ranking, each bot against each field, and the ladder of skill."""

from collections.abc import Iterator
from itertools import pairwise

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Panel, Rows, Section, Table
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.draw.drawings import Mark, Scale, percent_tick
from balance.report.judge.cut_off import as_bound
from balance.report.judge.sizes import OFTEN, Size
from balance.report.judge.tournament import Matches, Matchup, findings, of_dominance, of_ranking, of_skill
from balance.results import ResultsData
from balance.results.commands import Tournament

COLUMNS = {
    "Beats": [Matchup.BEATS],
    "Loses to": [Matchup.LOSES],
    "Even with": [Matchup.EVEN],
    "Unsettled": [Matchup.MIXED, Matchup.UNCLEAR],
}


def panels(results: ResultsData) -> Iterator[Panel]:
    if results["ranking"]:
        yield Panel("Ranking", [_ranking(Matches(results))], aside=True)


def sections(results: ResultsData) -> Iterator[Section]:
    matches = Matches(results)
    blocks: list[Block] = [_ranking(matches, "Ranking")] if matches.ranking else []
    if matches.sides == 1 and matches.played:
        rows: Rows = [[m["bot"], as_bound(cells.number(m["rounds"]), m["unfinished"])] for m in matches.played.values()]
        blocks.append(Table(["Bot", "Mean rounds"], rows, "How long each takes"))
    yield Section("Which bot is best?", [of_ranking(matches)], [*blocks, _method(results["tournament"])])
    if matches.sides > 1 and matches.played:
        answer = list(of_dominance(matches)) if matches.contested else ["These games cannot say."]
        yield Section("Does one strategy dominate?", answer, list(_head_to_head(matches)))
    if answer := list(of_skill(matches)):
        yield Section("How much does skill matter against luck?", answer, [_ladder(matches)])


def _ranking(matches: Matches, title: str = "") -> Chart:
    rows: Rows = [
        [f"{rank}. {entry['bot']}", cells.share(entry["win_rate"]), words.fixed(entry["games"])]
        for rank, entry in enumerate(matches.ranking, 1)
    ]
    drawing = charts.rates([(entry["bot"], entry["win_rate"]) for entry in matches.ranking])
    caption = "Each bot’s mean win rate against the others." if matches.sides > 1 else "With that bot in every seat."
    return Chart(title, drawing, Table(["Bot", "Win rate", "Games"], rows), caption)


def _method(played: Tournament) -> Note:
    if played["sides"] == 1:
        how = "The players have no rivals here, so each bot played by itself."
    else:
        how = "Each bot played against a field of each other bot, from every side of the table."
    how += f" That took {words.plural(played['games'], 'game')}."
    if (counts := [match["games"] for match in played["matches"]]) and max(counts) > 2 * min(counts):
        how += " Matches with a slow bot had fewer, so their intervals are wider; --slow-games sets how many."
    return Note(f"{how} The sections on seats, length and the rest are about the scenario’s own players.")


def _head_to_head(matches: Matches) -> Iterator[Block]:
    def cell(bot: str, field: str) -> Cell:
        if bot == field or not (lead := matches.leads.get((bot, field))):
            return cells.BLANK
        ahead = matches.size(lead) is Size.LARGE and lead["value"] > 0
        return cells.share(matches.played[bot, field]["win_rate"])._replace(strong=ahead)

    bots, limit = matches.bots, words.points(matches.limit)
    who = "A team of each bot (row)" if matches.teams else "Each bot alone (row)"
    title = f"{who} against {'a field of ' * (matches.sides > 2)}each other bot (column)"
    yield Table(["", *bots], [[bot, *(cell(bot, field) for field in bots)] for bot in bots], title)
    yield Note(
        f"Win rates; an even share is {words.share(1 / matches.sides)} if every game has a winner. In bold, the bot "
        f"surely wins at least {limit} more often than each of its rivals."
    )
    shown = {head: each for head, each in COLUMNS.items() if any(matches.rivals(bot, *each) for bot in bots)}
    rows = [[bot, *(", ".join(matches.rivals(bot, *each)) or "–" for each in shown.values())] for bot in bots]
    yield Table(["Bot", *shown], rows, "Who beats whom", prose=range(1, len(shown) + 1))
    yield Note(
        f"One bot beats another if it surely leads by {limit} or more, alone or as the field, and the other match "
        "does not say the opposite. A pair is unsettled if the matches disagree, or need more games."
    )
    for key, often in OFTEN.items():
        worst = max(matches.played.values(), key=lambda match: match[key]["value"])
        if worst[key]["value"] >= often:
            pair = f"{worst['bot']} meets {matches.field(worst['field'])}"
            what = "have no winner" if key == "no_winner" else "are unfinished"
            yield Note(f"When {pair}, {words.share(worst[key]['value'])} of games {what}, the most of any match.")


def _ladder(matches: Matches) -> Chart:
    ladder = matches.ladder
    if matches.sides == 1:
        rungs = [(name, matches.played.get((name, None))) for name in ladder]
    else:
        pairs = [(upper, lower) for lower, upper in pairwise(ladder)] + [(ladder[-1], ladder[0])]
        rungs = [(f"{a} against {matches.field(b)}", matches.played.get((a, b))) for a, b in dict.fromkeys(pairs)]
    played = [(name, match) for name, match in rungs if match]
    head = ["Match", "Win rate", "Each rival’s", "Lead, points", "Games"]
    rows: Rows = [
        [
            name,
            *map(cells.share, (m["win_rate"], m["field_win_rate"])),
            cells.points(m["lead"]),
            words.fixed(m["games"]),
        ]
        for name, m in played
    ]
    even = [Mark(1 / matches.sides, "even share")] if matches.sides > 1 else []
    rates = [(name, match["win_rate"]) for name, match in played]
    drawing = charts.intervals(rates, Scale.over([0, 1], percent_tick, "Win rate", most=4), words.share, even)
    caption = f"The ladder runs {', '.join(ladder)}. "
    caption += "It shows what these bots make of the game: people may find skill that they miss."
    return Chart("The ladder of skill", drawing, Table(head, rows), caption)


CHAPTER = Chapter(sections, panels, findings, needs="tournament")
