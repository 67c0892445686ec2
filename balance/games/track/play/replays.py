"""A race in words and pictures, for replays and the report."""

from collections.abc import Iterator, Sequence

from balance.games.track.board.events import DETAILS, NAMED, Detail, Event
from balance.games.track.board.program import END
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import OUT, OVER, State
from balance.games.track.language.effects import Do
from balance.games.track.language.reading import Occupied
from balance.games.track.play.rivals import is_trapped
from balance.kit import Note, Picture, Piece, Step

MOST_CLAUSES = 16
_OVERSHOOTS = {
    "win": "reaches the finish",
    "bounce": "bounces off the finish to {}",
    "wrap": "passes the finish and comes round to {}",
    "restart": "overshoots the finish and starts again on {}",
}
_BUMPS = {
    Occupied.go_back: "finds it occupied, so returns to {to}",
    Occupied.next_free: "finds it occupied, so moves on to {to}",
    Occupied.swap: "swaps with {rival} (now on {to})",
    Occupied.send_home: "sends {rival} home to {to}",
    Occupied.knock_back: "knocks {rival} back to {to}",
}


def describe(step: Step[State], rules: Rules, names: Sequence[str]) -> str:
    seat = step.before.turn
    clauses = _Narrator(step, rules, names).clauses()
    if len(clauses) > MOST_CLAUSES:
        clauses[MOST_CLAUSES // 2 : -MOST_CLAUSES // 2] = ["goes on"]
    text = f"{names[seat]} {_joined(clauses)}." if clauses else ""
    for rival, name in enumerate(names[: rules.players]):
        was, now = (is_trapped(state, rules, rival) for state in (step.before, step.after))
        if rival != seat and was != now:
            text += f" That leaves {name} trapped." if now else f" That frees {name} from the trap."
    if step.after.turn == OVER and rules.finish not in step.after.square:
        text += " Nobody can ever move again."
    return text.strip()


def _joined(parts: Sequence[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    return f"{', '.join(parts[:-1])}{',' if any(' and ' in part for part in parts) else ''} and {parts[-1]}"


def _details(step: Step[State], detail: Detail) -> list[int]:
    return [value // DETAILS for event, _, value in step.notes if event == Event.detail and value % DETAILS == detail]


def _opening(step: Step[State], rules: Rules) -> Iterator[str]:
    """The roll, the choice or the draw with which a step begins."""
    before, seat, tables = step.before, step.before.turn, rules._tables
    dice, faces = _details(step, Detail.die), _details(step, Detail.face)
    if faces:
        effect, number = tables.dice[seat].faces[faces[0]]
        face = str(effect) if number is None else f"{effect.name} ({number})" if effect.name else number
        yield f"rolls “{face}”" if number is None else f"rolls {face}"
    elif dice:
        plus = (tables.dice[seat] if before.at == END else tables.program.effects[before.at]).amount.plus
        terms = " + ".join(map(str, dice)) + (f" {'+' if plus > 0 else '−'} {abs(plus)}" if plus else "")
        yield f"rolls {terms}" + (f" = {sum(dice) + plus}" if plus or dice[1:] else "")
    elif before.at == END:
        yield "misses a turn" if before.misses[seat] else f"is trapped on {before.square[seat]}"
    elif (waiting := tables.program.effects[before.at]).do in (Do.draw, Do.choose):
        option = waiting.parts[_details(step, Detail.branch)[0]]
        yield f"{waiting.do.name}s “{option}”"
    if (dice or faces) and any(note.event == Event.missed_turn for note in step.notes):
        yield f"stays stuck, needing {before.held[seat]}"


class _Narrator:
    """Turns a step's notes into clauses, in order."""

    def __init__(self, step: Step[State], rules: Rules, names: Sequence[str]) -> None:
        self.step, self.rules, self.names, self.seat = step, rules, names, step.before.turn
        self.effects = rules._tables.program.effects
        self.effect_names = [name for _, name in rules._tables.program.names.values()]
        self.said = list(_opening(step, rules))
        self.verb, self.overshoots = "moves", False
        # Whether the opening has already given the name of the effect that is under way.
        self.announced = bool(_details(step, Detail.face) or _details(step, Detail.branch))

    def clauses(self) -> list[str]:
        for note in self.step.notes:
            if self.overshoots and note.event not in (Event.jump_forward, Event.landed):
                self._fall_short()
            if note.event == Event.detail:
                self._detail(note)
            else:
                self._event(note)
        if self.overshoots:
            self._fall_short()
        after = self.step.after
        if after.at != END and self.effects[after.at].do == Do.knock_back:
            self.said.append("meets a rival")
        return self.said

    def _fall_short(self) -> None:
        """Words an overshoot after which the piece landed nowhere."""
        self.overshoots = False
        if self.rules.overshoot != "win":
            lost = self.rules.overshoot == "lose"
            self.said.append("overshoots the finish" if lost else "would overshoot, so stays put")

    def _event(self, note: Note) -> None:
        if note.event >= NAMED and not self.announced:
            name = self.effect_names[note.event - NAMED]
            self.said[-1:] = [f"{self.said[-1]} ({name})" if self.said else f"gets “{name}”"]
        elif note.event == Event.overshoot:
            self.overshoots = True
        elif note.event in (Event.jump_forward, Event.jump_back) and self.verb == "moves":
            self.verb = "goes on" if note.event == Event.jump_forward else "goes back"
        elif note.event == Event.landed:
            self._land(note.value)
        elif note.event == Event.extra_turn:
            self.said.append("gets another turn")
        elif note.event == Event.out:
            self.said.append("is out of the race")

    def _land(self, square: int) -> None:
        if self.overshoots:
            self.said.append(_OVERSHOOTS[self.rules.overshoot].format(square))
        else:
            self.said.append(f"{self.verb} to {'the finish' if square == self.rules.finish else square}")
        self.verb, self.overshoots, self.announced = "moves", False, False

    def _detail(self, note: Note) -> None:
        number, detail = divmod(note.value, DETAILS)
        if detail == Detail.instruction:
            effect = self.effects[number]
            self.verb = "repeats the move" if effect.do == Do.repeat_move else "moves"
            if effect.do == Do.miss:
                self.said.append(f"must miss {_turns(effect.amount.plus)}")
            elif effect.do == Do.trap:
                self.said.append("falls into a trap")
            elif effect.do == Do.stuck_until:
                self.said.append(f"is stuck until a roll of {effect.amount}")
        elif detail == Detail.freed:
            self.said.append("breaks free")
        elif detail == Detail.last_place:
            self.said.append("gets the effect for last place")
        elif detail == Detail.put:
            self.said.append(_BUMPS[self.rules.occupied.meaning.rule].format(rival=self.names[note.seat], to=number))


def _turns(count: int) -> str:
    return "a turn" if count == 1 else f"{count} turns"


def picture(state: State, rules: Rules) -> Picture:
    pieces = [
        Piece(seat, None, status="out") if square == OUT else Piece(seat, square, status=_status(state, rules, seat))
        for seat, square in enumerate(state.square)
    ]
    return Picture(rules._spaces, pieces)


def _status(state: State, rules: Rules, seat: int) -> str:
    if is_trapped(state, rules, seat):
        return "trapped"
    if state.held[seat] > 0:
        return f"stuck until {state.held[seat]}"
    return f"misses {_turns(state.misses[seat])}" if state.misses[seat] else ""
