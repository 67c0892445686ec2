"""Effects as rows of whole numbers, so that one compiled game plays every board.

Each instruction names the one that follows it, and the branches of a draw or a choice lead on to
whatever follows that. So a turn can stop at any instruction, and needs no stack to go on.
"""

from balance.games.track.language.amounts import Amount
from balance.games.track.language.effects import Do, Effect
from balance.kit import NONE

# An instruction's cells. A draw or a choice has one die, whose SIDES branches are listed in `branches` from PLUS.
# An instruction that has SIDES waits for dice or a choice, and so for a step of its own.
DO, DICE, SIDES, PLUS, NEXT, NAME, ON_SQUARE, WIDTH = range(8)
# An address is the index of an instruction's first cell. These three are in every program.
END, MOVE_ROLL, KNOCK_BACK = 0, WIDTH, 2 * WIDTH


class Program:
    def __init__(self, knock_back: Amount) -> None:
        self.code: list[int] = []
        self.branches: list[int] = []
        self.effects: dict[int, Effect] = {}  # by address
        self.names: dict[str, tuple[int, str]] = {}  # whatever its case -> its number and first spelling
        self._known: dict[tuple[Effect, bool], int] = {}
        for effect in Effect(Do.all), Effect(Do.roll), Effect(Do.knock_back, knock_back):
            self._instruction(effect, effect.amount, END, False)

    def add(self, effect: Effect, on_square: bool = False) -> int:
        """The address at which the effect begins."""
        if (effect, on_square) not in self._known:
            for part in effect.walk():
                self.number(part.name)
            self._known[effect, on_square] = self._before(effect, END, on_square)
        return self._known[effect, on_square]

    def number(self, name: str) -> int:
        return self.names.setdefault(name.casefold(), (len(self.names), name))[0] if name else NONE

    def _before(self, effect: Effect, following: int, on_square: bool) -> int:
        cells = effect.amount
        if effect.do == Do.all:
            for part in reversed(effect.parts):
                following = self._before(part, following, on_square)
            if not effect.name:
                return following
        elif effect.parts:
            starts = [self._before(part, following, on_square) for part in effect.parts]
            cells = Amount(1, len(starts), len(self.branches))
            self.branches += starts
        return self._instruction(effect, cells, following, on_square)

    def _instruction(self, effect: Effect, cells: Amount, following: int, on_square: bool) -> int:
        address = len(self.code)
        self.code += [int(effect.do), *cells, following, self.number(effect.name), int(on_square)]
        self.effects[address] = effect
        return address
