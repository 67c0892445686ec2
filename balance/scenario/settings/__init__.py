"""A scenario's settings: reads them as written, checks them, and builds one scenario, without its variants."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from balance.errors import BalanceError
from balance.kit.game import Game
from balance.kit.roles import LINEUP, Lineup, roles_of
from balance.kit.rules import Rules
from balance.model import Scenario, Written
from balance.results.analyses import ANALYSES
from balance.scenario.cards.card import shared_card
from balance.scenario.cards.sources import with_table
from balance.scenario.cards.table import Table
from balance.scenario.cards.typed import cards_rule, read_cards
from balance.scenario.context import Context
from balance.scenario.errors import Key, SettingError, inside, quoted
from balance.scenario.settings.lineup import as_settings, players_of, read_lineup, with_cards
from balance.scenario.settings.roles import RulesByLineup, with_roles
from balance.scenario.syntax.shapes import explained, shape_of
from balance.scenario.syntax.values import choose, is_none, keyed, label, mapping, match, number
from balance.scenario.track.boards import SheetSquares, naming_rows, with_board

USUAL_GAMES = 1_000_000
USUAL_MOST_GAMES = 1_000_000_000  # where a precision decides when to stop
FEWEST_USUAL_GAMES = 200
MOST_TITLE = 200
FINEST, COARSEST = 0.00001, 0.05


class Options(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    title: str = Field("", description="The report's heading; the game's title unless set.")
    seating: Literal["all", "rotate", "fixed"] = Field("all", description="Which orders of the players to play.")
    games: int = Field(USUAL_GAMES, ge=1, le=10**12, description="Games in all; with precision, the most.")
    precision: float | None = Field(None, description="Play until the intervals' half-width is this: 0.1%.")
    seed: int = Field(1, ge=0, description="The same seed plays the same games.")
    max_rounds: int = Field(1000, ge=1, le=100_000, description="A game still going after this is unfinished.")
    seconds_per_turn: float = Field(10.0, gt=0, le=86_400, description="Turns game lengths into minutes.")
    analyses: tuple[str, ...] = Field(ANALYSES, description="What to work out; [] only plays the games.")
    analysis_budget: int | None = Field(None, ge=1, le=10**15, description="Steps of play that the analyses share.")


OPTIONS = tuple(Options.model_fields)
BLOCKS = ("variants", "sweep", "targets", "tune")  # the keys that hold a map of named entries
KEYS = ("title", "game", "rules", "players", *OPTIONS[1:], *BLOCKS)
# Both sides of a comparison play the same games, so these are the same in every variant.
SHARED = ("game", "seed", "games", "precision", "analyses", "analysis_budget", *BLOCKS)


def read_option(key: str, value: object) -> Any:
    """One of the OPTIONS, as typed, turned into what was meant."""
    with inside(key):
        if key == "title":
            return label(value, "title", MOST_TITLE)
        if key == "analyses":
            return _analyses(value)
        if key == "precision" and (share := number(value)) is not None and not FINEST <= share <= COARSEST:
            raise SettingError(f"precision must be from 0.001% to 5%, not {quoted(value)}.", "Write it like 0.1%.")
    return shape_of(Options).child(key).read(value, (key,))


def _analyses(value: object) -> list[str]:
    if value is None:
        raise SettingError("analyses is blank.", "List some, or write [] to only play the games.")
    if isinstance(value, str):
        if value.strip().lower() == "all":
            return list(ANALYSES)
        value = [] if is_none(value) else value.replace(",", " ").split()
    if not isinstance(value, list):
        raise SettingError(f"analyses must be a list, not {quoted(value)}.", f"Choose from: {', '.join(ANALYSES)}.")
    chosen = {choose(name, ANALYSES, "analysis", index) for index, name in enumerate(value)}
    return [name for name in ANALYSES if name in chosen]


def rule_names(game: Game) -> list[str]:
    return [name for name in shape_of(game.Rules).keys if name != "players"]


def refuse_guess(game: Game, rule: Key, *where: Key) -> None:
    """For a rule that the game does not have, but has advice on."""
    if game.instead_of and not match(rule, rule_names(game)) and (fix := game.instead_of(str(rule))):
        raise SettingError(f"There is no rule {quoted(rule)}.", fix, *where)


def read_rules(game: Game, value: object) -> dict[str, Any]:
    names = rule_names(game)
    with inside("rules"):
        given = mapping(value, "rules", f"{{{names[0] if names else 'rule'}: ...}}")
        for key in given:
            if match(key, ("game", "players", *OPTIONS)) and not match(key, names):
                raise SettingError(f"{key} is not a rule.", "Move it out of rules, to the start of a line.", key)
            refuse_guess(game, key, key)
        given = keyed(given, names, "rule")
    shape, cards, rules = shape_of(game.Rules), cards_rule(game), {}
    for name, typed in given.items():
        if cards and name == cards.name:
            with inside("rules", name):
                rules[name] = read_cards(cards.kind, typed)
        else:
            rules[name] = shape.child(name).read(typed, ("rules", name))
    return rules


def read_written(context: Context, given: Mapping[str, Any]) -> Written:
    written = {**given, "rules": read_rules(context.game, given.get("rules"))}
    if "players" in given:
        with inside("players"):
            written["players"] = read_lineup(context, given["players"])
    return written | {key: read_option(key, given[key]) for key in OPTIONS if key in given}


def checked_options(written: Written, title: str, cost: int) -> dict[str, Any]:
    """The OPTIONS, with defaults filled in."""
    usual = USUAL_GAMES if written.get("precision") is None else USUAL_MOST_GAMES
    given = {"title": title, "games": max(usual // cost, FEWEST_USUAL_GAMES)}
    given |= {key: written[key] for key in OPTIONS if key in written}
    try:
        return dict(Options.model_validate(given))
    except ValidationError as failure:
        raise explained(failure, given, shape_of(Options)) from None


def checked_rules(game: Game, players: int, given: Mapping[str, Any], lineup: Lineup = ()) -> Rules:
    try:
        if (cards := cards_rule(game)) and isinstance(table := given.get(cards.name), Table):
            given = {**given, cards.name: [shared_card(cards.kind, *card.items()) for card in table.cards.values()]}
        if lineup:
            return game.Rules.model_validate({"players": players, **given}, context={LINEUP: lineup})
        return game.Rules(players=players, **given)
    except ValidationError as failure:
        # Keys that look like numbers are read as numbers, but a dict[str, ...] wants them as text.
        for problem in failure.errors():
            if problem["type"] == "string_type" and problem["loc"][2:] == ("[key]",):
                rule = str(problem["loc"][0])
                if isinstance(given.get(rule), dict) and any(isinstance(key, int) for key in given[rule]):
                    as_text = {str(key): value for key, value in given[rule].items()}
                    return checked_rules(game, players, {**given, rule: as_text}, lineup)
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
    game, written = context.game, with_board(context, with_table(context, written))
    with inside("players"):
        players = players_of(context, written)
    with naming_rows(written["rules"]):
        rules = checked_rules(game, len(players), written["rules"])
    with inside("players"):
        players = with_roles(with_cards(players, rules), roles := roles_of(rules))
    tables = {name: value for name, value in written["rules"].items() if isinstance(value, Table)}
    options = checked_options(written, game.title, game.cost * max(player.cost for player in players))
    settings = {
        "title": options["title"],
        "game": written["game"],
        "rules": dumped(rules) | {name: list(table.cards.values()) for name, table in tables.items()},
        "players": [as_settings(player) for player in players],
        **options,
        "analyses": list(options["analyses"]),
        **{key: {} for key in BLOCKS},
    }
    name = Path(context.file).stem if context.file else "scenario"
    sheets = frozenset(table.sheet.path for table in tables.values() if table.sheet)
    sheets |= {each.path for each in written["rules"].values() if isinstance(each, SheetSquares)}
    validate = partial(checked_rules, game, len(players), written["rules"])
    options["rules_for"] = roles and RulesByLineup(partial(game.with_lineup, rules) if game.with_lineup else validate)
    scenario = Scenario(
        game, rules, players, name, context.file, context.folder, settings, written, sheets=sheets, **options
    )
    with naming_rows(written["rules"]):
        return scenario.in_game(0)
