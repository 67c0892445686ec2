"""Has users' code checked against plain Python, before a command plays it compiled."""

from collections.abc import Iterable
from dataclasses import dataclass

from balance.engine.comparison import STEPS, Games, compare
from balance.running.runner import COMPILE_PATIENCE, Runner
from balance.running.threads import Threads

BRIEF_STEPS = 100  # for each match, where a command comes with hundreds, a few at a time
LABEL = "Compiling, and checking against plain Python (only needed once)"


@dataclass(frozen=True)
class _Comparison:
    matches: list[Games]
    steps: int

    def work(self, first: int, games: int, interpreted: bool) -> list[str]:
        return compare(self.matches, self.steps)


def check_compiled(matches: Iterable[Games], runner: Runner, briefly: bool = False) -> None:
    """Raises `NeedsPython` if it fails. It works on this machine, on a thread, so that Ctrl-C is heard."""
    users = [each for each in matches if each[0].has_users_code and not each[0].plain]
    if users and not (runner.interpreted or runner.interrupted):
        steps = min(STEPS, BRIEF_STEPS * len(users)) if briefly else STEPS
        with Threads(1, runner.progress) as here:
            notices, _ = here.result(here.submit(_Comparison(users, steps), 0, 0), LABEL, after=COMPILE_PATIENCE)
        runner.notices += notices
