"""The roles: their ranking, who beats whom, the mix that players would settle on, and each level of skill."""

from collections.abc import Iterator, Sequence
from math import ceil

from balance.report import cells, words
from balance.report.blocks import Block, Chapter, Chart, Note, Rows, Section, Table
from balance.report.cells import Cell
from balance.report.draw import charts
from balance.report.draw.drawings import HeatMap, Scale, Tile, percent_tick
from balance.report.judge import cut_off, roles
from balance.report.judge.matchups import Matchups, Meeting
from balance.report.judge.sides import has_rivals, has_roles, ranked_roles, roles_mixed_with, sides, telling_roles
from balance.report.judge.skill import Level, levels
from balance.results import Figures, ResultsData
from balance.results.sizes import gap_limit

MOST_NUMBERED = 7  # columns that leave room for numbers on a phone
MOST_HEADS = 10
LEAST_SPAN = 0.1  # the lead that has the deepest shade is at least this, so that a trifle looks like one
REMEDIES = {"seat": "use seating: all", "skill": "give every player the same bot"}


def sections(results: ResultsData) -> Iterator[Section]:
    if not has_roles(results):
        return
    own, judged = levels(results)[0], not roles.why_not_judged(results)
    yield Section("Are the roles balanced?", [roles.of_gap(own), roles.of_extremes(results)], list(_ranking(results)))
    if judged and results["matchups"] and len(results["roles"]) > 2:
        yield _who_beats_whom(own)
    if found := roles.comparable_levels(results):
        yield Section("Do the roles depend on skill?", [roles.of_levels(results)], list(_by_level(found)))


def _ranking(results: ResultsData) -> Iterator[Block]:
    if mixed := roles_mixed_with(results):
        remedies = words.listed(REMEDIES[each] for each in mixed)
        yield Note(f"To compare the roles, {remedies}, or let no player name a role.", "warning")
    games = {role["name"]: words.fixed(role["games"]) for role in results["roles"]}
    rows: Rows = [[name, cells.share(rate), games[name]] for name, rate in ranked_roles(results)]
    rows.append(["Best minus worst", cells.gap(results["role_gap"]), ""])
    columns = 2 if results["exact"] else 3
    table = Table(["Role", "Win rate", "Games"][:columns], [row[:columns] for row in rows])
    drawing = charts.rates(telling_roles(results), results["fair_share"] if has_rivals(results) else None)
    yield Chart("Win rate by role", drawing, table, "Each role’s share of the wins, in the games that it played.")
    yield from _lineups(results)


def _lineups(results: Figures) -> Iterator[Note]:
    lineups, players = words.plural(results["lineups"]["count"], "lineup"), results["players"]
    if results["lineups"]["sample"]:
        yield Note(
            f"There were too many lineups to play them all, so these games cover a sample of {lineups}. A role’s rate "
            "depends on the rivals that it drew, which its interval does not allow for. To play every lineup, list "
            "fewer roles, or let some players name theirs.",
            "warning",
        )
    if present := words.listed(roles.ever_present(results)):
        text = f"The other roles’ rates hold only with {present} at the table. To rank them, let no player name a role."
        yield Note(text, "warning")
    if not roles.why_not_judged(results):
        pinned = any(each.get("role") for each in players) and (results["teams"] or results["seatings"] == 1)
        apart = f"Over {lineups}, each role took each seat equally often, so a seat’s edge is not in these rates. "
        limit = f"A gap counts as unbalanced here from {words.points(gap_limit(results['fair_share']))}."
        yield Note(apart * (len(players) > 1 and not pinned) + limit)


def _who_beats_whom(level: Level) -> Section:
    figures, matchups = level.figures, Matchups(level.figures)
    first, *rest = filter(None, [*matchups.sentences(), matchups.what_is_not_shown()])
    answer = [first, *rest, f"That is with {level.bots} playing."]
    blocks: list[Block] = [_heat_map(matchups, duel=len(sides(figures)) == 2)]
    if len(figures["seats"]) == 2 and matchups.complete and cut_off.gap_doubt(figures) is None:
        blocks.append(_metagame(matchups))
    elif len(figures["seats"]) == 2:
        why = "too many games are unfinished" if matchups.complete else "some pairs of roles never met"
        blocks.append(Note(f"The mix of roles that players would settle on is left out, because {why}."))
    return Section("Which role beats which?", answer, blocks)


