"""What a report says about a board: the events that it can have, and what was assumed."""

import re
from collections.abc import Iterator

from balance.games.track.board.checks import written_effects
from balance.games.track.board.events import Event
from balance.games.track.board.tables import TRAP, Tables
from balance.games.track.language.effects import Do, Effect
from balance.games.track.language.fields import WrittenRules
from balance.games.track.language.reading import Occupied
from balance.kit import NONE, Ruling, Space
from balance.kit.events import EventInfo


def events(rules: WrittenRules, tables: Tables) -> list[EventInfo]:
    """The general events, then one for each named effect. Where two would clash, the general one gains `any_`."""
    taken = {re.sub(r"[\s-]", "_", name) for name in tables.program.names}
    possible, general = _possible(rules, tables), []
    for event in Event:
        key = event.name
        while key in taken:
            key = f"any_{key}"
        general.append(EventInfo(key, event.info.text, None, event in possible))
    return general + [EventInfo(name, name) for _, name in tables.program.names.values()]


def _possible(rules: WrittenRules, tables: Tables) -> set[Event]:
    """The general events that the rules provide for. Counting the others would flag rules that nobody wrote."""
    used, anywhere = tables.used, (rules.home, rules.finish - 1)
    effects = [(effect, square, square) for square, (effect, _) in rules.squares.meaning.items()]
    effects += [(face.effect, *anywhere) for die in set(tables.dice) for face in die.faces if face.number is None]
    for _, origin, effect in rules.rolls.meaning:
        effects.append((effect, *anywhere) if origin == NONE else (effect, origin, origin))
    if rules.last_place.meaning:
        effects.append((rules.last_place.meaning, *anywhere))
    ways = {way for effect, lowest, highest in effects for way in _ways(rules, effect, lowest, highest)}
    provided = {
        Event.overshoot: rules.overshoot != "win",
        Event.bump: rules.clash != Occupied.share and rules.players > 1,
        Event.missed_turn: used & {Do.miss, Do.trap, Do.stuck_until},
        Event.extra_turn: Do.roll_again in used,
        Event.out: Do.out in used or rules.overshoot == "lose",
    }
    return ways | {event for event, given in provided.items() if given}


def _ways(rules: WrittenRules, effect: Effect, lowest: int, highest: int) -> set[Event]:
    """The ways that an effect can move a piece that stands between these squares."""
    ways = set()
    for part in effect.walk():
        if part.do == Do.go_to:
            ways |= {Event.jump_forward} if part.amount.totals[-1] > lowest else set()
            ways |= {Event.jump_back} if part.amount.totals[0] < highest else set()
        elif part.do == Do.repeat_move:
            ways |= {Event.jump_forward, Event.jump_back} if rules.overshoot == "bounce" else {Event.jump_forward}
        elif part.do in (Do.forward, Do.back) and part.amount.totals[-1] > 0:
            ways.add(Event.jump_forward if part.do == Do.forward else Event.jump_back)
    return ways


def rulings(rules: WrittenRules, tables: Tables, proved: bool) -> Iterator[Ruling]:
    """Only those that bear on this board. `proved` says whether its survey was complete."""
    parts = [part for effect, _, _ in written_effects(rules) for part in effect.walk()]
    if rules.overshoot == "win":
        yield Ruling("A move past the finish wins; no exact roll is needed.", "overshoot")
    if rules.players > 1 and rules.clash == Occupied.share:
        yield Ruling("Pieces can share a square.", "occupied")
    if rules.chain and any(each.do == Do.all and sum(part.moves for part in each.parts) > 1 for each in parts):
        yield Ruling("A list of effects is carried out in full before the square that it ends on fires.")
    carried = rules.clash > Occupied.go_back or not rules.chain
    if carried and any(mark & TRAP for mark in tables.marks):
        yield Ruling("A trap holds a piece that stands on it alone, however the piece came there.")
    if rules.last_place.meaning:
        yield Ruling(
            "The effect for last place follows the square's own, once a round. It is lost with a missed turn, "
            "and does not apply to a piece that has reached the finish or has no rival left."
        )
    if Do.choose in tables.used:
        yield Ruling("The greedy bot judges a choice only by where the move ends, not by turns missed or gained.")
    if not proved:
        yield Ruling(
            "The board is too intricate to check in full for loops and a way to the finish. "
            "A game caught by either counts as unfinished."
        )


def spaces(rules: WrittenRules) -> list[Space]:
    """The squares for a picture. A plain jump gets no name, because its arrow shows what it does."""
    board = [Space(str(square)) for square in range(rules.finish + 1)]
    for square, (effect, _) in rules.squares.meaning.items():
        target = effect.leads_to(square)
        if target is not None and target <= rules.finish and (target := max(target, rules.home)) != square:
            plain = not effect.name and len(effect.certain) == 1
            board[square] = Space(str(square), "" if plain else str(effect), target)
        else:
            board[square] = Space(str(square), str(effect))
    for square, name in (rules.home, "Start"), (rules.finish, "Finish"):
        board[square] = board[square]._replace(name=board[square].name or name)
    return board
