"""Games, with their rules and bots, for a terminal."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo
from rich.console import RenderableType

from balance import bots, games
from balance.cli.summary import table
from balance.errors import BalanceError, suggest
from balance.kit import Cards, Tunable
from balance.kit.cards import columns_of, kind_of
from balance.kit.game import Game
from balance.scenario.changes.tunable import COST_CHECKS, REACH, declared, each_cost
from balance.scenario.errors import as_written
from balance.terminal import text


def catalogue(only: str | None = None) -> list[RenderableType]:
    if only is not None and only.lower().endswith(".py"):
        from balance.usercode import load_game

        return list(_game(load_game(Path(only))))[:-1]
    names = games.names()
    if only is not None:
        name = "-".join(only.lower().replace("_", " ").split())
        if name not in names:
            raise BalanceError(f"There is no game '{only}'.", f"{suggest(only, names)} Or name a game's .py file.")
        names = [name]
    return [part for name in names for part in _game(games.load(name))][:-1]


def _game(game: Game) -> Iterator[RenderableType]:
    fewest, usual, most = game.players
    players = (
        f"{usual} player{'s' * (usual > 1)}" if fewest == most else f"{fewest} to {most} players, {usual} unless set"
    )
    yield text(f"{game.name}: {game.title}", "bold")
    yield f"For {players}. {game.credit}".strip()
    yield ""
    rules = {field.alias or name: field for name, field in game.Rules.model_fields.items() if not field.exclude}
    if rules:
        yield table(["Rule", "Default", "Meaning"], ([name, _default(f), _meaning(f)] for name, f in rules.items()))
        yield ""
    tunable = [[name, *_tried(mark)] for name, mark in declared(game).items()]
    if path := each_cost(game):
        tunable.append([path.removeprefix("rules."), f"within {REACH} of each card's own", ", ".join(COST_CHECKS)])
    if tunable:
        yield table(["Tunable", "Values", "Bears on"], tunable)
        yield ""
    rows = []
    for number, bot in enumerate(bots.load(game, name) for name in bots.names(game)):
        parameters = "\n".join(f"{name}: {as_written(value)}" for name, value in bot.defaults.items())
        refusal = bot.refusal and bot.refusal(False)
        note = " The default." if number == 0 else f" It cannot play: {refusal[0]}." if refusal else ""
        rows.append([bot.name, parameters, f"{bot.summary}{note}"])
    yield table(["Bot", "Parameters", "Plays"], rows)
    yield ""


def _tried(mark: Tunable) -> tuple[str, str]:
    values = mark.values
    if callable(values):
        said = "near the scenario's own"
    elif isinstance(values, range) and len(values) > 3:
        said = f"{values[0]} to {values[-1]}" + f" in steps of {abs(values.step)}" * (abs(values.step) > 1)
    else:
        said = ", ".join(map(as_written, values))
    checks = "varies with the rules" if callable(mark.checks) else ", ".join(mark.checks) or "every check"
    return said + ", for each seat" * mark.per_seat, checks


def _default(rule: FieldInfo) -> str:
    if rule.is_required():
        return "required"
    if rule.default_factory_takes_validated_data:  # it follows from other rules, as its meaning says
        return "varies"
    default = rule.get_default(call_default_factory=True)
    if kind_of(rule.annotation) and isinstance(default, Cards | list | tuple):
        return f"{len(default):,} kind{'s' * (len(default) > 1)} of card"
    return as_written(default)


def _meaning(rule: FieldInfo) -> str:
    choices = get_args(rule.annotation) if get_origin(rule.annotation) is Literal else ()
    one_of = f" One of: {', '.join(map(as_written, choices))}." if choices else ""
    columns = f" Cards with the columns: {', '.join(columns_of(kind))}." if (kind := kind_of(rule.annotation)) else ""
    return f"{rule.description or ''}{one_of}{columns}".strip()
