"""Settings that have been read, as a person would type them again."""

from pathlib import Path

from balance.model import Scenario, Written
from balance.scenario.cards.table import Table
from balance.scenario.files import as_named_from
from balance.scenario.settings import BLOCKS, KEYS
from balance.scenario.syntax import document
from balance.scenario.track.boards import SheetSquares


def typed_players(players: object) -> object:
    if not isinstance(players, list):
        return players
    shares = [each | {"mistakes": percent(each["mistakes"])} if "mistakes" in each else each for each in players]
    return list(map(_shortest, shares))


def percent(share: float) -> str:
    return f"{100 * share:.10g}%"


def as_typed(scenario: Scenario, written: Written, tree: object) -> Written:
    """For the scenario's own file, whose `tree` says whether its cards are a map or a list."""
    typed = {key: value for key, value in written.items() if value or key not in BLOCKS}
    typed["rules"] = dict(written["rules"])
    for rule, table in written["rules"].items():
        if isinstance(table, Table):
            cards = typed["rules"][rule] = table.as_written(scenario.folder)
            if not table.sheet and isinstance(cards, list) and isinstance(document.at(tree, ("rules", rule)), dict):
                typed["rules"][rule] = {card["name"]: {k: v for k, v in card.items() if k != "name"} for card in cards}
    if "players" in typed:
        typed["players"] = typed_players(typed["players"])
    if typed.get("precision"):
        typed["precision"] = percent(typed["precision"])
    return typed


def for_folder(scenario: Scenario, folder: Path) -> Written:
    """For a new file in this folder, from which it names the same files. A sheet's squares are written out."""
    written = scenario.written
    typed = {key: written[key] for key in KEYS if key in written and written[key] != {}}

    def moved(file: str) -> str:
        return as_named_from(folder, (scenario.folder / file.strip().replace("\\", "/")).resolve())

    def bot(name: str) -> str:
        file, _, function = name.rpartition(":")
        return f"{moved(file)}:{function.strip()}" if file else function

    def rule(value: object) -> object:
        if isinstance(value, Table):
            return value.as_written(folder)
        return dict(value) if isinstance(value, SheetSquares) else value

    if typed.get("rules"):
        typed["rules"] = {name: rule(value) for name, value in typed["rules"].items()}
    if typed["game"].lower().endswith(".py"):
        typed["game"] = moved(typed["game"])
    if isinstance(typed.get("players"), list):
        typed["players"] = [_shortest(each | {"bot": bot(each["bot"])}) for each in typed["players"]]
    return typed


def _shortest(player: dict[str, object]) -> object:
    """A player that has only a bot is written as its name."""
    return player if len(player) > 1 else player["bot"]
