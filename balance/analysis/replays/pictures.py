"""A game's own pictures, cut to size and made into data."""

from collections.abc import Sequence

from balance.analysis.replays import LONGEST_TEXT, one_line
from balance.errors import BalanceError
from balance.failures import describing
from balance.kit import Picture, Piece, Rules, Space, State, Table
from balance.kit.courses import Course
from balance.kit.game import OfPosition
from balance.model import Scenario
from balance.results.analyses import Board

MOST_DRAWN = 150  # spaces; a longer board is drawn a page at a time
PAGE = 100
MOST_PIECES = 200
LONGEST_NAME = 80


class Pictures:
    """Asks a game for its pictures, and notices what on its board does not stay put."""

    def __init__(self, scenario: Scenario, function: OfPosition[Picture | Table], start: Picture) -> None:
        self.scenario, self.function = scenario, function
        self.constant: list[Space] = []  # the first board, less each name and arrow that has been seen to differ
        self.changes = False
        self._given: list[Space] | None = None
        self._spaces: list[Space] = []
        self._cut(start)

    @property
    def size(self) -> int:
        return len(self.constant)

    @describing()
    def of(self, state: State, rules: Rules) -> Picture:
        picture = self.function(state, rules)
        if isinstance(picture, Table):
            raise BalanceError("The game's picture returned a Picture at first, and then a Table.", "Keep to one.")
        return self._cut(picture)

    def _cut(self, picture: Picture) -> Picture:
        spaces, pieces, caption = picture
        if not len(spaces) or len(pieces) > MOST_PIECES:
            cause = f"The game's picture has {len(spaces):,} spaces and {len(pieces):,} pieces."
            raise BalanceError(cause, f"Give it a space or more, and at most {MOST_PIECES} pieces.", self.scenario.file)
        if (given := list(spaces)) != self._given:
            self._note_board(given)
        pieces = [Piece(int(seat), _whole(space), _name(label), _name(status)) for seat, space, label, status in pieces]
        return Picture(self._spaces, pieces, one_line(caption, LONGEST_TEXT))

    def _note_board(self, given: list[Space]) -> None:
        spaces = [Space(_name(label), _name(name), _whole(leads_to)) for label, name, leads_to in given]
        if self._given is None:
            self.constant = list(spaces)
        else:
            self.changes = True
            for number, (old, new) in enumerate(zip(self.constant, spaces, strict=False)):
                if old != new:
                    label = old.label if old.label == new.label else str(number + 1)
                    self.constant[number] = Space(label)
        self._given, self._spaces = given, spaces


def _name(text: object) -> str:
    return one_line(text, LONGEST_NAME)


def _whole(space: int | None) -> int | None:
    return None if space is None else int(space)


def board(spaces: Sequence[Space], around: int = 0, course: Course | None = None) -> Board:
    """The spaces as data: all of them, or the page that holds this one."""
    first = 0 if len(spaces) <= MOST_DRAWN else min(around, len(spaces) - 2) // PAGE * PAGE
    until = len(spaces) if len(spaces) <= max(MOST_DRAWN, first + PAGE + 1) else first + PAGE
    page = list(enumerate(spaces[first:until], first))
    drawn: Board = {
        "first": first,
        "labels": [space.label for _, space in page],
        "names": {str(number): space.name for number, space in page if space.name},
        "leads_to": {
            str(number): {"space": space.leads_to, "label": spaces[space.leads_to].label}
            for number, space in page
            if space.leads_to is not None
        },
    }
    if course and course.marks:
        drawn["marks"] = {
            _name(name): [s for s in marked if first <= s < until] for name, marked in course.marks.items()
        }
    if course and course.ring == len(page):
        drawn["ring"] = True
    return drawn
