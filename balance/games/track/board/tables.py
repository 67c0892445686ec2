"""A board as the tables that play reads."""

from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from typing import TypeVar

from balance.games.track.board.listing import Consequences, grouped, written_amounts, written_effects, written_parts
from balance.games.track.board.program import DICE, END, WAITS, Blank, Program
from balance.games.track.language.dice import Die, Entry
from balance.games.track.language.effects import ENDINGS, NOTHING, Do, Effect
from balance.games.track.language.fields import NEVER, WrittenRules, by_lineup, with_lineup
from balance.games.track.language.squares import Occupied
from balance.games.track.language.values import listed
from balance.kit import NONE, bit
from balance.notation.amounts import OF_ROLL, Op

T = TypeVar("T")
TRAP, SHARED = 1, 2  # the bits of a square's `flags`
FACE_NUMBER, FACE_AT, FACE_IS_EFFECT, FACE_WIDTH = range(4)  # a face's cells in `faces`
# A counter's cells in `counter_table`. OWN is 0 if it is shared. Its `triggers` are pairs of a value and an address.
FIRST_CELL, OWN, LEAST, MOST, FIRST_TRIGGER, END_TRIGGER, COUNTER_WIDTH = range(7)
BY_FINISH, BY_LAST_ROUND, BY_STANDSTILL = range(3)  # the ways to end that are no effect, in `ending_events`
TESTS = frozenset({Do.until, Do.enter, Do.entry})  # they come straight after the turn's dice


class Tables:
    """The same for every lineup, so that all have the same events and the same shape of state."""

    def __init__(self, rules: WrittenRules) -> None:
        self.rules, self.program, self.consequences = rules, Program(rules), Consequences(rules)
        self.size = max(rules.finish, 1) + 1  # of a table by square. With no board, square 1 stands for the finish
        self._add_squares()
        for face in (face for die in rules._every_die for face in die.faces):  # names are numbered in this order
            for part in face.effect.walk():
                self.program.event(part.name)
        self._add_dice(self._add_rolls())
        self.catch_up = self.program.add(rules.last_place.meaning) if rules.last_place.meaning else END
        self.enter = self.program.add(Effect(Do.enter, rules.enter.meaning)) if rules.enter.meaning else END
        self._add_passing()
        self._add_counters()
        self._add_decks()
        self.used = {part.do for part in written_parts(rules)}
        self.reads = frozenset[Op]().union(*(amount.reads for amount in written_amounts(rules)))
        self._add_endings()

    def _add_squares(self) -> None:
        self.effect_at, self.flags = [END] * self.size, [0] * self.size
        for (effect, _), squares in grouped(self.rules.squares.meaning):
            address, flags = self.program.add(effect, on_square=True), TRAP | SHARED if _is_trap(effect) else 0
            for square in squares:
                self.effect_at[square], self.flags[square] = address, flags
        for square in (*self.rules.shared, self.size - 1):
            self.flags[square] |= SHARED

    def _add_rolls(self) -> int:
        """The address of the first entry's test."""
        self.entries: dict[int, Entry] = {}  # by the address of its test
        effects, following = [self._entry(entry) for entry in self.rules.rolls.meaning], END
        for entry, address in reversed([*zip(self.rules.rolls.meaning, effects, strict=True)]):
            following = self.program.instruction(Effect(Do.entry, entry.test), following, other=address)
            self.entries[following] = entry
        return following

    def _entry(self, entry: Entry) -> int:
        program = self.program
        if entry.condition:
            address = program.counting(entry.effect, f"if {entry.condition}", "condition")
        else:
            address = program.add(entry.effect)
        return address if entry.moves is not False else program.instruction(Effect(Do.stand), address)

    def _add_dice(self, rolls: int) -> None:
        self.faces: list[int] = []
        self.throw_at = {die: self._throw(die, rolls) for die in self.rules._every_die}
        self.first_throw = {
            die: self.program.add(die.faces[0].effect) if _only_draws(die) else at for die, at in self.throw_at.items()
        }

    def _throw(self, die: Die, rolls: int) -> int:
        program, first = self.program, len(self.faces) if die.faces else NONE
        for effect, number in die.faces:
            if number is None:
                self.faces += [0, program.add(effect), 1]
            else:
                named = program.instruction(NOTHING, rolls, program.event(effect.name)) if effect.name else rolls
                self.faces += [number, named, 0]
        faces = () if _only_draws(die) else tuple(face.effect for face in die.faces)
        throw = Effect(Do.throw, die.amount, faces, weights=die.weights)
        return program.instruction(throw, rolls, first, die.size)

    def _add_passing(self) -> None:
        """For each square: its effect, the next square ahead that has one, and the steps to that."""
        rules = self.rules
        self.passing_at, self.passing_next, self.passing_gap = [END] * self.size, [0] * self.size, [NEVER] * self.size
        for (effect, _), squares in grouped(rules.passing.meaning):
            address = self.program.counting(effect, f"passing {listed(squares)}", "passing")
            for square in squares:
                self.passing_at[square] = address
        path = [*range(rules.home, rules.last_square + 1)] if rules.passing.meaning else []
        path *= 2 if rules.ring or rules.overshoot == "wrap" else 1
        ahead = None
        for step, square in reversed([*enumerate(path)]):
            if ahead is not None:
                self.passing_next[square], self.passing_gap[square] = path[ahead], ahead - step
            ahead = step if self.passing_at[square] != END else ahead

    def _add_counters(self) -> None:
        self.counter_table, self.counter_cells, self.triggers = list[int](), 0, list[int]()
        for name, counter in self.rules.counters.meaning.items():
            cells = [self.counter_cells, int(not counter.shared), counter.min, counter.max, len(self.triggers)]
            for value, effect, _ in counter.at:
                self.triggers += [value, self.program.counting(effect, f"{name} at {value}", "trigger")]
            self.counter_table += [*cells, len(self.triggers)]
            self.counter_cells += 1 if counter.shared else self.rules.players

    def _add_decks(self) -> None:
        program, decks = self.program, self.rules.decks.meaning
        self.card_at, self.copies = list[int](), [card.copies for cards in decks.values() for card in cards]
        for name, cards in decks.items():
            self.card_at += [program.counting(card.effect, name, "card") for card in cards]
        self.copies += [sum(card.copies for card in cards) for cards in decks.values()]
        self.first_card = [0, *accumulate(map(len, decks.values()))]

    def _add_endings(self) -> None:
        """A race that can only finish, or come to a standstill, has nothing to tell."""
        rules, told = self.rules, bool(self.used & ENDINGS) or self.rules.last_round != NONE
        names = [
            "A piece finishes" * rules.has_finish,
            f"Round {rules.last_round} ends" * (rules.last_round != NONE),
            "Nobody can play on",
        ]
        self.ending_events = [self.program.event(name * told, "ending") for name in names]

    @cached_property
    def marked(self) -> list[tuple[int, ...]]:
        return [self.rules._marks[name] for name in self.program.marks]


