"""One effect, or several joined by `and` or `then`, read from the words that a designer types."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from balance.games.track.language import hints
from balance.games.track.language.effects import NOTHING, Do, Effect
from balance.games.track.language.values import listed
from balance.kit import RuleError
from balance.kit.courses import NUMBER_WORDS
from balance.notation.amounts import Amount, Op, number
from balance.notation.names import Names, find, known, pattern
from balance.notation.parser import LONGEST, read_amount, read_condition
from balance.notation.text import LARGEST, Where, misspelt, quoted, tidy

WHO = "leader", "last", "next", "others", "everyone", "chosen"  # or a seat, or a role
_SMALL = {word: str(size) for word, size in NUMBER_WORDS.items()}
_ORDINALS = {"second": 2, "third": 3}
_ALSO = r"(?: ?[,;] ?| )(?:and then|and|then) | ?[,;] ?"
_SQUARES = "(?<![+*%-])(?: (?:squares?|spaces?|steps?|places?))?"
_UP, _DOWN = "advance|forwards?|ahead|up|climb|ladder", "back|backwards?|down|slide|fall|snake|chute"
_PLAIN = {
    "(?:roll|spin|throw|go|play)[ _-]again": Do.roll_again,
    "(?:(?:have|take|get) )?(?:an extra|extra|another) (?:turn|go)": Do.roll_again,
    "repeat(?: the)?[ _-]move": Do.repeat_move,
    "start (?:again|over)|restart|(?:go|return|back) home": Do.go_home,
    "trap(?:ped)?": Do.trap,
    "out|(?:you are|you're) out": Do.out,
    "(?:you )?win(?: the game)?": Do.win,
    "(?:all|everyone) wins?": Do.all_win,
    "(?:all|everyone) loses?": Do.all_lose,
    "(?:do )?nothing|blank": NOTHING.do,
}


def read_who(value: object, names: Names, where: Where) -> str:
    text = re.sub(r"^(the|a) | (player|place|piece)s?$", "", tidy(value)) if isinstance(value, str) else ""
    text = {"all": "everyone", "everyone else": "others", "other": "others", "leaders": "leader"}.get(text, text)
    if seat := re.fullmatch("(?:seat|player) ?([1-8])", text):
        return f"seat {seat[1]}"
    if text in WHO:
        return text
    if isinstance(value, str) and (role := find(tidy(value), names.roles) or find(text, names.roles)):
        return role
    valid = [*WHO, *names.roles]
    meant = misspelt(text, valid) if text else None
    fix = f"Did you mean '{meant}'?" if meant else f"Choose from: {', '.join(valid)}, or a seat, as in seat 2."
    raise RuleError(f"{quoted(value)} names no player. {fix}", *where)


def is_phrase(text: str) -> bool:
    """Whether it begins as an effect does, whatever its numbers and names."""
    return any(re.fullmatch(each, tidy(text)[:LONGEST]) for each in (*_PLAIN, *_PHRASES))


def read_words(typed: str, names: Names, where: Where) -> Effect:
    # A mark of exclamation straight after a die makes it explode.
    text = re.sub(
        r"(\bd ?(?:[0-9]+|%|f|\[[^\]]*\])!|[0-9]d[0-9]+!)?[.! ]*$", r"\1", tidy(typed)[: 2 * LONGEST], count=1
    )
    if len(text) > LONGEST:
        raise RuleError(f"{quoted(typed)} is longer than {LONGEST} characters. Make it a list of effects.", *where)
    reader, effects = _Reader(names, where), []
    while text:
        effect, text = reader.longest(text)
        effects.append(effect)
    if not effects:
        raise reader.no_effect(typed)
    return Effect(Do.all, parts=tuple(effects)) if effects[1:] else effects[0]


class _Reader:
    def __init__(self, names: Names, where: Where) -> None:
        self.names, self.where = names, where

    def longest(self, text: str) -> tuple[Effect, str]:
        """The first effect, and the text that follows it."""
        cuts = [(text, ""), *((text[: cut.start()], text[cut.end() :]) for cut in [*re.finditer(_ALSO, text)][::-1])]
        for first, rest in cuts:
            effect = self.tried(first)
            # A condition that is cut short would leave its other half to be blamed.
            if effect and (effect.do != Do.stuck_until or not rest or is_phrase(re.split(_ALSO, rest)[0])):
                return effect, rest
        first = text if text.startswith("stuck") else cuts[-1][0]
        if fix := hints.for_wording(first, self.tried):
            raise self.no_effect(first, fix)
        self.single(first)
        raise self.no_effect(first)

    def single(self, text: str) -> Effect | None:
        for phrase, do in _PLAIN.items():
            if re.fullmatch(phrase, text):
                return Effect(do)
        for phrase, read in _PHRASES.items():
            if found := re.fullmatch(phrase, text):
                return read(self, found)
        return None

    def tried(self, text: str) -> Effect | None:
        with suppress(RuleError):
            return self.single(text)
        return None

    def no_effect(self, text: str, fix: str = "") -> RuleError:
        fix = fix or hints.for_effect(tidy(text), self.names, self.tried)
        return RuleError(f"{quoted(text)} is no effect. {fix}", *self.where)

    def amount(self, text: str, whole: str, least: int | None = 0) -> Amount:
        size = read_amount(_SMALL.get(text, text), self.names, self.where)
        if least is not None and size.fixed is not None and size.fixed < least:
            raise RuleError(f"{quoted(whole)} needs a number from {least}.", *self.where)
        return size

    def go_to(self, found: re.Match[str]) -> Effect:
        verbs, target = found[1], found[2].removeprefix("the ")
        way = 1 if re.search(rf"\b({_UP})\b", verbs) else -1 if re.search(rf"\b({_DOWN})\b", verbs) else 0
        mark = (
            None
            if target in ("start", "finish")
            else find(found[2], self.names.marks) or find(target, self.names.marks)
        )
        if not mark:
            target = re.sub(
                rf"^(?:square|space) ?(?=\+? ?[0-9]+$|[0-9]* ?d ?[0-9]|[0-9]|(?:{'|'.join(_SMALL)})$)", "", target
            )
            if search := re.fullmatch(
                r"(?:([0-9]{1,4})(?:st|nd|rd|th)? |(second|third) )?(next|previous) (.+)", target
            ):
                return self._search(search, way)
            if re.fullmatch("(?:start|home|beginning)(?: square| space)?", target):
                return Effect(Do.go_home)
            if re.fullmatch("(?:finish|end|goal)(?: square| space)?", target):
                return Effect(Do.go_to_finish)
            if re.fullmatch(r"[^\W\d]+( [^\W\d]+)*", target) and not self._is_amount(target):
                raise self._no_square(target)
            size = self.amount(target, found[0], None)
            doubt = f"{quoted(found[0])} goes to square {size}. Write 'go to {size}' or 'forward {size}'."
            return Effect(Do.go_to, size, way=way, doubt=doubt if target.startswith("+") else "")
        if len(squares := self.names.marks[mark]) != 1:
            cause = f"{quoted(mark)} is on {listed(list(squares))}."
            raise RuleError(f"{cause} Write 'go to next {mark}' or 'go to previous {mark}'.", *self.where)
        return Effect(Do.go_to, number(squares[0]), subject=mark, way=way)

    def _is_amount(self, text: str) -> bool:
        with suppress(RuleError):
            return bool(self.amount(text, text))
        return False

    def _no_square(self, word: str) -> RuleError:
        meant = misspelt(word, [*self.names.marks, "start", "finish"])
        fix = f"Did you mean {quoted(meant)}?" if meant else f"Name one, as in 10: {{name: {word[:40]}, do: nothing}}."
        return RuleError(f"No square is called {quoted(word)}. {fix}", *self.where)

    def _search(self, found: re.Match[str], way: int) -> Effect:
        count, word = int(found[1] or _ORDINALS.get(found[2], 1)), found[4]
        word = word if find(word, self.names.marks) else re.sub(" (?:square|space)$", "", word)
        if not count:
            raise RuleError(f"{quoted(found[0])} needs a number from 1.", *self.where)
        do = Do.go_to_previous if found[3] == "previous" or way < 0 else Do.go_to_next  # "back to the next red"
        return Effect(do, number(count), subject=known(word, self.names.marks, "mark", self.where))

    def forward(self, found: re.Match[str]) -> Effect:
        return Effect(Do.forward, self.amount(found[1] or found[2], found[0]))

    def back(self, found: re.Match[str]) -> Effect:
        return Effect(Do.back, self.amount(found[1] or found[2], found[0]))

    def miss(self, found: re.Match[str]) -> Effect:
        verb, size, unit = found.groups()
        if verb == "lose" and not unit and not re.fullmatch(r"turn|go|round|[0-9d +-]+|" + "|".join(_SMALL), size):
            return self._change(Do.lose, size, found[0])
        turns = self.amount("1" if size in ("next", "turn", "go", "round") else size, found[0], 1)
        if turns.reads and not unit and (verb != "miss" or turns.op == Op.roll):
            raise RuleError(f"{quoted(found[0])} is unclear. Write 'miss 1', or 'miss {turns} turns'.", *self.where)
        other = {"skip": "forward", "lose": "back"}.get(verb) if not unit and size not in ("turn", "go") else None
        doubt = f"{quoted(found[0])} counts turns, not squares. Write 'miss {turns}' or '{other} {turns}'."
        return Effect(Do.miss, turns, doubt=doubt if other else "")

    def gain(self, found: re.Match[str]) -> Effect:
        return self._change(Do.lose if found[1] in ("pay", "spend") else Do.gain, found[2], found[0])

    def add(self, found: re.Match[str]) -> Effect:
        return self._change(Do.gain, f"{found[1]} {found[2]}", found[0])

    def _change(self, do: Do, text: str, whole: str) -> Effect:
        counters = self.names.counters
        found = re.fullmatch(rf"(.*?) ?(?<![^\W\d])({pattern(counters)})", text)
        if not found and (distance := re.fullmatch("(.+) (?:squares?|spaces?|steps?)", text)):
            return Effect(Do.back if do == Do.lose else Do.forward, self.amount(distance[1], whole))
        size, word = found.groups() if found else text.rpartition(" ")[::2]
        if not found and (word in ("turn", "turns", "go", "goes") or not re.search(r"[^\W\d]{2}|[^\x00-\x7f]", word)):
            raise RuleError(
                f"{quoted(whole)} names no counter. Write it like 'gain 2 coins', or 'roll again'.", *self.where
            )
        counter = known(word, counters, "counter", self.where)
        if not size:
            raise RuleError(f"{quoted(whole)} does not say how many. Write '{do.name} 1 {counter}'.", *self.where)
        if do == Do.lose and size in ("all", "all your"):
            return Effect(Do.set, subject=counter)
        return Effect(do, self.amount(size, whole), subject=counter)

    def set(self, found: re.Match[str]) -> Effect:
        counter = known(found[1], self.names.counters, "counter", self.where)
        return Effect(Do.set, self.amount(found[2], found[0], -LARGEST), subject=counter)

    def stuck_until(self, found: re.Match[str]) -> Effect:
        if re.fullmatch(r"\+? ?[0-9]+", total := _SMALL.get(found[1], found[1])):
            total = str(self.amount(total, found[0], 1))
        return Effect(Do.stuck_until, read_condition(total, self.names, self.where))

    def swap(self, found: re.Match[str]) -> Effect:
        return Effect(Do.swap, subject=read_who(found[1], self.names, self.where))

    def draw_card(self, found: re.Match[str]) -> Effect:
        decks = self.names.decks
        word = (
            found[1]
            if find(found[1], decks)
            else re.sub(r"^(?:(?:an?|one|1) )?(?:card )?(?:from )?(?:the )?", "", found[1])
        )
        word = word if find(word, decks) else re.sub(" (?:card|deck|pile)$", "", word)
        if several := re.fullmatch(r"([2-9]) (.+)", word):
            card = Effect(Do.draw_card, subject=known(re.sub(" cards$", "", several[2]), decks, "deck", self.where))
            return replace(NOTHING, parts=(card,) * int(several[1]))
        only = decks[0] if len(decks) == 1 and word == "card" else None
        return Effect(Do.draw_card, subject=only or known(word, decks, "deck", self.where))


def _so_far(way: str, verbs: str = "") -> str:
    """Matches `back 3` or `3 back`, and their like."""
    return f"(?:{verbs}(?:go |move |slide |jump )?{way}) ?(.+?){_SQUARES}|(?:go |move )?(.+?){_SQUARES} {way}"


_GOING = f"(?:(?:go|move|jump|return|skip|on|straight|{_UP}|{_DOWN}) ?)+"
_PHRASES: dict[str, Callable[[_Reader, re.Match[str]], Effect]] = {
    f"({_GOING})to(?: |(?=[-+0-9]|d[0-9]|square|space))(.+)": _Reader.go_to,
    "swap(?: places)? with (.+)": _Reader.swap,  # before the moves, since a role may be called Forward
    "stuck until ?(?:you roll )?(?:an? )?(.+)": _Reader.stuck_until,
    _so_far("(?:forwards?|ahead)", "advance|"): _Reader.forward,
    _so_far("back(?:wards?)?"): _Reader.back,
    "(miss|skip|lose|wait) ?(?:the |your )?(.+?)(?: (turns?|go|goes|rounds?))?": _Reader.miss,
    "take (.+ card|.*card from .+)": _Reader.draw_card,
    "(gain|get|take|collect|pay|spend) (.+)": _Reader.gain,
    "add (.+?) to (.+)": _Reader.add,
    "set (.+?) to (.+)": _Reader.set,
    "draw (.+)": _Reader.draw_card,
}
