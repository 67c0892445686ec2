"""Reads a game for text that it compares, but that no card or role can ever be: a slip that no error would show."""

import ast
from collections.abc import Iterator
from typing import get_args

from balance.errors import BalanceError, Notice, suggest
from balance.kit.columns import card_table
from balance.kit.roles import roles_of
from balance.model import Scenario
from balance.usercode.frames import catching_users_errors, short_path
from balance.usercode.reading import body_parts, called, definition, outer_names, reached_from, resolved

Mention = tuple[str, str, int]  # some text, and its file and line


def unknown_words(scenario: Scenario) -> Iterator[Notice]:
    game = scenario.game
    with catching_users_errors("The game's Rules"):
        cards = card_table(scenario.rules) if game.codes or game.State._structure.laid_out else None
    roles = None if game.trusted else roles_of(scenario.rules)
    if cards is None and roles is None:
        return
    texts = (value for card in cards or () for _, value in card if isinstance(value, str))
    on_cards = dict.fromkeys([*texts, *(roles or ())])
    models = [type(scenario.rules), *([cards._kind] if cards else [])]
    hints = [field.annotation for model in models for field in model.model_fields.values()]
    forms = game.codes.forms if game.codes else ()
    known = {"", *on_cards, *(word for hint in hints for word in get_args(hint) if isinstance(word, str))}
    known |= {word for form in forms for field in form.fields for word in field.words}
    known |= {word for _, value in scenario.rules for word in _words(value)}
    known |= {word for field in type(scenario.rules).model_fields.values() for word in _words(field.default)}
    compared, made = _mentions(scenario)
    for word, file, line in dict.fromkeys(compared):
        if word not in known and word not in made:
            what = " or ".join(["card"] * bool(cards) + ["role"] * bool(roles))
            cause = f"No {what} has the text '{word}', so this never matches it."
            yield Notice(str(BalanceError(cause, suggest(word, filter(None, on_cards)), file, line)), ("game",))


def _words(value: object) -> list[str]:
    items = value if isinstance(value, list | tuple | set | frozenset) else [value]
    return [each for each in items if isinstance(each, str)]


def _mentions(scenario: Scenario) -> tuple[list[Mention], set[str]]:
    """The text that play only tests for, and the text that it makes itself, to test for later."""
    compared, made = list[Mention](), set[str]()
    for function in reached_from(called(scenario)):
        node, file, outer = definition(function), short_path(function.__code__.co_filename), outer_names(function)
        parts = list(body_parts(node)) if node else []
        sides = [side for part in parts for side in _tested(part)]
        tested = {each for side in sides for each in (side, *getattr(side, "elts", ()))}
        for part in parts:
            words = _words(part.value if isinstance(part, ast.Constant) else resolved(part, outer))
            if isinstance(part, ast.expr) and part in tested:
                compared += [(word, file, part.lineno) for word in words]
            else:
                made.update(words)
    for player in scenario.players:
        code = player.bot.function.__code__
        usual = [value for name, value in player.bot.defaults.items() if value == player.parameters[name]]
        compared += [
            (word, short_path(code.co_filename), code.co_firstlineno) for each in usual for word in _words(each)
        ]
    return compared, made


def _tested(part: ast.AST) -> list[ast.expr]:
    match part:
        case (
            ast.MatchValue(value=value)
            | ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[value], left=ast.Attribute() | ast.Name())
        ):
            return [value]
        case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]):
            return [left, right]
        case ast.Compare(left=ast.Constant() as left, comparators=[ast.ListComp() | ast.GeneratorExp()]):
            return [left]
    return []
