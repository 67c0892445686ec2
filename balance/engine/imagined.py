"""Copies of a game in a bot's head, which hold nothing that its seat does not know."""

from collections.abc import Callable
from functools import cache
from typing import Any

from balance.engine.step import legal_actions, step
from balance.kit import Dice, Log, Rules, State
from balance.kit.cells import cards_of, layout_of
from balance.kit.game import Game
from balance.kit.imagining import redeal_cards, redeal_numbers
from balance.kit.layout import CHOSEN_SEATS, SEES_ALL, reader
from balance.kit.moves import LISTED, MOVES
from balance.kit.observing import hashed, observed
from balance.kit.primitives import SCRATCH_CELLS, Code, cells, copy_row, frozen, move_list, scratch
from balance.kit.rows import PlayError
from balance.kit.turns import chosen, forget_chosen

Imagine = Callable[[State, State, Rules, int, Dice], None]  # fills the first state from the second, for a seat
FREE_DEALS = 4  # that may disagree with what the seat knows, before all its known cards are kept in place
DOUBTFUL_DEALS, MOST_DEALS = 100, 10_000  # that a game's `redeal` turns down. The last stands all the same
NO_REDEAL = "Give it `sides` if it is a die, or add `def redeal(state, rules, seat, dice):`, which sets it at random."


def unimaginable(game: Game) -> str | None:
    """A secret number for which nothing says what else it could have been."""
    secrets = game.State._structure.secrets.items()
    found = (name for name, each in secrets if not each.holds_cards and not each.sides)
    return None if game.redeal else next(found, None)


@cache
def imagination(game: Game) -> Imagine:
    structure, together = game.State._structure, game.apply_together is not None
    has_cards = any(each.holds_cards for each in structure.secrets.values())
    allows, possible = game.redeal or _any_deal, unimaginable(game) is None

    def copy(into: State, source: State, rules: Rules, seat: int, dice: Dice) -> None:
        copy_row(cells(into), cells(source))
        if together:
            forget_chosen(into)

    def deal(into: State, source: State, rules: Rules, seat: int, dice: Dice) -> None:
        if not possible and seat != SEES_ALL:
            raise PlayError("imagined a state with a secret number that cannot be guessed.", NO_REDEAL)
        misses = 0
        for number in range(MOST_DEALS):
            copy(into, source, rules, seat, dice)
            if number == DOUBTFUL_DEALS:
                if not allows(into, rules, seat, dice):
                    raise PlayError("redeal turned down the real state.", "It must return True for any that could be.")
                continue
            if seat == SEES_ALL:
                return
            if has_cards and not redeal_cards(into, reader(into, seat), dice, misses < FREE_DEALS):
                misses += 1
                continue
            redeal_numbers(cells(into), layout_of(into), reader(into, seat), dice)
            if allows(into, rules, seat, dice):
                return

    return deal if structure.secrets or structure.named("memory") else copy


def _any_deal(state: State, rules: Rules, seat: int, dice: Dice) -> bool:
    return True


def observer(game: Game) -> Callable[[State, int], int]:
    """Gives a hash of all that a seat sees of a state."""
    structure = game.State._structure
    return observed if structure.laid_out or structure.secrets or game.apply_together else _all_of


def _all_of(state: State, seat: int) -> int:
    return hashed(cells(state), 0, len(cells(state)))


def move_maker(game: Game, code: Any) -> Callable[[State, Rules, int, Any, Dice], None]:
    """Makes a move as a bot names it. In a simultaneous step the other seats choose at random."""
    codes, together = game.codes, game.apply_together is not None

    def take_action(state: State, rules: Rules, seat: int, action: int, dice: Dice) -> None:
        step(code, state, rules, seat, action, dice, Log(scratch(state, SCRATCH_CELLS)))

    if codes is None:
        return take_action

    def make_move(state: State, rules: Rules, seat: int, move: Any, dice: Dice) -> None:
        action, listed = codes.encode(move, cards_of(state)), move_list(code)
        assert listed is not None
        while True:
            take_action(state, rules, seat, action, dice)
            if not (together and chosen(state)[CHOSEN_SEATS]):
                return
            seat = code.mover(frozen(state), rules)
            legal_actions(code, frozen(state), rules, seat, listed)
            action = listed[MOVES + dice.roll(listed[LISTED]) - 1]

    return make_move


def imagining(game: Game, code: Any) -> Code:
    """For a `Sight`."""
    return Code(imagine=imagination(game), make_move=move_maker(game, code))
