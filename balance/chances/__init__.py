"""The odds of dice and of hands of cards, which need no rules and no bot."""

import os
from collections.abc import Sequence

from balance.chances import counting, sampling
from balance.chances.answers import Answer
from balance.chances.deck import hand_sizes, read_deck
from balance.chances.question import Question, read_question
from balance.chances.work import TooLarge
from balance.errors import BalanceError
from balance.scenario.notices import collecting

__all__ = ["Answer", "answer"]


def answer(
    expressions: Sequence[str], cards: str | os.PathLike[str] | None, draw: int | str | range | None
) -> tuple[list[Answer], list[str]]:
    """An answer for each expression and each size of hand, and any notices."""
    if not expressions:
        raise BalanceError("There is nothing to work out.", 'Give an expression, such as 2d6 or "2d6 >= 8".')
    with collecting() as notices:
        deck = None if cards is None else read_deck(cards)
        sizes = hand_sizes(draw, deck)
        questions = [read_question(text, deck, sizes[-1]) for text in expressions]
    answers = [each for question in questions for each in _answers(question, sizes)]
    return answers, list(dict.fromkeys(each.text for each in notices))


def _answers(question: Question, sizes: range) -> list[Answer]:
    try:
        return counting.count(question, sizes)
    except TooLarge:
        return sampling.simulate(question, sizes)
