"""Perfect play in a form that a person can learn: which move is best where, and where the game's bots go wrong."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np
import pandas as pd

from balance.analysis.replays.layouts import layout
from balance.analysis.replays.table_text import sentences
from balance.engine.records import Ints
from balance.errors import BalanceError
from balance.exact.decisions import Decisions
from balance.exact.endings import Shares
from balance.exact.perfect import walker_for
from balance.exact.resources import Resources
from balance.exact.solver import Solved
from balance.failures import contained, describing
from balance.kit import Picture, Table, can
from balance.model import Player, Scenario
from balance.results.commands import BestPlay, BotSlips, MoveValue, PlaceMoves
from balance.usercode.frames import at_users_line

T = TypeVar("T")
TIE = 1e-9
MOST_PLACES, MOST_MOVES, MOST_SLIPS = 40, 12, 5
RARE = 0.001  # places with a smaller share of the decisions are left out


def best_play(
    scenario: Scenario, solved: Sequence[Solved], player: int, resources: Resources, failed: list[str]
) -> BestPlay | None:
    """None if no choice ever matters."""
    decisions = _pooled(solved)
    if not len(decisions.times):
        return None
    positions = _Positions(scenario, decisions, failed)
    indexes, actions = np.nonzero(~np.isnan(decisions.costs))
    places, moves = positions.names(indexes, actions, resources)
    options = pd.DataFrame(
        {
            "decision": indexes,
            "action": actions,
            "place": places,
            "move": moves,
            "times": decisions.times[indexes],
            "cost": decisions.costs[indexes, actions],
        }
    )
    names, by_place = _moves_by_place(options, list(scenario.game.kinds))
    return {
        "bot": scenario.players[player].bot.name,
        "player": player + 1,
        "complete": decisions.complete,
        "decisions": float(decisions.times.sum()),
        "has_places": scenario.game.place is not None,
        "kinds": list(scenario.game.kinds),
        "moves": names,
        "by_place": by_place,
        "slips": [
            _slips(name, options.assign(chance=chances[indexes, actions]), positions)
            for name, chances in _bots_choices(scenario, decisions, resources)
        ],
    }


def _pooled(solved: Sequence[Solved]) -> Decisions:
    """The decisions of all seatings, without those in which every action is as good as another."""
    samples = {id(each.sample): each.sample for each in solved if each.sample}
    seatings = Counter(id(each.sample) for each in solved)
    parts = [one._replace(times=one.times * seatings[key] / len(solved)) for key, one in samples.items()]
    columns = [np.concatenate(column) for column in zip(*(part[:-1] for part in parts), strict=True)]
    times, seats, legals, states, costs = (column[(columns[-1] > TIE).any(axis=1)] for column in columns)
    return Decisions(times, seats, legals, states, costs, all(part.complete for part in parts))


class _Positions:
    """Puts the decisions into the game's own words."""

    def __init__(self, scenario: Scenario, decisions: Decisions, failed: list[str]) -> None:
        self.game, self.rules, self.decisions, self.failed = scenario.game, scenario.rules, decisions, failed
        self._state = self.game.blank_state(self.rules)

    def _ask(self, function: Callable[..., T], index: int, *more: int) -> T:
        self._state._cells[:] = self.decisions.states[index]
        try:
            return function(self._state, self.rules, *more)
        except (Exception, SystemExit) as error:
            if self.game.trusted:
                raise
            raise at_users_line(error, "While describing the best play, this line") from None

    def _kind(self, action: int) -> str:
        kinds = self.game.kinds
        return next((kind for kind in kinds if can(kinds[kind], action)), "other move" if kinds else f"action {action}")

    def names(self, indexes: Ints, actions: Ints, resources: Resources) -> tuple[Ints, list[str]]:
        """The place and the name of each of these actions."""
        seats, place, name = self.decisions.seats.tolist(), self.game.place, self.game.action_name
        resources.runner.progress(f"{resources.label}: describing the best play", None)
        places = np.array([self._ask(place, index, seat) if place else 0 for index, seat in enumerate(seats)], int)
        if name:
            with contained("The map of perfect play names moves by their kind.", self.failed), describing():
                options = zip(indexes.tolist(), actions.tolist(), strict=True)
                return places[indexes], [str(self._ask(name, index, seats[index], action)) for index, action in options]
        kinds = {action: self._kind(action) for action in np.unique(actions).tolist()}
        return places[indexes], [kinds[action] for action in actions.tolist()]

    def example(self, index: int) -> str:
        if self.game.picture:
            with contained("Where it fails, the examples of mistakes show the state.", self.failed), describing():
                return self._in_words(self._ask(self.game.picture, index), self.decisions.seats[index])
        return str(self._ask(lambda state, rules: repr(state).removeprefix("State(")[:-1][:300], index))

    def _in_words(self, picture: Picture | Table, seat: int) -> str:
        if isinstance(picture, Table):
            seats = range(self.rules.players)
            names = ["You" if each == seat else f"Seat {each + 1}" for each in seats]
            return sentences(layout(picture), names, ["you" if each == seat else str(each + 1) for each in seats])

        def pieces(mine: bool) -> str:
            return ", ".join(
                piece.status or "off the board" if piece.space is None else picture.spaces[piece.space].label
                for piece in picture.pieces
                if (piece.seat == seat) == mine
            )

        parts = [f"{who}: {pieces(mine)}" for who, mine in [("You", True), ("Others", False)] if pieces(mine)]
        return " ".join(f"{part.rstrip('.')}." for part in [*parts, picture.caption] if part)


