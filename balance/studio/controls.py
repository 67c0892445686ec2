"""The controls for a scenario, made from what its game says of its own rules and bots."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args, get_origin

from balance import bots
from balance.kit.bot import PEEKS
from balance.kit.cards import columns_of
from balance.kit.roles import roles_of
from balance.kit.rules import MOST_PLAYERS
from balance.model import ROLE, Scenario
from balance.report.words import capital
from balance.scenario import value_at
from balance.scenario.cards.table import Table
from balance.scenario.cards.typed import cards_rule
from balance.scenario.settings import BLOCKS, Options, dumped
from balance.scenario.settings.lineup import parameter_shape
from balance.scenario.syntax.shapes import ANYTHING, Shape, shape_of
from balance.scenario.syntax.values import is_number
from balance.scenario.track import roles as track_roles
from balance.studio.board import DRAWN
from balance.yamltext import one_line

MOST_PARTS = 40  # numbers in one rule that get sliders of their own
WHOLE_RANGE = 30  # a slider covers all that a rule allows, if that is no more than this
MOST_OFFERED = 20  # completions of a text
PLAY = "title", "games", "precision", "seating", "seed", "max_rounds", "seconds_per_turn"


@dataclass(frozen=True)
class Control:
    kind: Literal["slider", "switch", "list", "text", "heading", "entry", "add"]
    path: str
    label: str
    value: str = ""
    about: str = ""
    choices: Sequence[str] = ()  # a list's, or a text's completions
    span: tuple[float, float, float] = 0, 0, 1  # a slider's least, most and step
    unit: str = ""
    optional: bool = False  # whether a slider's rule may be none
    worded: bool = False  # whether it may be a word instead
    in_sheet: str = ""  # the value of a card before the scenario changes it
    part: bool = False  # whether it belongs to the control above


class Group(NamedTuple):
    title: str
    controls: Sequence[Control]
    folded: bool = False


class CardTable(NamedTuple):
    columns: Sequence[str]
    rows: Mapping[str, Sequence[Control]]  # by card


def groups(scenario: Scenario, has_board: bool) -> list[Group]:
    rules = list(_rules(scenario, DRAWN if has_board else ()))
    unused = [each for each in rules if each.kind == "text" and not each.value]
    found = [
        Group("Rules", [each for each in rules if each not in unused]),
        Group("More rules", unused, folded=True),
        Group("Roles", list(_race_roles(scenario)), folded=not scenario.roles),
        Group("Players", list(_players(scenario))),
        Group("Variants and targets", list(_entries(scenario))),
        Group("How it is played", list(_play(scenario)), folded=True),
    ]
    return [group for group in found if group.controls]


def card_table(scenario: Scenario) -> CardTable | None:
    """The columns that hold numbers or switches."""
    if not (rule := cards_rule(scenario.game)):
        return None
    cards, shape = scenario.settings["rules"][rule.name], shape_of(rule.kind)
    columns = [name for name in columns_of(rule.kind) if shape.child(name).types & {"integer", "number", "boolean"}]

    in_sheet = table.in_sheet if isinstance(table := scenario.written["rules"].get(rule.name), Table) else {}

    def cell(card: Mapping[str, object], column: str) -> Control:
        path = f"rules.{rule.name}.{card['name']}.{column}"
        control = _control(path, f"{card['name']}: {_words(column)}", card.get(column), shape.child(column))
        return replace(control, in_sheet=_text(in_sheet.get(str(card["name"]), card).get(column)))

    rows = {str(card["name"]): [cell(card, column) for column in columns] for card in cards}
    return CardTable([capital(_words(column)) for column in columns], rows)


def is_per_seat(scenario: Scenario, rule: str, value: object) -> bool:
    """Whether it is a list with a number for each seat."""
    shape = shape_of(scenario.game.Rules).child(rule)
    listed = isinstance(value, list) and len(value) == len(scenario.players) and all(map(is_number, value))
    return listed and (shape.numeric or rule in scenario.seat_rules)


def _rules(scenario: Scenario, without: Sequence[str]) -> Iterator[Control]:
    game, values, cards = scenario.game, dumped(scenario.rules), cards_rule(scenario.game)
    for name, field in game.Rules.model_fields.items():
        rule = field.alias or name
        apart = rule in ("players", *without) or (cards and rule == cards.name) or track_roles.reaches(game, rule)
        if apart or rule not in values:
            continue
        path, label, about = f"rules.{rule}", capital(_words(rule)), field.description or ""
        shape, value = shape_of(game.Rules).child(rule), values[rule]
        if is_per_seat(scenario, rule, value):
            yield Control("heading", path, label, about=about)
            for seat, (who, each) in enumerate(zip(scenario.seat_names, value, strict=True), 1):
                tried = _tried(scenario, f"{path}.{seat}")
                yield replace(_control(f"{path}.{seat}", who, each, shape.child(seat - 1), tried), part=True)
            continue
        control = replace(_control(path, label, value, shape, _tried(scenario, path)), about=about)
        if control.kind in ("text", "list") and (typed := scenario.written["rules"].get(rule, ...)) is not ...:
            control = replace(control, value=_text(typed) or one_line(typed) * (control.kind == "text"))
        if control.kind == "list" and get_origin(field.annotation) is Literal:  # without their synonyms
            control = replace(
                control, choices=[*dict.fromkeys([*map(_text, get_args(field.annotation)), control.value])]
            )
        yield control
        if len(parts := list(_numbers_in(path, "", value, shape))) <= MOST_PARTS:
            yield from parts


def _tried(scenario: Scenario, path: str) -> Sequence[object]:
    return scenario.tune.get(path) or (scenario.tunable[path].values if path in scenario.tunable else ())


def _numbers_in(path: str, label: str, value: object, shape: Shape) -> Iterator[Control]:
    """Those in a map under names, such as a counter's start. No path leads through a name that holds a dot."""
    for key, item in value.items() if isinstance(value, dict) else ():
        if any(map(str.isalpha, str(key))) and "." not in key:
            inner = f"{path}.{key}", f"{label}: {key}" if label else key, item, shape.child(key)
            yield from [replace(_control(*inner), part=True)] if is_number(item) else _numbers_in(*inner)


