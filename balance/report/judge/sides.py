"""Who competes in a match, as seats, teams, strategies or roles, and which of their win rates can be compared."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple, TypeGuard

from balance.report import words
from balance.report.judge import names
from balance.report.judge.sizes import always, happens, mean
from balance.results import Estimate, Figures, ResultsData
from balance.results.figures import PlayerFigures

MOST_ROLES_SHOWN = 8  # where there is little room


class Competitor(NamedTuple):
    """A side, a strategy or a role."""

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


def has_roles(figures: Figures) -> bool:
    """Whether there are roles to compare."""
    return len(figures.get("roles", ())) > 1


def ranked_roles(figures: Figures) -> list[Competitor]:
    """Best first."""
    found = (Competitor(role["name"], role["win_rate"]) for role in figures.get("roles", ()))
    return sorted(found, key=lambda each: -each.win_rate["value"])


def roles_mixed_with(figures: Figures) -> list[str]:
    """Which of "seat" and "skill" cannot be told from the roles that players named."""
    players, by_bot = figures["players"], dict[str, Counter[str | None]]()
    for player in players:
        by_bot.setdefault(names.strategy(player), Counter())[player.get("role")] += 1
    mixes = {frozenset((role, n / held.total()) for role, n in held.items()) for held in by_bot.values()}
    seat = figures["seatings"] == 1 and len({player.get("role") for player in players}) > 1
    skill = len(mixes) > 1 and not never_choose(figures)
    return ["seat"] * seat + ["skill"] * skill if has_rivals(figures) and has_roles(figures) else []


def untold(figures: Figures) -> str:
    """Why roles cannot be told from something else; empty if they can."""
    if not (mixed := roles_mixed_with(figures)):
        return ""
    kept = words.listed({"seat": "seats", "skill": "bots"}[each] for each in mixed)
    return f"Roles kept their {kept}, so {words.listed(['role', *mixed])} cannot be told apart."


def telling_roles(figures: Figures) -> list[Competitor]:
    """The roles, best first, with a role's bot in its name where it cannot be told from skill."""
    players = figures["players"] if "skill" in roles_mixed_with(figures) else []

    def label(role: str) -> str:
        bots = dict.fromkeys(names.short_strategy(each, players) for each in players if each.get("role") == role)
        return f"{role}: {words.listed(bots)}" if bots else role

    return [Competitor(label(name), rate) for name, rate in ranked_roles(figures)]


def roles_in_short(figures: Figures) -> tuple[str, list[Competitor]]:
    """A heading, and the roles or else the best and the worst of them."""
    ranked, half = telling_roles(figures), MOST_ROLES_SHOWN // 2
    if len(ranked) <= MOST_ROLES_SHOWN:
        return "role", ranked
    return f"role (best and worst of {len(ranked)})", ranked[:half] + ranked[-half:]


def comparable(figures: Figures) -> bool:
    """Whether the players' win rates say something that those of the seats or teams do not."""
    return len(strategies(figures)) > 1 and not confounded(figures)


def labelled_sides(figures: Figures) -> list[Competitor]:
    """The sides, with each seat's bot and role in its name where the seat cannot be told from those."""
    if figures["teams"]:
        return sides(figures)
    players, bots, roles = figures["players"], confounded(figures), "seat" in roles_mixed_with(figures)

    def label(seat: str, player: PlayerFigures) -> str:
        kept = filter(None, [names.short_strategy(player, players) * bots, player.get("role") if roles else ""])
        return ": ".join(filter(None, [seat, " as ".join(kept)]))

    return [Competitor(label(name, each), rate) for (name, rate), each in zip(sides(figures), players, strict=True)]


def caveats(*compared: Figures) -> list[str]:
    """Warnings, if any of these matches is confounded."""
    text = "Unlike bots keep their seats here, so a gap between seats mixes the worth of a seat with a bot’s skill."
    found = [text] * any(has_rivals(each) and confounded(each) for each in compared)
    return [*found, *filter(None, dict.fromkeys(map(untold, compared)))]
