"""A board as rows of whole numbers, so that one compiled game plays every board.

Each instruction names the one that follows it, and the branches of a draw, a choice or a condition lead on to whatever
follows that. So a turn can stop at any instruction. Only cards, `at`, `passing` and `who` need the state's `pending`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from balance.games.track.board.events import NAMED
from balance.games.track.language.effects import CHANGES, ENDINGS, NOTHING, Do, Effect
from balance.games.track.language.fields import WrittenRules
from balance.games.track.language.phrases import WHO
from balance.kit import NONE, bit
from balance.notation.amounts import Amount, Op, Pool

# An instruction's cells. Its amount is PLUS, and the value of its TERMS or else of what it WAITS for.
# SUBJECT is its event, counter, mark, deck or players, or where its branches or faces begin.
# OTHER is how many branches or dice it has, where a condition or `who` leads, or whether it is a square's own.
DO, WAITS, TERMS, POOLS, PLUS, NEXT, SUBJECT, OTHER, WIDTH = range(9)
DICE, CHOICE = 1, 2  # what an instruction WAITS for, which takes a step of its own
# An address is the index of an instruction's first cell. These are in every program.
END, MOVE_ROLL, MAKE_ROOM, PASSING, HANG = range(0, 5 * WIDTH, WIDTH)
# In `pools` a count is followed by these cells for each pool. FACES and WEIGHTS lead into `numbers`, or are NONE.
COUNT, SIDES, LOWEST, FACES, WEIGHTS, KEEP, EXPLOSIONS, POOL_WIDTH = range(8)
LEADER, LAST, NEXT_PLAYER, OTHERS, EVERYONE, CHOSEN, SEATS = range(len(WHO) + 1)  # a set of seats is added to the last
LONGEST_LABEL = 120

Kind = Literal["name", "card", "condition", "trigger", "passing", "ending"]


class Counted(NamedTuple):
    """One of the board's own events."""

    event: int
    name: str
    kind: Kind
    part_of: str | None


class Blank(NamedTuple):
    """A cell to which a lineup adds `value` if this seat has this role. So play knows only seats, and is no slower."""

    cell: int
    seat: int
    role: int
    value: int


