"""Follows every way that one piece's turn can go, before any game is played.

That finds loops with no way out, a finish that cannot be reached, and squares that no roll leaves. A condition that it
cannot decide goes both ways. Where a counter or another player could move a piece, it gives up on the finish.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from balance.games.track.board.moves import destination, place, put
from balance.games.track.board.piece import Notes, lone_piece
from balance.games.track.board.possible import Possible, Throw, TooIntricate
from balance.games.track.board.program import END, NEXT, OTHER
from balance.games.track.board.state import FREE, NOTHING, OUT, ROLL_OWED, TRAPPED
from balance.games.track.board.tables import TESTS, TRAP, TabulatedRules, each_role_alone
from balance.games.track.board.turn import carry_out, go_on
from balance.games.track.language.effects import CHANGES, ENDINGS, MOVES, Do
from balance.games.track.language.squares import Occupied
from balance.kit import NONE, Log
from balance.kit.rules import MOST_PLAYERS
from balance.notation.amounts import OF_ROLL, OF_SQUARE, Op

MOST_WORK = 1_000_000  # steps followed; a few seconds
MOST_CALLS = 3  # cards within cards
MOST_AMOUNTS = 50_000  # for one instruction
MOST_SURVEYS = 3  # more roles than this share the work of so many
# The bits of a place in `stalls`, each shifted by the seat.
STALLED = 1  # none of its rolls from here moves a piece, or could end the game
CATCH_UP = STALLED << MOST_PLAYERS  # but the `last_place` effect could

_ELSEWHERE = CHANGES | {Do.who, Do.swap, Do.passing}  # what these do is not followed, but only looked up
_LEAVES = ENDINGS | {Do.out}


class Node(NamedTuple):
    """A moment within a turn, as in the state."""

    at: int
    place: int
    stride: int = 0
    due: int = NOTHING
    held: int = FREE
    throw: Throw | None = None  # if anything will read it
    pending: tuple[int, ...] = ()


GONE = Node(END, OUT)  # the piece is out, the game is over, or the survey has lost track
Rest = tuple[int, int]  # between turns: place, held


class Rolls(NamedTuple):
    """The ways that a turn can begin, wherever the piece stands."""

    plain: list[Node]  # those that only move their `stride`, from the lowest
    special: list[Node]


def surveys(rules: TabulatedRules, effort: float = 1) -> Iterator["Survey"]:
    """One for each role."""
    alone = each_role_alone(rules)
    return (Survey(each, effort * min(1, MOST_SURVEYS / len(alone))) for each in alone)


class Survey:
    def __init__(self, rules: TabulatedRules, effort: float = 1) -> None:
        self.rules, self.tables, self.possible = rules, rules._tables, Possible(rules, rules.players)
        self.most_work, self.work = effort * MOST_WORK, 0
        self.graph: dict[Node, list[Node]] = {}  # where each node can lead; nowhere once the move has ended
        self.furthest = 0  # of the places on which a turn can end
        self.lost_track = False  # whether pieces may reach places that it has not seen
        # An endless ring is surveyed as two laps, of which the second stands for all the rest.
        self.places = rules.goal if rules.has_finish else max(1, 2 * rules.ring)
        self._piece, self._log = lone_piece(rules, 0), Notes()
        self._amounts: dict[tuple[int, int, int | None, Throw | None], Sequence[int] | None] = {}
        self._rolls: dict[tuple[int, ...], Rolls] = {}
        self._same_dice = [rules._dice.index(die) for die in rules._dice]  # for each seat, the first with its dice
        tests = [entry.condition for entry in rules.rolls.meaning]
        tests += [effect.amount for effect in self.tables.program.effects.values() if effect.do == Do.until]
        self._of_square = list({leaf for test in tests if test for leaf in test.leaves if leaf.op in OF_SQUARE})
        self._origins = {rules.home, *(entry.origin for entry in rules.rolls.meaning)}

    def count_work(self, work: int) -> None:
        self.work += work
        if self.work > self.most_work:
            raise TooIntricate

    def following(self, node: Node, seat: int = NONE) -> list[Node]:
        if node.place == OUT or (node.at == END and node.due == NOTHING and not node.pending):
            return []
        if node.at == END:
            return [self._after(node, 0)]
        effect, rules = self.tables.program.effects[node.at], self.rules
        if effect.do in _ELSEWHERE:
            passed = [each.effect for each in rules.passing.meaning.values()] if effect.do == Do.passing else [effect]
            kinds = frozenset().union(*map(self.tables.consequences.kinds, dict.fromkeys(passed)))
            self.lost_track |= bool(kinds & MOVES)
            return [node._replace(at=rules.code[node.at + NEXT]), *[GONE] * bool(kinds & (MOVES | _LEAVES))]
        if (amounts := self._amounts_at(node, seat)) is None or len(node.pending) > MOST_CALLS:
            self.lost_track = True
            return [GONE]
        return [self._after(node, amount) for amount in amounts]

    def _amounts_at(self, node: Node, seat: int) -> Sequence[int] | None:
        """All that could matter for this instruction, or None if they cannot be told."""
        rules, effect = self.rules, self.tables.program.effects[node.at]
        if effect.do in (Do.draw, Do.choose):
            return range(rules.code[node.at + OTHER])
        if effect.do == Do.draw_card:
            deck = list(rules.decks.meaning).index(effect.subject)
            return range(rules.first_card[deck], rules.first_card[deck + 1])
        if effect.amount.op == Op.number or not (effect.do in MOVES or effect.do in TESTS or effect.do == Do.when):
            return [effect.amount.number]
        reads = effect.amount.reads
        key = node.at, seat, node.place if reads & OF_SQUARE else None, node.throw if reads & OF_ROLL else None
        if key not in self._amounts:
            known = OF_SQUARE - (set() if rules.has_finish else {Op.lap}) | (OF_ROLL if node.throw else set())
            if (reads - known and effect.do in MOVES) or (reads & OF_ROLL and not node.throw):
                self._amounts[key] = None if effect.do in MOVES else (0, 1)
            else:
                dice = rules._dice if seat == NONE else [rules._dice[seat]]
                throws = [node.throw] if node.throw else []
                each = [self.possible.values(effect.amount, die, throws, node.place) for die in dict.fromkeys(dice)]
                self.count_work(4 * len(effect.amount.leaves))
                self._amounts[key] = sorted(set[int]().union(*each)) if max(map(len, each)) <= MOST_AMOUNTS else None
        return self._amounts[key]

    def _after(self, node: Node, amount: int) -> Node:
        """Has a piece take the step, just as play would."""
        piece, rules, log = self._piece, self.rules, cast(Log, self._log)
        piece.at, piece.stride, piece.due, piece.held[0] = node.at, node.stride, node.due, node.held
        piece.depth, piece.moved, piece.won, piece.origin = len(node.pending), 0, 0, node.place
        for cell, entry in enumerate(node.pending):
            piece.pending[cell] = entry
        put(piece, rules, 0, node.place)
        if node.at == END:
            go_on(piece, rules, log)
        else:
            carry_out(piece, rules, 0, amount, log)
        self._log.clear()
        if (reach := place(piece, rules, 0)) == OUT or piece.won:
            return GONE
        reach = reach if reach < self.places or rules.has_finish else rules.ring + piece.square[0]
        pending = tuple(piece.pending[: piece.depth]) if piece.depth else ()
        return Node(piece.at, reach, piece.stride, piece.due, piece.held[0], node.throw, pending)

    def explore(self, roots: Iterable[Node], seen: set[Node]) -> Iterator[Node]:
        """Adds all that follows these nodes to the graph, and yields the ends that are not yet seen."""
        stack = list(roots)
        while stack:
            if (node := stack.pop()) not in seen:
                seen.add(node)
                if node not in self.graph:
                    self.graph[node] = self.following(node)
                self.count_work(1 + len(self.graph[node]))
                stack += self.graph[node]
                if not self.graph[node] and node.place != OUT:
                    yield node

    def rolls(self, seat: int, here: int, held: int) -> Rolls:
        origin = here if self.rules.square_of(here) in self._origins else NONE
        key = self._same_dice[seat], origin, max(held, FREE), *self.possible.seen_from(here, self._of_square)
        if key not in self._rolls:
            firsts = sorted(self._past_the_tests(seat, here, key[2]), key=lambda node: (node.stride, node.at))
            plain = [node for node in firsts if (node.at, node.due) == (END, ROLL_OWED)]
            self._rolls[key] = Rolls(plain, [node for node in firsts if (node.at, node.due) != (END, ROLL_OWED)])
        return self._rolls[key]

    def _past_the_tests(self, seat: int, here: int, held: int) -> dict[Node, None]:
        """The nodes that follow the dice, `stuck until`, `enter` and the choice of an entry of `rolls`."""
        rules, die, effects = self.rules, self.rules._dice[seat], self.tables.program.effects
        throws = self.possible.throws(die, bool(self.tables.reads & OF_ROLL - {Op.roll}))
        stack = [
            self._after(Node(rules.throw_at[seat], here, held=held, throw=throw), face if die.faces else throw.total)
            for face, throw in enumerate(throws)
        ]
        found: dict[Node, None] = {}
        while stack:
            node = self._skipping(stack.pop())
            if node.pending or (node.at != END and effects[node.at].do in (*TESTS, Do.all)):
                stack += self.following(node, seat)
            elif node.held == FREE:
                found[node if rules.remembers_roll else node._replace(throw=None)] = None
        return found

    def _skipping(self, node: Node) -> Node:
        """Past the entries of `rolls` that are plainly for another square or other faces. There can be many."""
        at, square, hand, skipped = node.at, self.rules.square_of(node.place), node.throw and node.throw.hand, 0
        while entry := self.tables.entries.get(at):
            if entry.origin in (NONE, square) and not (hand and entry.faces and entry.faces.faces not in ((), hand)):
                break
            at, skipped = self.rules.code[at + NEXT], skipped + 1
        self.count_work(1 + skipped // 8)
        return node._replace(at=at) if skipped else node

    def turns(self, seat: int, here: int, held: int, landed: set[int]) -> Iterator[Node]:
        """The first nodes of a turn, leaving out plain rolls to places already `landed` on."""
        rules, (plain, special) = self.rules, self.rolls(seat, here, held)
        self.count_work(len(plain) // 8)
        yield from (node._replace(place=here) for node in special)
        for node in plain:
            if node.stride == 0 or (reach := here + node.stride) not in landed:
                if node.stride and rules.home <= reach <= rules.goal and not self._depends_on_roll(reach):
                    landed.add(reach)
                yield node._replace(place=here)

    def _depends_on_roll(self, here: int) -> bool:
        """Whether what follows a landing here might depend on the roll."""
        rules = self.rules
        fires = rules.effect_at[self.rules.square_of(here)] != END or rules.catch_up != END
        return fires and (rules.repeats or rules.remembers_roll)

    def finish_in_reach(self, thorough: bool) -> bool:
        """Whether some seat might finish. If `thorough`, the graph then holds every node that play can reach."""
        for rest in self._all_rests():
            self.furthest = max(self.furthest, rest)
            if (rest == self.rules.goal or self.lost_track) and not thorough:
                return True
        return self.furthest == self.rules.goal or self.lost_track

    def visited(self) -> tuple[set[int], set[int]]:
        """The squares whose effects might fire, and the places where a piece might stand. It needs a new survey."""
        rests = set(self._all_rests())
        if self.lost_track:
            raise TooIntricate
        landings = (node for node in self.graph if node.at == END and node.due > ROLL_OWED and not node.pending)
        fired = {node.place for node in landings if self.graph[node][0].at != END}
        return set(map(self.rules.square_of, fired)), rests

    def _all_rests(self) -> Iterator[int]:
        displaced = self.rules.occupied.meaning.rule > Occupied.go_back
        groups = [set(self._same_dice)] if displaced else [{first} for first in sorted(set(self._same_dice))]
        for group in groups:
            starts = {self.rules.starts[seat] for seat, first in enumerate(self._same_dice) if first in group}
            if self.rules.clash == Occupied.swap and self.rules.players > 1 and self.rules._every_role[1:]:
                starts |= set(range(self.rules.home, self.places))  # wherever another role could have stood
            yield from self._rests(group, starts)

    def _rests(self, seats: set[int], starts: set[int]) -> Iterator[int]:
        """Every place on which a turn might end. It errs towards more where pieces affect each other."""
        rules = self.rules
        stack: list[Rest] = [(start, FREE) for start in sorted(starts)]
        rests, landed = set(stack), set[int]()
        seen, caught_up = set[Node](), set[Node]()
        while stack:
            here, held = stack.pop()
            yield here
            trapped = held == TRAPPED or rules.flags[self.rules.square_of(here)] & TRAP
            if here == rules.goal or (trapped and rules.players == 1):
                continue
            ends = list(self.explore([node for seat in seats for node in self.turns(seat, here, held, landed)], seen))
            if rules.players > 1 and rules.catch_up != END:
                roots = [end._replace(at=rules.catch_up) for end in ends if end.place != rules.goal]
                ends += self.explore(roots, caught_up)
            found = {rest for end in ends for rest in self._outcomes(end.place, end.held)} - rests
            rests |= found
            stack += sorted(found)

    def _outcomes(self, here: int, held: int) -> Iterator[Rest]:
        """Where a piece might stand that has ended its move here."""
        rules, clash = self.rules, self.rules.occupied.meaning
        yield here, held
        if rules.players == 1 or here == rules.goal or clash.rule == Occupied.share:
            return
        yield here, FREE
        if clash.rule == Occupied.next_free:
            yield from ((min(here + ahead, self.places), FREE) for ahead in range(1, rules.players))
        elif clash.rule == Occupied.send_home:
            yield rules.home, FREE
        elif clash.distance.reads or (clash.rule == Occupied.swap and rules.ring):
            self.lost_track = True
        elif clash.rule == Occupied.knock_back:
            distances = self.possible.values(clash.distance, rules.dice.meaning, ())
            self.count_work(len(distances) // 4)
            yield from ((max(here - back, rules.home), FREE) for back in distances)

    def explore_squares(self) -> None:
        """Adds each square's own effect to the graph, whether or not a piece can get there."""
        rules = self.rules
        roots = [Node(at, square) for square, at in enumerate(rules.effect_at) if at != END and square >= rules.home]
        for _ in self.explore(roots, set()):
            pass

    def loop(self) -> list[int]:
        """The squares of a loop in the graph that has no way out, if there is one."""
        before = defaultdict(list)
        for node, following in self.graph.items():
            for each in following:
                before[each].append(node)
        # A node that was never explored counts as a way out.
        stack = [node for node in {*self.graph, *before} if not self.graph.get(node)]
        escapes = set(stack)
        while stack:
            fresh = set(before[stack.pop()]) - escapes
            escapes |= fresh
            stack += fresh
        caught = next((node for node in self.graph if node not in escapes), None)
        if caught is None:
            return []
        path: dict[Node, int] = {}
        while caught not in path:
            path[caught] = len(path)
            caught = self.graph[caught][0]
        landings = {node.place for node in list(path)[path[caught] :] if node.at == END and not node.pending}
        return sorted(set(map(self.rules.square_of, landings)))

    def stalls(self) -> list[int]:
        """The STALLED and CATCH_UP bits of each place."""
        rules, bits = self.rules, [0] * (self.places + 1)
        for first in sorted(set(self._same_dice)):
            seats = sum(STALLED << seat for seat, own in enumerate(self._same_dice) if own == first)
            for here in range(rules.home, self.places):
                plain, special = self.rolls(first, here, FREE)
                # If any plain roll moves the piece, the lowest or the lowest forward one does.
                totals = [node.stride for node in plain[:1]] + [next((n.stride for n in plain if n.stride > 0), 0)]
                if not any(destination(rules, here, total)[1] for total in totals):
                    bits[here] |= 0 if self._moves([node._replace(place=here) for node in special], here) else seats
        for here in (here for here, stalled in enumerate(bits) if stalled):
            bits[here] |= bits[here] * CATCH_UP * self._moves([Node(rules.catch_up, here)], here)
        return bits

    def _moves(self, stack: list[Node], here: int) -> bool:
        """Whether anything that follows these nodes moves a piece that stands here, or could end the game."""
        seen = set(stack)
        while stack:
            for node in self.following(stack.pop()):
                self.count_work(1)
                if node.place != here or node.due > ROLL_OWED:
                    return True
                if node not in seen:
                    seen.add(node)
                    stack.append(node)
        return False
