"""How large a job's chunks are, and how many run at once. Neither changes its total."""

import math

GROWTH = 16  # the most by which one chunk's time can enlarge the next
INSTANT = 1e-6  # seconds, for what a clock is too coarse to time


class Pace:
    """Grows the chunks from one cycle until each takes `aim` seconds.

    Threads take turns at the Python in their chunks, which is nearly all of a short one. So if `taking_turns`, only
    as many run at once as have enough games to play meanwhile.
    """

    def __init__(self, cycle: int, workers: int, aim: float, taking_turns: bool) -> None:
        self.cycle, self.workers, self.aim = cycle, workers, aim
        self.size = self._least = cycle
        self._python = aim / GROWTH  # seconds in each chunk, at most
        self._at_once = 1.0 if taking_turns else math.inf

    @property
    def at_once(self) -> int:
        """Two chunks for each worker keep it fed."""
        return int(min(self._at_once, 2 * self.workers))

    def chunk(self, left: int) -> int:
        """Chunks shrink towards the end, so that the workers finish together, but keep an eighth of the aim in play."""
        share = -(-left // (self.cycle * self.workers)) * self.cycle
        return min(self.size, max(share, self._least), left)

    def finished(self, games: int, seconds: float) -> None:
        seconds = max(seconds, INSTANT)
        growth = min(GROWTH, self.aim / seconds)
        self.size = max(1, int(games // self.cycle * growth)) * self.cycle
        # No chunk is quicker than its Python, so the rest of one of the new size is play.
        self._python = min(self._python, seconds)
        play = max(INSTANT, (seconds - self._python) * growth)
        self._least = int(self.size // self.cycle * min(1, self.aim / 8 / play)) * self.cycle
        self._at_once = max(self._at_once, 1 + play / self._python if play < self.aim / 2 else math.inf)

    def waited(self) -> None:
        """No chunk has finished for some time, so they are long enough."""
        self._at_once = math.inf
