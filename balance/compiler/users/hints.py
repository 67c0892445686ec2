"""Says in plain words why a line of a user's code does not compile."""

import re
from collections.abc import Sequence

from balance.compiler.users.scopes import as_written
from balance.errors import BalanceError, NeedsPython
from balance.usercode.frames import short_path
from balance.usercode.guards import READ_ONLY
from balance.usercode.places import quoted

PLAIN = "Play can use numbers, tuples, lists of one kind of thing, rows and plain functions."
TOO_NARROW = "This list is given a kind of number that it was not made of.", "Make it of decimals, as in [0.0] * 8."
FILL_ROW = (
    "Compiled play cannot assign a whole row.",
    "Set its cells one at a time: `for i, n in enumerate(...): row[i] = n`.",
)
FILL_SLICE = (
    "Compiled play cannot assign a slice of a row.",
    "Set its cells one at a time: `for i in range(a, b): row[i] = ...`.",
)
WHOLE_ROW = "Compiled play cannot compare, join or test a whole row or constant list.", "Copy it with list() first."

# A pattern in the compiler's message; the cause; the fix. These are wrong in plain Python too.
SLIPS = [
    (r"only a game's start and apply", READ_ONLY, "Change a copy, such as list(row)."),
    (r"there is no ('\w+') here\. ([^\n]*)", r"Play cannot read \1 here.", r"\2"),
    (r"the dice are private", "Play cannot look inside the dice.", "Use their methods, such as dice.roll(6)."),
    (r"NameError: name ('\w+') is not defined", r"\1 is not defined.", "Check its spelling."),
    (r"Unknown attribute ('[a-z]\w*') of type View\(", r"A view has no \1.", "It has a state, rules and a seat."),
]
HINTS = [
    (
        r"a constant cannot change|setitem.*readonly|setitem>\).*?\((?:Uni)?Tuple",
        "Compiled play cannot change a constant or the rules, or a slice of them.",
        "Change a copy, such as list(row).",
    ),
    (
        r"the value ('\w+') is left out",
        r"Compiled play cannot read the rules' \1.",
        "Make it an int, bool, float, Literal of words or list of ints.",
    ),
    (r"the state holds whole numbers", "The state holds only whole numbers.", "Use // to divide, or int() to round."),
    (r"('\w+') is a row, so set[^:]*: ([^\n]*)", r"\1 is a row.", r"Set its cells one at a time: \2"),
    (r">>> setitem\(row\([^\n]*, slice<", *FILL_SLICE),
    (r"Cannot cast [^\n]* to row\(", *FILL_ROW),
    (r"this rule is never ('[^\n]*')\. ([^\n]*)", r"This rule is never \1.", r"\2."),
    (r"Unknown attribute 'value' of type int", "Compiled, an IntEnum is only a number.", "Remove .value."),
    (r"undefined variable named ('\w+')", r"\1 is not defined.", "Check its spelling."),
    (
        r"Variable ('\w+') is not defined",
        r"\1 is used before it is set.",
        "Give it a value at the top of the function.",
    ),
    (
        r"Cannot capture the non-constant",
        "An inner function cannot be passed on.",
        "Define it at the top level of the file.",
    ),
    (r"Untyped global name ('\w+')", r"Compiled play cannot use \1.", PLAIN),
    (
        r"Cannot unify .*? for '([A-Za-z]\w*)",
        r"'\1' holds different kinds of thing at different times.",
        "Use a variable for each.",
    ),
    (r"Cannot unify", "This gives different kinds of thing on different paths.", "Keep to one kind."),
    (r"Can't unify return type", "This function returns different kinds of thing.", "Return one kind on every path."),
    (
        r"Cannot infer the type of variable '(\w+)|list\(undefined\)",
        "It is not clear what a list here holds.",
        "Give it a first item.",
    ),
    (r"Unknown attribute ('\w+') of type row", r"A row has no \1.", "Index it, loop over it, or copy it with list()."),
    (r"Unknown attribute ('\w+')", r"Compiled play finds no \1 here.", f"Check its spelling. {PLAIN}"),
    (
        r"(missing a required argument: '\w+'|too many positional arguments|got an unexpected keyword argument '\w+')",
        r"This call does not fit its function: \1.",
        "",
    ),
    (
        r">>> \w+\([^\n]*\btext\b|Cannot cast [^\n]*\btext\b|Dict[^\n]*\btext\b",
        "Compiled play can only compare the text on a card.",
        "Look it up in a dict or a tuple at the top of the file, or keep counts in a list by rules.cards.index(card).",
    ),
    (r">>> \w+\(DictType", "A dict that play builds holds one kind of key and one of value.", "Use a list."),
    (
        r">>> (?:eq|ne|lt|le|gt|ge|i?add|i?mul|bool|truth|not_)\((?:[^\n]*, )?row\(|bool[^\n]*\(row\(",
        *WHOLE_ROW,
    ),
    (
        r">>> \w+\([^\n]*(?<!: )\bword\('",
        "Compiled play can only compare a rule of words with one of them.",
        'Write rules.name == "word".',
    ),
    (r">>> (?:bool|not_)\(Optional", "Compiled play cannot test a value that may be None.", "Use `is None`."),
    (
        r">>> \w+\([^\n]*\bEnum<",
        "Compiled, a plain Enum can only be compared with its own kind.",
        "Make it an IntEnum.",
    ),
    (
        r">>> \w*getitem\([^\n]*, float64\)|>>> setitem\([^\n]*, float64, ",
        "An index must be a whole number.",
        "Use // to divide, or int() to round.",
    ),
    (r">>> setitem\(list\([^\n]*float64", *TOO_NARROW),
    (
        r"(?:contains|getiter).*?int64",
        "A number is used as a list here.",
        "For a set of actions, use can(legal, action) or each(legal).",
    ),
    (r">>> \w+\([^\n]*\bnone\b", "A value here is None.", "Does a function lack its return?"),
]


def at_line(cause: str, fix: str, file: str, line: int) -> BalanceError:
    return BalanceError(as_written(cause), f"{fix}\n    {quoted(file, line)}", short_path(file), line)


def hint(file: str, line: int, messages: Sequence[str]) -> BalanceError:
    """`messages` are the compiler's, for this line and then for what it calls."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", "\n".join(messages))
    for pattern, cause, fix in SLIPS + HINTS:
        if found := re.search(pattern, text, re.DOTALL):
            error = at_line(found.expand(cause), found.expand(fix), file, line)
            return error if (pattern, cause, fix) in SLIPS else NeedsPython(error)
    return NeedsPython(at_line("This line cannot be compiled.", PLAIN, file, line))
