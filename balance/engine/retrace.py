"""Plays one game as plain Python beside its compiled trace, and stops at the first answer that differs."""

import math
from collections.abc import Callable
from typing import NamedTuple

from balance.engine import step
from balance.engine.records import Ints, is_unfinished
from balance.engine.setup import MatchValues, over_games
from balance.engine.step import Play
from balance.engine.trace import CELLS, OUTCOME, PLACE, SCORE, STANDING, STEPS, Trace, listed_hash
from balance.kit import CHANCE, bit, each
from balance.kit.events import STEP
from balance.kit.primitives import cells, frozen
from balance.kit.state import fields

CLOSE = 1e-12  # compiled decimals may be rounded otherwise in their last place


class Differs(Exception):
    """`function` is its name in the protocol, or the seat of a bot. `how` completes "Compiled, it ..."."""

    def __init__(self, function: str | int, how: str) -> None:
        self.function, self.how = function, how


class Compiled(NamedTuple):
    """How the game went, compiled."""

    trace: Trace
    positions: Ints  # from the start, for as far as it is to be compared
    replayed: list[bool]  # by seat: whether to take its moves as they were, without asking its bot
    go_on: Callable[[], bool]  # is asked before each step


class _Notes(list[list[int]]):
    def note(self, event: int, seat: int = -1, value: int = 0, when: bool = True) -> None:
        if when:
            self.append([int(event), int(seat), int(value)])

    def only_counts(self) -> tuple[()]:
        return ()


@over_games
def retrace(play: Play, values: MatchValues, index: int, stride: int, games: int, compiled: Compiled) -> None:
    """Raises `Differs`."""
    game, state, rules, trace = play.game, frozen(play.state), play.rules, compiled.trace
    opening, *positions = compiled.positions.tolist()
    notes: dict[int, list[list[int]]] = {}
    for number, *note in trace.notes[trace.notes[:, STEP] < len(positions)].tolist():
        notes.setdefault(number, []).append(note)
    log = _Notes()  # what setting up notes counts with the first step
    step.begin(play, values.seed, index, 1, log)
    _same_state("start", play, opening[CELLS:])
    last_round, ends = 0, True
    for number, position in enumerate(positions):
        if not compiled.go_on():
            return
        round_, seat, legal, action, offered = position[:CELLS]
        _same("over", False, bool(step.is_over(play)))
        _same("mover", seat, game.mover(state, rules))
        _same("round_over", round_ != last_round, bool(ends))
        if ends:
            _same_measures(play, trace, last_round)
            step.end_round(play)
        if seat != CHANCE:
            _same_options(play, seat, legal, offered)
            if not compiled.replayed[seat]:
                _same(seat, action, step.decide(play, round_, seat, legal, True))
        last_round, ends = round_, step.act(play, round_, seat, action, True, log)
        _same_state("apply", play, position[CELLS:])
        if log != notes.get(number, []):
            raise Differs("apply", "noted other events, or other seats or values for them, than Python does")
        log.clear()
    if len(positions) == trace.games[0, STEPS]:
        _same_ending(play, trace, last_round)


def _same_options(play: Play, seat: int, legal: int, offered: int) -> None:
    plain = step.legal_actions(play.game, frozen(play.state), play.rules, seat, play.listed)
    if play.listed is None:
        _same_set("legal", legal, plain)
        return
    step.moves_among(play.listed, step.allowed(plain, play.players.barred(seat)))
    if (legal, offered) != (plain, listed_hash(play.listed)):
        raise Differs("moves", "gave other moves than Python does")


def _same_ending(play: Play, trace: Trace, last_round: int) -> None:
    state, outcome = frozen(play.state), int(trace.games[0, OUTCOME])
    _same("over", not is_unfinished(outcome), bool(step.is_over(play)))
    _same_measures(play, trace, last_round)
    if not is_unfinished(outcome):
        for seat, score in enumerate(trace.seats[0, :, SCORE].tolist()):
            _same("score", score, play.game.score(state, play.rules, seat))
        winners = outcome if outcome < bit(play.rules.players) else 0
        _same_set("winners", winners, play.game.winners(state, play.rules))
        if outcome != step.outcome(play.game, state, play.rules, False):
            raise Differs("blame", "blamed another seat than Python does")


def _same_measures(play: Play, trace: Trace, round_: int) -> None:
    for seat, measures in enumerate(trace.rounds[round_].tolist()):
        _same("standing", measures[STANDING], play.game.standing(frozen(play.state), play.rules, seat))
        _same("place", measures[PLACE], play.game.place(frozen(play.state), play.rules, seat))


def _same(function: str | int, compiled: float, plain: float) -> None:
    if compiled != plain and not math.isclose(compiled, plain, rel_tol=CLOSE, abs_tol=CLOSE):
        raise Differs(function, f"returned {str(compiled).removesuffix('.0')} where Python returns {plain}")


def _same_set(function: str, compiled: int, plain: int) -> None:
    if compiled != plain:
        raise Differs(function, f"returned the set {list(each(compiled))} where Python returns {list(each(plain))}")


def _same_state(function: str, play: Play, compiled: list[int]) -> None:
    if compiled != (plain := list(cells(play.state))):
        numbers, rows = fields(type(play.state))
        names = [*numbers, *(f"{row}[{cell}]" for row in rows for cell in range(len(getattr(play.state, row))))]
        for name, one, other in zip(names, compiled, plain, strict=False):
            if one != other:
                raise Differs(function, f"left state.{name} at {one} where Python leaves {other}")
        raise Differs(function, "left a grid or a pile otherwise than Python does")
