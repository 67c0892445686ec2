"""What a report calls players, strategies, seats, places, values and figures."""

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import TypeGuard, TypeVar

from balance.report import words
from balance.report.judge.sizes import Ending
from balance.results import BotInfo, Figures, ResultsData
from balance.results.figures import PlayerFigures, Setting
from balance.results.settings import EACH_CARD, PLAYER_COUNT, SEAT_RULES, setting_name
from balance.results.strategy import Strategy

ENDINGS: dict[Ending, str] = {"no_winner": "games with no winner", "unfinished": "unfinished games"}
HEADINGS = {"no_winner": "No winner", "unfinished": "Unfinished"}  # shorter than their names in a sentence
FLOW = {
    "halfway_win_rate": "the halfway leader’s win rate",
    "led_alone": "the share of games with a lone leader at halfway",
    "alone_win_rate": "the win rate of a lone leader at halfway",
    "changes": "the times a game that the lead changes",
    "never_changes": "the share of games in which the lead never changes",
    "share_of_turns": "the share of turns with a choice",
    "per_player": "the choices that a player has in a game",
    "share_of_rounds": "the share of rounds spent out of the game",
}
AnyFigures = TypeVar("AnyFigures", bound=Figures)


def play_alike(players: Iterable[PlayerFigures | BotInfo]) -> bool:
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


def bots(figures: Figures, among: Sequence[PlayerFigures] = ()) -> list[str]:
    """Who played, each once, and told apart from these other players too."""
    players = figures["players"]
    named = (strategy(each) if each["mistakes"] else short_strategy(each, [*players, *among]) for each in players)
    return list(dict.fromkeys(named))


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


def value(path: str, setting: Setting) -> str:
    """The value of the setting at this path, which `setting_name` names."""
    is_rate = path.endswith(".mistakes") and isinstance(setting, int | float)
    return words.percent(setting) if is_rate else words.setting(setting)


def rules(results: ResultsData, paths: Sequence[str]) -> list[str]:
    """These settings in quotes, with a rule that has one for each seat named once, and an effect by its square."""
    wholes = [".".join(path.split(".")[:2]) for path in paths]
    seats = [f"rules.{rule}" for rule in results["game"].get("seat_rules", SEAT_RULES)]
    named = (
        whole if whole in seats and wholes.count(whole) > 1 else re.sub(r"(?<=\d)\.(do|draw|choose)$", "", path)
        for whole, path in zip(wholes, paths, strict=True)
    )
    found = {path: setting_name(results, path) for path in named}
    return [name if f".{EACH_CARD}." in path else words.quoted(name) for path, name in found.items()]


def setting(name: str, text: str) -> str:
    """A setting with its value, or values: "goal = 21", but "3 players"."""
    return f"{text} player{'' if text == '1' else 's'}" if name == PLAYER_COUNT else f"{name} = {text}"


def point(results: ResultsData, values: Mapping[str, Setting]) -> str:
    """Some settings, given by path: "Seat 3’s start = 1 with Seat 4’s start = 2"."""
    first, *rest = [setting(setting_name(results, path), value(path, each)) for path, each in values.items()] or [""]
    return f"{first} with {words.listed(rest)}" if rest else first


def _is_whole(figures: Mapping[str, object]) -> TypeGuard[ResultsData]:
    return "variants" in figures


def figure(figures: Figures, path: str) -> str:
    """The figure at a target's path, as a heading: "Seat gap", "Seat 1’s win rate"."""
    name = HEADINGS.get(path) or re.sub("number of (rounds|turns|minutes)", r"\1", figure_in_sentence(figures, path))
    return words.capital(name.removeprefix("the ")) if name.startswith("the ") else name


def figure_in_sentence(figures: Figures, path: str) -> str:
    """Such as "the seat gap". It starts with "the", or with someone's name."""
    match path.split("."):
        case ["seat_gap"] if figures["teams"]:
            return "the team gap"
        case ["no_winner" | "unfinished" as ending]:
            return f"the share of {ENDINGS[ending]}"
        case ["blamed_on_chance"]:
            return "the share of games with no winner and nobody to blame"
        case ["rounds" | "turns" | "minutes" as length, which]:
            return f"the {'95th-percentile' if which == 'p95' else which} number of {length}"
        case ["seats" | "teams" | "players" as group, number, *rest]:
            members = [each["name"] for each in figures[group]]
            return _of_member(figures, _nth(members, number, words.capital(group[:-1])), rest)
        case ["roles", *role, "win_rate"]:
            return f"{'.'.join(role)}’s win rate"
        case ["cards", *card, worth]:
            return f"{'.'.join(card)}’s {worth.replace('_', ' ')}"
        case ["card_gap"]:
            return "the largest draw worth of a card"
        case ["events", *event]:
            return f"the times a game that {_event(figures, event)}"
        case ["event_details", *event, "share_of_games"]:
            return f"the share of games in which {_event(figures, event)}"
        case ["positions", kind, *place, "all" | "chosen" as sample, "gain"]:
            where = "where the bot chose it" if sample == "chosen" else "wherever it was a choice"
            return f"the gain from {words.quoted(kind)} {where}{_place(figures, kind, place[-1]) if place else ''}"
        case ["flow", _, name] if name in FLOW:
            return FLOW[name]
        case ["mirrors", number, *rest] if _is_whole(figures) and int(number) <= len(figures["mirrors"]):
            mirror = figures["mirrors"][int(number) - 1]
            return f"{figure_in_sentence(mirror, '.'.join(rest))} with {mirror['name']} in every seat"
        case ["variants", number, *rest] if _is_whole(figures) and int(number) <= len(figures["variants"]):
            variant = figures["variants"][int(number) - 1]
            name = figure_in_sentence(variant, ".".join(rest).removeprefix("change."))
            at = point(figures, variant["point"])
            where = f"at {at}" if at else f"in the variant {words.quoted(variant['name'])}"
            return f"{'the change in ' * (rest[:1] == ['change'])}{name} {where}"
    return "the " + path.replace("_", " ").replace(".", " ")


def _nth(names: Sequence[str], number: str, noun: str) -> str:
    return names[int(number) - 1] if int(number) <= len(names) else f"{noun} {number}"


def _of_member(figures: Figures, who: str, path: list[str]) -> str:
    match path:
        case ["blamed"]:
            return f"the share of games in which {who} is blamed"
        case ["action_values", *kind]:
            return f"the worth of {words.quoted('.'.join(kind))} to {who}"
        case ["by_seat", seat]:
            return f"{who}’s win rate as {_nth([each['name'] for each in figures['seats']], seat, 'Seat')}"
    return f"{who}’s win rate"


def _event(figures: Figures, path: list[str]) -> str:
    details = figures["event_details"].get(name := ".".join(path))
    return f"{words.quoted(details['text'].rstrip('.') if details else name)} happens"


def _place(figures: Figures, kind: str, number: str) -> str:
    if not _is_whole(figures) or kind not in figures["positions"]:
        return ""
    rows = figures["positions"][kind]["by_place"][int(number) - 1 :]
    return f", on {figures['game']['place_name']} {rows[0]['place']}" if rows else ""
