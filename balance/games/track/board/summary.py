"""What a report says about a board: the events that it can have, and what was assumed."""

import re
from collections.abc import Iterator

from balance.games.track.board.events import Event
from balance.games.track.board.listing import written_effects, written_parts
from balance.games.track.board.program import Counted
from balance.games.track.board.tables import TRAP, TabulatedRules
from balance.games.track.language.dice import RULES_WITH_DICE
from balance.games.track.language.effects import Do, Effect
from balance.games.track.language.squares import Occupied
from balance.kit import NONE, Ruling, Space
from balance.kit.courses import Counter, Course
from balance.kit.events import EventInfo
from balance.notation.amounts import Op


def events(rules: TabulatedRules) -> list[EventInfo]:
    """The general events, then the board's own. Where two would clash, the general one gains `any_`."""
    counted = rules._tables.program.counted
    taken = {re.sub(r"[\s-]", "_", name) for name in counted}
    possible, general = _possible(rules), []
    for event in Event:
        key = event.name
        while key in taken:
            key = f"any_{key}"
        general.append(EventInfo(key, event.info.text, None, event in possible))

    # A name such as Start, on a blank that nobody can land on, is no rule.
    blanks = ((square, effect) for square, (effect, _) in rules.squares.meaning.items() if not effect.certain)
    labels = {
        effect.name for square, effect in blanks if square == rules.home and rules._marks.get(effect.name) == (square,)
    }

    def own(each: Counted) -> EventInfo:
        whole = counted.get((each.part_of or "").casefold())
        part_of = whole.name if whole and whole.event < each.event else None
        text = each.name[0].upper() + each.name[1:] if each.kind in ("condition", "passing") else each.name
        return EventInfo(each.name, text, part_of, each.kind != "ending" and each.name not in labels)

    return general + list(map(own, counted.values()))


def _possible(rules: TabulatedRules) -> set[Event]:
    """The general events that the rules provide for. Counting the others would flag rules that nobody wrote."""
    used, anywhere = rules._tables.used, (rules.home, max(rules.finish - 1, 0))
    origins = {entry.where: entry.origin for entry in rules.rolls.meaning if entry.origin != NONE}
    numbers = {face.effect for die in rules._every_die for face in die.faces if face.number is not None}
    effects = [(effect, square, square) for square, (effect, _) in rules.squares.meaning.items()]
    squares = {where for _, where in rules.squares.meaning.values()}
    for effect, _, where in written_effects(rules):
        if where not in squares and not (where[0] in RULES_WITH_DICE and effect in numbers):
            effects.append((effect, origins[where], origins[where]) if where in origins else (effect, *anywhere))
    ways = {way for effect, lowest, highest in effects for way in _ways(rules, effect, lowest, highest)}
    provided = {
        Event.overshoot: rules.overshoot != "win" and rules.has_finish,
        Event.bump: rules.clash != Occupied.share and rules.players > 1,
        Event.missed_turn: used & {Do.miss, Do.trap, Do.stuck_until} or rules.enter.meaning,
        Event.extra_turn: Do.roll_again in used,
        Event.out: Do.out in used or rules.overshoot == "lose",
    }
    return ways | {event for event, given in provided.items() if given}


def _ways(rules: TabulatedRules, effect: Effect, lowest: int, highest: int) -> set[Event]:
    """The ways that an effect can move a piece that stands between these squares."""
    forward = back = False
    for part in effect.walk():
        least, most = part.amount.span(lambda _: (0, 1) if part.do != Do.go_to else (0, rules.finish))  # noqa: B023
        if part.do == Do.go_to:
            forward, back = forward or most > lowest, back or least < highest
        elif part.do == Do.repeat_move:
            forward, back = True, back or rules.overshoot == "bounce"
        forward |= part.do in (Do.go_to_finish, Do.go_to_next, Do.swap) or (part.do == Do.forward and most > 0)
        back |= part.do in (Do.go_home, Do.go_to_previous, Do.swap) or (part.do == Do.back and most > 0)
    return {event for event, possible in ((Event.jump_forward, forward), (Event.jump_back, back)) if possible}


