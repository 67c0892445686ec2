"""Recognises the differences from Python that the protocol documents, for which compiled results stand.

The third, a whole number past 64 bits, is an error when compiled, and so has no result.
"""

import ast
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import FrameType
from typing import Any

from balance.errors import BalanceError
from balance.usercode.frames import TEXT, at_users_line, is_users, short_path

EXACT = 2**53  # a decimal holds every whole number up to this
MATH_ERROR = re.compile(r"math (domain|range) error|expected a (\w+ input|number)")  # Python 3.14 has the second
KEPT = "The figures are those of compiled play."
RETURNED = "return"  # stands for a function's answer among its variables


def math_error(error: BaseException | None) -> str | None:
    """The notice, if this is what `math` raises where compiled it gives nan."""
    if not (isinstance(error, ValueError | OverflowError) and MATH_ERROR.match(str(error))):
        return None
    at = at_users_line(error, "")
    fix = f"Compiled, `math` gives nan or inf there. {KEPT} Test the number with an `if` first."
    return str(BalanceError("As plain Python this line sometimes raises an error.", fix, at.file, at.line))


def rounded_number(play: Callable[[], object], function: Callable[..., object]) -> str | None:
    """The notice, if the last call that `play` makes of this function meets a number that compiled play rounds."""
    found: list[str] = []
    call: FrameType | None = None

    def trace(frame: FrameType, event: str, value: object) -> Any:
        nonlocal call
        if call is None and frame.f_code is function.__code__:
            call = frame
            found.clear()
        if call is None or not is_users(frame):
            return None
        if call is frame and event == "return":
            call = None
        for name, held in {**frame.f_locals, RETURNED: value}.items():
            if type(held) is int and abs(held) > EXACT:
                code = frame.f_code
                if line := _decimal_lines(frame.f_globals[TEXT], code.co_name).get(name):
                    what = f"The answer of {code.co_name}" if name == RETURNED else f"'{name}'"
                    cause = f"{what} is a decimal here, so compiled play makes it one on every path."
                    fix = f"That rounds a whole number past 2**53, as Python does not. {KEPT} Keep to one kind."
                    found.append(str(BalanceError(cause, fix, short_path(code.co_filename), line)))
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(Exception):
            play()
    finally:
        sys.settrace(before)
    return found[0] if found else None


@lru_cache(maxsize=64)
def _decimal_lines(text: str, function: str) -> dict[str, int]:
    """For each variable of the function that some line plainly gives a decimal, that line."""
    lines = {}
    for node in ast.walk(ast.parse(text)):
        for part in ast.walk(node) if isinstance(node, ast.FunctionDef) and node.name == function else ():
            match part:
                case ast.Assign([ast.Name(name)], value) | ast.AugAssign(ast.Name(name), _, value) if _decimal(value):
                    lines[name] = part.lineno
                case ast.Return(value) if _decimal(value):
                    lines[RETURNED] = part.lineno
    return lines


def _decimal(value: ast.expr | None) -> bool:
    match value:
        case ast.Constant(float()) | ast.BinOp(op=ast.Div()) | ast.Call(func=ast.Name("float")):
            return True
        case ast.BinOp(left=one, right=other) | ast.IfExp(body=one, orelse=other):
            return _decimal(one) or _decimal(other)
    return isinstance(value, ast.UnaryOp) and _decimal(value.operand)
