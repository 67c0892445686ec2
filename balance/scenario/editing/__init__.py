"""Makes a change to a scenario in its text, as its author would have."""

from typing import NamedTuple

from balance.errors import BalanceError
from balance.kit.game import Game
from balance.model import Scenario, Written
from balance.scenario.editing.splices import Renamed, rewritten
from balance.scenario.editing.writing import as_typed
from balance.scenario.errors import Key
from balance.scenario.reader import load, with_written
from balance.scenario.settings import BLOCKS, dumped
from balance.scenario.syntax import document
from balance.scenario.track.boards import RULE, SheetSquares
from balance.wording import ranges


class Edited(NamedTuple):
    text: str
    scenario: Scenario


def edited(scenario: Scenario, text: str, written: Written) -> Edited:
    """`text` is the scenario's. The new text is read back, so that it is sure to say what `written` does."""
    assert scenario.file
    wanted, tree = with_written(scenario, written), document.parse(text)
    old, new = (as_typed(scenario, each, tree) for each in (scenario.written, written))
    if scenario.game.regroup and RULE not in old["rules"] and not new["rules"].get(RULE):
        new["rules"].pop(RULE, None)  # a ladder was moved there, to be removed
    for rule in old["rules"].keys() & new["rules"].keys():
        if not isinstance(scenario.written["rules"][rule], SheetSquares):
            new["rules"][rule] = _in_groups(scenario.game, rule, old["rules"][rule], new["rules"][rule])
    text = rewritten(text, old, new)
    try:
        found = load(scenario.file, unsaved=text)
    except BalanceError as error:  # as in a variant, which the change has left without meaning
        raise BalanceError(error.cause, error.fix) from None
    if meaning(found) != meaning(wanted):
        raise BalanceError("This change cannot be made in the text as it is laid out.", "Make it there by hand.")
    return Edited(text, found)


def meaning(scenario: Scenario) -> Written:
    """What it plays, as data that is equal however its squares are grouped."""
    rules = scenario.game.ungroup(dumped(scenario.rules) | dict(scenario.settings["rules"]))
    return {key: scenario.settings[key] for key in scenario.settings if key not in (*BLOCKS, "games")} | {
        "rules": rules
    }


def _in_groups(game: Game, rule: str, old: object, new: object) -> object:
    """A change gives each square a key of its own. This groups again those that were grouped, and are as they were."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    grouped: dict[Key, object] = dict(new)
    for key, value in old.items():
        members = list(game.ungroup({rule: {key: value}})[rule]) if key not in new else [key]
        if members != [key] and (kept := [each for each in members if each in new and new[each] == value]):
            grouped = {other: item for other, item in grouped.items() if other not in kept}
            grouped[key if kept == members else Renamed(ranges(sorted(kept)), key)] = value
    return grouped
