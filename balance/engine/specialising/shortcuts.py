"""Stand-ins for helpers that convert a value, which first ask whether it needs converting. Compiled code knows."""

from collections.abc import Callable

from balance.kit import checks, lanes


def whole(answer: object, least: int, most: int) -> int:
    return answer if type(answer) is int and least <= answer <= most else checks.whole(answer, least, most)


def truth(answer: object, players: int) -> bool:
    return answer if answer is False or answer is True else checks.truth(answer, players)


def exactly(number: float) -> int:
    return number if type(number) is int else lanes.exactly(number)


SHORTCUTS: dict[object, Callable[..., object]] = {checks.whole: whole, checks.truth: truth, lanes.exactly: exactly}