def _only_draws(die: Die) -> bool:
    """Then no die is thrown, and the turn's first step draws the card."""
    return len(die.faces) == 1 and die.faces[0].effect.do == Do.draw_card


def _is_trap(effect: Effect) -> bool:
    return not effect.moves and any(each.do == Do.trap for each in effect.certain)


def _marks_below(tables: Tables) -> list[int]:
    """For each mark, and each square up to one past the last: the place in `marked` of its first from there on."""
    table = [0]
    for squares in map(set, tables.marked):
        table += accumulate((square in squares for square in range(tables.size)), initial=table[-1])
    return table[1:]


def _remembers_roll(tables: Tables) -> bool:
    """Whether anything reads the roll after the step in which it was thrown."""
    code, effects = tables.program.code, tables.program.effects.items()
    return any(
        code[at + WAITS] == DICE if effect.do in TESTS else effect.amount.reads & OF_ROLL
        for at, effect in effects
        if effect.do != Do.stuck_until
    )


def _counts_laps(tables: Tables) -> bool:
    """On an endless ring where laps change nothing they stay at 0, which leaves the solver few enough positions."""
    rules, effects = tables.rules, tables.program.effects.values()
    ahead = any(each.subject in ("leader", "last", "chosen") or each.do == Do.choose for each in effects)
    asked = ahead or tables.reads & {Op.lap, Op.rank} or rules.last_place.meaning or rules.enter.meaning
    if rules.has_finish or asked or (rules.last_round != NONE and not rules.winner.meaning.counter):
        return True
    # A piece on its first lap cannot go back across square 0, nor to the start from there.
    groups = (
        (where, squares[0], effect.leads_to(squares[0], 0, 0))
        for (effect, where), squares in grouped(rules.squares.meaning)
    )
    short = {where for where, square, target in groups if square and target is not None and target >= 0}
    parts = (part for effect, _, where in written_effects(rules) if where not in short for part in effect.walk())
    back = Do.back, Do.go_to_previous, Do.go_home
    backward = any(part.do in back or (part.do == Do.forward and part.amount.span()[0] < 0) for part in parts)
    pushed = rules.clash in (Occupied.go_back, Occupied.swap, Occupied.knock_back)
    return backward or pushed or any(die.amount.span()[0] < 0 for die in rules._every_die)


