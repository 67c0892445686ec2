"""What a report calls players, strategies, seats, places and figures."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import TypeVar

from balance.report import words
from balance.report.judge.sizes import Ending
from balance.results import Figures, ResultsData
from balance.results.figures import PlayerFigures
from balance.results.strategy import Strategy

ENDINGS: dict[Ending, str] = {"no_winner": "games with no winner", "unfinished": "unfinished games"}
AnyFigures = TypeVar("AnyFigures", bound=Figures)


def play_alike(players: Iterable[PlayerFigures]) -> bool:
    return len({Strategy.of(each["bot"], each["parameters"], each["mistakes"]) for each in players}) == 1


def strategy(player: PlayerFigures) -> str:
    """The bot with all its settings."""
    settings = [f"{key}: {words.setting(value)}" for key, value in player["parameters"].items()]
    if player["mistakes"]:
        settings.append(f"mistakes: {words.percent(player['mistakes'])}")
    return f"{player['bot']} ({', '.join(settings)})" if settings else player["bot"]


def short_strategy(player: PlayerFigures, players: Sequence[PlayerFigures]) -> str:
    """The bot's name, with its settings only where they tell it from another of these players."""
    return player["bot"] if play_alike(each for each in players if each["bot"] == player["bot"]) else strategy(player)


def label(player: PlayerFigures, players: Sequence[PlayerFigures]) -> str:
    """A player's name, and its bot unless all play alike or the name already says it."""
    name, bot = player["name"], player["bot"]
    if play_alike(players) or _letters(bot) in _letters(name):
        return name
    return f"{name} ({bot})" if short_strategy(player, players) == bot else f"{name}, {strategy(player)}"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def pooled(player: PlayerFigures, figures: Figures) -> str:
    """The name under which players who play alike are averaged; its own, where a fixed seat or a role sets it apart."""
    moves = figures["seatings"] > 1 and not figures["teams"]
    return short_strategy(player, figures["players"]) if moves else player["name"]


def with_named_seats(results: ResultsData) -> ResultsData:
    """Where named players keep their seats, a designer knows each seat by its player: "Hare (seat 1)"."""
    if results["scenario"]["seating"] != "fixed":
        return results
    return {**_named_seats(results), "variants": list(map(_named_seats, results["variants"]))}


def _named_seats(figures: AnyFigures) -> AnyFigures:
    figures = copy(figures)
    figures["seats"] = [seat.copy() for seat in figures["seats"]]
    for number, (seat, player) in enumerate(zip(figures["seats"], figures["players"], strict=True), 1):
        if figures["seatings"] == 1 and seat["name"] == f"Seat {number}" and player["name"] != f"Player {number}":
            seat["name"] = f"{player['name']} (seat {number})"
    return figures


def landmarks(results: ResultsData) -> dict[int, str]:
    return {each["place"]: each["name"] for each in results["game"]["landmarks"]}


def figure(figures: Figures, path: str) -> str:
    """Such as "Seat 1's win rate"; the path itself for a figure that has no plain name."""
    match path.split("."):
        case ["seat_gap"] if figures["teams"]:
            return "Team gap"
        case ["seat_gap" | "player_gap" | "fair_share" | "no_winner" | "unfinished"]:
            return words.capital(path.replace("_", " "))
        case ["rounds" | "turns" | "minutes" as length, which]:
            return f"{'95th-percentile' if which == 'p95' else words.capital(which)} {length}"
        case ["seats" | "teams" | "players" as group, number, *rest] if int(number) <= len(figures[group]):
            who = figures[group][int(number) - 1]["name"]
            if rest == ["win_rate"]:
                return f"{who}’s win rate"
            if rest[0] == "action_values":
                return f"Worth of {words.quoted(rest[1])} to {who}"
        case ["events", event]:
            return f"{words.quoted(event)}, times a game"
        case ["event_details", event, "share_of_games"]:
            return f"Games with {words.quoted(event)}"
    return path


def figure_in_sentence(figures: Figures, path: str) -> str:
    """In lower case, unless it starts with someone's name."""
    name = figure(figures, path)
    if "’s " in name or not name[0].isupper():
        return name
    return "the share of games with no winner" if path == "no_winner" else name[0].lower() + name[1:]
