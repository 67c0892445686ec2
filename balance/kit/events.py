"""Named events, which a game notes as they happen and the report counts."""

from enum import IntEnum
from typing import NamedTuple, Self

from balance.kit.lanes import where
from balance.kit.rows import Row

STEP, EVENT, SEAT, VALUE, NOTE_CELLS = range(5)  # of a whole note
STEPS_MADE, NOTES_MADE = range(2)  # of `NoteLog.so_far`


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

    def only_counts(self) -> Row:
        """The counts, if nothing else is kept and the dice are real. Other logs give no cells. Not public."""
        return self.counts


class NoteLog(NamedTuple):
    """Keeps each note whole, as far as there is room. Given `counts` in place of `so_far` it only counts.

    So one compiled game does both.
    """

    counts: Row
    notes: Row
    so_far: Row

    def note(self, event: int, seat: int = -1, value: int = 0, when: bool = True) -> None:
        if not len(self.so_far):
            self.counts[event] += where(when, 1, 0)
        elif when:
            at, notes = self.so_far[NOTES_MADE] * NOTE_CELLS, self.notes
            if at < len(notes):
                notes[at + STEP], notes[at + EVENT] = self.so_far[STEPS_MADE], int(event)
                notes[at + SEAT], notes[at + VALUE] = int(seat), int(value)
            self.so_far[NOTES_MADE] += 1

    def only_counts(self) -> Row:
        return self.counts
