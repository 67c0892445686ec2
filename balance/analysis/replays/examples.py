"""Games told step by step, for the viewer: a typical one, the shortest, the longest, and one for any other ending.

The typical game has the commonest kind of ending, and of those games it is the nearest to the sample's median in
rounds, then in turns.
"""

from collections.abc import Callable

import numpy as np

from balance.analysis.jobs.sample import Games
from balance.analysis.replays import describe, ending, plainly, seating
from balance.analysis.replays.pictures import Pictures, board
from balance.analysis.replays.tables import Tables
from balance.engine.records import Ints, is_unfinished
from balance.engine.replay import Replay
from balance.failures import contained, describing
from balance.kit import Picture, Piece, Rules, State, Step
from balance.model import Scenario
from balance.results.analyses import LENGTHS, Board, Example, ReplayGame, ReplayPiece, Replays, ReplayStep

MOST_STEPS, FEWEST_STEPS = 600, 60  # kept of a long game: half from its start, and half from its end
SPACES_DRAWN = 600_000  # in all of one game's pictures, so that a huge board gets fewer


def examples(
    games: Games, replay: Callable[[int], Replay], pictures: Pictures | Tables | None, failed: list[str]
) -> Replays:
    writer = ReplayWriter(pictures, failed)
    told = [writer.game(replay(index), kinds) for index, kinds in _chosen(games).items()]
    pieces: list[ReplayPiece] = [
        {"seat": seat, "space": space, "label": label, "status": status, "at": at}
        for (seat, space, label, status), at in writer.pieces
    ]
    replays: Replays = {"sample": len(games), "games": told, "boards": writer.boards, "pieces": pieces}
    if isinstance(pictures, Tables):
        replays["tables"] = pictures.kept()
    return replays


def _chosen(games: Games) -> dict[int, list[Example]]:
    """Each game's index, and what it is an example of. Ties go to the earliest game."""
    won, finished, lengths = games["won"], games["finished"], _lengths(games)
    endings: dict[Example, Games] = {
        "won": games[won],
        "no_winner": games[finished & ~won],
        "unfinished": games[~finished],
    }
    ending = 2 * finished + won
    same_ending = np.bincount(ending)[ending]
    usual = same_ending == same_ending.max()
    typical = _first(games[usual], _from_median(lengths)[:, usual])
    found: dict[int, list[Example]] = {}
    for kind, index in zip(LENGTHS, [typical, _first(games, lengths), _first(games, -lengths)], strict=True):
        found.setdefault(index, []).append(kind)
    for kind, some in endings.items():
        if len(some) and not np.isin(some["index"], list(found)).any():
            found[_first(some, _from_median(_lengths(some)))] = [kind]
    return found


def _lengths(games: Games) -> Ints:
    return np.array([games["rounds"], games["turns"]])


def _from_median(lengths: Ints) -> Ints:
    return np.asarray(abs(lengths - np.quantile(lengths, 0.5, axis=1, method="lower", keepdims=True)))


def _first(games: Games, order: Ints) -> int:
    rounds, turns = order
    return int(games["index"][np.lexsort((games["index"], turns, rounds))[0]])


class ReplayWriter:
    """Writes games down as data. Boards and pieces recur, so each is kept once, and steps name them by number."""

    def __init__(self, pictures: Pictures | Tables | None, failed: list[str] | None = None) -> None:
        self.pictures, self.failed = pictures, failed
        self.boards: list[Board] = []
        self.pieces: dict[tuple[Piece, str], int] = {}  # each with its space's label
        self._last, self._focus = Picture([], []), 0

    def game(self, replay: Replay, kinds: list[Example]) -> ReplayGame:
        names, size = [player.name for player in replay.players], self.pictures.size if self.pictures else 1
        half = max(FEWEST_STEPS, min(MOST_STEPS, SPACES_DRAWN // size)) // 2
        left_out = max(0, replay.length - 2 * half)
        self._last, rules = Picture([], []), replay.scenario.rules
        steps = [self._step(0, "The game begins.", replay.start, rules)]
        for first, until in [(0, half), (half + left_out, replay.length)] if left_out else [(0, replay.length)]:
            for number, step in enumerate(replay.steps(first, until), first):
                if first and number == first:
                    gap = f"Here {left_out:,} of the game's {replay.length:,} steps are left out."
                    steps.append(self._step(step.round, gap, step.before, rules))
                if (text := self._told(replay.scenario, step, names)) or number == replay.length - 1:
                    steps.append(self._step(step.round, text or "The game ends.", step.after, rules))
        return {
            "kinds": kinds,
            "game": replay.index,
            "seating": seating(replay),
            "rounds": replay.rounds,
            "finished": not is_unfinished(replay.outcome),
            "outcome": ending(replay),
            "left_out": left_out,
            "steps": steps,
        }

    def _told(self, scenario: Scenario, step: Step, names: list[str]) -> str:
        with contained("Where it fails, the replays have plain wording.", self.failed), describing():
            return describe(scenario, step, names)
        return plainly(scenario, step, names)

    def _step(self, round_: int, text: str, state: State, rules: Rules) -> ReplayStep:
        if not self.pictures:
            return {"round": round_, "text": text}
        if isinstance(self.pictures, Tables):
            table, caption = self.pictures.of(state, rules, self.failed)
            return {"round": round_, "text": text, "table": table, "caption": caption}
        spaces, pieces, caption = picture = self.pictures.of(state, rules)
        were = {piece._replace(status="") for piece in self._last.pieces}
        moved = (piece.space for piece in pieces if piece._replace(status="") not in were and piece.space is not None)
        self._focus, self._last = next(moved, self._focus), picture
        if (page := board(spaces, self._focus, self.pictures.scenario.course)) not in self.boards:
            self.boards.append(page)
        keys = [(piece, "" if piece.space is None else spaces[piece.space].label) for piece in pieces]
        numbers = " ".join(str(self.pieces.setdefault(key, len(self.pieces))) for key in keys)
        return {"round": round_, "text": text, "board": self.boards.index(page), "pieces": numbers, "caption": caption}
