"""`kit.Roles` in compiled play."""

from dataclasses import dataclass

from balance.compiler.text import as_text, code_of
from balance.kit import Row
from balance.kit.structs import Looped, position


@dataclass(slots=True, eq=False)
class Roles(Looped[str]):
    _cells: Row  # how many there are, their names, and then each seat's

    def __len__(self) -> int:
        return self._cells[0]

    def __getitem__(self, index: int) -> str:
        return as_text(self._cells[1 + position(index, len(self))])

    def __contains__(self, name: str) -> bool:
        return self._find(name) >= 0

    def of(self, seat: int) -> str:
        first = 1 + len(self)
        return as_text(self._cells[first + position(seat, len(self._cells) - first)])

    def index(self, name: str) -> int:
        if self._find(name) < 0:
            raise ValueError("there is no role of this name")
        return self._find(name)

    def _find(self, name: str) -> int:
        for index in range(len(self)):
            if self._cells[1 + index] == code_of(name):
                return index
        return -1
