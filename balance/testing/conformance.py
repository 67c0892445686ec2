"""The conformance test that every built-in game passes, for the authors of other games."""

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from balance import compiler
from balance.engine.code import game_code, special_asker
from balance.engine.match import Match, fastest_way, match
from balance.engine.records import OUTCOME, STUCK, is_unfinished
from balance.engine.replay import Replay, as_told
from balance.engine.step import legal_actions
from balance.errors import BalanceError, NeedsPython
from balance.kit import CHANCE, NOBODY, Picture, State, Step, Table, can
from balance.kit.moves import ACTION
from balance.kit.primitives import move_list
from balance.scenario import Scenario, load
from balance.testing.leaks import leak_in
from balance.usercode import faults
from balance.usercode.pictures import checked_picture

STEPS = 3000  # interpreted, for each lineup; play stops with the game that passes it
SECRET_STEPS = 4  # that the redeal test takes, for each
LONGEST_GAME = 10_000  # in steps, for an interpreted game


def check_game(
    game: str | os.PathLike[str],
    *,
    rules: Mapping[str, Any] | None = None,
    players: int | Sequence[Any] | None = None,
    games: int = 1000,
    seed: int = 1,
    max_rounds: int = 1000,
    must_end: bool = True,
) -> None:
    """Plays seeded games of a Python file or a built-in game, and raises `BalanceError` at the first flaw.

    `rules` and `players` are as in a scenario. Unless `players` lists bots, it tries random play and each of the
    game's own bots; unless it is given at all, with the usual, fewest and most players that the rules allow.
    With `must_end`, every game must be over within `max_rounds`.
    """
    if games < 1:
        raise BalanceError("check_game needs at least one game.")
    given = {"game": game, "rules": dict(rules or {}), "seed": seed, "max_rounds": max_rounds}
    for scenario in _scenarios(given | {"seating": "fixed", "analyses": []}, players):
        try:
            _check(_playable(scenario), games, must_end)
        except BalanceError as error:
            lineup = ", ".join(player.bot.name for player in scenario.players)
            fix = f"{error.fix}\nThe players were {lineup}, with seating: fixed and seed: {seed}."
            raise BalanceError(error.cause, fix, error.file or scenario.game.name, error.line) from None


def _scenarios(given: dict[str, Any], players: int | Sequence[Any] | None) -> list[Scenario]:
    if not (players is None or isinstance(players, int)):
        return [load(given | {"players": list(players)})]
    usual = load(given if players is None else given | {"players": players})
    game, found = usual.game, []
    for count in dict.fromkeys([len(usual.players), *([] if players else game.players)]):
        for bot in dict.fromkeys(["random", *(bot.name for bot in game.bots if bot.cost == 1)]):
            try:
                found.append(load(given | {"players": [bot] * count}))
            except BalanceError:
                if count == len(usual.players):  # other counts need not suit these rules
                    raise
    return found


def _playable(scenario: Scenario) -> Scenario:
    try:
        compiler.check(scenario, special_asker)
    except NeedsPython as needed:
        warnings.warn(f"This can be played only as plain Python, which is slow:\n{needed}", stacklevel=3)
        return replace(scenario, plain=True)
    return scenario


def _check(scenario: Scenario, games: int, must_end: bool) -> None:
    compiled = _records(match(scenario, "compiled"), games)
    if must_end and (unfinished := np.flatnonzero(is_unfinished(compiled[OUTCOME]))).size:
        if compiled[OUTCOME, unfinished[0]] == STUCK:
            raise BalanceError(f"Game {unfinished[0]:,} has a round that never ends.", "Check that the turn passes.")
        cause = f"Game {unfinished[0]:,} was not over after {scenario.max_rounds:,} rounds."
        raise BalanceError(cause, "Check `over`, or pass max_rounds, or must_end=False.")
    again = _records(match(scenario, fastest_way(scenario)), games)
    _same(compiled, again, "when it is played again")
    plain, steps = Match(replace(scenario), "interpreted"), 0
    for index in range(games):
        replay = Replay(scenario, index, interpreted=False)
        if replay.length <= LONGEST_GAME:
            _same(compiled[:, index : index + 1], plain.records(index, 1, 1), "compiled and interpreted", index)
        _follow(scenario.seated(index), replay)
        steps += replay.length * (1 + SECRET_STEPS * scenario.game.has_secrets) + 1
        if steps > STEPS:
            break


