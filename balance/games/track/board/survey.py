"""Follows every way that a turn can go, before any game is played.

That finds loops with no way out, a finish that cannot be reached, and squares that no roll leaves.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from balance.games.track.board.moves import destination, distance_of, due_after, next_effect, stride_after
from balance.games.track.board.program import END, MOVE_ROLL, WIDTH
from balance.games.track.board.state import FREE, NOTHING, OUT, ROLL_OWED, TRAPPED
from balance.games.track.board.tables import CATCH_UP, STALLED, TRAP, Tables, TabulatedRules
from balance.games.track.language.amounts import Amount
from balance.games.track.language.effects import Do
from balance.games.track.language.reading import Die, Occupied
from balance.kit import NONE

MOST_WORK = 1_000_000  # steps followed; a few seconds

Node = tuple[int, int, int, int, int]  # within a turn: at, square, stride, due, held, as in the state
Rest = tuple[int, int]  # between turns: square, held


class TooIntricate(Exception):
    pass


class Rolls(NamedTuple):
    """The ways that a turn can begin."""

    plain: list[int]  # totals that are simply moved
    special: list[tuple[int, int, int]]  # the effect's address, the total and what is then due


class Survey:
    def __init__(self, rules: TabulatedRules, tables: Tables, effort: float = 1) -> None:
        self.rules, self.tables = rules, tables
        self.most_work = effort * MOST_WORK
        self.graph: dict[Node, list[Node]] = {}  # where each node can lead; nowhere once the move has ended
        self.work = 0
        self.furthest = 0  # of the squares on which a turn can end
        self._rolls: dict[tuple[int, int], Rolls] = {}
        self._origins = {entry.origin for entry in rules.rolls.meaning}
        self._same_dice = [tables.dice.index(die) for die in tables.dice]  # for each seat, the first with its dice

    def count_work(self, work: int) -> None:
        self.work += work
        if self.work > self.most_work:
            raise TooIntricate

    def following(self, node: Node) -> list[Node]:
        at, square, stride, due, held = node
        rules, program = self.rules, self.tables.program
        if at == END:
            if due == NOTHING or square == OUT:
                return []
            return [(next_effect(rules, square, due), square, stride, NOTHING, held)]
        do, dice, sides, plus, after = program.code[at : at + WIDTH][:5]
        if do in (Do.draw, Do.choose):
            return [(branch, square, stride, due, held) for branch in program.branches[plus : plus + sides]]
        if do == Do.out:
            return [(END, OUT, 0, NOTHING, FREE)]
        if do > Do.roll:
            held = TRAPPED if do == Do.trap else plus if do == Do.stuck_until else held
            return [(after, square, stride, due, held)]
        nodes = []
        for amount in Amount(dice, sides, plus).totals:
            distance = distance_of(do, amount, square, stride)
            reach, moved = destination(rules, square, distance)
            repeats = stride_after(rules, do, square, distance, stride)
            nodes.append((END if reach == OUT else after, reach, repeats, due_after(do, moved, due), held))
        return nodes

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
                if not self.graph[node]:
                    yield node

    def rolls(self, seat: int, square: int) -> Rolls:
        key = self._same_dice[seat], square if square in self._origins else NONE
        if key not in self._rolls:
            self._rolls[key] = self._work_out_rolls(self.tables.dice[seat], key[1])
        return self._rolls[key]

    def _work_out_rolls(self, die: Die, square: int) -> Rolls:
        program, (dice, sides, plus) = self.tables.program, die.amount
        entries = [entry for entry in self.rules.rolls.meaning if entry.origin in (NONE, square)]
        special = {(program.add(face.effect), 0, NOTHING) for face in die.faces if face.number is None}
        numbers = {face.number for face in die.faces if face.number is not None}
        plain: list[int] = []
        for total in sorted(numbers) if die.faces else die.amount.totals:
            for hand in [(total,)] if die.faces else _hands(dice, sides, total - plus) if entries else [()]:
                self.count_work(1 + len(entries) // 8)
                entry = next((entry for entry in entries if entry.matches(hand)), None)
                if entry:
                    special.add((program.add(entry.effect), total, ROLL_OWED))
                elif total not in plain[-1:]:
                    plain.append(total)
                    break
        # The search above stops at a total's first plain hand, and may not have met these.
        hands = [entry.faces for entry in entries] + [(face,) * dice for face in range(1, sides + 1) if dice > 1]
        for hand in filter(die.shows, hands if entries else []):
            self.count_work(1 + len(entries) // 8)
            if entry := next((entry for entry in entries if entry.matches(hand)), None):
                special.add((program.add(entry.effect), sum(hand) + plus, ROLL_OWED))
        return Rolls(plain, sorted(special))

    def turns(self, seat: int, square: int, held: int, landed: set[int]) -> Iterator[Node]:
        """The first nodes of a turn, leaving out plain rolls to squares already `landed` on."""
        rules, (plain, special) = self.rules, self.rolls(seat, square)
        if held > 0:
            plain = [held] if held in plain else []
            special = [(at, total, due) for at, total, due in special if total == held]
        self.count_work(len(plain) // 8)
        for at, total, due in special:
            yield at, square, total, due, FREE
        for total in plain:
            if total == 0 or square + total not in landed:
                if total and rules.home <= square + total <= rules.finish and not self._depends_on_roll(square + total):
                    landed.add(square + total)
                yield MOVE_ROLL, square, total, NOTHING, FREE

    def _depends_on_roll(self, square: int) -> bool:
        """Whether what follows a landing here might depend on the roll."""
        return self.rules.repeats and (self.tables.effect_at[square] != END or self.tables.catch_up != END)

    def finish_in_reach(self, thorough: bool) -> bool:
        """Whether some seat might finish. If `thorough`, the graph then holds every node that play can reach."""
        for square in self._all_rests():
            self.furthest = max(self.furthest, square)
            if square == self.rules.finish and not thorough:
                return True
        return self.furthest == self.rules.finish

    def visited(self) -> tuple[set[int], set[int]]:
        """The squares whose effects might fire, and those on which a piece might stand. It needs a new survey."""
        rests = set(self._all_rests())
        landings = ((square, due) for at, square, _, due, _ in self.graph if at == END and due > ROLL_OWED)
        return {
            square for square, due in landings if square != OUT and next_effect(self.rules, square, due) != END
        }, rests

    def _all_rests(self) -> Iterator[int]:
        displaced = self.rules.occupied.meaning.rule > Occupied.go_back
        groups = [set(self._same_dice)] if displaced else [{first} for first in sorted(set(self._same_dice))]
        for group in groups:
            starts = {self.rules.start[seat] for seat, first in enumerate(self._same_dice) if first in group}
            yield from self._rests(group, starts)

    def _rests(self, seats: set[int], starts: set[int]) -> Iterator[int]:
        """Every square on which a turn might end. It errs towards more where pieces affect each other."""
        rules, tables = self.rules, self.tables
        stack: list[Rest] = [(start, FREE) for start in sorted(starts)]
        rests, landed = set(stack), set[int]()
        seen, caught_up = set[Node](), set[Node]()
        while stack:
            square, held = stack.pop()
            yield square
            trapped = held == TRAPPED or tables.marks[square] & TRAP
            if square == rules.finish or (trapped and rules.players == 1):
                continue
            roots = [node for seat in seats for node in self.turns(seat, square, held, landed)]
            ends = [end for end in self.explore(roots, seen) if end[1] != OUT]
            if rules.players > 1 and tables.catch_up != END:
                roots = [(tables.catch_up, *end[1:]) for end in ends if end[1] != rules.finish]
                ends += [end for end in self.explore(roots, caught_up) if end[1] != OUT]
            found = {rest for end in ends for rest in self._outcomes(end[1], end[4])} - rests
            rests |= found
            stack += sorted(found)

    def _outcomes(self, square: int, held: int) -> Iterator[Rest]:
        """Where a piece might stand that has ended its move here."""
        rules, clash = self.rules, self.rules.occupied.meaning
        yield square, held
        if rules.players == 1 or square == rules.finish or clash.rule == Occupied.share:
            return
        yield square, FREE
        if clash.rule == Occupied.next_free:
            yield from ((min(square + ahead, rules.finish), FREE) for ahead in range(1, rules.players))
        elif clash.rule == Occupied.send_home:
            yield rules.home, FREE
        elif clash.rule == Occupied.knock_back:
            self.count_work(len(clash.distance.totals) // 4)
            yield from ((max(square - back, rules.home), FREE) for back in clash.distance.totals)

    def explore_squares(self) -> None:
        """Adds each square's own effect to the graph, whether or not a piece can get there."""
        roots = [(at, square, 0, NOTHING, FREE) for square, at in enumerate(self.tables.effect_at) if at != END]
        for _ in self.explore((root for root in roots if root[1] >= self.rules.home), set()):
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
        return sorted({node[1] for node in list(path)[path[caught] :] if node[0] == END})

    def stalls(self) -> dict[int, int]:
        """The STALLED and CATCH_UP marks, for the squares that have any."""
        rules, marks = self.rules, defaultdict[int, int](int)
        for first in sorted(set(self._same_dice)):
            seats = sum(STALLED << seat for seat, own in enumerate(self._same_dice) if own == first)
            for square in range(rules.home, rules.finish):
                plain, special = self.rolls(first, square)
                # If any plain roll moves the piece, the lowest or the lowest forward one does.
                totals = [*plain[:1], next((total for total in plain if total > 0), 0)]
                if any(destination(rules, square, total)[1] for total in totals):
                    continue
                if not self._moves([(at, square, total, due, FREE) for at, total, due in special], square):
                    marks[square] |= seats
        for square in marks:
            if self._moves([(self.tables.catch_up, square, 0, NOTHING, FREE)], square):
                marks[square] |= CATCH_UP
        return marks

    def _moves(self, stack: list[Node], square: int) -> bool:
        """Whether anything that follows these nodes moves a piece that stands on this square."""
        seen = set(stack)
        while stack:
            for node in self.following(stack.pop()):
                self.count_work(1)
                if node[1] != square or node[3] > ROLL_OWED:
                    return True
                if node not in seen:
                    seen.add(node)
                    stack.append(node)
        return False


def _hands(dice: int, highest: int, total: int) -> Iterator[tuple[int, ...]]:
    """The ways for these dice to show this total, each largest first."""
    if dice == 0:
        yield ()
        return
    for first in range(min(highest, total - dice + 1), -(-total // dice) - 1, -1):
        for rest in _hands(dice - 1, first, total - first):
            yield first, *rest
