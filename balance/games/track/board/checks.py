"""Refuses boards that cannot be played, and gathers what play needs from the survey of the rest."""

from collections.abc import Iterator
from typing import NamedTuple

from balance.games.track.board.choices import best_options
from balance.games.track.board.moves import choice_key
from balance.games.track.board.survey import Survey, TooIntricate
from balance.games.track.board.tables import Tables, TabulatedRules
from balance.games.track.language.amounts import Where, listed
from balance.games.track.language.effects import Do, Effect
from balance.games.track.language.fields import WrittenRules
from balance.kit import RuleError

MOST_NAMES = 500


class Surveyed(NamedTuple):
    """What the survey of a board found."""

    marks: list[int]  # as in the tables, with STALLED and CATCH_UP added
    choices: dict[int, int]  # the best option for each `choice_key`, in the order of the keys
    proved: bool  # false where the board was too intricate to follow to its end


def written_effects(rules: WrittenRules) -> Iterator[tuple[Effect, str, Where]]:
    """Each effect as it was listed, with what a message calls it, and its path in the rules."""
    groups: dict[str | int, list[int]] = {}
    for square, (_, key) in rules.squares.meaning.items():
        groups.setdefault(key, []).append(square)
    for key, squares in groups.items():
        yield rules.squares.meaning[squares[0]].effect, listed(squares), ("squares", key)
    for index, face in enumerate(rules.dice.meaning.faces):
        yield face.effect, "a face of the die", ("dice", index)
    for seat, die in rules.seat_dice.meaning.items():
        for index, face in enumerate(die.faces):
            yield face.effect, f"a face of seat {seat}'s die", ("seat_dice", seat, index)
    for index, entry in enumerate(rules.rolls.meaning):
        yield entry.effect, f"entry {index + 1} of rolls", ("rolls", index)
    if rules.last_place.meaning:
        yield rules.last_place.meaning, "last_place", ("last_place",)


def check_layout(rules: WrittenRules) -> None:
    """Refuses rules that name a square, a seat or a roll that the board does not have."""
    finish, squares = rules.finish, rules.squares.meaning
    if len(rules.start) != rules.players:
        fix = "Give one for each seat, or a single number."
        raise RuleError(f"start lists {len(rules.start)} squares for {rules.players} players. {fix}", "start")
    if max(rules.start) >= finish:
        fix = "Start further back."
        raise RuleError(f"A start on {max(rules.start)} is not before the finish, on {finish}. {fix}", "start")
    if (seat := max(rules.seat_dice.meaning, default=0)) > rules.players:
        fix = "Remove them, or add players."
        raise RuleError(f"Seat {seat} has dice, but the last seat is {rules.players}. {fix}", "seat_dice", seat)
    if beyond := [square for square in squares if square > finish]:
        raise _off_the_board(beyond, finish, "squares", squares[beyond[0]].key)
    if beyond := [square for square in rules.shared if square > finish]:
        raise _off_the_board(beyond, finish, "shared")
    for effect, label, where in written_effects(rules):
        for part in effect.walk():
            if part.do == Do.go_to and not 0 <= part.amount.totals[0] <= part.amount.totals[-1] <= finish:
                cause = f"'{part}', on {label}, leads off the board."
                raise RuleError(f"{cause} Name a square from 0 to the finish, {finish}.", *where)
    _check_jumps(rules)
    _check_rolls(rules)


def _off_the_board(squares: list[int], finish: int, *where: str | int) -> RuleError:
    cause = f"{listed(squares).capitalize()} {'are' if squares[1:] else 'is'} off the board, which ends on {finish}."
    return RuleError(f"{cause} Remove {'them' if squares[1:] else 'it'}, or raise the finish.", *where)


def _check_jumps(rules: WrittenRules) -> None:
    """`3: 3` is a slip for `3: +3`, unless it is one of several squares that lead there, as in `10-14: 10`."""
    sources: dict[int, list[int]] = {}
    for square, (effect, _) in rules.squares.meaning.items():
        first, *others = effect.certain
        if first.do == Do.go_to and not first.amount.dice and not others:
            sources.setdefault(first.amount.plus, []).append(square)
    for target, squares in sources.items():
        if squares == [target]:
            cause = f"Square {target} leads to itself, a loop with no way out."
            fix = f"Name another square, or write +{target} to move forward."
            raise RuleError(f"{cause} {fix}", "squares", rules.squares.meaning[target].key)


def _check_rolls(rules: WrittenRules) -> None:
    dice = [rules.dice.meaning, *rules.seat_dice.meaning.values()]
    for index, entry in enumerate(rules.rolls.meaning):
        if entry.origin > rules.finish:
            raise _off_the_board([entry.origin], rules.finish, "rolls", index)
        if entry.faces and not any(die.shows(entry.faces) for die in dice):
            cause = f"The dice never show {sorted(entry.faces[:20])}."
            raise RuleError(f"{cause} Give the number on each die, not their total.", "rolls", index)


def survey_board(rules: TabulatedRules, tables: Tables) -> Surveyed:
    """Refuses a board that has a loop with no way out, or whose finish cannot be reached."""
    if (names := len(tables.program.names)) > MOST_NAMES:
        raise RuleError(f"The effects have {names:,} names. Keep to {MOST_NAMES}; squares can share one.", "squares")
    survey, chooses = Survey(rules, tables), Do.choose in tables.used
    marks, reached, proved = list(tables.marks), True, True
    try:
        for square, mark in survey.stalls().items():
            marks[square] |= mark
        survey.explore_squares()
        reached = survey.finish_in_reach(thorough=chooses or rules.repeats)
    except TooIntricate:
        if chooses:
            cause = "This board has too many ways for a turn to go for its choices to be weighed."
            raise RuleError(f"{cause} Use smaller dice or fewer squares, or draw instead.", "squares") from None
        proved = False
    if loop := survey.loop():
        cause = f"The {'effects' if loop[1:] else 'effect'} of {listed(loop)} can loop with no way out."
        key = rules.squares.meaning[loop[0]].key
        raise RuleError(f"{cause} Change one, or write chain: false.", "squares", key)
    if not reached:
        cause = f"No seat can reach the finish, on {rules.finish}: no turn ends beyond square {survey.furthest}."
        raise RuleError(f"{cause} Change the dice, overshoot or the squares that stop the pieces.", "finish")
    options = best_options(survey.graph, tables.program.code)
    best = {choice_key(rules, *node[:4]): option for node, option in options.items()}
    return Surveyed(marks, dict(sorted(best.items())), proved)
