"""Reads dice, amounts and conditions from text. Nothing here is ever run as Python."""

import re
from collections.abc import Callable, Sequence
from functools import reduce

from balance.kit import RuleError
from balance.notation.amounts import MOST_DICE, MOST_SIDES, NAMED, Amount, Op, Pool, joined, number
from balance.notation.names import Names, find, known, pattern
from balance.notation.text import Where, misspelt, quoted, tidy, whole

LONGEST = 200  # characters
MOST_BRACKETS = 10  # inside one another
LARGEST_RESULT = 2**62

KEYWORDS = "and", "or", "not", "is", "on", "even", "odd", "doubles"
_COMPARISONS = {  # each is an operation, whether its sides change places, and whether it is denied
    r"(?:is )?(?:<=|≤|=<|at most\b)": (Op.at_most, False, False),
    r"(?:is )?(?:>=|≥|=>|at least\b)": (Op.at_most, True, False),
    r"is not\b|isn['’]t\b|!=|≠|<>": (Op.equal, False, True),
    r"(?:is )?(?:<|(?:less|fewer) than\b|under\b|below\b)": (Op.less, False, False),
    r"(?:is )?(?:>|(?:more|greater) than\b|over\b|above\b)": (Op.less, True, False),
    r"is\b|==?": (Op.equal, False, False),
}
ENDS = r"(?= ?(?:$|[,)]|and\b|or\b))"
_VALUE = rf"(?:an? )?(?:(even|odd)(?: number)?|(-?[0-9]+)(?:(?: ?(?:to|\.\.) ?|-)(-?[0-9]+)| or (more|less))?){ENDS}"
_OR = "(?:, ?or |, ?|or )"
_ROLE_IS = r"role ?(?:(is not\b|isn['’]t\b|!=|≠|<>)|is\b|==?)"
_DICE = r"(?:(best|worst) of )?([0-9]*) ?d ?([0-9]+|%|f(?![^\Wkd])|\[[^\]]*\])(!?)"
_KEEP = r"(?:([kd])([hl])([0-9]*)|(k|d)(?:eep|rop)(?: the)? (h|l)(?:ighest|owest)(?: ([0-9]+))?)(?!\w)"


def read_amount(text: str, names: Names, where: Where) -> Amount:
    if (plain := whole(text, where)) is not None:
        return number(plain)
    return Parser(text, names, where).whole(Parser.amount)


def read_condition(value: object, names: Names, where: Where) -> Amount:
    if isinstance(value, list | tuple) and value and all(whole(each, where) is not None for each in value):
        value = " or ".join(map(str, value))
    if isinstance(value, bool) or not isinstance(value, str | int) or not str(value).strip():
        cause = "A condition is missing" if value in (None, "") else f"{quoted(value)} is no condition"
        raise RuleError(f'{cause}. Write one, such as coins >= 2, or in quotes ">= 5".', *where)
    return Parser(str(value), names, where).whole(Parser.condition)


def read_pool(count: int, faces: Sequence[int], text: str, where: Where, most: int = MOST_DICE) -> Pool:
    if not (1 <= count <= most and 1 <= len(faces) <= MOST_SIDES):
        fix = f"Use 1 to {most} dice of 1 to {MOST_SIDES:,} sides."
        raise RuleError(f"{quoted(text)} cannot be rolled. {fix}", *where)
    run = range(min(faces), max(faces) + 1)
    return Pool(count, run if len(run) == len(faces) == len(set(faces)) else tuple(sorted(faces)))


def denied(condition: Amount) -> Amount:
    return joined(Op.equal, condition, number(0))


