"""Who competes in a match, as seats, teams or strategies, and which of their win rates can be compared."""

from collections.abc import Mapping
from typing import NamedTuple, TypeGuard

from balance.report.judge import names
from balance.report.judge.sizes import always, happens, mean
from balance.results import Estimate, Figures, ResultsData


class Competitor(NamedTuple):
    """A side or a strategy."""

    name: str
    win_rate: Estimate


def _with_seats(figures: Figures) -> list[tuple[Competitor, list[int]]]:
    """Each team, then each seat that is in none, with its seats from 0."""
    teams = [(team, [seat - 1 for seat in team["seats"]]) for team in figures["teams"]]
    taken = {seat for _, seats in teams for seat in seats}
    alone = [(seat, [index]) for index, seat in enumerate(figures["seats"]) if index not in taken]
    return [(Competitor(side["name"], side["win_rate"]), seats) for side, seats in teams + alone]


def sides(figures: Figures) -> list[Competitor]:
    return [side for side, _ in _with_seats(figures)]


def side_noun(figures: Figures) -> str:
    return "team" if figures["teams"] else "seat"


def has_rivals(figures: Figures) -> bool:
    """False in a solo or cooperative game."""
    return len(sides(figures)) > 1


def anyone_wins(figures: Figures) -> bool:
    return any(happens(seat["win_rate"]) for seat in figures["seats"])


def never_moves(figures: Figures) -> bool:
    """Whether every game was over before anyone's first turn."""
    return not figures["turns"]["mean"]["value"] and not happens(figures["unfinished"])


def always_won(figures: Figures) -> bool:
    """Whether all are on one side, which always wins: such a game has a length, but no win rate to speak of."""
    return not has_rivals(figures) and always(sides(figures)[0].win_rate)


def leads_with_win_rates(results: ResultsData) -> bool:
    """Whether win rates go beside the verdict: not if they say nothing, or a tournament's ranking says more."""
    return anyone_wins(results) and not always_won(results) and not results.get("ranking")


def _has_flow(figures: Mapping[str, object]) -> TypeGuard[ResultsData]:
    return "flow" in figures  # variants and mirror matches never do


def never_choose(figures: Figures) -> bool:
    """Whether every turn was forced. False where that was not measured."""
    if not _has_flow(figures):
        return False
    turns = figures["flow"]["choices"]["share_of_turns"]
    return not turns or not happens(turns)


def strategies(figures: Figures) -> list[Competitor]:
    """Each distinct way to play a side, best first. Sides that play alike are averaged, never ranked."""
    players, rates = figures["players"], dict[str, list[Estimate]]()
    for _, seats in _with_seats(figures):
        bots = [names.short_strategy(players[seat], players) for seat in seats]
        name = bots[0] if len(set(bots)) == 1 else " + ".join(bots)
        if never_choose(figures):
            name = next(iter(rates), name)  # a bot that is never asked plays like any other
        rates.setdefault(name, []).append(players[seats[0]]["win_rate"])
    found = [Competitor(name, mean(each)) for name, each in rates.items()]
    return sorted(found, key=lambda each: -each.win_rate["value"])


def confounded(figures: Figures) -> bool:
    """Whether unlike bots kept their seats, so that seat cannot be told from skill."""
    return figures["seatings"] == 1 and len(strategies(figures)) > 1


def comparable(figures: Figures) -> bool:
    """Whether the players' win rates say something that those of the seats or teams do not."""
    return len(strategies(figures)) > 1 and not confounded(figures)


def labelled_sides(figures: Figures) -> list[Competitor]:
    """The sides, with each seat's bot in its name where seat cannot be told from skill."""
    if not confounded(figures) or figures["teams"]:
        return sides(figures)
    bots = [names.short_strategy(player, figures["players"]) for player in figures["players"]]
    return [Competitor(f"{name}: {bot}", rate) for (name, rate), bot in zip(sides(figures), bots, strict=True)]


def caveats(*compared: Figures) -> list[str]:
    """A warning, if any of these matches is confounded."""
    text = "Unlike bots keep their seats here, so a gap between seats mixes the worth of a seat with a bot’s skill."
    return [text] if any(has_rivals(each) and confounded(each) for each in compared) else []
