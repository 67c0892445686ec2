"""A tournament: the ranking, each bot against each field, and skill against luck."""

from collections.abc import Iterator
from itertools import pairwise

from balance.report import words
from balance.report.blocks import Block, Cell, Chart, Finding, Note, Panel, Results, Section, Table
from balance.report.contest import Contest, Standing
from balance.report.draw import charts
from balance.report.draw.scale import Mark, Scale, percent_tick
from balance.report.sizes import LENGTH_CHANGE, OFTEN_NO_WINNER, OFTEN_UNFINISHED, Size, difference, happens, size

ORDER = -2
NEEDS = ("tournament",)


def _ranked(contest: Contest) -> str:
    if not contest.ranking:
        return "The tournament was interrupted before every bot had met every other, so there is no ranking."
    first, second, *_ = contest.ranking
    if not happens(first["win_rate"]):
        return "No bot won a game, so they cannot be ranked."
    if contest.unlosable:
        return f"Every bot wins every game, {_speeds(contest)}."
    rate, other = words.of_games(first["win_rate"]["value"]), words.share(second["win_rate"]["value"])
    lead = size(difference(first["win_rate"], second["win_rate"]), contest.limit)
    if not lead.real:
        return f"No bot is clearly first: {first['bot']} wins {rate}, and {second['bot']} wins {other}."
    narrowly = ", narrowly," if lead is Size.SMALL else ""
    whose = "it wins" if contest.sides == 1 else "against the others it wins"
    return f"The best bot is{narrowly} {first['bot']}: {whose} {rate}, and {second['bot']} comes next with {other}."


def _speeds(contest: Contest) -> str:
    first, last = contest.names[0], contest.names[-1]
    quick, slow = (contest.matches[name, None]["rounds"] for name in (first, last))
    if not size(difference(slow, quick), LENGTH_CHANGE * quick["value"]).notable:
        return f"in about {words.plural(quick['value'], 'round')}, and none is clearly quicker by enough to matter"
    return (
        f"so they are ranked by speed: {first} takes {words.plural(quick['value'], 'round')} on average, "
        f"and {last} takes {words.number(slow['value'])}"
    )


def _contested(contest: Contest) -> bool:
    return contest.sides > 1 and bool(contest.ranking) and happens(contest.ranking[0]["win_rate"])


def findings(results: Results) -> Iterator[Finding]:
    contest = Contest(results)
    yield Finding(10, _ranked(contest))
    if _contested(contest):
        yield Finding(11, next(contest.dominance()))
    for rank, sentence in zip((12, 13), contest.skill(), strict=False):
        yield Finding(rank, sentence)


def flags(results: Results) -> Iterator[str]:
    played = results["tournament"]
    if played["all_bots"]:
        yield "--all-bots"
    if played["slow_games"]:
        yield f"--slow-games {played['slow_games']}"


def _ranking_chart(contest: Contest, title: str = "") -> Chart:
    rows: list[list[str | Cell]] = [
        [f"{rank}. {entry['bot']}", words.share_cell(entry["win_rate"]), words.fixed(entry["games"])]
        for rank, entry in enumerate(contest.ranking, 1)
    ]
    drawing = charts.rates([(entry["bot"], entry["win_rate"]) for entry in contest.ranking])
    caption = "Each bot’s mean win rate against the others." if contest.sides > 1 else "With that bot in every seat."
    return Chart(title, drawing, Table(["Bot", "Win rate", "Games"], rows), caption)


def first_screen(results: Results) -> Iterator[Panel]:
    if results["ranking"]:
        yield Panel("Ranking", [_ranking_chart(Contest(results))], aside=True)


def sections(results: Results) -> Iterator[Section]:
    contest = Contest(results)
    blocks: list[Block] = [_ranking_chart(contest, "Ranking")] if contest.ranking else []
    if contest.sides == 1 and contest.matches:
        rows: list[list[str | Cell]] = [
            [bot, words.number_cell(m["rounds"])] for (bot, _), m in contest.matches.items()
        ]
        blocks.append(Table(["Bot", "Mean rounds"], rows, "How long each takes"))
    yield Section("Which bot is best?", [_ranked(contest)], [*blocks, Note(_method(results, contest))])
    if contest.sides > 1 and contest.matches:
        answer = list(contest.dominance()) if _contested(contest) else ["These games cannot say."]
        yield Section("Does one strategy dominate?", answer, list(_matches(contest)))
    if answer := list(contest.skill()):
        yield Section("How much does skill matter against luck?", answer, [_ladder(contest)])