def _heat_map(matchups: Matchups, duel: bool) -> Chart:
    """Between two sides a win rate says who leads. Among more, it takes the lead itself."""
    names, numbered = matchups.roles, len(matchups.roles) <= MOST_NUMBERED
    span = max([LEAST_SPAN, *(each.lead["value"] for each in matchups.meetings if each.won)])

    def text(meeting: Meeting) -> str:
        return f"{meeting.win_rate['value']:.0%}" if duel else words.fixed(100 * meeting.lead["value"], 1, signed=True)

    def tile(role: str, rival: str) -> Tile:
        if not (met := matchups.of[role].get(rival)):
            return Tile("–" * numbered, tip=f"{role} never met {rival}" * (role != rival))
        depth = met.lead["value"] / span if met.size.real else 0
        return Tile(text(met) * numbered, depth, tip=f"{role} against {rival}: {text(met)}")

    step = ceil(len(names) / MOST_HEADS)
    heads = names if numbered else [str(number + 1) * (number % step == 0) for number in range(len(names))]
    labels = names if numbered else [f"{number}. {name}" for number, name in enumerate(names, 1)]
    rows = [(label, [tile(role, rival) for rival in names]) for label, role in zip(labels, names, strict=True)]
    key = [] if numbered else [Tile(words.points(span * depth, signed=True), depth) for depth in (-1, 0, 1)]
    what = "win rate against" if duel else "lead, in points, over"
    caption = f"Each tile is the row’s {what} the column, in the games that they played as rivals. " * numbered
    caption += "Blue marks a rival that the row beats, and orange one that beats it. The palest tiles may be chance."
    caption += " A pair that never met is blank." * (not matchups.complete)
    return Chart(
        "Who beats whom", HeatMap("Against", "Role", heads, rows, key, not numbered), _pairs(matchups), caption
    )


def _pairs(matchups: Matchups) -> Table:
    """Each pair once, with the role that is ahead first."""
    rows: Rows = [
        [
            Cell(f"{role} against {rival}", met.size.value, strong=met.won and met.size.notable),
            *(cells.share(each.win_rate) for each in (met, matchups.of[rival][role])),
            cells.points(met.lead),
        ]
        for role, rivals in matchups.of.items()
        for rival, met in sorted(rivals.items(), key=lambda pair: -pair[1].lead["value"])
        if (met.lead["value"], rival) > (0, role)
    ]
    return Table(["Matchup", "Win rate", "The rival’s", "Lead, points"], rows)


def _metagame(matchups: Matchups) -> Chart:
    from balance.report.judge import metagame  # it needs numpy, which most reports do not

    mix = metagame.nash_mix(matchups)
    bars = [(part.name, part.share) for part in mix]
    scale, settled = Scale.over([0, 1], percent_tick, "Share of picks", most=4), metagame.settled(mix)
    drawing = charts.intervals(bars, scale, "{:.0%}".format, unsure=() if settled else dict(bars), things=True)
    rows: Rows = [
        [
            Cell(role, f"one of {len(part.roles)} that fare alike" * (len(part.roles) > 1)),
            f"{part.share['value'] / len(part.roles):.1%}",
            words.fixed(100 * part.lead, 1, signed=True),
        ]
        for part in mix
        for role in part.roles
    ]
    caption = (
        "No role beats this mix, if neither player sees the other’s pick (Nash averaging). Roles that no matchup tells "
        "apart share a bar. A whisker spans the mixes that the games leave open."
    )
    table = Table(["Role", "Share of picks", "Lead over the mix, points"], rows)
    return Chart("The metagame", drawing, table, caption, metagame.of_mix(mix))


def _by_level(found: Sequence[Level]) -> Iterator[Block]:
    head, unknown = [f"With {level.bots}" for level in found], Cell("not shown", tone="quiet")
    conclusions: Rows = [
        [question, *(Cell(each.clause, strong=roles.differs(row)) if each else unknown for each in row)]
        for question, row in roles.by_question(found).items()
    ]
    if conclusions:
        yield Table(["", *head], conclusions, "Conclusions, with any that differ in bold", range(1, len(head) + 1))
    order = [role.name for role in ranked_roles(found[0].figures)]
    rates = [dict(ranked_roles(level.figures)) for level in found]
    upto = max(rate["high"] for each in rates for rate in each.values())
    drawings = [
        (heading, charts.rates([(role, each[role]) for role in order], level.figures["fair_share"], upto))
        for heading, each, level in zip(head, rates, found, strict=True)
    ]
    rows: Rows = [[role, *(cells.share(each[role]) for each in rates)] for role in order]
    rows.append(["Best minus worst", *(cells.gap(level.figures["role_gap"]) for level in found)])
    yield Chart("Win rate by role, at each level", drawings, Table(["Role", *head], rows))


CHAPTER = Chapter(sections, needs="roles")