def _records(played: Match, games: int) -> NDArray[np.int32]:
    """In the order of the games, though each lineup of roles is played apart."""
    cycle, records = len(played.scenario.lineups), played.blank_records(games)[:, :games]
    for first in range(min(cycle, games)):
        records[:, first::cycle] = played.records(first, cycle, len(range(first, games, cycle)))
    return records


def _same(one: NDArray[np.int32], other: NDArray[np.int32], when: str, first: int = 0) -> None:
    if (differing := np.flatnonzero((one != other).any(axis=0))).size:
        fix = "A game must follow from its state, rules and dice alone."
        raise BalanceError(f"Game {first + differing[0]:,} goes differently {when}.", fix)


def _follow(scenario: Scenario, replay: Replay) -> None:
    """Asks the game, interpreted and on read-only states, about each position that compiled play reached."""
    state = replay.start
    try:
        _check_position(scenario, state)
        for step in replay.steps(until=min(replay.length, LONGEST_GAME)):
            _check_step(scenario, step)
            state = step.after
            _check_position(scenario, state)
    except _Flaw as flaw:
        raise BalanceError(f"In game {replay.index:,}, {flaw}.", f"The state was {state!r}.") from None
    except BalanceError:
        raise
    except Exception as error:
        raise faults.explained(scenario, replay.index, error) or error from None


class _Flaw(Exception):
    pass


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise _Flaw(otherwise)


def _check_step(scenario: Scenario, step: Step) -> None:
    game, rules, players = scenario.game, scenario.rules, range(len(scenario.players))
    _require(not game.over(step.before, rules), "play went on after the game was over")
    _require(game.mover(step.before, rules) == step.seat, "mover gives another answer when it is asked again")
    if step.seat != CHANCE:
        _require(step.seat in players, f"mover gave {step.seat}, which is no seat")
        again = legal_actions(game_code(game), step.before, rules, step.seat, move_list(game))
        _require(again == step.legal, f"{'moves' if game.codes else 'legal'} gives another answer when asked again")
        _require(step.legal > 0 and can(step.legal, step.action & ACTION), "there was no legal action")
        if game.has_secrets and (leak := leak_in(scenario, step)):
            raise _Flaw(leak)
    events = rules.events(game.Event) if step.notes else []
    for note in step.notes:
        _require(0 <= note.event < len(events), f"apply noted event {note.event}, which the game does not have")
        _require(note.seat == NOBODY or note.seat in players, f"apply noted an event for {note.seat}, which is no seat")
    if game.describe and (told := as_told(game, rules, step)):
        text = game.describe(told, rules, [player.name for player in scenario.players])
        _require(isinstance(text, str), "describe returned no text")


def _check_position(scenario: Scenario, state: State) -> None:
    game, rules, players = scenario.game, scenario.rules, range(len(scenario.players))
    over = game.over(state, rules)
    for measure in filter(None, [game.standing, game.place, game.score if over else None]):
        _require(all(np.isfinite(measure(state, rules, seat)) for seat in players), "a measure is not finite")
    if over:
        winners = game.winners(state, rules)
        _require(0 <= winners < 1 << len(players), "winners holds more than seats")
        for side in scenario.sides:
            _require(len({can(winners, seat) for seat in side}) == 1, "only part of a team is among the winners")
        if game.blame and not winners:
            _require(game.blame(state, rules) in (NOBODY, *players), "blame gave no seat")
    if game.picture:
        picture = game.picture(state, rules)
        _require(isinstance(picture, Picture | Table), "picture returned no Picture or Table")
        checked_picture(picture, rules.players, game.picture)