def _table(read: Callable[[Tables], T]) -> "cached_property[T]":
    return cached_property(lambda rules: read(rules._tables))


class TabulatedRules(WrittenRules):
    """The rules with their tables, each as a property, because compiled play reads nothing else."""

    branches = _table(lambda tables: tables.program.branches)
    pools = _table(lambda tables: tables.program.pools)
    numbers = _table(lambda tables: tables.program.numbers)
    end = _table(lambda tables: tables.size - 1)  # the square of a piece that has finished
    effect_at = _table(lambda tables: tables.effect_at)
    flags = _table(lambda tables: tables.flags)
    faces = _table(lambda tables: tables.faces)
    enter_at = _table(lambda tables: tables.enter)
    catch_up = _table(lambda tables: tables.catch_up)
    passing_at = _table(lambda tables: tables.passing_at)
    passing_next = _table(lambda tables: tables.passing_next)
    passing_gap = _table(lambda tables: tables.passing_gap)
    marked = _table(lambda tables: [square for squares in tables.marked for square in squares])
    marks_below = _table(_marks_below)
    counter_table = _table(lambda tables: tables.counter_table)
    triggers = _table(lambda tables: tables.triggers)
    first_card = _table(lambda tables: tables.first_card)
    card_at = _table(lambda tables: tables.card_at)
    copies = _table(lambda tables: tables.copies)
    ending_events = _table(lambda tables: tables.ending_events)
    repeats = _table(lambda tables: Do.repeat_move in tables.used)
    remembers_roll = _table(_remembers_roll)
    counts_rounds = _table(lambda tables: Op.round in tables.reads or tables.rules.last_round != NONE)
    counts_laps = _table(_counts_laps)
    # The lengths of the state's rows.
    most_dice = _table(lambda tables: max(die.size for die in tables.rules._every_die))
    most_pending = _table(lambda tables: tables.consequences.most_pending)
    passing_cells = _table(lambda tables: 2 * bool(tables.rules.passing.meaning))
    lap_cells = _table(lambda tables: tables.rules.players * bool(tables.rules.ring))
    counter_cells = _table(lambda tables: tables.counter_cells)
    card_cells = _table(lambda tables: len(tables.copies))

    @cached_property
    def _tables(self) -> Tables:
        return Tables(self)

    @by_lineup
    def starts(self) -> list[int]:
        return [self._start_of(*each) for each in self._seated]

    @by_lineup
    def counter_starts(self) -> list[int]:
        return [
            self._counter_start(name, *each)
            for name, counter in self.counters.meaning.items()
            for each in self._seated[: 1 if counter.shared else None]
        ]

    @by_lineup
    def throw_at(self) -> list[int]:
        return [self._tables.throw_at[die] for die in self._dice]

    @by_lineup
    def first_throw(self) -> list[int]:
        """What a turn's first step throws or draws for."""
        return [self._tables.first_throw[die] for die in self._dice]

    @by_lineup
    def code(self) -> list[int]:
        return self._filled_in(self._tables.program.code, self._tables.program.code_blanks)

    @by_lineup
    def terms(self) -> list[int]:
        return self._filled_in(self._tables.program.terms, self._tables.program.term_blanks)

    def _filled_in(self, cells: list[int], blanks: list[Blank]) -> list[int]:
        cells = list(cells)
        for cell, seat, role, value in blanks:
            cells[cell] += value * (self._dice[seat].role == role)
        return cells

    @cached_property
    def sides(self) -> list[int]:
        """For each seat, the set of those that win with it."""
        teams = self._teams.values()
        return [sum(map(bit, next((team for team in teams if seat in team), [seat]))) for seat in range(self.players)]


def each_role_alone(rules: TabulatedRules) -> list[TabulatedRules]:
    """The race with one role in every seat, for each role. What a piece can do alone holds in any lineup."""
    _ = rules._tables  # so that they share these
    return [with_lineup(rules, (name,) * rules.players) for name in rules.roles.meaning.roles] or [rules]
