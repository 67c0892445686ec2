"""Effects: what a square, a card, a face or a roll does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from balance.notation.amounts import Amount
from balance.notation.names import counted


class Do(IntEnum):
    # Those up to `roll` move the piece, and those from `forward` count their squares.
    go_to = 0
    go_home = 1
    go_to_finish = 2
    go_to_next = 3
    go_to_previous = 4
    forward = 5
    back = 6
    repeat_move = 7
    roll = 8  # the move that the dice gave; no board names it
    miss = 9
    roll_again = 10
    trap = 11
    stuck_until = 12
    out = 13
    gain = 14
    lose = 15
    set = 16
    win = 17
    all_win = 18
    all_lose = 19
    swap = 20
    # These lead on to others.
    all = 21  # a list, a name around one effect, or nothing
    draw = 22
    choose = 23
    draw_card = 24
    when = 25  # `if`
    who = 26
    # The parts of a turn that no board names.
    throw = 27  # the turn's dice
    until = 28  # the test that frees a stuck piece
    enter = 29
    entry = 30  # the test of one of `rolls`
    stand = 31  # `move: false`
    passing = 32
    knock_back = 33  # what `occupied` does to rivals
    hang = 34  # where a turn that has no end is left, so that its game is unfinished


CHANGES = frozenset({Do.gain, Do.lose, Do.set})
ENDINGS = frozenset({Do.win, Do.all_win, Do.all_lose})
MOVES = frozenset({do for do in Do if do <= Do.roll} | {Do.swap})
_WORDS = {
    Do.go_to: "go to {amount}",
    Do.go_home: "back to start",
    Do.forward: "forward {amount}",
    Do.back: "back {amount}",
    Do.miss: "miss {amount}",
    Do.stuck_until: "stuck until {amount}",
    Do.gain: "gain {amount} {subject}",
    Do.lose: "lose {amount} {subject}",
    Do.set: "set {subject} to {amount}",
    Do.swap: "swap with {subject}",
    Do.draw_card: "draw {subject}",
}


@dataclass(frozen=True)
class Effect:
    do: Do
    amount: Amount = Amount()  # noqa: RUF009  # or a condition
    parts: tuple["Effect", ...] = ()  # for `when`: what is done if the condition holds, and if it does not
    name: str = ""
    subject: str = ""  # a counter, a mark, a deck, or whom it is for
    weights: tuple[int, ...] = ()  # of a draw's parts, unless they are all as likely
    way: int = field(default=0, compare=False)  # 1 or -1, if a `go to` was worded as going forward or back
    doubt: str = field(default="", compare=False)  # how its words were taken, if they could mean something else

    def walk(self) -> Iterator["Effect"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def moves(self) -> bool:
        return any(each.do in MOVES for each in self.walk())

    @property
    def seat(self) -> int:
        """The seat that a `who` or a `swap` names, from 1; or 0."""
        return int(self.subject[-1]) if self.do in (Do.who, Do.swap) and re.fullmatch("seat [1-8]", self.subject) else 0

    @property
    def certain(self) -> list["Effect"]:
        """The single effects that it always has, in order."""
        return [each for part in self.parts for each in part.certain] if self.do == Do.all else [self]

    def leads_to(self, square: int, home: int, finish: int) -> int | None:
        """Where it always sends a piece from this square, if it makes one fixed move. That may be off the board."""
        moves = [each for each in self.certain if each.moves]
        if len(moves) != 1 or (size := moves[0].amount.fixed) is None:
            return None
        ends = {Do.go_home: home, Do.go_to_finish: finish, Do.forward: square + size, Do.back: square - size}
        return size if moves[0].do == Do.go_to else ends.get(moves[0].do)

    def __str__(self) -> str:
        if self.name:
            return self.name
        if self.do == Do.all:
            return ", then ".join(map(str, self.parts)) or "nothing"
        if self.do == Do.when:
            otherwise = f", else {self.parts[1]}" if self.parts[1] != NOTHING else ""
            return f"if {self.amount}: {self.parts[0]}{otherwise}"
        if self.do == Do.who:
            return f"{self.subject}: {self.parts[0]}"
        if self.parts:
            return f"{self.do.name} {' or '.join(map(str, self.parts))}"
        if self.do in (Do.go_to_next, Do.go_to_previous):
            return f"go to {_ordinal(self.amount.number)}{self.do.name.rpartition('_')[2]} {self.subject}"
        if self.do == Do.go_to and self.subject:
            return f"go to {self.subject}"
        if self.do in (Do.gain, Do.lose) and self.amount.fixed == 1:
            return f"{self.do.name} {counted(1, self.subject)}"
        return _WORDS.get(self.do, self.do.name.replace("_", " ")).format(amount=self.amount, subject=self.subject)


NOTHING = Effect(Do.all)


def _ordinal(count: int) -> str:
    ending = "th" if count % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
    return "" if count == 1 else f"{count}{ending} "
