"""A race in words, for replays."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from balance.games.track.board.evaluation import counter_cell
from balance.games.track.board.events import DETAILS, NAMED, Detail, Event
from balance.games.track.board.program import END, MAKE_ROOM, WAITS
from balance.games.track.board.rivals import is_trapped
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import OVER, State
from balance.games.track.board.turn import acting
from balance.games.track.language.effects import NOTHING, Do, Effect
from balance.games.track.language.squares import Occupied
from balance.kit import Note, Step
from balance.notation.amounts import Amount
from balance.notation.names import counted

MOST_CLAUSES = 16
_NEW_LAP = Event.detail, Detail.lap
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
_CLAUSES = {
    Do.trap: "falls into a trap",
    Do.win: "wins",
    Do.all_win: "wins the game for everyone",
    Do.all_lose: "loses the game for everyone",
}


def describe(step: Step[State], rules: Rules, names: Sequence[str]) -> str:
    clauses, after = _Narrator(step, rules, names).clauses(), step.after
    if len(clauses) > MOST_CLAUSES:
        clauses[MOST_CLAUSES // 2 : -MOST_CLAUSES // 2] = [(clauses[MOST_CLAUSES // 2][0], "goes on")]
    runs = groupby(clauses, lambda clause: clause[0])
    sentences = [f"{names[seat]} {_joined([words for _, words in run])}." for seat, run in runs]
    for rival, name in enumerate(names[: rules.players]):
        was, now = (is_trapped(state, rules, rival) for state in (step.before, after))
        if rival != step.before.turn and was != now:
            sentences.append(f"That leaves {name} trapped." if now else f"That frees {name} from the trap.")
    if after.turn == OVER and not after.won and rules.end not in after.square:
        stalled = "Nobody can ever move again." if rules.has_board else "Nobody can play on."
        sentences.append("That was the last round." if after.rounds == rules.last_round else stalled)
    return " ".join(sentences)


def _joined(parts: Sequence[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    return f"{', '.join(parts[:-1])}{',' if any(' and ' in part for part in parts) else ''} and {parts[-1]}"


def _details(step: Step[State], detail: Detail) -> list[int]:
    return [value // DETAILS for event, _, value in step.notes if event == Event.detail and value % DETAILS == detail]


def _sits_out(state: State, rules: Rules) -> bool:
    return state.at == END and (state.misses[state.turn] > 0 or is_trapped(state, rules, state.turn))


def _opening(step: Step[State], rules: Rules, names: Sequence[str]) -> Iterator[str]:
    """The roll, the choice or the draw with which a step begins."""
    before, seat, effects = step.before, step.before.turn, rules._tables.program.effects
    waiting, amounts = effects[before.at or rules.first_throw[seat]], _details(step, Detail.amount)
    if _sits_out(before, rules):
        trapped = f"is trapped on {before.square[seat]}" if rules.has_board else "is trapped"
        yield "misses a turn" if before.misses[seat] else trapped
    elif not ((amounts and rules.code[before.at + WAITS]) or before.at == END):
        return
    elif waiting.do == Do.throw and waiting.parts:
        effect, number = rules._dice[seat].faces[amounts[0]]
        if number is not None:
            yield f"rolls {effect.name} ({number})" if effect.name else f"rolls {number}"
        elif len(waiting.parts) > 1:
            yield f"rolls “{effect}”"
    elif waiting.do in (Do.draw, Do.choose):
        yield f"{waiting.do.name}s “{waiting.parts[amounts[0]]}”"
    elif waiting.do == Do.draw_card:
        yield f"draws “{[card.effect for cards in rules.decks.meaning.values() for card in cards][amounts[0]]}”"
    elif waiting.do in (Do.who, Do.swap):
        yield f"picks {names[amounts[0]]}" if amounts[0] != acting(before) else "has nobody to pick"
    elif dice := _details(step, Detail.die):
        yield f"rolls {_dice(waiting, dice, amounts[0])}"


def _dice(waiting: Effect, dice: list[int], total: int) -> str:
    if waiting.do in (Do.when, Do.entry, Do.until, Do.enter):
        return _joined(list(map(str, dice)))
    if not waiting.amount.ordinary:
        return str(total) if dice == [total] else f"{_joined(list(map(str, dice)))}, which makes {total}"
    plus = waiting.amount.apart[1]
    terms = " + ".join(map(str, dice)) + (f" {'+' if plus > 0 else '−'} {abs(plus)}" if plus else "")
    return terms + (f" = {total}" if plus or dice[1:] else "")


def _wanted(condition: Amount) -> str:
    return f"a roll of {condition}" if str(condition)[0].isdigit() else f"“{condition}”"


class _Narrator:
    """Turns a step's notes into clauses, in order, each with the seat that it is about."""

    def __init__(self, step: Step[State], rules: Rules, names: Sequence[str]) -> None:
        self.step, self.rules, self.names, self.seat = step, rules, names, acting(step.before)
        self.effects, self.counted = rules._tables.program.effects, list(rules._tables.program.counted.values())
        self.said = [(self.seat, words) for words in _opening(step, rules, names)]
        self.counters, self.effect = list(step.before.counters), NOTHING
        self.verb, self.overshoots, self.lap, self.stuck = "moves", False, "", step.before.held[step.before.turn] > 0
        # Whether the opening has already given the name of the effect that is under way.
        waiting = self.effects[step.before.at or rules.first_throw[self.seat]]
        self.announced = bool(self.said) and (
            waiting.do == Do.draw_card or (waiting.do != Do.when and bool(waiting.parts))
        )

    def say(self, words: str) -> None:
        self.said.append((self.seat, words))

    def clauses(self) -> list[tuple[int, str]]:
        for note in self.step.notes:
            lands = note.event in (Event.jump_forward, Event.landed) or (note.event, note.value % DETAILS) == _NEW_LAP
            if self.overshoots and not lands:
                self._fall_short()
            if note.event == Event.detail:
                self._detail(note)
            else:
                self.seat = note.seat if note.seat >= 0 else self.seat
                self._event(note)
        if self.overshoots:
            self._fall_short()
        if self.step.after.at == MAKE_ROOM:
            self.said.append((self.step.before.turn, "meets a rival"))
        elif len(self.said) == 1 and self.said[0][1].startswith("rolls") and self._ends_in_place():
            self.say("stays put")
        return self.said

    def _ends_in_place(self) -> bool:
        return self.rules.has_board and self.step.after.at == END and self.seat == self.said[0][0]

    def _fall_short(self) -> None:
        """Words an overshoot after which the piece landed nowhere."""
        self.overshoots = False
        if self.rules.overshoot != "win":
            self.say("overshoots the finish" if self.rules.overshoot == "lose" else "would overshoot, so stays put")

    def _event(self, note: Note) -> None:
        if note.event >= NAMED:
            self._name(self.counted[note.event - NAMED].name if self.counted[note.event - NAMED].kind == "name" else "")
        elif note.event == Event.overshoot:
            self.overshoots = True
        elif note.event in (Event.jump_forward, Event.jump_back) and self.effect.do == Do.swap:
            self.verb = f"is swapped {'forward' if note.event == Event.jump_forward else 'back'}"
        elif note.event in (Event.jump_forward, Event.jump_back) and self.verb == "moves":
            self.verb = "goes on" if note.event == Event.jump_forward else "goes back"
        elif note.event == Event.landed:
            self._land(note.value)
        elif note.event == Event.extra_turn:
            self.say("gets another turn")
        elif note.event == Event.out:
            self.say("is out of the race" if self.rules.has_board else "is out")
        elif note.event == Event.missed_turn and not _sits_out(self.step.before, self.rules):
            needed = self.effects[self.step.before.held[self.seat] if self.stuck else self.rules.enter_at].amount
            self.say(f"stays {'stuck' if self.stuck else 'at home'}, needing {needed}")

    def _name(self, name: str) -> None:
        if name and not self.announced:
            if self.said and self.said[-1][0] == self.seat:
                self.said[-1] = self.seat, f"{self.said[-1][1]} ({name})"
            else:
                self.say(f"gets “{name}”")

    def _land(self, square: int) -> None:
        if self.overshoots:
            self.say(_OVERSHOOTS[self.rules.overshoot].format(f"{square}{self.lap}"))
        else:
            self.say(f"{self.verb} to {'the finish' if square == self.rules.finish else f'{square}{self.lap}'}")
        self.verb, self.overshoots, self.announced, self.lap = "moves", False, False, ""

    def _detail(self, note: Note) -> None:
        number, detail = divmod(note.value, DETAILS)
        if detail == Detail.put:
            words = _BUMPS[self.rules.occupied.meaning.rule].format(rival=self.names[note.seat], to=number)
            self.said.append((self.step.before.turn, words))
            return
        self.seat = note.seat
        if detail == Detail.instruction:
            self._instruction(self.effects[number])
        elif detail == Detail.amount and self.effect.do == Do.when:
            tests = [self.effects[at].do for at in _details(self.step, Detail.instruction)].count(Do.when)
            if number or tests == 1 or self.effect.parts[1] != NOTHING:  # many that come to nothing would bury the rest
                self.say(f"{'meets' if number else 'does not meet'} “{self.effect.amount}”")
            self.effect = NOTHING
        elif detail == Detail.counter:
            self._change(self.effect.subject, number)
        elif detail == Detail.lap and number == self.rules.laps.meaning > 0:
            self._land(self.rules.finish)
        elif detail == Detail.lap:
            self.lap = f" on lap {number + 1}"
        elif detail == Detail.passed:
            self.say(f"passes {number}")
        elif detail == Detail.freed:
            self.say("breaks free")
            self.stuck = False
        elif detail == Detail.last_place:
            self.say("gets the effect for last place")

    def _instruction(self, effect: Effect) -> None:
        self.effect, self.verb = effect, "repeats the move" if effect.do == Do.repeat_move else "moves"
        if effect.do == Do.miss:
            fixed = effect.amount.fixed
            self.say(f"must miss {f'{effect.amount} turns' if fixed is None else counted(fixed, 'turns', 'a')}")
        elif effect.do == Do.stuck_until:
            self.say(f"is stuck until {_wanted(effect.amount)}")
        elif effect.do in _CLAUSES:
            self.say(_CLAUSES[effect.do])

    def _change(self, name: str, new: int) -> None:
        cell = counter_cell(self.rules, list(self.rules.counters.meaning).index(name), self.seat)
        old, self.counters[cell] = self.counters[cell], new
        if new == old:
            self.said += [(self.seat, f"leaves {name} at {new:,}")] * (self.effect.do != Do.set)
        elif self.effect.do == Do.set:
            self.say(f"sets {name} to {new:,}")
        elif self.rules.counters.meaning[name].shared:
            self.say(f"{'raises' if new > old else 'lowers'} {name} to {new:,}")
        else:
            self.say(f"{'gains' if new > old else 'loses'} {counted(abs(new - old), name)} (now {new:,})")
        self.announced = False
