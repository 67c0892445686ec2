"""Checks compiled play of users' code against plain Python, on a sample of a fixed size.

Every step is compared: the state, the mover, the legal actions, users' bots' choices, events, standings, places, scores
and the outcome. Built-in bots' moves are replayed, so that one which searches does not think twice. A sample can miss a
rare difference, which is why code that is known to differ is never compiled.
"""

import random
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from balance.compiler import cache, check, code_type
from balance.engine import records, trace
from balance.engine.code import entry, game_code, special_asker
from balance.engine.match import fastest_way, match
from balance.engine.retrace import Compiled, Differs, retrace
from balance.engine.trace import CELLS, Trace, Tracer
from balance.errors import BalanceError, NeedsPython
from balance.kit.bot import Bot
from balance.kit.primitives import Code
from balance.model import Scenario
from balance.usercode import documented, loops
from balance.usercode.faults import GameFault, StuckInLoop
from balance.usercode.frames import location
from balance.usercode.reading import unguarded

STEPS = 50_000  # about a second's worth
FEWEST_GAMES = 4  # no one game takes more than its part of STEPS
# What else counts as steps, so that the sample takes about as long for any game.
STEPS_A_GAME = 20
PASSES_A_STEP = 100  # of users' loops
COST_A_STEP = 200  # of a bot that thinks, which does so only compiled
MOST_COMPARED = 13_000_000  # cells, over all of one game's positions
STEPS_A_NOTICE = 300
LOOK = "Look there, and in what it calls, for anything beyond plain numbers, rows and loops."

Games = tuple[Scenario, int, int]  # a match, how many of its games are played, and the index of the first


def compare(matches: Sequence[Games], steps: int = STEPS) -> list[str]:
    """Raises `NeedsPython` unless users' code compiles, and plays as in Python. Returns notices."""
    _check_compiles([scenario for scenario, _, _ in matches])
    if cache.load(key := _key(matches, steps)):
        return []
    sample = _Sample(steps)
    for scenario, index in _spread(matches):
        sample.compare(scenario, index)
        if sample.left <= 0:
            break
    if not sample.notices:
        cache.save(key, b"passed")
    return sample.notices


def step_weight(scenario: Scenario) -> int:
    """How many steps one of its own counts as. A user's game is weighed by the passes of its loops too."""
    return scenario.game.cost if scenario.game.trusted else scenario.game.weight


def _check_compiles(scenarios: Sequence[Scenario]) -> None:
    lines: list[BalanceError] = []
    for scenario in scenarios:
        try:
            check(scenario, special_asker)
        except NeedsPython as needed:
            lines += needed.lines
    if lines:
        raise NeedsPython(*lines)


def _key(matches: Sequence[Games], steps: int) -> str:
    """What users' files mean, all that compiled code reads, and the settings. A bot's name may hold its file's."""
    bots = {id(player.bot): player.bot for scenario, _, _ in matches for player in scenario.players}
    game = matches[0][0].game
    compiled = [code_type(code) for code in (game_code(game), *(Code(bot=entry(bot, game)) for bot in bots.values()))]
    functions = unguarded([*game.played().values(), *(bot.function for bot in bots.values())])
    sources = dict.fromkeys(each.__globals__["__loader__"] for each in functions)

    def settings(scenario: Scenario) -> object:
        players = [(list(bots).index(id(p.bot)), p.strategy._replace(bot=""), p.role) for p in scenario.players]
        return scenario.rules.model_dump_json(), players, scenario.seed, scenario.max_rounds, scenario.seating

    played = [(settings(scenario), games, first) for scenario, games, first in matches]
    return repr((compiled, [each.meaning() for each in sources], played, steps))


def _spread(matches: Sequence[Games]) -> Iterator[tuple[Scenario, int]]:
    """A game of each match in turn: the first match, then the rest in no order. Each starts at another seating."""
    order = [matches[0], *random.Random(0).sample(matches[1:], len(matches) - 1)]
    for turn in range(max(games for _, games, _ in matches)):
        for number, (scenario, games, first) in enumerate(order):
            if turn < games:
                yield scenario, first + (turn + number) % games


