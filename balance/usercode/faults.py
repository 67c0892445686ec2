"""Turns a fault in users' code into an error that names the code, the game and the state."""

import re
import reprlib
import sys
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from types import CodeType, FrameType
from typing import Any, Self

from balance.errors import BalanceError, NeedsPython, suggest
from balance.kit import CHANCE, EVERYONE, Card, Move, Pile, Piles, State, checks, each
from balance.kit.actions import MOST_ACTIONS
from balance.kit.cells import cards_of
from balance.kit.game import FUNCTIONS, Game
from balance.kit.rows import PlayError, StateRow
from balance.model import Scenario
from balance.usercode import guards, loops, places
from balance.usercode.frames import at_users_line, error_text, is_users, location, short_path
from balance.usercode.guards import MOST_PASSES, READ_ONLY, Call, EndlessLoop
from balance.usercode.reading import called, unguarded

REPLAY_SECONDS = 20
LONGEST_STATE = 600


class GameFault(BalanceError):
    """A fault in users' code, met in play."""

    index = 0  # of the game

    def in_game(self, index: int | None) -> Self:
        self.index = index or 0
        return self


class IgnoredBar(GameFault):
    """A bot took an action that the rules allow, but that an analysis had barred."""


class StuckInLoop(GameFault):
    """One call went round its loops too often."""


def first_failing(play: Callable[[int, int], object], games: int, error: Exception) -> tuple[int, Exception]:
    """The first of these games that raises, and its error. `play(skipped, games)` plays a run of them."""
    passed = 0
    while games > 1:
        half = games // 2
        try:
            play(passed, half)
            passed, games = passed + half, games - half
        except Exception as earlier:
            games, error = half, earlier
    return passed, error


def replayed(scenario: Scenario, index: int | None, error: Exception, play: Callable[[], object]) -> BalanceError:
    """Explains what compiled code raised, by having `play` play that game again, interpreted.

    If Python raises nothing, Python is right, and the answer is `NeedsPython`.
    """
    tracer, before, slow = _Tracer(), sys.gettrace(), False
    found = places.found(called(scenario), *error.args) if isinstance(error, guards.TooLarge | EndlessLoop) else []
    suspects = [(file, lines[0], lines[-1]) for file, lines in found]
    try:
        with loops.as_if_compiled(loops.Meter(suspects) if isinstance(error, EndlessLoop) else None):
            sys.settrace(tracer.call)
            try:
                play()
            finally:
                sys.settrace(before)
    except (Exception, SystemExit) as again:
        if fault := explained(scenario, index, again, tracer.returns):
            return fault
    except _TooSlow:
        slow = True
    named = [(short_path(file), line) for file, line, _ in suspects]
    file, line = named[0] if named else (None, None)
    others = "".join(f" It may instead be the same code in {other}, line {number}." for other, number in named[1:])
    if isinstance(error, guards.TooLarge):
        cause = f"{_when(index)}, a result does not fit in a whole number of 64 bits."
        fix = f"Keep numbers below 2**63, and shifts from 0 to 62.{others}"
        return GameFault(cause, fix, file, line).in_game(index)
    if slow and isinstance(error, PlayError):
        return GameFault(f"{_when(index)}, play {error.args[0]}", error.args[1], scenario.game.name).in_game(index)
    work = "solving" if index is None else f"play of game {index:,}"
    cause = f"Compiled {work} raised {'EndlessLoop.' if found else error_text(error)}{others}"
    if slow:
        return GameFault(cause, "Run with --interpret to look for the cause.", file, line).in_game(index)
    return NeedsPython(BalanceError(cause, "Python does not.", file, line))


class _TooSlow(BaseException):
    pass


class _Tracer:
    """Notes the last line that each of users' functions ran."""

    def __init__(self) -> None:
        self.deadline = time.monotonic() + REPLAY_SECONDS
        self.returns: dict[CodeType, int] = {}

    def call(self, frame: FrameType, event: str, value: object) -> Any:
        if event == "line" and frame.f_lineno != frame.f_code.co_firstlineno:
            self.returns[frame.f_code] = frame.f_lineno
        if time.monotonic() > self.deadline:
            raise _TooSlow
        return self.call if is_users(frame) else None


