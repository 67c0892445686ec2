"""What a race counts, and what it notes only for replays and pictures."""

from enum import IntEnum

from balance import kit


class Event(kit.Event):
    """The board's named effects follow these."""

    jump_forward = "An effect moves a piece forward"
    jump_back = "An effect moves a piece back"
    overshoot = "A move would pass the finish"
    bump = "A piece ends its move on an occupied square"
    missed_turn = "A player loses a turn"
    extra_turn = "A player rolls again"
    out = "A piece goes out of the race"
    landed = "A piece lands on a square", None, False
    detail = "A detail for replays", None, False


NAMED = len(Event)  # the first named effect's event


class Detail(IntEnum):
    """What only replays need to know. The value of an `Event.detail` is one of these, plus DETAILS times a number."""

    face = 0  # the index of the face that a listed die shows
    die = 1  # one of the summed dice
    instruction = 2  # the address of the one carried out
    branch = 3  # the index of the option drawn or chosen
    last_place = 4
    put = 5  # the square to which `occupied` moves this seat's piece
    freed = 6


DETAILS = 8


def note_detail(log: kit.Log, seat: int, detail: int, number: int) -> None:
    log.note(Event.detail, seat, detail + DETAILS * number)
