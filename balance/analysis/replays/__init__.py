"""Games told move by move: a typical one, the shortest and the longest of the sample."""

from typing import Any

import pandas as pd

from balance.analysis.figures import seat_name
from balance.analysis.figures.outcomes import teams_of
from balance.analysis.replays.pictures import Painter, board, describe
from balance.engine.records import BLAMED, UNFINISHED
from balance.engine.replay import Replay
from balance.kit import Picture, can
from balance.model import Scenario

__all__ = ["describe", "ending", "seating"]

MOST_STEPS, FEWEST_STEPS = 600, 60  # kept of a long game: half from its start, and half from its end
SPACES_DRAWN = 600_000  # in all of one game's pictures, so that a huge board gets fewer


def chosen(games: pd.DataFrame) -> dict[int, list[str]]:
    """Each game's index, and what it is an example of. Ties go to the earliest game."""
    ending = games.groupby(["finished", "won"])["rounds"].transform("size")
    usual = games[ending == ending.max()]
    distance = (usual[["rounds", "turns"]] - games[["rounds", "turns"]].quantile(0.5, interpolation="lower")).abs()
    orders = {"typical": distance, "shortest": games[["rounds", "turns"]], "longest": -games[["rounds", "turns"]]}
    found: dict[int, list[str]] = {}
    for kind, order in orders.items():
        found.setdefault(int(order.sort_values(["rounds", "turns", "index"]).index[0]), []).append(kind)
    return found


def seating(replay: Replay) -> list[dict[str, Any]]:
    return [
        {"seat": seat_name(replay.scenario, seat), "player": number + 1, "name": player.name, "bot": player.bot.name}
        for seat, (number, player) in enumerate(zip(replay.seating, replay.players, strict=True))
    ]


def ending(replay: Replay) -> str:
    """How the game came out, in a sentence or two."""
    scenario, names = replay.scenario, [player.name for player in replay.players]
    if replay.outcome == UNFINISHED:
        why = "the last that max_rounds allows" if replay.rounds == scenario.max_rounds else "which never ends"
        return f"The game is unfinished: it was stopped in round {replay.rounds:,}, {why}."
    teams = {tuple(seats): name for name, seats in teams_of(scenario)}
    sides = {side: teams.get(side) or names[side[0]] for side in scenario.sides}
    if replay.outcome >= BLAMED:
        result = f"Nobody wins, and the blame falls on {names[replay.outcome - BLAMED]}."
    elif not replay.outcome:
        result = f"Nobody wins{f', and the blame falls on {scenario.game.blame_name}' if scenario.game.blame else ''}."
    else:
        won = [
            f"{name} ({' and '.join(names[seat] for seat in side)})" if side in teams else name
            for side, name in sides.items()
            if any(can(replay.outcome, seat) for seat in side)
        ]
        result = f"{won[0]} wins." if len(won) == 1 else f"{', '.join(won[:-1])} and {won[-1]} share the win."
    if not scenario.game.score:
        return result
    scores = (f"{score:,.10g} for {name}" for name, score in zip(names, replay.scores, strict=True))
    return f"{result} Final score: {', '.join(scores)}."


class Album:
    """Tells games as data. Boards and pieces recur, so each is kept once, and steps name them by number."""

    def __init__(self, scenario: Scenario, painter: Painter | None) -> None:
        self.scenario, self.painter = scenario, painter
        self.boards: list[dict[str, Any]] = []
        self.pieces: dict[tuple[Any, ...], int] = {}
        self._last, self._focus = Picture([], []), 0

    def tell(self, replay: Replay) -> dict[str, Any]:
        names, size = [player.name for player in replay.players], len(self.painter.fixed) if self.painter else 1
        half = max(FEWEST_STEPS, min(MOST_STEPS, SPACES_DRAWN // size)) // 2
        left_out = max(0, replay.length - 2 * half)
        self._last = Picture([], [])
        steps = [{"round": 0, "text": "The game begins.", **self._scene(replay.start)}]
        for first, until in [(0, half), (half + left_out, replay.length)] if left_out else [(0, replay.length)]:
            for number, step in enumerate(replay.steps(first, until), first):
                if first and number == first:
                    gap = f"Here {left_out:,} of the game's {replay.length:,} steps are left out."
                    steps.append({"round": step.round, "text": gap, **self._scene(step.before)})
                if text := describe(self.scenario, step, names):
                    steps.append({"round": step.round, "text": text, **self._scene(step.after)})
                elif number == replay.length - 1:
                    steps.append({"round": step.round, "text": "The game ends.", **self._scene(step.after)})
        return {
            "game": replay.index,
            "seating": seating(replay),
            "rounds": replay.rounds,
            "finished": replay.outcome != UNFINISHED,
            "outcome": ending(replay),
            "left_out": left_out,
            "steps": steps,
        }

    def _scene(self, state: Any) -> dict[str, Any]:
        if not self.painter:
            return {}
        picture = self.painter.picture(state)
        spaces, pieces, caption = picture
        moved = (piece.space for piece in pieces if piece not in self._last.pieces and piece.space is not None)
        self._focus, self._last = next(moved, self._focus), picture
        if (page := board(spaces, self._focus)) not in self.boards:
            self.boards.append(page)
        keys = [(*piece, "" if piece.space is None else spaces[piece.space].label) for piece in pieces]
        numbers = [self.pieces.setdefault(key, len(self.pieces)) for key in keys]
        return {"board": self.boards.index(page), "pieces": " ".join(map(str, numbers)), "caption": caption}

    def shared(self) -> dict[str, Any]:
        keys = "seat", "space", "label", "status", "at"
        return {"boards": self.boards, "pieces": [dict(zip(keys, piece, strict=True)) for piece in self.pieces]}