class Parser:
    """A subclass adds terms of its own by overriding `test` and `factor`, and holds each as a counter."""

    most_dice = MOST_DICE
    example, comparisons = "coins >= 2", "coins > 0, or roll is 6"  # for errors to show

    def __init__(self, text: str, names: Names, where: Where) -> None:
        self.text, self.names, self.where = tidy(text), names, where
        self.at = self.depth = self.pools = 0

    def whole(self, read: Callable[["Parser"], Amount]) -> Amount:
        if len(self.text) > LONGEST:
            raise self.error(f"is longer than {LONGEST} characters", "Shorten it.")
        found = read(self)
        if self.text[self.at :].strip():
            raise self.unexpected()
        if sum(pool.count for pool in found.pools) > self.most_dice:
            raise self.error(f"rolls more than {self.most_dice} dice", "Use fewer.")
        if any(max(map(abs, part.span())) > LARGEST_RESULT for part in found.walk()):
            raise self.error("could grow too large", "Multiply fewer things together.")
        if found.fixed is not None:
            whole(found.fixed, self.where)
        return found if found.fixed is not None and read is Parser.amount else found.typed(self.text)

    def take(self, wanted: str) -> re.Match[str] | None:
        found = re.compile(f" ?(?:{wanted})").match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found

    def ahead(self, wanted: str) -> re.Match[str] | None:
        at, found = self.at, self.take(wanted)
        self.at = at
        return found

    def error(self, cause: str, fix: str) -> RuleError:
        return RuleError(f"{quoted(self.text)} {cause}. {fix}", *self.where)

    def unexpected(self) -> RuleError:
        if not (word := self.take(r"\w+|\S")):
            return self.error("ends too soon", f"Finish it, as in {self.example}, and close each bracket.")
        if word[0].strip() in "/÷":
            return self.error("divides", "Amounts have only + - * and %. Multiply the other side instead.")
        fix = "Join amounts with + - * %, compare them with is, <, <=, > or >=, and join conditions with and, or, not."
        return self.error(f"cannot be read from {quoted(word[0].strip())} on", fix)

    def integer(self, digits: str) -> int:
        return whole(int(digits), self.where) or 0

    def bracketed(self, read: Callable[[], Amount]) -> Amount:
        self.depth += 1
        if self.depth > MOST_BRACKETS:
            raise self.error(f"has brackets more than {MOST_BRACKETS} deep", "Simplify it.")
        found = read()
        if not self.take(r"\)"):
            raise self.unexpected()
        self.depth -= 1
        return found

    def condition(self) -> Amount:
        found = self.conjunction()
        while self.take(r"or\b"):
            found = joined(Op.either, found, self.conjunction())
        return found

    def conjunction(self) -> Amount:
        found = self.test()
        while self.take(r"and\b"):
            found = joined(Op.both, found, self.test())
        return found

    def test(self) -> Amount:
        if self.take(r"not\b"):
            return denied(self.test())
        if self.take(r"(?:roll is |an? )?doubles?\b"):
            return Amount(Op.doubles)
        if self.take(r"on\b(?: an?\b)?"):
            word = self.take(pattern(self.names.marks)) or self.take(r"\w+")
            if not word or word[0].strip().isdigit():
                raise self.error("needs a mark after 'on'", "Write it like on red, or square is 5.")
            self.take(r"(?:square|space)\b")
            return Amount(Op.on, name=known(word[0].strip(), self.names.marks, "mark", self.where))
        if found := self.role_test():
            return found
        if self.opens_a_condition():
            self.take(r"\(")
            return self.bracketed(self.condition)
        if found := self.among(Amount(Op.roll)) or self.comparison(Amount(Op.roll)):
            return found
        if found := self.comparison(self.amount()):
            return found
        if re.compile(ENDS).match(self.text, self.at):
            raise self.error("compares nothing", f"Write it like {self.comparisons}.")
        raise self.unexpected()

    def role_test(self) -> Amount | None:
        """`role is Hare`, `role is not Hare or Fox` and the like, if they come next."""
        slip = self.ahead(f"{_ROLE_IS} ?{_VALUE}")  # `role is 6` means roll
        if slip or find("role", self.names.counters) or not (start := self.take(_ROLE_IS)):
            if self.names.roles and self.ahead(f"(?:role )?{self.any_role}{ENDS}"):
                raise self.error("compares nothing", f"Write it like role is {self.names.roles[0]}.")
            return None
        found = self.role()
        while (more := self.ahead(rf"{_OR}(?:{self.any_role}|([^ ].*?)){ENDS}")) and self.means_a_role(more[2]):
            self.take(_OR)
            found = joined(Op.either, found, self.role())
        return denied(found) if start[1] else found

    def means_a_role(self, words: str | None) -> bool:
        """For what follows `or` and is no role's name: whether it was meant for one, and not for another condition."""
        if words is None or re.fullmatch(r"[^\W\d]\w*", words):
            return words not in ("even", "odd", "double", "doubles")
        return not re.search(r"\b(?:is|on|not)\b|[<>=]", words) and bool(misspelt(words, self.names.roles))

    @property
    def any_role(self) -> str:
        longest_first = sorted(map(tidy, self.names.roles), key=len, reverse=True)
        return f"(?:the |an? )??({'|'.join(map(re.escape, longest_first)) or '(?!)'})"

    def role(self) -> Amount:
        roles = self.names.roles
        if found := self.take(f"{self.any_role}{ENDS}"):
            place = list(map(tidy, roles)).index(found[1])
            # Reports quote the condition, so it gets the name's own capitals.
            self.text = f"{self.text[: found.start(1)]}{roles[place]}{self.text[self.at :]}"
            self.at = found.start(1) + len(roles[place])
            return Amount(Op.role, place)
        if not (word := self.take(f"([^ ].*?){ENDS}")):
            raise self.error("names no role", "Write it like role is Hare.")
        meant = misspelt(word[1], roles)
        fix = f"Did you mean {quoted(meant)}?" if meant else f"Choose from: {', '.join(roles)}."
        fix = fix if roles else "Add it under rules, as in roles: [Hare, Tortoise]."
        raise RuleError(f"There is no role {quoted(word[1])}. {fix}", *self.where)

    def opens_a_condition(self) -> bool:
        """Whether a bracket opens here that no arithmetic or comparison follows."""
        rest, depth = self.text[self.at :].lstrip(), 0
        for at, letter in enumerate(rest if rest.startswith("(") else ""):
            depth += (letter == "(") - (letter == ")")
            if not depth:
                return bool(re.match(ENDS, rest[at + 1 :]))
        return rest.startswith("(")

    def comparison(self, left: Amount) -> Amount | None:
        for words, (op, reverse, deny) in _COMPARISONS.items():
            if self.take(words):
                found = self.among(left) if op == Op.equal else None
                found = found or joined(op, *(left, self.amount())[:: -1 if reverse else 1])
                return denied(found) if deny else found
        return None

    def among(self, left: Amount) -> Amount | None:
        """`even`, `4-6`, `1 or 6` and the like, if they come next."""
        tests: list[Amount] = []
        while found := self.take(f"{_OR}{_VALUE}" if tests else _VALUE):
            parity, first, last, beyond = found.groups()
            if parity:
                tests.append(joined(Op.equal, joined(Op.remainder, left, number(2)), number(int(parity == "odd"))))
                continue
            low, high = number(self.integer(first)), number(self.integer(last or first))
            if low.number > high.number:
                raise self.error("has a range that runs backward", f"Write {last}-{first}.")
            above, below = joined(Op.at_most, low, left), joined(Op.at_most, left, high)
            within = joined(Op.both, above, below) if last else joined(Op.equal, left, low)
            tests.append({"more": above, "less": below}.get(beyond, within))
        return reduce(lambda one, other: joined(Op.either, one, other), tests) if tests else None

    def amount(self) -> Amount:
        found = self.product()
        while sign := self.take("[+-]"):
            found = joined(Op.plus if "+" in sign[0] else Op.minus, found, self.product())
        return found

    def product(self) -> Amount:
        found = self.factor(ranges=True)
        while sign := self.take(r"[*×%]|x(?= ?[0-9])|mod\b"):
            # In `d6*2-3` the dash subtracts.
            found = joined(
                Op.remainder if sign[0].strip() in ("%", "mod") else Op.times, found, self.factor(ranges=False)
            )
        return found

    def factor(self, ranges: bool) -> Amount:
        if sign := self.take("[+-]"):
            return joined(Op.plus if "+" in sign[0] else Op.minus, number(0), self.factor(ranges=False))
        if self.take(r"\("):
            return self.bracketed(self.amount)
        if found := self.take(_DICE):
            return self.dice(found)
        if found := self.take("[0-9]+"):
            first, after = self.integer(found[0]), self.at
            if ranges and (last := self.take(r"(?<! )-([0-9]+)(?![0-9]| ?d)")) and self.integer(last[1]) > first:
                return self.rolled(read_pool(1, range(first, int(last[1]) + 1), self.text, self.where))
            self.at = after
            return number(first)
        return self.name()

    def name(self) -> Amount:
        counters, built_in = self.names.counters, {op.name: op for op in NAMED}
        word = self.take(pattern(counters)) or self.take(r"[^\W\d]\w*")
        if not word or (text := word[0].strip()) in KEYWORDS:
            self.at = word.start() if word else self.at
            raise self.unexpected()
        if text in built_in:
            return Amount(built_in[text])
        if text == "coin" and text not in map(tidy, counters):
            return self.rolled(Pool(1, range(2)))
        if not find(text, counters) and (meant := misspelt(text, built_in)):
            raise RuleError(f"There is no name {quoted(text)}. Did you mean '{meant}'?", *self.where)
        if not find(text, counters) and (mark := find(text, self.names.marks)):
            raise self.error(f"uses {quoted(mark)}, which is a mark and no number", f"Write on {mark}.")
        return Amount(Op.counter, name=known(text, counters, "counter", self.where))

    def dice(self, found: re.Match[str]) -> Amount:
        best, count, sides, explodes = found.groups()
        if sides.startswith("["):
            listed = [whole(face.strip(), self.where) for face in sides[1:-1].split(",")]
            if None in listed:
                raise self.error("has a face that is no whole number", "Write the die like d[0, 1, 1].")
            faces: Sequence[int] = [face or 0 for face in listed]
        else:
            faces = range(-1, 2) if sides == "f" else range(1, 1 + (100 if sides == "%" else int(sides[:9])))
        pool = read_pool(int(count or 1), faces, self.text, self.where, self.most_dice)
        keep = {"best": 1, "worst": -1}.get(best, 0)
        if not best and (kept := self.take(_KEEP)):
            verb, end, digits = kept.groups()[:3] if kept[1] else kept.groups()[3:]
            keep = int(digits or 1) if verb == "k" else pool.count - int(digits or 1)
            if not 1 <= keep <= pool.count:
                raise self.error(f"keeps {max(keep, 0)} of {pool.count}", "Roll more dice, and keep at least one.")
            keep *= 1 if (verb == "k") == (end == "h") else -1
        if explodes and pool.top_share > 0.5:
            raise self.error("would hardly ever stop exploding", "Give the die more faces below its highest.")
        return self.rolled(Pool(pool.count, pool.faces, keep if abs(keep) < pool.count else 0, bool(explodes)))

    def rolled(self, pool: Pool) -> Amount:
        self.pools += 1
        return Amount(Op.dice, self.pools - 1, pool=pool)