def _race_roles(scenario: Scenario) -> Iterator[Control]:
    if not track_roles.reaches(scenario.game, track_roles.RULE):
        return
    counters = [each.name for each in scenario.course.counters if not each.shared] if scenario.course else []
    for role in roles_of(scenario.rules) or ():
        path = f"rules.{track_roles.RULE}.{role}"
        if "." not in role:
            yield Control("entry", path, role)
            parts = {"dice": "Dice", "start": "Start"} | {f"counters.{name}": capital(name) for name in counters}
            for part, label in parts.items():
                value, tried = value_at(scenario, f"{path}.{part}"), _tried(scenario, f"{path}.{part}")
                yield replace(_control(f"{path}.{part}", label, value, ANYTHING, tried), part=True)
    about = "Each role can have its own dice, start and counters. The players take each in turn."
    yield Control("add", f"rules.{track_roles.RULE}", "Add a role", about=about)


def _players(scenario: Scenario) -> Iterator[Control]:
    game, (fewest, _, most) = scenario.game, scenario.game.players
    if most > fewest:
        counts = [str(count) for count in range(fewest, min(most, MOST_PLAYERS) + 1)]
        yield Control("list", "players", "Number of players", str(len(scenario.players)), choices=counts)
    own = (player.bot.name for each in (scenario, *(v.scenario for v in scenario.variants)) for player in each.players)
    able = (bot for name in bots.names(game) if not ((bot := bots.load(game, name)).refusal and bot.refusal(False)))
    choices = list(dict.fromkeys([*(bot.name for bot in able), *own]))
    for number, player in enumerate(scenario.players, 1):
        path, bot = f"players.{number}", player.bot
        yield Control("list", f"{path}.bot", player.name, bot.name, bot.summary.replace("`", ""), choices)
        parts = [
            _control(f"{path}.{name}", capital(_words(name)), player.settings[name], parameter_shape(bot, name))
            for name in bot.defaults
        ]
        if (roles := roles_of(scenario.rules)) and ROLE not in bot.defaults:
            parts.append(Control("list", f"{path}.{ROLE}", "Role", player.role, choices=["", *roles]))
        if game.has_secrets and PEEKS not in bot.defaults:
            parts.append(Control("switch", f"{path}.{PEEKS}", "Sees every secret", _text(player.peeks)))
        mistakes = f"{100 * player.mistakes:g}"
        parts.append(Control("slider", f"{path}.mistakes", "Random moves", mistakes, span=(0, 100, 1), unit="%"))
        parts.append(Control("text", f"{path}.name", "Name", player.name))
        yield from (replace(each, part=True) for each in parts)


