"""Reads a scenario's lineup of players."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, lru_cache
from math import isfinite
from typing import Any

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from balance import bots
from balance.kit.bot import PEEKS, PLAYER_SETTINGS, Bot, BotFunction, Parameter
from balance.kit.columns import Words, card_table
from balance.kit.game import Game
from balance.kit.roles import Roles
from balance.kit.rules import MOST_PLAYERS, Rules
from balance.model import ROLE, Player, Written
from balance.scenario.context import Context
from balance.scenario.errors import Forbidden, SettingError, inside, quoted, shortened
from balance.scenario.notices import notice
from balance.scenario.syntax.shapes import JSON_TYPES, Shape, explained
from balance.scenario.syntax.values import MOST_NAME, choose, is_none, keyed, label, match, number, number_hint
from balance.usercode.frames import catching_users_errors

MOST_CARD_NAME = 200
Lineup = int | list[dict[str, Any]]


def read_lineup(context: Context, value: object) -> Lineup:
    """A count, or a map for each player with just what was written."""
    count = number(value)
    if count is not None and abs(count) < 10**18 and count % 1 == 0:
        return int(count)
    if isinstance(value, str) and "," in value:
        value = [name.strip() for name in value.split(",")]
    if not isinstance(value, list):
        given = "blank" if value is None else quoted(value)
        fix = "Write players: 4, or list a bot for each, in [ ] or on lines that start with a dash and a space."
        raise SettingError(f"players must be a count or a list, not {given}.", fix)
    check_count(context.game, len(value))
    lineup = []
    for index, entry in enumerate(value):
        with inside(index):
            lineup.append(read_player(context, entry))
    return lineup


def check_count(game: Game, count: int) -> None:
    fewest, most = game.players[0], min(game.players[2], MOST_PLAYERS)
    if not fewest <= count <= most:
        allowed = f"exactly {most}" if fewest == most else f"{fewest} to {most}"
        raise Forbidden(f"{game.title} takes {allowed} players, not {count:,}.")


def read_player(context: Context, entry: object) -> dict[str, Any]:
    if entry is None:
        raise SettingError("This player is blank.", f"Name a bot, such as {context.default_bot}.")
    given = entry if isinstance(entry, dict) else {"bot": entry}
    has_roles = any(field.annotation is Roles for field in context.game.Rules.model_fields.values())
    with inside("bot"), _maybe_a_name(entry, has_roles):
        bot = context.bot(next((given[key] for key in given if match(key, ["bot"])), context.default_bot))
    for key in given:
        if str(key).lower().endswith(".py"):
            raise SettingError("A space follows the colon.", "Write it like my_bots.py:cautious.", key)
        if match(key, bots.names(context.game)) and not match(key, [*PLAYER_SETTINGS, *bot.defaults]):
            raise SettingError(f"{quoted(key)} is a bot, not a setting.", f"Write {{bot: {key}, name: ...}}.", key)
    player: dict[str, Any] = {"bot": bot.name}
    settings = [*PLAYER_SETTINGS, *dict.fromkeys([*bot.defaults, PEEKS, ROLE])]
    for key, value in keyed(given, settings, f"{bot.name} setting").items():
        if key == "name":
            with inside(key):
                player[key] = label(value, "name", MOST_NAME)
            if (namesake := match(value, bots.names(context.game)[1:])) and not match("bot", map(str, given)):
                cause = f"{quoted(value)} is only this player's name, and its bot is {bot.name}."
                notice(f"{cause} Add bot: {namesake}, or bot: {bot.name}.", key)
        elif key == "mistakes":
            player[key] = _mistakes(value)
        elif key == ROLE and key not in bot.defaults:
            with inside(key):
                player[key] = label(value, ROLE, MOST_NAME)
        elif key == PEEKS and key not in bot.defaults:
            player[key] = _parameter(replace(bot, defaults={PEEKS: False}), key, value)
            if player[key] and not context.game.has_secrets:
                notice("peeks changes nothing, since the game's state has no secrets. Remove it.", key)
        elif key != "bot" and isinstance(bot.defaults[key], tuple):
            player[key] = _names_of_cards(key, value)
        elif key != "bot":
            player[key] = _parameter(bot, key, value)
    return player


@contextmanager
def _maybe_a_name(entry: object, has_roles: bool) -> Iterator[None]:
    """`players: [Mum, Dad]` lists names, where bots are expected."""
    try:
        yield
    except SettingError as error:
        if isinstance(entry, str) and error.cause.startswith("There is no bot"):
            named = f"If that is a player's name, write it as a name: {{name: {shortened(entry, 30)}}}."
            named += f" If it is a role, write {{role: {shortened(entry, 30)}}}." * has_roles
            slip = error.fix.startswith("Did you mean") and entry.islower()
            raise SettingError(error.cause, f"{error.fix} {named}" if slip else f"{named} {error.fix}") from None
        raise


def _mistakes(value: object) -> float:
    share = number(value)
    if share is None or not 0 <= share <= 1:
        fix = number_hint(value) or "Write it like 10% or 0.1."
        raise SettingError(f"mistakes must be a share from 0% to 100%, not {quoted(value)}.", fix, "mistakes")
    return share if share == 1 else float(share)  # a bare 1 stays whole, to be told from 100%


def _names_of_cards(name: str, value: object) -> list[str]:
    listed = [] if is_none(value) else value.split(",") if isinstance(value, str) else value
    if not isinstance(listed, list):
        raise SettingError(
            f"{name} must be a list of names, not {quoted(value)}.", "Write it like [Gold, Silver].", name
        )
    with inside(name):
        return [label(each, "name", MOST_CARD_NAME) for each in listed]


def with_cards(players: Sequence[Player], rules: Rules) -> tuple[Player, ...]:
    """The players, with each list of names that a scenario gave spelt as the cards spell them."""
    has_names = any(isinstance(value, Words) for each in players for value in each.parameters.values())
    with catching_users_errors("The game's Rules"):
        cards = card_table(rules) if has_names else None
    if cards is None:
        return tuple(players)
    names = [card.name for card in cards]
    words = [*names, *dict.fromkeys(text for card in cards for _, text in card if isinstance(text, str) and text)]

    def spelt(index: int, key: str, value: Parameter) -> Parameter:
        if not isinstance(value, Words) or value == players[index].bot.defaults[key]:
            return value
        return Words(match(name, words) or choose(name, names, "card", index, key, at) for at, name in enumerate(value))

    return tuple(
        replace(player, parameters={key: spelt(index, key, value) for key, value in player.parameters.items()})
        for index, player in enumerate(players)
    )


def _parameter(bot: Bot, name: str, typed: object) -> Parameter:
    kind: type = type(bot.defaults[name])
    shape = Shape({"type": JSON_TYPES[kind]})
    value = shape.read(typed, (name,))
    try:
        parameter: Parameter = _adapter(kind).validate_python(value)
        if bounds := _annotation(bot.function, name):
            bounds.validate_python(parameter)
    except ValidationError as failure:
        raise explained(failure, value, shape, name) from None
    if isinstance(parameter, float) and not isfinite(parameter):
        raise SettingError(f"{name} must be a finite number, not {quoted(typed)}.", "", name)
    return shape.read(parameter, (name,))  # type: ignore[no-any-return]


def parameter_shape(bot: Bot, name: str) -> Shape:
    """With any bounds that its annotation gives."""
    with suppress(PydanticUserError):  # a type that JSON Schema cannot describe
        if annotated := _annotation(bot.function, name):
            return Shape(annotated.json_schema())
    return Shape({"type": JSON_TYPES.get(type(bot.defaults[name]), "array")})


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@lru_cache(maxsize=256)
def _annotation(function: BotFunction, name: str) -> TypeAdapter[Any] | None:
    try:
        return TypeAdapter(inspect.get_annotations(inspect.unwrap(function), eval_str=True)[name])
    except Exception:  # no annotation, or one that means nothing at run time: the default's type is enough
        return None


def listed(context: Context, written: Written) -> list[dict[str, Any]]:
    """A map for each player. A count, which is the game's usual one unless given, seats so many of the default bot."""
    lineup: Lineup = written.get("players", context.game.players[1])
    if isinstance(lineup, list):
        return list(lineup)
    check_count(context.game, lineup)
    return [{"bot": context.default_bot}] * lineup


