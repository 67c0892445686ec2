"""A game's own words and pictures, cut to size and made into data."""

from collections.abc import Callable, Sequence
from typing import Any

from balance.errors import BalanceError
from balance.kit import CHANCE, Picture, Piece, Space, Step, can, count
from balance.model import Scenario

MOST_DRAWN = 150  # spaces; a longer board is drawn a page at a time
PAGE = 100
MOST_PIECES = 200
LONGEST_TEXT, LONGEST_NAME = 1000, 80


def _cut(text: object, longest: int = LONGEST_NAME) -> str:
    text = "" if text is None else " ".join(str(text).split())
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def describe(scenario: Scenario, step: Step, names: Sequence[str]) -> str:
    """Empty for a step that the game passes over in silence."""
    own = scenario.game.describe
    return _cut(own(step, scenario.rules, names) if own else _plainly(scenario, step, names), LONGEST_TEXT)


def _plainly(scenario: Scenario, step: Step, names: Sequence[str]) -> str:
    kinds = [kind for kind, actions in scenario.game.kinds.items() if can(actions, step.action)]
    action = f"action {step.action} ({', '.join(kinds)})" if kinds else f"action {step.action}"
    verb = "chooses" if count(step.legal) > 1 else "must take"
    sentences = ["Chance takes a step" if step.seat == CHANCE else f"{names[step.seat]} {verb} {action}"]
    events = scenario.rules.events(scenario.game.Event) if step.notes else []
    for event, seat, _ in step.notes:
        other = seat != step.seat and 0 <= seat < len(names)
        sentences.append(events[event].text.rstrip(".") + (f" ({names[seat]})" if other else ""))
    return ". ".join(sentences) + "."


class Painter:
    """Asks a game for its pictures, and notices what on its board does not stay put."""

    def __init__(self, scenario: Scenario, function: Callable[[Any, Any], Picture]) -> None:
        self.scenario, self.function = scenario, function
        self.fixed: list[Space] = []  # the first board, less each name and arrow that has been seen to differ
        self.changes = False
        self._given: list[Space] | None = None
        self._spaces: list[Space] = []

    def picture(self, state: Any) -> Picture:
        spaces, pieces, caption = self.function(state, self.scenario.rules)
        if not len(spaces) or len(pieces) > MOST_PIECES:
            cause = f"The game's picture has {len(spaces):,} spaces and {len(pieces):,} pieces."
            raise BalanceError(cause, f"Give it a space or more, and at most {MOST_PIECES} pieces.", self.scenario.file)
        if (given := list(spaces)) != self._given:
            self._take(given)
        pieces = [Piece(int(seat), _whole(space), _cut(label), _cut(status)) for seat, space, label, status in pieces]
        return Picture(self._spaces, pieces, _cut(caption, LONGEST_TEXT))

    def _take(self, given: list[Space]) -> None:
        spaces = [Space(_cut(label), _cut(name), _whole(leads_to)) for label, name, leads_to in given]
        if self._given is None:
            self.fixed = list(spaces)
        else:
            self.changes = True
            for number, (old, new) in enumerate(zip(self.fixed, spaces, strict=False)):
                if old != new:
                    label = old.label if old.label == new.label else str(number + 1)
                    self.fixed[number] = Space(label)
        self._given, self._spaces = given, spaces


def _whole(space: int | None) -> int | None:
    return None if space is None else int(space)


def board(spaces: Sequence[Space], around: int = 0) -> dict[str, Any]:
    """The spaces as data: all of them, or the page that holds this one."""
    first = 0 if len(spaces) <= MOST_DRAWN else min(around, len(spaces) - 2) // PAGE * PAGE
    until = len(spaces) if len(spaces) <= max(MOST_DRAWN, first + PAGE + 1) else first + PAGE
    page = list(enumerate(spaces[first:until], first))
    return {
        "first": first,
        "labels": [space.label for _, space in page],
        "names": {str(number): space.name for number, space in page if space.name},
        "leads_to": {
            str(number): {"space": space.leads_to, "label": spaces[space.leads_to].label}
            for number, space in page
            if space.leads_to is not None
        },
    }
