"""matplotlib, kept apart from the user's own settings for it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def load() -> None:
    """Its import fails if MPLBACKEND names a backend that is not installed, as a notebook's may. We use none."""
    if "matplotlib" in sys.modules or not (backend := os.environ.get("MPLBACKEND")):
        return
    del os.environ["MPLBACKEND"]
    try:
        import matplotlib
    finally:
        os.environ["MPLBACKEND"] = backend
    with suppress(ValueError):
        matplotlib.rcParams["backend"] = backend  # as the import would have, for the user's own plots


@contextmanager
def default_style() -> Iterator[None]:
    load()
    from matplotlib import style

    with style.context("default"):
        yield
