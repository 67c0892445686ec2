"""Named events, which a game notes as they happen and the report counts."""

from enum import IntEnum
from typing import NamedTuple, Self

from balance.kit.lanes import where
from balance.kit.state import Row


class EventInfo(NamedTuple):
    name: str  # its key in the results
    text: str
    part_of: str | None = None  # the event of which this is one ending
    counted: bool = True  # false: only replays and pictures use it


class Event(IntEnum):
    """Subclass it, with `name = "What happened"` or `name = "What happened", "event_it_is_part_of"`."""

    _details: tuple[str, str | None, bool]

    def __new__(cls, text: str, part_of: str | None = None, counted: bool = True) -> Self:
        event = int.__new__(cls, len(cls.__members__))
        event._value_ = int(event)
        event._details = text, part_of, counted
        return event

    @property
    def info(self) -> EventInfo:
        return EventInfo(self.name.rstrip("_"), *self._details)


class Log(NamedTuple):
    """Counts a game's events. Replays pass a log of their own, which also keeps the seat and value."""

    counts: Row

    def note(self, event: int, seat: int = -1, value: int = 0, when: bool = True) -> None:
        """Notes that the event happened to this seat."""
        self.counts[event] += where(when, 1, 0)

    def counts_only(self) -> bool:
        """Whether nothing is kept but how often each counted event happens, on real dice. Not public."""
        return True
