"""What a designer calls the setting at a path."""

import re
from collections.abc import Mapping

from balance.results import ResultsData

PARTS = {
    "do": "effect",
    "choose": "choices",
    "if": "condition",
    "else": "other effect",
    "mistakes": "rate of mistakes",
}  # keys that are poor nouns
EACH_CARD = "*"  # in place of a card's name, in a path to tune
PLAYER_COUNT = "the number of players"
SEAT_RULES = ["start", "seat_dice"]  # for results that do not list their own
NUMBERS = re.compile(r"(\d{1,9})(?:\s*(?:-|–|to|\.\.)\s*(\d{1,9}))?")  # one of those in a key such as "5, 9, 10-14"


def setting_name(results: ResultsData, path: str) -> str:
    """Such as "Seat 3’s start" or "the effect of Prison (square 52)". It suits the middle of a sentence."""
    scenario, players = results["scenario"], results["players"]
    match path.split("."):
        case ["players"]:
            tried = (scenario["tune"] | scenario["sweep"]).get(path)
            lineups = isinstance(tried, list) and any(isinstance(each, list) for each in tried)
            return "the lineup" if lineups else PLAYER_COUNT
        case ["players", number, *rest]:
            # The figures may be those of another lineup than the scenario's.
            listed = _entry(scenario["players"], number)
            who = _name_of(listed) or _name_of(_entry(players, number)) or f"Player {number}"
            key = rest[0] if rest else "bot"
            return f"{who}’s {PARTS.get(key, key) if key in ('bot', 'name', 'mistakes') else f'“{_words(key)}”'}"
        case ["rules", rule, *parts]:
            return _rule(results, rule, parts)
    return _words(path)


def _rule(results: ResultsData, rule: str, parts: list[str]) -> str:
    name, value = _words(rule), results["scenario"]["rules"].get(rule)
    places = {each["name"].casefold(): each["name"] for each in results["game"]["landmarks"]}
    if not parts:
        return places.get(name, name)
    if (cards := cards_in(value)) and (of_card := _of_card(cards, parts)):
        return of_card
    if results["game"]["name"] == "track" and (of_race := _of_race(results, rule, parts)):
        return of_race
    for depth, part in enumerate(parts):
        is_list, value = isinstance(value, list), _entry(value, part)
        if not NUMBERS.match(part):
            name = f"the {PARTS.get(part, _words(part))} of {name}" if depth else f"“{_words(part)}” in {name}"
        elif not depth and part.isdecimal() and rule in results["game"].get("seat_rules", SEAT_RULES):
            name = f"{_seat(results, part)}’s {name.removeprefix('seat ')}"
        else:
            if is_list or depth:
                name = f"entry {part} of {name}"
            elif name.endswith("s"):
                name = f"{name.removesuffix('s') if part.isdecimal() else name} {part}"
            else:
                name = f"{name} {part}"
            name = f"{own} ({name})" if (own := _name_of(value)) else name
    return name


def _of_race(results: ResultsData, rule: str, parts: list[str]) -> str | None:
    """Roles, counters, cards, and the numbers inside effects."""
    match rule, parts:
        case "roles", [role]:
            return f"the role {_role(results, role)}"
        case "roles", [role, "dice" | "start" | "counters" as part]:
            return f"{_role(results, role)}’s {part}"
        case "roles", [role, "dice", face] if face.isdecimal():
            return f"entry {face} of {_role(results, role)}’s dice"
        case "roles", [role, "counters", counter]:
            return f"{_role(results, role)}’s “{counter}” at the start"
        case "counters", [counter] | [counter, "start"]:
            return f"the start of “{counter}”"
        case "counters", [counter, seat] | [counter, "start", seat] if seat.isdecimal():
            return f"{_seat(results, seat)}’s “{counter}” at the start"
        case "counters", [counter, "at", value]:
            own = _name_of(_entry(_entry(_entry(results["scenario"]["rules"].get(rule), counter), "at"), value))
            return own or f"the effect of “{counter}” at {value}"
        case "counters", [_, "at", _, "position"]:
            return f"the threshold for {_rule(results, rule, parts[:-1])}"
        case "ladders" | "snakes" | "chutes", [square] if square.isdecimal() and not isinstance(
            results["scenario"]["rules"].get(rule), list
        ):
            return f"the end of the {rule[:-1]} from {square}"
        case "decks", [_, card] if not card.isdecimal():
            return f"the number of “{card}” cards"
        case "decks", [_, card, "number", *_] if not card.isdecimal():
            return f"the number on the card “{card}”"
        case _, [*entry, "number"] if entry or rule not in ("counters", "decks", "marks"):
            return f"the number in {_rule(results, rule, entry).partition(' (squares ')[0]}"
        case _, [*entry, "number", place]:
            return f"number {place} in {_rule(results, rule, entry)}"
    return None


def _role(results: ResultsData, typed: str) -> str:
    """As the rules spell it."""
    roles = results["scenario"]["rules"].get("roles")
    names = map(str, roles) if isinstance(roles, list | dict) else ()
    return next((name for name in names if name.casefold() == typed.casefold()), typed)


def cards_in(value: object) -> dict[str, Mapping[str, object]]:
    """By name, if this rule's value is a table of cards."""
    if not (isinstance(value, list) and all(isinstance(each, dict) and "copies" in each for each in value)):
        return {}
    return {str(each["name"]): each for each in value if "name" in each}


def _of_card(cards: Mapping[str, Mapping[str, object]], parts: list[str]) -> str | None:
    """A card's name may hold dots. A list of something else with names and copies is reached by number."""
    whole, card, column = ".".join(parts), ".".join(parts[:-1]), parts[-1]
    if whole in cards:
        return whole
    if card == EACH_CARD and card not in cards:
        return f"each card’s {_words(column)}"
    if card in cards or (card and not parts[0].isdecimal()):
        return f"{card}’s {_words(column)}"
    return None


def _seat(results: ResultsData, number: str) -> str:
    """A named player who keeps a seat gives it that name."""
    player = _name_of(_entry(results["players"], number))
    if results["scenario"]["seating"] == "fixed" and player not in ("", f"Player {number}"):
        return player
    return _name_of(_entry(results["seats"], number)) or f"Seat {number}"


def _entry(value: object, part: str) -> object:
    """What one part of a path leads to, or None. Lists count from 1, and a map's key may stand for many numbers."""
    if isinstance(value, list):
        value = dict(enumerate(value, 1))
    if not isinstance(value, Mapping):
        return None
    found = next((each for key, each in value.items() if str(key) == part or _covers(str(key), part)), None)
    if found is None and NUMBERS.match(part) and not part.isdecimal():  # a group that the map lists in other ways
        first, *others = (_entry(value, end) for span in NUMBERS.findall(part) for end in span if end)
        return first if all(other == first for other in others) else None
    return found


def _covers(key: str, part: str) -> bool:
    spans = NUMBERS.findall(key) if part.isdecimal() and NUMBERS.match(key) else []
    return any(int(first) <= int(part) <= int(last or first) for first, last in spans)


def _name_of(value: object) -> str:
    return str(value.get("name") or "") if isinstance(value, Mapping) else ""


def _words(key: str) -> str:
    return key.replace("_", " ")