def _entries(scenario: Scenario) -> Iterator[Control]:
    nouns = dict(zip(BLOCKS, ("Variant", "Sweep of", "Target for", "A fix may change"), strict=True))
    for block, noun in nouns.items():
        for name, value in scenario.settings[block].items():
            yield Control("entry", f"{block}.{name}", f"{noun} “{name}”", about=one_line(value)[1:-1])


def _play(scenario: Scenario) -> Iterator[Control]:
    """Typed and not slid, since no one range would suit. A blank stands for the default."""
    for key in PLAY:
        value, field, shape = scenario.written.get(key), Options.model_fields[key], shape_of(Options).child(key)
        if key == "precision" and value:
            value = f"{100 * value:g}%"
        text = Control("text", key, capital(_words(key)), _text(value), field.description or "")
        yield replace(text, kind="list", value=scenario.settings[key], choices=shape.words) if shape.words else text


def _control(path: str, label: str, value: object, shape: Shape, tried: Sequence[object] = ()) -> Control:
    if isinstance(value, bool):
        return Control("switch", path, label, _text(value))
    listed = [each for option in shape.options for each in option.get("enum", [option.get("const", ...)])]
    if listed and ... not in listed:
        return Control("list", path, label, _text(value), choices=list(dict.fromkeys(map(_text, listed))))
    if is_number(value) or (value is None and shape.numeric and not shape.textual):
        span = _span(value or 0, shape, [each for each in tried if is_number(each)])
        return Control(
            "slider",
            path,
            label,
            _text(value),
            span=span,
            optional="null" in shape.types,
            worded=bool(shape.words) or "string" in shape.types,
        )
    return Control("text", path, label, _text(value), choices=[_text(each) for each in tried[:MOST_OFFERED]])


def _span(value: float, shape: Shape, tried: Sequence[float]) -> tuple[float, float, float]:
    """Around the value and those that a search would try. Any other can be typed."""
    whole = "number" not in shape.types and value % 1 == 0
    step = 1 if whole else 10 ** (math.floor(math.log10(abs(value) or 0.1)) - 1)
    least, most = -math.inf, math.inf
    for option in shape.options:
        least = max(least, option.get("minimum", option.get("exclusiveMinimum", -math.inf) + step))
        most = min(most, option.get("maximum", option.get("exclusiveMaximum", math.inf) - step))
    if most - least > WHOLE_RANGE:
        reach = max(abs(value), 6 if whole else 1)
        least = max(least, min(value // 2 if value > WHOLE_RANGE else value - reach if value < 0 else 0, *tried, value))
        most = min(most, max(value + reach, *tried, value))
    return least, most, step


def _text(value: object) -> str:
    return "" if value in (None, [], {}) else value if isinstance(value, str) else one_line(value)


def _words(name: str) -> str:
    return name.replace("_", " ")
