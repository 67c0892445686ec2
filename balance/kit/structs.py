"""Classes of the kit whose methods run as plain Python or compiled, from one text. Not public."""

from collections.abc import Iterator
from typing import ClassVar, Generic, TypeVar

Item = TypeVar("Item", covariant=True)


class StructClass(type):
    """By which the compiler knows one."""


class Struct(metaclass=StructClass):
    """Subclass it as a dataclass. Compiled, it is a value that holds its fields, which never change."""

    __slots__ = ()
    _key: ClassVar[object] = ()  # for a class that a function makes: all from which it was made

    def __bool__(self) -> bool:
        return True


class Looped(Struct, Generic[Item]):
    """One that a `for` can go through, which it does with a number as its cursor. By default that is an index."""

    __slots__ = ()

    def __len__(self) -> int:
        raise NotImplementedError

    def __getitem__(self, index: int) -> Item:
        raise NotImplementedError

    def __bool__(self) -> bool:
        return len(self) > 0

    def __iter__(self) -> Iterator[Item]:
        cursor = self._first()
        while self._more(cursor):
            item, cursor = self._item(cursor), self._next(cursor)
            yield item

    def _first(self) -> int:
        return 0

    def _more(self, cursor: int) -> bool:
        return cursor < len(self)

    def _item(self, cursor: int) -> Item:
        return self[cursor]

    def _next(self, cursor: int) -> int:
        return cursor + 1


def position(index: int, length: int) -> int:
    """As a list reads an index."""
    if not -length <= index < length:
        raise IndexError("index out of range")
    return index + length if index < 0 else index
