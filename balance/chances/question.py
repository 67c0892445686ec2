"""Reads an expression: the notation of track races, with the functions of a hand in place of a race's names."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import NamedTuple
from unicodedata import normalize

from balance.chances.deck import Deck
from balance.chances.hands import Function
from balance.chances.traits import Reading, Trait, Unknown, nearest, of_each_card
from balance.errors import BalanceError
from balance.kit import RuleError
from balance.notation.amounts import Amount, Op, Span, joined
from balance.notation.names import Names
from balance.notation.parser import ENDS, KEYWORDS, LARGEST_RESULT, Parser
from balance.notation.text import misspelt, quoted
from balance.scenario.notices import collecting, notice

FUNCTIONS = "count", "sum", "set", "run", "distinct"
OF_A_RACE = {  # these speak of a player's turn, and here there is none
    "roll": "Write the dice in its place, as in 2d6 >= 5.",
    "high": "For the highest die, write 2d6kh1.",
    "low": "For the lowest die, write 2d6kl1.",
    "doubles": "For two dice alike, write d6 is d6.",
    "role": "Nobody has a role here. Write that role's dice, as in 2d6 >= 5.",
}
TICKED = {"yes": 1, "true": 1, "no": 0, "false": 0}


class Question(NamedTuple):
    text: str
    amount: Amount
    is_condition: bool
    functions: Mapping[str, Function]  # by the name of the counter that stands for each
    copies: Sequence[int]  # of each kind of card


def read_question(text: str, deck: Deck | None, largest_hand: int) -> Question:
    if not isinstance(text, str) or not text.strip():
        raise BalanceError("An expression is blank, or is no text.", 'Write one, such as 2d6 or "2d6 >= 8".')
    traits = [Trait(column) for column in deck.columns] if deck else []
    failures = []
    for read in Parser.amount, Parser.condition:  # in that order, since `1-6` could be either
        parser = _Parser(text, deck, traits)
        try:
            with collecting() as notices:
                amount = parser.whole(read)
                parser.check(amount, largest_hand)
        except RuleError as error:
            failures.append((parser.at, str(error)))
            continue
        for each in notices:
            notice(each.text)
        functions = {name: function for function, name in parser.functions.items()}
        return Question(
            " ".join(text.split()), amount, read is Parser.condition, functions, deck.copies if deck else ()
        )
    raise BalanceError(max(failures, key=lambda failure: failure[0])[1])  # the reading that got furthest


def _look_like_one_throw(left: Amount, right: Amount) -> bool:
    """As in `2d6 > 3 and 2d6 < 9`, which is two."""
    return bool(left.pools) and left.pools == right.pools and left.leaves != right.leaves


class _Parser(Parser):
    most_dice = 200
    example = "2d6 >= 8"
    comparisons = "2d6 >= 8, or count(type is land) > 0"

    def __init__(self, text: str, deck: Deck | None, traits: Sequence[Trait]) -> None:
        super().__init__(normalize("NFC", text), Names(), ())
        self.deck, self.traits = deck, traits
        self.functions: dict[Function, str] = {}
        # Within `count( )`, each counter stands for something of a card.
        self.counting = False
        self.readings: dict[str, Sequence[Reading]] = {}
        self.bare: dict[Amount, Trait] = {}  # the counters that are a column as it stands

    def check(self, amount: Amount, largest_hand: int) -> None:
        if Op.roll in amount.ops:
            raise self.error("does not say what to compare", f"Give each comparison a left side, as in {self.example}.")
        if self.deck and not self.functions:
            notice(f"{quoted(self.text)} says nothing of the hand, so the cards change nothing in it.")
        largest = {name: max(abs(each or 0) for each in values) for (_, values), name in self.functions.items()}

        def bounds(function: Amount) -> Span:
            most = largest_hand * max(1, largest[function.name])
            return -most, most

        if any(max(map(abs, part.span(bounds))) > LARGEST_RESULT for part in amount.walk()):
            raise self.error("could grow too large", "Multiply fewer things together.")
        if (gap := re.search(rf"\bis (?:not )?([0-9]+) - ([0-9]+){ENDS}", self.text)) and int(gap[1]) < int(gap[2]):
            notice(f"{gap[1]} - {gap[2]} was read as a subtraction. For a range, write {gap[1]}-{gap[2]}.")
        if any(_look_like_one_throw(*each.parts) for each in amount.walk() if each.op in (Op.both, Op.either)):
            notice(f"In {quoted(self.text)}, dice are thrown anew each time. For one throw, write 2d6 is 4-8.")

    def unexpected(self) -> RuleError:
        """It leaves `at` where the reading stopped."""
        at, error = self.at, super().unexpected()
        self.at = at
        return error

    def test(self) -> Amount:
        at = self.at
        if self.counting and (trait := self.trait()):
            if self.ahead(ENDS) and trait.ticks is not None:
                return self.reading(trait.ticks)
            self.at = at
            if found := self.comparison(self.amount()):
                return found
            if not self.ahead(ENDS):
                raise self.unexpected()
            raise self.error("compares nothing", "Write it like type is land, or cost > 2.")
        if self.take(r"(?:roll is |an? )?doubles?\b"):
            raise self.error("speaks of a turn in a race", OF_A_RACE["doubles"])
        if self.ahead(r"(?:on|role)\b"):
            return self.name()
        return super().test()

    def product(self) -> Amount:
        at, found = self.at, super().product()
        if re.search(r"(?:(?<!d)%|\bmod) ?0+(?![0-9d-])", self.text[at : self.at]):
            raise self.error("takes a remainder by 0", "Use another number.")
        return found

    def factor(self, ranges: bool) -> Amount:
        if self.counting and (trait := self.trait()):
            self.bare[found := self.reading(trait.numbers)] = trait
            return found
        if call := self.take(rf"({'|'.join(FUNCTIONS)}) ?\("):
            return self.function(call[1])
        at, found = self.at, super().factor(ranges)
        if found.pool and self.counting:
            raise self.error("throws dice within a count", "Compare a card's columns with numbers or words.")
        typed = self.text[at : self.at].strip()
        if found.pool and typed != self.text and re.fullmatch("[0-9]+-[0-9]+", typed):
            notice(f"{typed} was read as a die with those faces. To subtract, write {typed.replace('-', ' - ')}.")
        return found

    def name(self) -> Amount:
        if self.ahead(r"coin\b") or not (found := self.ahead(r"[^\W\d]\w*")):
            return super().name()
        if (word := found[0].strip()) in KEYWORDS and word not in ("on", "doubles"):
            raise self.unexpected()
        self.at = found.end()
        if self.counting:
            raise self.no_column(word)
        if word in OF_A_RACE:
            raise self.error("speaks of a turn in a race", OF_A_RACE[word])
        if meant := misspelt(word, FUNCTIONS):
            fix = f"Write it like {meant}({'type is land' if meant == 'count' else 'rank'})."
        else:
            fix = "Use numbers, dice, and of a hand count( ), sum( ), set( ), run( ) or distinct( )."
        raise self.error(f"cannot be read at {quoted(word)}", fix)

    def function(self, name: str) -> Amount:
        if not self.deck:
            fix = "Add --cards FILE or --cards standard, and --draw N."
            dice = " To count dice that succeed, give their faces: 5d[0,0,0,0,1,1] counts 5s and 6s."
            raise self.error("asks about a hand", fix + dice * (name == "count"))
        if self.counting:
            raise self.error("has a function within a count", "Close the count's bracket first.")
        function = self.count(len(self.deck.copies)) if name == "count" else self.of_a_column(name)
        return Amount(Op.counter, name=self.functions.setdefault(function, str(len(self.functions))))

    def count(self, kinds: int) -> Function:
        at, self.counting = self.at, True
        condition = self.bracketed(self.condition)
        self.counting = False
        if Op.roll in condition.ops:
            raise self.error("does not say what to compare", "Name a column each time, as in cost < 2 or cost > 5.")
        met = []
        for each in of_each_card(condition, self.readings, kinds):
            if isinstance(each, Unknown):
                raise each.error()
            met.append(each)
        if not any(met):
            raise BalanceError(f"No card meets {quoted(self.text[at : self.at - 1].strip())}.", "Check it.")
        return Function("sum", tuple(met))

    def of_a_column(self, name: str) -> Function:
        trait = self.trait()
        if not trait and (word := self.take(r"[^()]*[^() ]")):
            raise self.no_column(word[0].strip())
        if not trait or not self.take(r"\)"):
            raise self.error(f"needs one column in {name}( )", f"Write it like {name}(cost).")
        if name in ("sum", "run"):
            return Function("sum" if name == "sum" else "run", tuple(trait.filled_numbers()))
        codes = {word: code for code, word in enumerate(dict.fromkeys(trait.words)) if word}
        return Function("set" if name == "set" else "distinct", tuple(map(codes.get, trait.words)))

    def trait(self) -> Trait | None:
        """The column whose title comes next. Of `cost` and `cost to play`, it is the longer."""
        ends = {trait: found.end() for trait in self.traits if (found := self.ahead(trait.pattern))}
        if not ends:
            return None
        self.at = max(ends.values())
        trait, *rivals = (each for each in ends if ends[each] == self.at)
        if rivals:
            raise BalanceError(f"Two columns are headed {quoted(trait.title)}.", "Rename one.")
        return trait

    def no_column(self, word: str) -> BalanceError:
        holders = (each.title for each in self.traits if each.has(word))
        if self.counting and (title := next(holders, None)):
            return BalanceError(f"There is no column {quoted(word)}.", f"Write {title} is {word}.")
        return BalanceError(f"There is no column {quoted(word)}.", nearest(word, [each.title for each in self.traits]))

    def reading(self, values: Sequence[Reading]) -> Amount:
        self.readings[name := f"card {len(self.readings)}"] = values
        return Amount(Op.counter, name=name)

    def comparison(self, left: Amount) -> Amount | None:
        trait = self.bare.get(left)
        if trait and self.ahead(f"is {trait.word_pattern}{ENDS}"):  # or `name is Under the Sea` would mean less than
            self.take("is")
            return self.among(left)
        return super().comparison(left)

    def among(self, left: Amount) -> Amount | None:
        """Also a column's words, as in `type is land or creature`."""
        if not (trait := self.bare.get(left)):
            return super().among(left)
        numbers: Callable[[Amount], Amount | None] = super().among
        tests: list[Amount] = []
        at = self.at
        while (not tests or self.take(", ?or |, ?|or ")) and (found := self.word(trait) or numbers(left)):
            tests.append(found)
            at = self.at
        self.at = at
        return reduce(lambda one, other: joined(Op.either, one, other), tests) if tests else None

    def word(self, trait: Trait) -> Amount | None:
        """One value of a column, unless something else comes next."""
        ends = rf"{ENDS}(?! or (?:more|less)\b)"
        if trait.ticks is not None and (found := self.take(f"({'|'.join(TICKED)}){ends}")):
            return self.reading([int(tick == TICKED[found[1]]) for tick in trait.ticks])
        if found := self.take(f"{trait.word_pattern}{ends}"):
            meant = trait.meanings[found[1] or found[2] or ""]
            return self.reading([int(word == meant) for word in trait.words])
        if found := self.take(f"(-?[0-9]+){ends}"):
            raise trait.lacks(found[1])
        at = self.at
        if self.trait() or self.ahead(r"[-+(0-9]|not\b|(?:an? )?(?:even|odd)\b"):
            self.at = at
            return None
        if (found := self.take(rf"([^,()<>=]+?){ENDS}")) and " is " not in found[1]:
            raise trait.lacks(found[1].strip(" '\""))
        self.at = at
        return None
