"""The exit statuses, and the one that each error gets."""

import os
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from balance import failures
from balance.errors import BalanceError

TARGET_MISSED, BAD_INPUT, INTERNAL_ERROR, INTERRUPTED = 1, 2, 3, 130


@contextmanager
def explained() -> Iterator[None]:
    """Ends a command with a message for each error that it raised or contained, and the status of the worst."""
    status: int | None = None
    errors: list[BaseException] = []
    with failures.collected() as contained:
        try:
            yield
        except click.ClickException:
            raise
        except click.exceptions.Exit as leaving:
            status = leaving.exit_code
        except KeyboardInterrupt:
            status = INTERRUPTED
            _say("Interrupted before there were any results. Nothing was written.")
        except (Exception, SystemExit) as error:
            errors.append(error)
    if errors := [*contained, *errors]:
        worst = _reported(errors)
        status = status if status == INTERRUPTED else worst
    if status is not None:
        raise click.exceptions.Exit(status)


def _reported(errors: Sequence[BaseException]) -> int:
    messages = (
        each if isinstance(each, BalanceError | failures.Failure) else failures.internal(each) for each in errors
    )
    _say(*dict.fromkeys(f"Error: {message}" for message in messages))
    causes = [each.__cause__ if isinstance(each, failures.Failure) else each for each in errors]
    if not (internal := [each for each in causes if not isinstance(each, BalanceError)]):
        return BAD_INPUT
    if os.environ.get(failures.TRACEBACK):
        _say(*("".join(traceback.format_exception(each)) for each in internal))
    else:
        _say(f"That is a fault in balance. For a bug report, run again with {failures.TRACEBACK}=1 set.")
    return INTERNAL_ERROR


def _say(*lines: str) -> None:
    from balance.terminal import show

    show(*lines, err=True, wrap=False)