def explained(
    scenario: Scenario, index: int | None, error: BaseException, returns: Mapping[CodeType, int] = {}, when: str = ""
) -> GameFault | None:
    """Words what interpreted play raised, unless users' code had no part in it.

    The solver has no game's `index`. `returns` has the line at which each function last returned, if that is known.
    """
    frames, when = list(traceback.walk_tb(error.__traceback__)), when or _when(index)
    users = [(frame, line) for frame, line in frames if is_users(frame)]
    guarded = (_guarded_call(frame) for frame, _ in reversed(frames) if _guards_play(frame))
    if (call := next(guarded, vars(error).get("failed_in"))) is None:
        if isinstance(error, PlayError) and not users:
            return _of_the_engine(scenario, when, error, frames[-1][0]).in_game(index)
        return GameFault(*at_users_line(error, f"{when}, this line").args).in_game(index) if users else None
    name, function, state, seat, action, legal, answer = call
    kind, takes = GameFault, "seat" if name == "bot" else FUNCTIONS[name].parameters
    if name == "bot":
        bots = [*(player.bot for player in scenario.players), *scenario.game.bots]
        who = f"the bot {next((bot.name for bot in bots if bot.function is function), function.__name__)}"
        offered = _offered(scenario.game, state, legal)
        wanted = f"one of the legal {'moves' if scenario.game.codes else 'actions'}: {_some(offered)}"
    else:
        who, wanted = f"the game's {name}", FUNCTIONS[name].returns
    if isinstance(error, checks.WrongAnswer):
        file, line = location(function)
        line = returns.get(function.__code__, line)
        did = f"returned {answer.__name__ if isinstance(answer, type) else reprlib.repr(answer)}."
        fix = f"It must return {wanted}.{' Is a return missing?' if answer is None else ''}"
        if name == "mover" and answer == EVERYONE:
            fix = "For a simultaneous step, the game needs `moves` and `apply_together`."
    elif not users and isinstance(error, PlayError):
        (file, line), (did, fix) = location(function), error.args
    elif not users:
        (file, line), did, fix = (None, None), f"raised {error_text(error)}", ""
    else:
        frame, line = users[-1]
        if isinstance(error, EndlessLoop):
            kind, line = StuckInLoop, error.args[1]
        file, (did, fix) = short_path(frame.f_code.co_filename), _what_happened(error)
        fix += f"\n    {places.quoted(frame.f_code.co_filename, line)}"
    if name == "bot" and kind is GameFault and _was_barred(scenario, call, error, offered):
        kind, check = (
            IgnoredBar,
            "moves: choose from them" if scenario.game.codes else "legal: check can(legal, action)",
        )
        fix += f" To measure what an action is worth, some games leave it out of {check}."
    given = [f"seat={'CHANCE' if seat == CHANCE else seat}"] if "seat" in takes else []
    given += [f"{'move' if scenario.game.codes else 'action'}={action}"] if "action" in takes else []
    position = repr(state) if len(repr(state)) <= LONGEST_STATE else f"{repr(state)[:LONGEST_STATE]}…)"
    fix += f"\nIt had {', '.join([*given, position])}."
    return kind(f"{when}, {who} {did}", fix, file, line).in_game(index)


def _of_the_engine(scenario: Scenario, when: str, error: PlayError, frame: FrameType) -> GameFault:
    """The engine's own check on a game's function, with whose name the error starts."""
    (cause, fix), held = error.args, frame.f_locals
    own = [each for each in unguarded(called(scenario)) if each.__name__ == cause.split()[0]]
    fix += f"\nIt had seat={held['seat']}, {held['state']!r:.{LONGEST_STATE}}." if "state" in held else ""
    file, line = location(own[0]) if own else (scenario.game.name, None)
    return GameFault(f"{when}, the game's {cause}", fix, file, line)


def _offered(game: Game, state: State, legal: Any) -> Sequence[object]:
    return game.codes.decode_all(legal, cards_of(state)) if game.codes else list(each(legal))


def _was_barred(scenario: Scenario, call: Call, error: BaseException, offered: Sequence[object]) -> bool:
    """Whether the bot went wrong for want of an action that the rules allow."""
    every = scenario.game.choices(call.state, scenario.rules, call.seat)
    return call.answer in every if isinstance(error, checks.WrongAnswer) else len(offered) < len(every)