class _Sample:
    def __init__(self, steps: int) -> None:
        self.steps, self.meter, self.notices = steps, loops.Meter(), list[str]()

    @property
    def left(self) -> int:
        return self.steps - self.meter.passes // PASSES_A_STEP

    def compare(self, scenario: Scenario, index: int) -> None:
        scenario = scenario.in_game(index)
        tracer, weight = Tracer(scenario, interpreted=False), step_weight(scenario)
        positions = np.empty(
            (
                1 + min(STEPS // FEWEST_GAMES // weight, MOST_COMPARED // max(1, tracer.match.size)),
                CELLS + tracer.match.size,
            ),
            np.int64,
        )
        try:
            traced = tracer.follow(index, 1, 1, positions)
        except StuckInLoop:
            raise  # a run would meet it on every thread, and compiled code never frees the lists of a call that raises
        except GameFault:  # Python has the same fault. It is for the run to report, if it meets it
            self.steps -= STEPS // FEWEST_GAMES
            return
        _check_lanes(scenario, index, traced)
        self.steps -= STEPS_A_GAME + tracer.steps * weight * (scenario.cost // COST_A_STEP)
        until = min(self.left - STEPS // FEWEST_GAMES, 0)  # the last game may overrun, so that its end is compared

        def go_on() -> bool:
            self.steps -= weight
            return self.left > until

        bots = [scenario.players[player].bot for player in scenario.seatings[index % len(scenario.seatings)]]
        replayed = [bot.trusted or bot.prepare is not None for bot in bots]
        with loops.as_if_compiled(self.meter):
            notice = _compare(scenario, bots, index, Compiled(traced, positions[: 1 + tracer.steps], replayed, go_on))
        if notice:
            self.steps -= STEPS_A_NOTICE
            self.notices += [] if notice in self.notices else [notice]


def _check_lanes(scenario: Scenario, index: int, traced: Trace) -> None:
    """On lanes a user's bot is compiled for rows of bytes, and leaves no trace, so the game must end as traced."""
    if fastest_way(scenario) == "lanes":
        record = match(scenario, "lanes").records(index, 1, 1)[:, 0]
        turns = traced.seats[0, :, trace.TURNS].sum()
        if (record[records.OUTCOME], record[records.TURNS]) != (traced.games[0, trace.OUTCOME], turns):
            cause = f"Compiled for speed, game {index:,} goes otherwise than as Python, and this bot plays in it."
            bots = [player.bot for player in scenario.players if not player.bot.trusted]
            raise NeedsPython(*(BalanceError(cause, LOOK, *location(bot.function)) for bot in bots))


def _compare(scenario: Scenario, bots: Sequence[Bot], index: int, compiled: Compiled) -> str | None:
    """Returns a notice if the game meets a documented difference, and raises `NeedsPython` at any other."""
    play = partial(match(scenario, "interpreted").run, retrace, index, 1, 1)
    try:
        play(compiled)
    except GameFault as fault:
        if notice := documented.math_error(fault.__context__):
            return notice
        raise NeedsPython(BalanceError(fault.cause, "Compiled play went on.", fault.file, fault.line)) from None
    except Differs as differs:
        if notice := documented.decimal_variable(lambda: play(compiled._replace(go_on=lambda: True))):
            return notice
        who, function = _culprit(scenario, bots, differs.function)
        cause = f"Compiled, in game {index:,}, {who} {differs.how}."
        raise NeedsPython(BalanceError(cause, LOOK, *location(function))) from None
    return None


def _culprit(scenario: Scenario, bots: Sequence[Bot], which: str | int) -> tuple[str, object]:
    """A function's name in a sentence, and the user's own text of it, if there is one."""
    if isinstance(which, int):
        return f"the bot {bots[which].name}", bots[which].function
    guard = getattr(game_code(scenario.game), which)
    own = [each for each in unguarded([guard]) if each.__name__ == which] or unguarded([guard])[:1]
    return f"the game's {which}", next(iter(own), None)
