"""One piece alone on the board, on which turns are tried out before any game is played."""

from types import SimpleNamespace
from typing import cast

from balance.games.track.board.state import FREE, OUT, State
from balance.games.track.board.tables import TabulatedRules
from balance.kit import NOBODY

_NUMBERS = dict.fromkeys(State._structure.numbers, 0)


class Notes(list[int]):
    """Stands in for `Log`, and keeps the events."""

    def note(self, event: int, seat: int = -1, value: int = 0) -> None:
        self.append(event)


def lone_piece(rules: TabulatedRules, seat: int) -> State:
    """Between turns, at home. Plain attributes are many times quicker than a real state's."""
    piece = SimpleNamespace(
        **_NUMBERS,
        square=[OUT] * rules.players,
        misses=[0] * rules.players,
        held=[FREE] * rules.players,
        hand=[0] * rules.most_dice,
        pending=[0] * rules.most_pending,
        passing=[0, 0],
        lap=[0] * rules.players,
        counters=list(rules.counter_starts),
        cards=list(rules.copies),
    )
    piece.turn, piece.last, piece.square[seat] = seat, NOBODY, rules.home
    return cast(State, piece)