def players_of(context: Context, written: Written) -> tuple[Player, ...]:
    entries = listed(context, written)
    players = []
    for entry, name in zip(entries, _names(context.game, entries), strict=True):
        bot = context.bot(entry["bot"])
        parameters = {key: entry.get(key, default) for key, default in bot.defaults.items()}
        parameters = {key: Words(value) if isinstance(value, list) else value for key, value in parameters.items()}
        parameters |= {PEEKS: True} if entry.get(PEEKS) and PEEKS not in parameters else {}
        role = entry.get(ROLE, "") if ROLE not in bot.defaults else ""
        players.append(player := Player(name, bot, parameters, float(entry.get("mistakes", 0)), role=role))
        if bot.refusal and (refusal := bot.refusal(player.peeks)):
            raise SettingError(f"The bot {bot.name} cannot play: {refusal[0]}.", refusal[1], len(players) - 1)
    return tuple(players)


def _names(game: Game, entries: list[dict[str, Any]]) -> list[str]:
    names = [entry.get("name", "") for entry in entries]
    for index, name in enumerate(names):
        if name and name.casefold() in map(str.casefold, names[:index]):
            raise SettingError(f"Two players are called {quoted(name)}.", "Rename one.", index, "name")
    usual = [*game.names, *(f"Player {n + 1}" for n in range(len(game.names), len(names)))]
    spare = [*usual, *(f"Player {n + 1}" for n in range(2 * len(names)))]

    def first_free(choices: list[str]) -> str:
        taken = {name.casefold() for name in names}
        return next((name for name in choices if name.casefold() not in taken), "")

    for index, name in enumerate(names):  # first, all who can take their own usual name
        names[index] = name or first_free([usual[index]])
    for index, name in enumerate(names):
        names[index] = name or first_free(spare)
    return names


def as_settings(player: Player) -> Mapping[str, Any]:
    role = {ROLE: player.role} if player.role else {}
    return {"bot": player.bot.name, "name": player.name, "mistakes": player.mistakes, **role, **player.settings}