def _moves_by_place(options: pd.DataFrame, kinds: list[str]) -> tuple[list[str], list[PlaceMoves]]:
    """The commonest moves, and what each is worth at the commonest places."""
    # Actions of one name, such as two dice with the same face, are one move, as good as the best of them.
    moves = options.groupby(["place", "move", "decision"], as_index=False).agg({"times": "first", "cost": "min"})
    moves = moves.assign(best=moves["times"] * (moves["cost"] <= TIE), cost=moves["times"] * moves["cost"])
    sums = moves.groupby(["place", "move"])[["times", "best", "cost"]].sum()
    decisions = options.drop_duplicates("decision").groupby("place")["times"].sum()
    places = decisions[decisions >= RARE * decisions.sum()].nlargest(MOST_PLACES).sort_index()
    common = sums["times"].groupby("move").sum().nlargest(MOST_MOVES).index
    names = sorted(common, key=lambda name: (name not in kinds, len(name), name))
    by_move = sums.to_dict("index")

    def move(place: int, name: str) -> MoveValue | None:
        if not (row := by_move.get((place, name))):
            return None
        return {"offered": row["times"], "best": row["best"] / row["times"], "cost": row["cost"] / row["times"]}

    return names, [
        {"place": place, "decisions": times, "moves": [move(place, name) for name in names]}
        for place, times in zip(places.index.tolist(), places.tolist(), strict=True)
    ]


def _bots_choices(scenario: Scenario, decisions: Decisions, resources: Resources) -> list[tuple[str, Shares]]:
    """For each of the game's own bots, the chance that it takes each action in each of these positions."""
    found = []
    for bot in scenario.game.bots:
        alone = replace(scenario, players=(Player(bot.name, bot, bot.defaults),))
        try:
            walker = walker_for(alone, 0, resources)
            asking = resources.start(partial(walker.poll, decisions.seats, decisions.legals, decisions.states))
            found.append((bot.name, resources.finish(asking, f"asking {bot.name}")))
        except BalanceError:
            continue  # one that cannot be solved has no say here, and seating it gives the reason
    return found


def _slips(bot: str, options: pd.DataFrame, positions: _Positions) -> BotSlips:
    better = options.loc[options.groupby("decision")["cost"].idxmin()].set_index("decision")["move"]
    slips = options[(options["cost"] > TIE) & (options["chance"] > 0)]
    slips = slips.assign(better=slips["decision"].map(better), times=slips["times"] * slips["chance"])
    slips = slips.assign(loss=slips["times"] * slips["cost"])
    groups = slips.groupby(["place", "move", "better"])
    sums = groups[["times", "loss"]].sum().assign(worst=groups["loss"].idxmax()).nlargest(MOST_SLIPS, "loss")
    return {
        "bot": bot,
        "share": float(slips["times"].sum() / positions.decisions.times.sum()),
        "loss": float(slips["loss"].sum()),
        "worst": [
            {
                "place": row["place"],
                "move": row["move"],
                "better": row["better"],
                "times": row["times"],
                "loss": row["loss"],
                "example": positions.example(int(slips["decision"][row["worst"]])),
            }
            for row in sums.reset_index().to_dict("records")
        ],
    }
