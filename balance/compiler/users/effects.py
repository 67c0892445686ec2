"""What a piece of a user's function may do besides giving a value, which says whether it can be dropped or moved."""

import ast
from collections.abc import Iterator
from types import FunctionType, ModuleType

from balance.compiler.users.scopes import COMPREHENSIONS, Syntax, syntax
from balance.kit.checks import without_numba
from balance.usercode.frames import is_users
from balance.usercode.reading import DICE_METHODS, bound_name, changed_by, resolved

DICE, CELLS = "the dice", "any cell"  # beside these, an effect is the name of a variable
KIT_EFFECTS = dict.fromkeys(["give", "give_at", "pour", "show", "shuffle"], CELLS) | {"imagine": DICE, "after": DICE}


def effects(node: ast.AST, code: Syntax, callers: tuple[object, ...] = ()) -> set[str]:
    """All that running this node may change."""
    found = set()
    for part in ast.walk(node):
        if name := bound_name(part):
            found.add(name)
        if isinstance(part, ast.AugAssign) and isinstance(part.target, ast.Name) and builds_list(part.value, code):
            found |= set() if _is_new(part.target, code) else {CELLS}
        if (changed := changed_by(part)) and not isinstance(resolved(changed, code.outer), ModuleType):
            found.add(changed.id if isinstance(changed, ast.Name) and _is_new(changed, code) else CELLS)
        if isinstance(part, ast.Attribute) and part.attr in (*DICE_METHODS, "note"):
            found.add(DICE if part.attr in ("roll", "chance", "pick", "note") else CELLS)
        if isinstance(part, ast.Attribute) and part.attr in KIT_EFFECTS:
            found.add(KIT_EFFECTS[part.attr])
        for helper, around in _functions(part, code):
            if (key := (around.file, helper.lineno)) not in callers:
                inner = effects(helper, around, (*callers, key))
                found |= inner if around is code else inner & {DICE, CELLS}
    return found


def acts(node: ast.AST, code: Syntax) -> bool:
    """Whether it may roll dice, note an event or change what it did not make."""
    return bool(effects(node, code) & {DICE, CELLS})


def builds_list(node: ast.AST, code: Syntax) -> bool:
    if isinstance(node, ast.BinOp):
        return builds_list(node.left, code) or builds_list(node.right, code)
    return isinstance(node, ast.List | ast.ListComp) or code.builtin(node) in ("list", "sorted")


def _is_new(variable: ast.Name, code: Syntax) -> bool:
    """Whether the variable holds only what this function built."""
    parts = list(ast.walk(code.node))
    built: set[ast.AST] = {part.target for part in parts if isinstance(part, ast.AugAssign)}
    for part in parts:
        if isinstance(part, ast.Assign) and (builds_list(part.value, code) or isinstance(part.value, ast.Dict)):
            built.update(part.targets)
    return all(part in built for part in parts if bound_name(part) == variable.id)


def _functions(part: ast.AST, code: Syntax) -> Iterator[tuple[ast.stmt | ast.expr, Syntax]]:
    """The user's function that this node names, if it does."""
    if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load) and part.id in code.own:
        for each in ast.walk(code.node):
            match each:
                case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda()):
                    if name == part.id and each is not code.node:
                        yield each, code
    helper = without_numba(resolved(part, code.outer))
    if isinstance(helper, FunctionType) and is_users(helper) and (other := syntax(helper)):
        yield other.node, other


def without_messages(code: Syntax) -> Syntax:
    """Drops, in place, what only words a message. A game that goes wrong is played again as Python, which words it."""
    for part in list(ast.walk(code.node)):
        if isinstance(part, ast.Raise):
            part.exc = part.cause = None
        elif isinstance(part, ast.Assert):
            part.msg = None
        elif isinstance(part, ast.Call) and code.builtin(part) == "print":
            part.args, part.keywords = [each for one in [*part.args, *part.keywords] for each in _kept(one, code)], []
    return code


def _kept(node: ast.AST, code: Syntax) -> list[ast.expr]:
    """The parts of a message that must still run, or the game would change."""
    if not acts(node, code):
        return []
    calls = isinstance(node, ast.Call) and (acts(node.func, code) or changed_by(node))
    if isinstance(node, ast.expr) and (calls or isinstance(node, ast.IfExp | ast.BoolOp | ast.Name | COMPREHENSIONS)):
        return [node]
    return [each for child in ast.iter_child_nodes(node) for each in _kept(child, code)]
