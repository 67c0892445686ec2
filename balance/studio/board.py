"""A race's board, as the page draws and edits it."""

from collections.abc import Mapping

from balance.errors import BalanceError
from balance.kit import Picture
from balance.model import Scenario
from balance.report.sections.places import coloured
from balance.scenario.syntax.values import is_number, match
from balance.scenario.track.boards import RULE, SheetSquares
from balance.usercode.frames import short_path
from balance.yamltext import one_line

DRAWN = RULE, "ladders", "snakes", "chutes"  # the rules that the board stands for


def editable(scenario: Scenario) -> Mapping[str, object] | None:
    from balance.analysis.replays import pictures  # which loads numba

    game, rules = scenario.game, scenario.rules
    if not (
        game.effects and game.picture and isinstance(seen := game.picture(game.blank_state(rules), rules), Picture)
    ):
        return None
    spaces, sheet = seen.spaces, scenario.written["rules"].get(RULE)
    pages = (pictures.board(spaces, first, scenario.course) for first in range(0, len(spaces), pictures.PAGE))
    return {
        "pages": list({page["first"]: coloured(page) for page in pages}.values()),
        "squares": {square: as_typed(effect) for square, effect in effects(scenario).items()},
        "effects": list(game.effects(rules)),
        "sheet": short_path(sheet.path) if isinstance(sheet, SheetSquares) else "",
    }


def effects(scenario: Scenario) -> dict[int, object]:
    """Each square's as it is written, under whichever rule."""
    game = scenario.game
    if not game.regroup:
        raise BalanceError(f"{game.title} has no squares to change.")
    rules = game.regroup(game.ungroup(scenario.written["rules"]), range(2**31))
    return dict(game.ungroup(rules).get(RULE) or {})


def as_typed(effect: object) -> dict[str, str]:
    name = ""
    if isinstance(effect, dict):
        name = next((str(effect[key]) for key in effect if match(key, ["name"])), "")
        effect = {key: value for key, value in effect.items() if not match(key, ["name"])}
        effect = effect["do"] if list(effect) == ["do"] else effect
    if is_number(effect) and effect >= 0:
        effect = f"go to {effect}"
    return {"name": name, "effect": effect if isinstance(effect, str) else one_line(effect)}