class Program:
    def __init__(self, rules: WrittenRules) -> None:
        self.code: list[int] = []
        self.branches: list[int] = []
        self.terms = [0]  # for each amount, how many cells follow; then pairs of an `Op` and its number
        self.pools = [0]
        self.numbers: list[int] = []
        self.effects: dict[int, Effect] = {}  # by address
        self.weights: dict[int, Sequence[int]] = {}  # by address: of the branches of a draw, or the faces of a die
        self.counted: dict[str, Counted] = {}  # by name, whatever its case
        self.marks: list[str] = []  # those that are used
        self._counters, self._decks = list(rules.counters.meaning), list(rules.decks.meaning)
        self._roles, self._players = list(rules.roles.meaning.roles), rules.players
        self.code_blanks, self.term_blanks = list[Blank](), list[Blank]()
        self._known: dict[tuple[Effect, bool], int] = {}
        for effect in NOTHING, Effect(Do.roll), Effect(Do.knock_back, rules.occupied.meaning.distance):
            self.instruction(effect, END)
        self.instruction(Effect(Do.passing), END)
        self.code[self.instruction(Effect(Do.hang), HANG) + WAITS] = DICE

    def add(self, effect: Effect, on_square: bool = False) -> int:
        """The address at which the effect begins."""
        if (effect, on_square) not in self._known:
            for part in effect.walk():  # so that names are numbered as they were written
                self.event(part.name)
            self._known[effect, on_square] = self.before(effect, END, on_square)
        return self._known[effect, on_square]

    def event(self, name: str, kind: Kind = "name", part_of: str | None = None) -> int:
        name = name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"
        key = name.casefold() if kind != "ending" else f"\n{name}"
        counted = Counted(NAMED + len(self.counted), name, kind, part_of)
        return self.counted.setdefault(key, counted).event if name else NONE

    def counting(self, effect: Effect, label: str, kind: Kind) -> int:
        """The address of an effect that is counted under this label, unless it has a name."""
        if effect.name and kind != "card":
            return self.add(effect)
        name = effect.name or f"{label}: {effect}"
        event = self.event(name, "name" if effect.name else kind)
        return self.instruction(
            NOTHING, self.before(effect.parts[0] if effect.name else effect, END, False, name), event
        )

    def before(self, effect: Effect, following: int, on_square: bool, within: str = "") -> int:
        """`within` is the name under which all of this is counted."""

        def branch(part: Effect, then: int = following) -> int:
            return self.before(part, then, on_square, effect.name or within)

        do, subject, other = effect.do, NONE, int(on_square)
        if effect.name and effect.parts[0].do == Do.when and effect.parts[0].parts[1] == NOTHING:
            when = effect.parts[0]  # its name counts only when something comes of it
            named = self.before(replace(effect, parts=(Effect(Do.all, parts=when.parts[:1]),)), following, on_square)
            return self.instruction(when, following, other=named)
        if do == Do.all:
            for part in reversed(effect.parts):
                following = branch(part, following)
            return self.instruction(NOTHING, following, self.event(effect.name)) if effect.name else following
        if do == Do.when:
            held, failed = self._outcomes(effect, within)
            other = self.instruction(NOTHING, self.before(effect.parts[0], following, on_square, held[1]), held[0])
            following = self.before(effect.parts[1], following, on_square, failed[1])
            following = following if failed[0] == NONE else self.instruction(NOTHING, following, failed[0])
        elif do in (Do.draw, Do.choose):
            starts = list(map(branch, effect.parts))
            subject, other = len(self.branches), len(starts)
            self.branches += starts
        elif do in (Do.who, Do.swap):
            whom = effect.subject
            subject = WHO.index(whom) if whom in WHO else SEATS + (effect.seat and bit(effect.seat - 1))
            other = self._for_others(effect.parts[0], within) if effect.parts else END
        elif do in ENDINGS:
            told = within if within.endswith(str(effect)) else f"{within}: {effect}" if within else str(effect)
            subject = self.event(told, "ending")
        elif do == Do.stuck_until:
            other = self.add(Effect(Do.until, effect.amount))
        elif do in (Do.go_to_next, Do.go_to_previous):
            subject = self._mark(effect.subject)
        elif do in CHANGES or do == Do.draw_card:
            subject = (self._counters if do in CHANGES else self._decks).index(effect.subject)
        return self.instruction(effect, following, subject, other)

    def _for_others(self, effect: Effect, within: str) -> int:
        """It can happen several times for each time that `within` does, so its events are no part of that."""
        earlier, address = len(self.counted), self.before(effect, END, False, within)
        for key, each in list(self.counted.items())[earlier:]:
            self.counted[key] = each._replace(part_of=None) if each.part_of == within else each
        return address

    def _outcomes(self, when: Effect, within: str) -> list[tuple[int, str]]:
        """The event and name for a condition that holds, and for one that fails if anything comes of that."""
        held, failed = f"if {when.amount}: {when.parts[0]}", f"unless {when.amount}: {when.parts[1]}"
        names = held, failed if when.parts[1] != NOTHING else ""
        return [(self.event(name, "condition", within or None), name) for name in names]

    def instruction(self, effect: Effect, following: int, subject: int = NONE, other: int = 0) -> int:
        address, do = len(self.code), effect.do
        varying, plus = (None, 0) if do == Do.stuck_until else effect.amount.apart
        pools = varying.pools if varying else []
        if do == Do.draw or (do == Do.throw and effect.parts):
            pools = [Pool(1, range(len(effect.parts)))]
            self.weights[address] = effect.weights or [1] * len(effect.parts)
        chooses = do == Do.choose or (do in (Do.who, Do.swap) and subject == CHOSEN)
        waits = CHOICE if chooses else DICE if pools or do == Do.draw_card else 0
        if do in (Do.who, Do.swap) and subject == SEATS:
            role = self._roles.index(effect.subject)
            self.code_blanks += [Blank(address + SUBJECT, seat, role, bit(seat)) for seat in range(self._players)]
        terms = self._terms(varying) if varying and varying.op != Op.dice else 0
        self.code += [int(do), waits, terms, self._pools(pools, effect.weights), plus, following, subject, other]
        self.effects[address] = effect
        return address

    def _mark(self, name: str) -> int:
        self.marks += [name] * (name not in self.marks)
        return self.marks.index(name)

    def _listed(self, numbers: Sequence[int]) -> int:
        self.numbers += numbers
        return len(self.numbers) - len(numbers)

    def _terms(self, amount: Amount) -> int:
        cells = []
        for term in amount.walk():
            if term.op == Op.shows:
                cells += [int(term.op), self._listed([len(term.faces), *term.faces])]
            elif term.op == Op.role:
                for seat in range(self._players):  # as in `seat is 1 or seat is 0 or seat is 3`
                    cells += [int(Op.seat), 0, int(Op.number), 0]
                    self.term_blanks.append(Blank(len(self.terms) + len(cells), seat, term.number, seat + 1))
                    cells += [int(Op.equal), 0, *[int(Op.either), 0] * bool(seat)]
            elif term.name:
                cells += [int(term.op), self._mark(term.name) if term.op == Op.on else self._counters.index(term.name)]
            else:
                cells += [int(term.op), term.number]
        self.terms += [len(cells), *cells]
        return len(self.terms) - len(cells) - 1

    def _pools(self, pools: Sequence[Pool], weights: Sequence[int]) -> int:
        if not pools:
            return 0
        address = len(self.pools)
        self.pools.append(len(pools))
        for pool in pools:
            faces = NONE if isinstance(pool.faces, range) else self._listed(pool.faces)
            weighed = self._listed(weights) if weights else NONE
            self.pools += [pool.count, len(pool.faces), pool.faces[0], faces, weighed, pool.keep, pool.explosions]
        return address
