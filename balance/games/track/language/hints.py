"""Fixes for words that are no effect, and for rules that a race does not have. None may change what was meant."""

import re
from collections.abc import Callable

from balance.games.track.language.effects import Effect
from balance.notation.names import Names, find
from balance.notation.text import misspelt, tidy

CHOICES = (
    "go to N, forward N, back N, miss N, roll again, gain N X, lose N X, draw X, go to next X, swap with leader, "
    "stuck until N, trap, out, win, nothing"
)
_VOCABULARY = sorted(set(re.findall("[a-z]{3,}", f"{CHOICES} repeat move start previous finish turn set wait")))
_WHO = "(?:the )?(everyone else|everyone|others|leader|last|next)(?: players?| place)?:? (.+)"
_BEYOND = {  # what a race cannot say
    r"\b(pieces|pawns|tokens|men)\b": "A track race has one piece a player. For several, run `balance new game`.",
    r"\b(hands?|hand[ _]size|keep|discard)\b": "A track race has no cards in hand. For those, run `balance new cards`.",
    r"\b(forks?|branch(es)?|paths)\b": "A track race has one path. For a board that forks, run `balance new game`.",
}
_EFFECTS = {
    r"\b(if|unless|when)\b": "A condition goes in a map, like {if: coins >= 2, do: forward 3, else: nothing}.",
    r"\bor\b": "Write {choose: [A, B]} if the player picks, or {draw: [A, B]} if chance does.",
    r"^(give|take|pay) .* (from|to) |^steal": "Write both halves: [gain 1 coin, {who: next, do: lose 1 coin}].",
    "^(you )?lose$": "Write {who: others, do: win} if the others win, 'out' if they play on, or 'all lose'.",
    "^(end( the| of)? game|(the )?game (ends|over))$": (
        "Say who wins: 'win', 'all win' or 'all lose'; or 'go to finish', with winner: most coins."
    ),
    "^(stay|stay put|stay here|no move)$": "In rolls, write move: false. Anywhere else, write 'nothing'.",
    "^(go |move )?(back|forward)$": "Say how far, as in 'back 2' or 'back to start'.",
    "^draw (again|another)": "Write 'roll again' for another turn, or 'draw' and the deck's name for another card.",
}
_RULES = {
    "^(lives|coins|money|points|score|health|gold|stars|gems)$": "Make it a counter, as in counters: {lives: 3}.",
    "^(cards|chance|deck)$": "List cards under decks, as in decks: {chance: [forward 2, miss 1]}.",
    "^(colou?rs?)$": "List colours under marks, as in marks: {red: 2-22 every 4}.",
    "^(rounds|turns|time limit|round limit)$": "To end the game after a round, write last_round: 10.",
    "^(length|size|spaces|goal|end|board|board size)$": "For the winning square, write finish: 30.",
    "^(die|spinner)$": "Did you mean 'dice'?",
    "^(co ?-?op)$": "Did you mean 'cooperative'?",
    "^(characters|factions|classes)$": "List them under roles, as in roles: {Hare: {dice: 2d6}, Tortoise: {start: 5}}.",
}


def for_wording(text: str, read: Callable[[str], Effect | None]) -> str:
    """For a sentence that an effect must say another way; otherwise empty. `read` gives what some words mean."""
    if whom := re.fullmatch(_WHO, text):
        verb, _, rest = whom[2].partition(" ")
        plain = (read(f"{each} {rest}".strip()) for each in (verb, verb.removesuffix("s"), verb.removesuffix("es")))
        who = "others" if whom[1] == "everyone else" else whom[1]
        return f"Write {{who: {who}, do: {next(filter(None, plain), '...')}}}."
    return "" if text.startswith("stuck") else _first(_EFFECTS, text)


def for_effect(text: str, names: Names, read: Callable[[str], Effect | None]) -> str:
    if effect := read(" ".join(misspelt(word, _VOCABULARY) or word for word in text.split())):
        return f"Did you mean '{effect}'?"
    if deck := find(text, names.decks):
        return f"Did you mean 'draw {deck}'?"
    if mark := find(text, names.marks):
        return f"To move to that mark, write 'go to next {mark}'."
    return _first(_BEYOND, text) or f"Choose from: {CHOICES}."


def instead_of(rule: str) -> str:
    """For a rule that a race does not have. The nearest in spelling would often mean something else."""
    return _first(_BEYOND | _RULES, tidy(rule).replace("_", " "))


def _first(fixes: dict[str, str], text: str) -> str:
    return next((fix for words, fix in fixes.items() if re.search(words, text)), "")
