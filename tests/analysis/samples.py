from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from balance.analysis.run import run
from balance.engine.match import match
from balance.engine.players import Seats
from balance.engine.step import DICE_CELLS, act, begin, decide, new_play
from balance.kit import CHANCE
from balance.kit.primitives import clear, scratch
from balance.running.threads import Threads
from balance.scenario import load

SCRAMBLE = (Path(__file__).parent / "scramble.py").read_text()
PARLOUR = (Path(__file__).parent / "parlour.py").read_text()


def scramble(folder, more="", **settings):
    """The test game, with more Python after it."""
    (folder / "scramble.py").write_text(f"{SCRAMBLE}\n{more}\n")
    (folder / "scramble.yaml").write_text("game: scramble.py\nmax_rounds: 8\nanalyses: [flow, replays]\n")
    return load(folder / "scramble.yaml", {"games": 120, **settings})


def parlour(folder, more="", **settings):
    """The test game whose picture is a table, with more Python after it."""
    (folder / "parlour.py").write_text(f"{PARLOUR}\n{more}\n")
    (folder / "parlour.yaml").write_text("game: parlour.py\ngames: 4\nanalyses: [flow, replays]\n")
    return load(folder / "parlour.yaml", settings)


def played(scenario, interpreted=True, threads=1):
    with Threads(threads, interpreted=interpreted) as runner:
        return run(scenario, runner)


@dataclass
class Watched:
    """One game, written down in plain lists by a loop of the tests' own."""

    notes: list = field(default_factory=list)
    turns: list = field(default_factory=list)  # (seat, whether it had a choice)
    standings: list = field(default_factory=list)  # by seat, at the start and after each round
    finished: bool = False
    wins: list = field(default_factory=list)  # by side
    scores: list = field(default_factory=list)

    def only_counts(self):
        return ()

    def note(self, event, seat=-1, value=0, when=True):
        if when:
            self.notes.append((event.name, seat, value))


def watch(scenario, index):
    game, rules, seen = scenario.game, scenario.rules, Watched()
    plain, seats = match(scenario, "interpreted"), range(rules.players)
    table = new_play(
        game,
        plain.scenario.game.State._blank(rules),
        rules,
        Seats(plain.values_for(index).players),
        scratch(plain.layout, DICE_CELLS),
    )
    begin(table, plain.values_for(index).seed, index, 1, None)
    state = table.state
    seen.standings.append([game.standing(state, rules, seat) for seat in seats])
    for round_ in range(1, scenario.max_rounds + 1):
        ends = False
        while not ends and not game.over(state, rules):
            seat, action = game.mover(state, rules), 0
            if seat != CHANCE:
                legal = game.legal(state, rules, seat)
                seen.turns.append((seat, bin(legal).count("1") > 1))
                action = decide(table, round_, seat, legal, True)
            ends = act(table, round_, seat, action, True, seen)
        clear(table.slots)
        seen.standings.append([game.standing(state, rules, seat) for seat in seats])
        if game.over(state, rules):
            seen.finished = True
            break
    winners = game.winners(state, rules) if seen.finished else 0
    won = np.array([any(winners >> seat & 1 for seat in side) for side in scenario.sides])
    seen.wins = won / max(1, won.sum())
    seen.scores = [game.score(state, rules, seat) for seat in seats]
    return seen