def _some(choices: Sequence[object]) -> str:
    return ", ".join([*map(str, choices[:MOST_ACTIONS]), *["…"] * (len(choices) > MOST_ACTIONS)])


def _guards_play(frame: FrameType) -> bool:
    return frame.f_globals is vars(guards) and ("state" in frame.f_locals or "view" in frame.f_locals)


def _guarded_call(frame: FrameType) -> Call:
    held = {"name": frame.f_code.co_name, **frame.f_locals}
    if view := held.get("view"):
        held |= {"name": "bot", "state": held.get("state", view.state), "seat": view.seat}
    return Call._make(map(held.get, Call._fields))


def _when(index: int | None) -> str:
    return "While solving" if index is None else f"In game {index:,}"


def _what_happened(error: BaseException) -> tuple[str, str]:
    text = str(error)
    if isinstance(error, EndlessLoop):
        return "was stuck in a loop.", f"One call may go round its loops {MOST_PASSES:,} times."
    if "frozen_instance" in text and "for Rules" not in text:
        return "tried to change a card.", "Cards never change. Declare its pile with counters, or use the state."
    if "read-only memory" in text or "frozen_instance" in text:
        return "tried to change the state or the rules.", READ_ONLY
    if isinstance(error, IndexError):
        last = traceback.extract_tb(error.__traceback__)[-1].name
        if last == "note":
            return "noted an event that the game does not have.", "Note a member of the game's Event class."
        return "used an index that is out of range.", "Indexes count from 0."
    if "memoryview: invalid slice key" in text:
        return "used an index that is not a whole number.", "Use // to divide, int() to round, or WORDS.index(word)."
    if isinstance(error, TypeError) and re.search(r"'Grid' object does not support|'int' and 'tuple'", text):
        return "indexed a grid in a way that it does not take.", "Write grid[row][column], a cell at a time."
    if isinstance(error, TypeError) and re.search(r"'Piles?' object does not support item assignment", text):
        return "assigned to a pile.", "Move its cards, as in hand.pour(to=discard)."
    if isinstance(error, TypeError) and "argument: 'to'" in text:
        return "did not say where the cards go.", "Add to=, as in deck.draw(dice, to=hand)."
    if "memoryview: invalid value" in text:
        return "stored a number too large for the state.", "It holds whole numbers of 64 bits, up to about 9 * 10**18."
    if "memoryview: invalid" in text:
        return "stored what the state cannot hold.", "It holds whole numbers of 64 bits. Use // to divide."
    if isinstance(error, TypeError) and re.search(r"'int'.* iterable", text):
        return "used a number as a list.", "For a set of actions, use can(legal, action) or each(legal)."
    if isinstance(error, TypeError) and "'NoneType'" in text:
        return f"raised {error_text(error)}", "Does a function lack its return?"
    if isinstance(error, PlayError):
        return error.args[0], error.args[1]
    if isinstance(error, BalanceError):
        return f"failed. {error.cause}", error.fix
    if isinstance(error, AttributeError) and (missing := _missing(error.obj, str(error.name))):
        if error.name == "_plan":
            return f"gave {missing[0]} where one pile is wanted.", missing[1]
        return f"used '{str(error.name).removeprefix('_')}', which {missing[0]} does not have.", missing[1]
    return f"raised {error_text(error)}", ""


def _missing(owner: object, name: str) -> tuple[str, str] | None:
    """What lacks this attribute, and the fix."""
    state = owner if isinstance(owner, State) else getattr(owner, "_view", None)
    if isinstance(state, State):
        if name == "_memory":
            return "the game", "Add `memory: kit.Grid = kit.memory(8)` to its State."
        return "the state", suggest(name, state._structure.names)
    match owner:
        case StateRow():
            return "a row", "Index it, loop over it, or copy it with list()."
        case Move():
            return repr(owner), "Test its class with isinstance first."
        case Piles():
            return "a list of piles", "Pick one first, as in state.hand[seat]."
        case Pile():
            return "a pile", suggest(name, [each for each in dir(owner) if not each.startswith("_")])
        case Card():
            others = "A column needs a field in the Card class, and a counter is read as pile.name[index]."
            return "a card", f"{suggest(name, type(owner).model_fields)} {others}"
    return None
