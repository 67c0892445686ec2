"""Reads a game's `winners` for the slip of returning a seat's number, where a set of seats is wanted."""

import ast
import inspect
from collections.abc import Iterator
from types import FunctionType

from balance.errors import BalanceError, Notice
from balance.kit.game import Game
from balance.usercode.frames import is_users, location
from balance.usercode.reading import bound_name, definition, reached


def seat_for_set(game: Game, players: int) -> Iterator[Notice]:
    """Read as a set, no seat's number holds the last seat. In a team that seat could win all the same."""
    if game.trusted or game.teams or players < 2:
        return
    own = {name: inspect.getclosurevars(guard).nonlocals.get("function") for name, guard in game.played().items()}
    winners = own["winners"]
    if not isinstance(winners, FunctionType) or not is_users(winners) or not (node := definition(winners)):
        return
    playing = [each for root in own.values() if isinstance(root, FunctionType) for each in reached(root)]
    numbers = _SeatNumbers([text for each in playing if (text := definition(each))], players)
    answers = [part.value for part in ast.walk(node) if isinstance(part, ast.Return)]
    nobody = all(isinstance(each, ast.Constant) and not each.value for each in answers)
    if not nobody and all(numbers.is_one(each, node) for each in answers):
        cause = (
            "winners seems to return a seat's number, but that is read as a set of seats:"
            " 0 means that nobody wins, 1 that the first seat does, and the last seat never can."
        )
        yield Notice(str(BalanceError(cause, "Return bit(seat).", *location(winners))), ("game",))


class _SeatNumbers:
    """Tells from the text of a game's functions whether a value is surely a seat's number."""

    def __init__(self, functions: list[ast.FunctionDef | ast.Lambda], players: int) -> None:
        self.functions, self.players = functions, players

    def is_one(self, part: ast.AST | None, function: ast.AST, asking: frozenset[str] = frozenset()) -> bool:
        """`asking` has the variables and fields that led here."""
        match part:
            case ast.Constant(value=int(value)):
                return value < self.players
            case ast.IfExp(body=one, orelse=other):
                return self.is_one(one, function, asking) and self.is_one(other, function, asking)
            case ast.arg(arg="seat") | ast.Call(func=ast.Attribute(attr="index" | "argmax" | "argmin")):
                return True
            case ast.Call(func=ast.Name(id="max" | "min"), args=[seats]) | ast.For(iter=seats):
                return ast.unparse(seats) in ("range(rules.players)", f"range({self.players})")
            case ast.Name() | ast.Attribute() if (name := ast.unparse(part)) not in asking:
                within = [function] if isinstance(part, ast.Name) else self.functions
                values = [(value, each) for each in within for value in _values(part, each)]
                return bool(values) and all(self.is_one(*each, asking | {name}) for each in values)
        return False


def _values(named: ast.Name | ast.Attribute, function: ast.AST) -> Iterator[ast.AST]:
    """For each place that sets a variable or a field: its value, `for` or parameter, or else a `pass`."""
    parts = list(ast.walk(function))
    sources: dict[ast.AST, ast.AST] = {part.target: part for part in parts if isinstance(part, ast.For)}
    sources |= {target: part.value for part in parts if isinstance(part, ast.Assign) for target in part.targets}
    for part in parts:
        if isinstance(named, ast.Name):
            sets = bound_name(part) == named.id
        else:
            sets = isinstance(part, ast.Attribute) and part.attr == named.attr and isinstance(part.ctx, ast.Store)
        if sets:
            yield sources.get(part, part if isinstance(part, ast.arg) else ast.Pass())
