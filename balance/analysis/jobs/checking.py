"""Has users' code checked against plain Python, before a command plays it compiled."""

from collections.abc import Iterable
from functools import partial

from balance.engine.comparison import STEPS, Games, compare
from balance.running.runner import COMPILE_PATIENCE, Call, Runner
from balance.running.threads import Threads

BRIEF_STEPS = 100  # for each match, where a command comes with hundreds, a few at a time
LABEL = "Compiling, and checking against plain Python (needed after each change)"


def check_compiled(matches: Iterable[Games], runner: Runner, briefly: bool = False) -> None:
    """Raises `NeedsPython` if it fails. It works on this machine, on a thread, so that Ctrl-C is heard."""
    users = [each for each in matches if each[0].has_users_code and not each[0].plain]
    if users and not (runner.interpreted or runner.interrupted):
        steps = min(STEPS, BRIEF_STEPS * len(users)) if briefly else STEPS
        with Threads(1, runner.progress) as here:
            checking = here.submit(Call(partial(compare, users, steps)), 0, 0)
            notices, _ = here.result(checking, LABEL, after=COMPILE_PATIENCE)
        runner.notices += notices
