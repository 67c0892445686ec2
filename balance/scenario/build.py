"""Settings as written -> one playable scenario, without its variants."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from balance.errors import BalanceError
from balance.kit.game import Game
from balance.kit.rules import Rules
from balance.model import Scenario
from balance.scenario.errors import SettingError, inside
from balance.scenario.lineup import Context, as_settings, players_of, read_lineup
from balance.scenario.settings import OPTIONS, checked_options, read_option
from balance.scenario.shapes import explained, shape_of
from balance.scenario.values import keyed, mapping, match

Written = dict[str, Any]  # the settings that were given, under their proper names, with their text read


def rule_names(game: Game) -> list[str]:
    return [name for name in shape_of(game.Rules).keys if name != "players"]


def read_rules(game: Game, value: object) -> dict[str, Any]:
    names = rule_names(game)
    with inside("rules"):
        given = mapping(value, "rules", f"{{{names[0] if names else 'rule'}: ...}}")
        for key in given:
            if match(key, ("game", "players", *OPTIONS)) and not match(key, names):
                raise SettingError(f"{key} is not a rule.", "Move it out of rules, to the start of a line.", key)
        given = keyed(given, names, "rule")
    rules: dict[str, Any] = shape_of(game.Rules).read(given, ("rules",))
    return rules


def read_written(context: Context, given: Mapping[str, Any]) -> Written:
    written = {**given, "rules": read_rules(context.game, given.get("rules"))}
    if "players" in given:
        with inside("players"):
            written["players"] = read_lineup(context, given["players"])
    return written | {key: read_option(key, given[key]) for key in OPTIONS if key in given}


def checked_rules(game: Game, players: int, given: Mapping[str, Any]) -> Rules:
    try:
        return game.Rules(players=players, **given)
    except ValidationError as failure:
        # Keys that look like numbers are read as numbers, but a dict[str, ...] wants them as text.
        for problem in failure.errors():
            if problem["type"] == "string_type" and problem["loc"][2:] == ("[key]",):
                rule = str(problem["loc"][0])
                if isinstance(given.get(rule), dict) and any(isinstance(key, int) for key in given[rule]):
                    return checked_rules(game, players, {**given, rule: {str(k): v for k, v in given[rule].items()}})
        raise explained(failure, given, shape_of(game.Rules), "rules") from None
    except BalanceError:
        with inside("rules"):
            raise
    except Exception as error:  # a bug in the validators of a user's game
        cause = f"The game's Rules raised {type(error).__name__}: {error}."
        raise SettingError(cause, "Mend its validators, or change the rules.", "rules") from error


def dumped(rules: Rules) -> dict[str, Any]:
    return rules.model_dump(mode="json", by_alias=True, exclude=set(type(rules).model_computed_fields))


def build(context: Context, written: Written) -> Scenario:
    game = context.game
    with inside("players"):
        players = players_of(context, written.get("players", game.players[1]))
    rules = checked_rules(game, len(players), written["rules"])
    options = checked_options(written, game.title, game.cost * max(player.cost for player in players))
    settings = {
        "title": options["title"],
        "game": written["game"],
        "rules": dumped(rules),
        "players": [as_settings(player) for player in players],
        **options,
        "analyses": list(options["analyses"]),
        "variants": {},
        "sweep": {},
        "targets": {},
        "tune": {},
    }
    return Scenario(
        game,
        rules,
        players,
        name=Path(context.file).stem if context.file else "scenario",
        file=context.file,
        folder=context.folder,
        settings=settings,
        written=written,
        **options,
    )
