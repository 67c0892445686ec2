"""Who played: seats, sides and strategies, which a report must never confuse."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from balance.report import words
from balance.report.blocks import Estimate, Note, Results
from balance.report.sizes import always, happens


class Entrant(NamedTuple):
    name: str
    win_rate: Estimate


def with_named_seats(results: Results) -> Results:
    """Where named players keep their seats, a designer knows each seat by its player: "Hare (seat 1)"."""
    if not results.get("seats") or results["scenario"].get("seating") != "fixed":
        return results

    def named(figures: Results) -> Results:
        if figures.get("seatings", 1) > 1:
            return figures
        seats = [
            {**seat, "name": f"{player['name']} (seat {number})"}
            if seat["name"] == f"Seat {number}" and player["name"] != f"Player {number}"
            else seat
            for number, (seat, player) in enumerate(zip(figures["seats"], figures["players"], strict=True), 1)
        ]
        return {**figures, "seats": seats}

    return {**named(results), "variants": [named(each) for each in results.get("variants") or ()]}


def strategy(player: Results) -> str:
    """The bot with all its settings: equal for two players only if they play alike."""
    settings = [f"{key}: {words.setting(value)}" for key, value in (player.get("parameters") or {}).items()]
    if player.get("mistakes"):
        settings.append(f"mistakes: {100 * player['mistakes']:g}%")
    return f"{player['bot']} ({', '.join(settings)})" if settings else str(player["bot"])


def short_strategy(player: Results, players: Sequence[Results]) -> str:
    """The bot's name, with its settings only where they tell it from another of these players."""
    kinds = {strategy(other) for other in players if other["bot"] == player["bot"]}
    return strategy(player) if len(kinds) > 1 else str(player["bot"])


def label(player: Results, players: Sequence[Results]) -> str:
    """A player's name, and its bot unless all play alike or the name already says it."""
    name, bot = str(player["name"]), str(player["bot"])
    if len({strategy(other) for other in players}) == 1 or _letters(bot) in _letters(name):
        return name
    return f"{name} ({bot})" if short_strategy(player, players) == bot else f"{name}, {strategy(player)}"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _teams(figures: Results) -> list[tuple[Entrant, list[int]]]:
    """Each team, then each seat that is in none, with its seats from 0."""
    teams = [(team, [seat - 1 for seat in team["seats"]]) for team in figures.get("teams") or ()]
    taken = {seat for _, seats in teams for seat in seats}
    alone = [(seat, [index]) for index, seat in enumerate(figures["seats"]) if index not in taken]
    return [(Entrant(side["name"], side["win_rate"]), seats) for side, seats in teams + alone]


def sides(figures: Results) -> list[Entrant]:
    """The teams, or else the seats. There is one in a solo or cooperative game."""
    return [side for side, _ in _teams(figures)]


def side_noun(figures: Results) -> str:
    return "team" if figures.get("teams") else "seat"


def strategies(figures: Results) -> list[Entrant]:
    """Each distinct way to play a side, best first. Sides that play alike are averaged, never ranked."""
    players, rates = figures["players"], dict[str, list[Estimate]]()
    for _, seats in _teams(figures):
        bots = [short_strategy(players[seat], players) for seat in seats]
        name = bots[0] if len(set(bots)) == 1 else " + ".join(bots)
        if never_choose(figures):
            name = next(iter(rates), name)  # a bot that is never asked plays like any other
        rates.setdefault(name, []).append(players[seats[0]]["win_rate"])
    entrants = [Entrant(name, mean(each)) for name, each in rates.items()]
    return sorted(entrants, key=lambda entrant: -entrant.win_rate["value"])


def never_choose(figures: Results) -> bool:
    """False where it was not measured."""
    if not figures.get("flow"):
        return False
    turns = figures["flow"]["choices"]["share_of_turns"]
    return not turns or not happens(turns)


def comparable(figures: Results) -> bool:
    """Whether the players' win rates say something that those of the seats or teams do not."""
    return len(strategies(figures)) > 1 and not confounded(figures)


def labelled_sides(figures: Results) -> list[Entrant]:
    """Each seat with its bot, where the two cannot be told apart."""
    if not confounded(figures) or figures.get("teams"):
        return sides(figures)
    players = figures["players"]
    return [
        side._replace(name=f"{side.name}: {short_strategy(player, players)}")
        for side, player in zip(sides(figures), players, strict=True)
    ]


def pooled_name(player: Results, figures: Results) -> str:
    """The name under which like bots are averaged; a player's own, where fixed seats or roles set them apart."""
    moved = figures.get("seatings", 1) > 1 and not figures.get("teams")
    return short_strategy(player, figures["players"]) if moved else str(player["name"])


def worths(figures: Results) -> dict[str, dict[str, Estimate]]:
    """What each kind of action is worth, by `pooled_name`."""
    found: dict[str, dict[str, list[Estimate]]] = {}
    for player in figures["players"]:
        for kind, value in (player.get("action_values") or {}).items():
            if value:
                found.setdefault(kind, {}).setdefault(pooled_name(player, figures), []).append(value)
    return {kind: {who: mean(each) for who, each in values.items()} for kind, values in found.items()}


def mean(estimates: Sequence[Estimate]) -> Estimate:
    """The mean of the bounds is a safe bound for the mean, however the estimates are correlated."""
    return {key: fmean(each[key] for each in estimates) for key in ("value", "low", "high")}


def confounded(figures: Results) -> bool:
    """Whether unlike bots kept their seats, so that seat cannot be told from skill."""
    return figures.get("seatings", 1) == 1 and len(strategies(figures)) > 1


def caveat(compared: Sequence[Results]) -> list[Note]:
    """A warning, if any of these is confounded."""
    text = "Unlike bots keep their seats here, so a gap between seats mixes the worth of a seat with a bot’s skill."
    return [Note(text, "warning")] * any(len(sides(each)) > 1 and confounded(each) for each in compared)


def unlosable(figures: Results) -> bool:
    """Whether all are on one side, which always wins: such a game has a length, but no win rate to speak of."""
    first, *rivals = sides(figures)
    return not rivals and always(first.win_rate)


def anyone_wins(figures: Results) -> bool:
    return any(happens(seat["win_rate"]) for seat in figures["seats"])