def _method(results: Results, contest: Contest) -> str:
    played = results["tournament"]
    if contest.sides == 1:
        how = "The players have no rivals here, so each bot played by itself."
    else:
        how = "Each bot played against a field of each other bot, from every side of the table."
    counts = [match["games"] for match in played["matches"]]
    uneven = bool(counts) and max(counts) > 2 * min(counts)
    return (
        f"{how} That took {words.plural(played['games'], 'game')}."
        + " Matches with a slow bot had fewer, so their intervals are wider; --slow-games sets how many." * uneven
        + " The sections on seats, length and the rest are about the scenario’s own players."
    )


def _matches(contest: Contest) -> Iterator[Block]:
    def cell(bot: str, field: str) -> Cell:
        if bot == field or not (match := contest.matches.get((bot, field))):
            return Cell("–")
        ahead = size(match["lead"], contest.limit) is Size.LARGE and match["lead"]["value"] > 0
        return words.share_cell(match["win_rate"])._replace(strong=ahead)

    names = contest.names
    who = "A team of each bot (row)" if contest.teams else "Each bot alone (row)"
    title = f"{who} against {'a field of ' * (contest.sides > 2)}each other bot (column)"
    yield Table(["", *names], [[bot, *(cell(bot, field) for field in names)] for bot in names], title)
    limit = words.points(contest.limit)
    yield Note(
        f"Win rates; an even share is {words.share(1 / contest.sides)} if every game has a winner. In bold, the bot "
        f"surely wins at least {limit} more often than each of its rivals."
    )
    kinds = {"Beats": [Standing.BEATS], "Loses to": [Standing.LOSES]}
    kinds |= {"Even with": [Standing.EVEN], "Unsettled": [Standing.MIXED, Standing.UNCLEAR]}
    shown = {head: each for head, each in kinds.items() if any(contest.those(name, *each) for name in names)}
    rows: list[list[str | Cell]] = [
        [name, *(", ".join(contest.those(name, *each)) or "–" for each in shown.values())] for name in names
    ]
    yield Table(["Bot", *shown], rows, "Who beats whom", prose=range(1, len(shown) + 1))
    yield Note(
        f"One bot beats another if it surely leads by {limit} or more, alone or as the field, and the other match "
        "does not say the opposite. A pair is unsettled if the matches disagree, or need more games."
    )
    for key, often, what in (
        ("no_winner", OFTEN_NO_WINNER, "have no winner"),
        ("unfinished", OFTEN_UNFINISHED, "are unfinished"),
    ):
        worst = max(contest.matches.values(), key=lambda match: match[key]["value"])
        if worst[key]["value"] >= often:
            pair = f"{worst['bot']} meets {contest.field(worst['field'])}"
            yield Note(f"When {pair}, {words.share(worst[key]['value'])} of games {what}, the most of any match.")


def _ladder(contest: Contest) -> Chart:
    ladder = contest.ladder
    if contest.sides == 1:
        rungs = [(name, contest.matches.get((name, None))) for name in ladder]
    else:
        steps = [(upper, lower) for lower, upper in pairwise(ladder)] + [(ladder[-1], ladder[0])]
        rungs = [(f"{a} against {contest.field(b)}", contest.matches.get((a, b))) for a, b in dict.fromkeys(steps)]
    played = [(name, match) for name, match in rungs if match]
    rows: list[list[str | Cell]] = [
        [name, words.share_cell(match["win_rate"]), words.points_cell(match["lead"]), words.fixed(match["games"])]
        for name, match in played
    ]
    even = [Mark(1 / contest.sides, "even share")] * (contest.sides > 1)
    rates = [(name, match["win_rate"]) for name, match in played]
    drawing = charts.intervals(rates, Scale.over([0, 1], percent_tick, "Win rate", most=4), words.share, even)
    caption = (
        f"The ladder runs {', '.join(ladder)}. It shows what these bots make of the game: "
        "people may find skill that they miss."
    )
    return Chart("The ladder of skill", drawing, Table(["Match", "Win rate", "Lead, points", "Games"], rows), caption)