def rulings(rules: TabulatedRules, proved: bool, searches: bool, decider: str | None) -> Iterator[Ruling]:
    """Only those that bear on this board. `proved` says whether its survey was complete."""
    parts, used = written_parts(rules), rules._tables.used
    if rules.overshoot == "win" and rules.has_finish:
        yield Ruling(
            f"A move past the finish {'finishes' if decider else 'wins'}; no exact roll is needed.", "overshoot"
        )
    if rules.players > 1 and rules.clash == Occupied.share and rules.has_board:
        yield Ruling("Pieces can share a square.", "occupied")
    if rules.chain and any(each.do == Do.all and sum(part.moves for part in each.parts) > 1 for each in parts):
        yield Ruling("A list of effects is carried out in full before the square that it ends on fires.")
    carried = rules.clash > Occupied.go_back or not rules.chain or used & {Do.who, Do.swap}
    if carried and any(flags & TRAP for flags in rules.flags):
        yield Ruling("A trap holds a piece that stands on it alone, however the piece came there.")
    if rules.last_place.meaning:
        yield Ruling(
            "The effect for last place follows the square's own, once a round. It is lost with a missed turn, "
            "and does not apply to a piece that has reached the finish or has no rival left."
        )
    yield from _of_roles(rules)
    yield from _of_counters_and_others(rules, parts, decider)
    if Do.choose in used:
        by = f"its lead in {decider or 'squares'} when the move ends" if searches else "where the move ends"
        ties = (
            " Where it sees no difference it takes the first option; seat lookahead to see what skill adds." * searches
        )
        yield Ruling(f"The greedy bot judges a choice only by {by}, not by turns missed or gained.{ties}")
    if not proved:
        yield Ruling(
            "The board is too intricate to check in full for loops and a way to the finish. "
            "A game caught by either counts as unfinished."
        )


def _of_roles(rules: TabulatedRules) -> Iterator[Ruling]:
    by_seat = [rules.start for role in rules._every_role if role.start is not None]
    by_seat += [rules.counters.meaning[name].start for role in rules._every_role for name in role.counters]
    if any(len(set(starts)) > 1 for starts in by_seat):
        yield Ruling("A seat's head start is added to the start of the role that sits there.", "roles")


def _of_counters_and_others(rules: TabulatedRules, parts: list[Effect], decider: str | None) -> Iterator[Ruling]:
    others = [part for part in parts if part.do in (Do.who, Do.swap)]
    if any(part.do == Do.who and part.subject in ("leader", "last") for part in others):
        yield Ruling("An effect for the leader, or the last, is for all who are level there. That can be the mover.")
    if any(part.moves for part in others):
        yield Ruling("A piece that is moved for another player's effect, or by a swap, sets off no square.")
    if any(Do.roll_again in rules._tables.consequences.kinds(part) for part in others):
        yield Ruling("A player who gets “roll again” during another's turn gains nothing by it.")
    for name, counter in rules.counters.meaning.items():
        yield Ruling(f"The counter “{name}” stays between {counter.min:,} and {counter.max:,}.", "counters")
    if rules.decks.meaning:
        yield Ruling("One deck serves all players, and its cards go back only when it has run out.")
    if rules.passing.meaning and rules._tables.used & {Do.go_to, Do.go_to_next, Do.go_to_finish}:
        yield Ruling("A “go to” passes no squares; only a roll or a “forward” does.")
    if rules.teams.meaning:
        yield Ruling("A team wins when any one of its members would have won alone.", "teams")
    if decider and rules.players > 1:
        yield Ruling(f"Who leads is judged by {decider}.")


def course(rules: TabulatedRules, searches: bool, decider: str | None) -> Course:
    counted, effects = rules._tables.program.counted.values(), rules._tables.program.effects.values()
    return Course(
        rules.has_board and rules.counts_laps,
        rules.goal if rules.has_finish else None,
        rules.ring,
        rules.marks.meaning,
        [Counter(name, each.shared, each.max, each.usual_max) for name, each in rules.counters.meaning.items()],
        rules._teams,
        {each.event: each.name for each in counted if each.kind == "ending"},
        decider is not None,
        None if rules.last_round == NONE else rules.last_round,
        _by_seat(rules),
        searches and any(part.do == Do.choose and (decider is None or _gambles(part)) for part in effects),
    )


def _gambles(choice: Effect) -> bool:
    return any(part.do == Do.roll_again for part in choice.walk())


def _by_seat(rules: TabulatedRules) -> str | None:
    effects = rules._tables.program.effects.values()
    if Op.seat in rules._tables.reads or any(each.seat for each in effects):
        return "an effect"
    return next((name for name, counter in rules.counters.meaning.items() if len(set(counter.start)) > 1), None)


def spaces(rules: TabulatedRules) -> list[Space]:
    """The squares for a picture. A plain jump gets no name, because its arrow shows what it does."""
    board = [Space(str(square)) for square in range(rules.last_square + 1)]
    for square, (effect, _) in rules.squares.meaning.items():
        target = effect.leads_to(square, rules.home, rules.finish)
        target = None if target is None else rules.square_of(target)
        if target is not None and target <= rules.finish and (target := max(target, rules.home)) != square:
            plain = not effect.name and len(effect.certain) == 1
            board[square] = Space(str(square), "" if plain else str(effect), target)
        else:
            board[square] = Space(str(square), str(effect))
    for square, (effect, _) in rules.passing.meaning.items():
        passing = effect.name or f"pass: {effect}"
        board[square] = board[square]._replace(name="; ".join(filter(None, [board[square].name, passing])))
    for square, name in [(rules.home, "Start"), *[(rules.finish, "Finish")] * (not rules.ring)]:
        board[square] = board[square]._replace(name=board[square].name or name)
    return board
