"""What a race counts, and what it notes only for replays and pictures."""

from enum import IntEnum

from balance import kit


class Event(kit.Event):
    """The board's own events follow these."""

    jump_forward = "An effect moves a piece forward"
    jump_back = "An effect moves a piece back"
    overshoot = "A move would pass the finish"
    bump = "A piece ends its move on an occupied square"
    missed_turn = "A player loses a turn"
    extra_turn = "A player rolls again"
    out = "A piece goes out of the race"
    landed = "A piece lands on a square", None, False
    detail = "A detail for replays", None, False


NAMED = len(Event)  # the first of the board's own


class Detail(IntEnum):
    """What only replays need to know. The value of an `Event.detail` is one of these, plus DETAILS times a number."""

    die = 0  # the face that one shows
    instruction = 1  # the address of the one carried out
    amount = 2  # of a condition, or of what took dice or a choice: a total, a face's index, an option, a card or a seat
    last_place = 3
    put = 4  # the square to which `occupied` moves this seat's piece
    freed = 5
    counter = 6  # its new value
    lap = 7  # the laps that this seat has completed, as it changes
    passed = 8  # a square of `passing`


DETAILS = len(Detail)


def note_detail(log: kit.Log, seat: int, detail: int, number: int) -> None:
    log.note(Event.detail, seat, detail + DETAILS * number)
