"""Runs many small function bodies both as Python and compiled, in one kernel, so that each costs little."""

import warnings
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

import numpy as np

from balance.compiler import Packed, compiled
from balance.compiler.functions import inlined, users_error
from balance.compiler.games import bot_types
from balance.errors import BalanceError, NeedsPython
from balance.kit import Dice
from balance.kit.checks import number
from balance.kit.primitives import as_row
from balance.usercode.guards import EndlessLoop, TooLarge
from balance.usercode.places import in_files
from balance.usercode.source import source
from balance.usercode.vetting import vet

PARAMETERS = ["state", "rules", "seat", "dice"]
PLAIN, REFUSED, RAISES, ENDLESS, TOO_LARGE = "plain Python", "refused", "raises", "endless", "too large"


class Probe(NamedTuple):
    """Each answer is a number and the state and dice left behind, or one of the words above."""

    python: object
    compiled: object
    why: str = ""


def probe(folder, setting, bodies, python=True):
    """`setting` defines State, Rules and start, and all that the bodies name."""
    path = Path(folder, "probes.py")
    functions = (f"def probe_{n}({', '.join(PARAMETERS)}):\n{indent(body, '    ')}\n" for n, body in enumerate(bodies))
    path.write_text(setting + "\n" + "".join(functions))
    module = source(path).module
    rules, functions = module.Rules(players=1), [getattr(module, f"probe_{n}") for n in range(len(bodies))]
    packed, layout = Packed.rules(rules), Packed.state(module.State._blank(rules))
    _, seat, dice = bot_types(layout, packed, Dice)
    errors = [_error(function, (layout.type, packed.type, seat, dice)) for function in functions]
    kernel = compiled(_dispatcher({n: function for n, function in enumerate(functions) if not errors[n]}))

    kernel(-1, layout, packed, *np.zeros((2, 2), np.int64))  # so that a failure to compile is no probe's answer

    def answer(play):
        state, slots = module.State._blank(rules), np.zeros(1, np.int64)
        module.start(state, rules, None)
        try:
            with warnings.catch_warnings(action="ignore"):
                return float(play(state, np.array([12345, 678]), slots)), state._cells.tolist(), int(slots[0])
        except Exception as error:
            kinds = {NeedsPython: PLAIN, EndlessLoop: ENDLESS, TooLarge: TOO_LARGE}
            return next((word for kind, word in kinds.items() if isinstance(error, kind)), RAISES)

    def both(n, function, error):
        if error and not isinstance(error, NeedsPython):
            return Probe(REFUSED, REFUSED, str(error))
        plain = python and answer(
            lambda state, key, slots: number(function(state, rules, 0, Dice(key.data, slots.data, 0, 0)))
        )
        if error:
            return Probe(plain, PLAIN, str(error))
        return Probe(plain, answer(lambda state, key, slots: kernel(n, Packed.state(state), packed, key, slots)))

    return [both(n, *each) for n, each in enumerate(zip(functions, errors, strict=True))]


def _error(function, kinds):
    try:
        vet(function, PARAMETERS)
        helper = inlined(function)
    except BalanceError as error:
        return error
    try:
        helper.translate(kinds)
    except Exception:
        return (error := users_error()) and in_files(error, [function])
    return None


def _dispatcher(functions):
    calls = (f"    if which == {n}: return float(number(probe_{n}(state, rules, 0, dice)))\n" for n in functions)
    scope = {f"probe_{n}": function for n, function in functions.items()}
    scope |= {"Dice": Dice, "as_row": as_row, "number": number}
    text = "def kernel(which, state, rules, key, slots):\n    dice = Dice(as_row(key), as_row(slots), 0, 0)\n"
    exec(f"{text}{''.join(calls)}    return 0.0", scope)
    return scope["kernel"]
