"""Recognises the differences from Python that the protocol documents, for which compiled results stand.

The third, a whole number past 64 bits, is an error when compiled, and so has no result.
"""

import ast
import re
import sys
from collections.abc import Callable
from functools import lru_cache
from types import FrameType
from typing import Any

from balance.errors import BalanceError
from balance.usercode.frames import TEXT, at_users_line, is_users, short_path

MATH_ERROR = re.compile(r"math (domain|range) error|expected a (\w+ input|number)")  # Python 3.14 has the second
KEPT = "The figures are those of compiled play."


def math_error(error: BaseException | None) -> str | None:
    """The notice, if this is what `math` raises where compiled it gives nan."""
    if not (isinstance(error, ValueError | OverflowError) and MATH_ERROR.match(str(error))):
        return None
    at = at_users_line(error, "")
    fix = f"Compiled, `math` gives nan or inf there. {KEPT} Test the number with an `if` first."
    return str(BalanceError("As plain Python this line sometimes raises an error.", fix, at.file, at.line))


def decimal_variable(play: Callable[[], object]) -> str | None:
    """The notice, if `play` raises nothing once each variable that is a decimal on some path is made one on all."""
    changed: dict[str, bool] = {}  # the notice for each variable, and whether it lost digits

    def trace(frame: FrameType, event: str, value: object) -> Any:
        if not is_users(frame):
            return None
        variables, code = frame.f_locals, frame.f_code
        for name, line in _decimal_lines(frame.f_globals[TEXT], code.co_name).items():
            if type(held := variables.get(name)) is int:
                variables[name] = float(held)
                cause = f"'{name}' is a decimal here, so compiled play makes it one on every path, as Python does not."
                fix = f"That changes some games. {KEPT} Keep the variable to one kind of number."
                notice = str(BalanceError(cause, fix, short_path(code.co_filename), line))
                changed[notice] = changed.get(notice) or float(held) != held
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        play()
    except Exception:
        return None
    finally:
        sys.settrace(before)
    return max(changed, key=changed.__getitem__, default=None)


@lru_cache(maxsize=64)
def _decimal_lines(text: str, function: str) -> dict[str, int]:
    """For each variable of the function that some line plainly gives a decimal, that line."""
    lines = {}
    for node in ast.walk(ast.parse(text)):
        for part in ast.walk(node) if isinstance(node, ast.FunctionDef) and node.name == function else ():
            match part:
                case ast.Assign([ast.Name(name)], value) | ast.AugAssign(ast.Name(name), _, value) if _decimal(value):
                    lines[name] = part.lineno
    return lines


def _decimal(value: ast.expr | None) -> bool:
    match value:
        case ast.Constant(float()) | ast.BinOp(op=ast.Div()) | ast.Call(func=ast.Name("float")):
            return True
        case ast.BinOp(left=one, right=other) | ast.IfExp(body=one, orelse=other):
            return _decimal(one) or _decimal(other)
    return isinstance(value, ast.UnaryOp) and _decimal(value.operand)
