"""What a track race tells the analyses of its own rules, beyond the protocol. Not public."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

_SPELT = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_SPELT.split(), 1)}  # in an effect


class Counter(NamedTuple):
    name: str
    shared: bool  # if so it has one cell, and if not one for each seat
    most: int
    usual_max: bool  # whether nobody chose `most`


class Course(NamedTuple):
    """A place is a square, counted on from lap to lap."""

    has_places: bool  # whether places say how far pieces have come
    goal: int | None  # the place at which a piece finishes
    ring: int  # the squares of a lap, or 0
    marks: Mapping[str, Sequence[int]]
    counters: Sequence[Counter]  # in the order of their cells in the state's row `counters`
    teams: Mapping[str, Sequence[int]]
    endings: Mapping[int, str]  # the ways for a game to end, by the event that notes each
    has_standing: bool  # whether anything says who is ahead
    last_round: int | None
    by_seat: str | None  # an effect or a counter that treats seats differently
    needs_plans: bool  # whether the default bot has too little to go by at some choice
