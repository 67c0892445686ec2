"""Balance analysis for board games. From Python, start with `balance.run`."""

from typing import TYPE_CHECKING

from balance.errors import BalanceError
from balance.version import __version__

if TYPE_CHECKING:
    from balance.api import Results, check, load, odds, quiet, run, solve, tournament, tune

__all__ = [
    "BalanceError",
    "Results",
    "__version__",
    "check",
    "load",
    "odds",
    "quiet",
    "run",
    "solve",
    "tournament",
    "tune",
]


def __getattr__(name: str) -> object:
    # Every game and bot imports this package, so what stands above them loads on first use.
    if name in __all__:
        from balance import api

        return getattr(api, name)
    raise AttributeError(f"module 'balance' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
