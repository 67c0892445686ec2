"""How games unfold: what a lead is worth, and how much players have to do."""

from collections.abc import Iterator

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Rows, Section, Table
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.draw.drawings import Scale, percent_tick
from balance.report.judge.flow import of_activity, of_leads, winners_trail
from balance.report.judge.sides import side_noun
from balance.report.judge.sizes import always, happens
from balance.results import ResultsData
from balance.results.analyses import Lead

ORDINALS = "Leading", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh"


def sections(results: ResultsData) -> Iterator[Section]:
    if lead := results["flow"]["lead"]:
        yield _leads(results, lead)
    yield Section("Do players have anything to do?", list(of_activity(results)), list(_activity(results)))


def _leads(results: ResultsData, lead: Lead) -> Section:
    question = "Does the leader run away?"
    if winners_trail(lead):
        unknown = "That cannot be told: by the game's measure of who leads, the winner typically ends behind."
        fix = "Give the game a standing that is higher for whoever is nearer to winning, such as minus its score."
        return Section(question, [unknown], [Note(fix, "plain")])
    rows: Rows = [
        ["The halfway leader wins", cells.share(lead["halfway_win_rate"])],
        ["Fair share", words.share(lead["fair_share"])],
        ["Games with one clear leader at halfway", cells.share(lead["led_alone"])],
        [Cell("That leader wins", indent=True), cells.share(lead["alone_win_rate"])],
        ["Lead changes in a game", cells.number(lead["changes"])],
        ["Games with no lead change", cells.share(lead["never_changes"])],
    ]
    if margin := lead["margin"]:
        unit = lead["unit"] or "the game's measure of who leads"
        remark = f"Mean, by {unit}, in the {words.plural(margin['games'], 'win')} with a rival still in the game"
        rows.append([Cell("The winner's final lead", remark), cells.number(margin["mean"], margin["median"] <= 0)])
        rows.append([Cell("Its median", indent=True), words.number(margin["median"])])
    note = Note(
        f"From {words.plural(lead['games'], 'finished game')} of two rounds or more. Standings are taken at the "
        f"ends of rounds, and {side_noun(results)}s that are level share their places evenly. A leader "
        "may also be the better player, which lifts its figure."
    )
    return Section(question, list(of_leads(results, lead)), [_by_standing(lead), Table(["", "Figure"], rows), note])


def _by_standing(lead: Lead) -> Chart:
    moments = lead["by_standing"]
    count = len(moments[0]["win_rates"])
    titles = [*ORDINALS[: count - 1], "Last" if count > 2 else "Behind"]
    drawn = range(count) if count <= 4 else (0, 1, 2, count - 1)
    curves = {titles[n]: [(each["played"], each["win_rates"][n]) for each in moments] for n in drawn}
    x = Scale.over([0, 1], percent_tick, "Share of the game played", most=5)
    rows: Rows = [[percent_tick(each["played"]), *map(cells.share, each["win_rates"])] for each in moments]
    drawing = charts.lines(curves, x, "Goes on to win")
    return Chart("Chance of winning, by standing", drawing, Table(["Played", *titles], rows))


def _activity(results: ResultsData) -> Iterator[Block]:
    flow = results["flow"]
    columns, turns, out = {}, flow["choices"]["share_of_turns"], flow["eliminated"]
    if turns and happens(turns) and not always(turns):
        columns["Turns with a real choice"] = [turns, *flow["choices"]["by_seat"]]
    note = f"From {words.plural(flow['games'], 'game')}. A choice is real if two or more actions are legal, however "
    note += "plain the best one is. Turns that the rules skip are not counted."
    if out and out["longest_wait"]:
        columns["Rounds spent eliminated"] = [out["share_of_rounds"], *out["by_seat"]]
        note += " If the rules give eliminated players turns, those count too."
    if columns:
        who: list[str | Cell] = [Cell("All players", strong=True), *(seat["name"] for seat in results["seats"])]
        rows = [[name, *(cells.share(each[n]) for each in columns.values())] for n, name in enumerate(who)]
        yield Table(["", *columns], rows if len(rows) > 2 else rows[:1])
    rows = [["A player’s decisions in a game", cells.number(flow["choices"]["per_player"])]]
    if out and out["longest_wait"]:
        rows.append(["Games in which someone is eliminated early", cells.share(out["games"])])
        rows.append([Cell("Rounds that the first to go is out", indent=True), cells.number(out["longest_wait"])])
    if turns and happens(turns):
        yield Table(["", "Figure"], rows)
    yield Note(note)


CHAPTER = Chapter(sections, needs="flow")
