"""A game of moves as the engine plays it: a seat at a time, with each move as its code.

A simultaneous step becomes a step for each seat. The moves wait in cells that no bot can read, until the last is made.
"""

from collections.abc import Callable
from typing import Any

from balance.kit import CHANCE, Dice, Log, Row, Rules, State, bit, each, lowest
from balance.kit.cells import cards_of, layout_of, part, rows_of
from balance.kit.checks import Defined
from balance.kit.layout import CHOICES, CHOSEN, CHOSEN_SEATS, PLAYERS, WAS_TOGETHER
from balance.kit.moves import ACTION, EVERYONE, LEGAL, LISTED, MOST_MOVES, MOVES, NO_MOVE, Codes, card_in
from balance.kit.primitives import frozen
from balance.kit.rows import PlayError
from balance.kit.rules import MOST_PLAYERS

Functions = dict[str, Callable[..., Any]]


def chosen(state: State) -> Row:
    """The cells for a simultaneous step."""
    return part(rows_of(state), layout_of(state)[CHOSEN], CHOICES + layout_of(state)[PLAYERS])


def forget_chosen(state: State) -> None:
    cells = chosen(state)
    cells[CHOSEN_SEATS] = 0
    for at in range(CHOICES, len(cells)):
        cells[at] = 0


def as_set(moves: Row) -> int:
    """Some moves as a set of actions: one of its class's bits for the first, and the other for any more."""
    legal = 0
    for code in moves:
        legal |= bit(code & ACTION) | (legal & bit(code & ACTION)) << 1
    return legal


def ban(card: int, seat: int) -> int:
    """For the last cell of a state with cards, which no bot can read. The seat may then not choose the card.

    It is in the state so that a bot which searches knows of it in the games that it imagines.
    """
    return (1 + card) * MOST_PLAYERS + seat


def _unbanned(state: State, seat: int, moves: Row, shifts: tuple[int, ...]) -> int:
    """Brings the moves that are not banned to the front, and returns how many. The ban yields if that is none."""
    banned, kept = rows_of(state)[len(rows_of(state)) - 1], 0
    if banned and banned % MOST_PLAYERS == seat:
        for code in moves:
            allowed = True
            for shift in each(shifts[code & ACTION]):
                allowed &= ban(card_in(code, shift), seat) != banned
            if allowed:
                moves[kept], kept = code, kept + 1
    return kept or len(moves)


def for_engine(own: Defined, codes: Codes) -> Functions:
    """`own` has the game's functions behind their guards. That of `moves` fills a row, and returns how many."""
    functions = _in_turn(own, codes)
    return functions | _together(own, functions, codes) if own.get("apply_together") else functions


def _in_turn(own: Defined, codes: Codes) -> Functions:
    own_moves, own_mover, own_apply, over = own["moves"], own["mover"], own.get("apply") or _no_apply, own["over"]
    one_class, together, says_when = (
        len(codes.classes) == 1,
        bool(own.get("apply_together")),
        bool(own.get("turn_over")),
    )

    shifts, bans = codes.chosen, any(codes.chosen)

    def moves(state: State, rules: Rules, seat: int, listed: Row) -> int:
        number = own_moves(state, rules, seat, part(listed, MOVES, MOST_MOVES))
        if bans:
            number = _unbanned(state, seat, part(listed, MOVES, number), shifts)
        if not number:
            if not (together and own_mover(state, rules) == EVERYONE):
                raise PlayError("moves gave no move for the seat whose turn it is.", "Give a pass a move of its own.")
            listed[MOVES], listed[LISTED], listed[LEGAL] = NO_MOVE, 1, bit(NO_MOVE)
        else:
            listed[LISTED] = number
            listed[LEGAL] = as_set(part(listed, MOVES, min(number, 2) if one_class else number))
        return listed[LEGAL]

    def apply(state: State, rules: Rules, seat: int, action: int, dice: Dice, log: Log) -> None:
        own_apply(state, rules, seat, codes.decode(NO_MOVE if seat == CHANCE else action, cards_of(state)), dice, log)

    def passes(state: State, rules: Rules, seat: int) -> bool:
        return bool(own_mover(state, rules) != seat)

    turn_over = own.get("turn_over") or passes

    def round_over(state: State, rules: Rules, seat: int) -> bool:
        if seat == CHANCE or over(state, rules):
            return seat != CHANCE
        if says_when and seat != EVERYONE and not turn_over(state, rules, seat):
            return False
        return bool(rules.players == 1 or own_mover(state, rules) < max(seat, 0))

    return {"moves": moves, "apply": apply, "turn_over": turn_over, "round_over": own.get("round_over") or round_over}


def _no_apply(state: State, rules: Rules, seat: int, move: object, dice: Dice, log: Log) -> None:
    if seat >= CHANCE:  # always, but compiled code needs a way out
        raise PlayError(
            "apply is missing, and mover did not return EVERYONE.", "Add `apply` for the steps of one seat."
        )


def _together(own: Defined, alone: Functions, codes: Codes) -> Functions:
    own_mover, apply_together = own["mover"], own["apply_together"]
    apply_alone, own_round_over, own_turn_over = alone["apply"], alone["round_over"], alone["turn_over"]

    def mover(state: State, rules: Rules) -> int:
        seat: int = own_mover(state, rules)
        return lowest(~chosen(state)[CHOSEN_SEATS]) if seat == EVERYONE else seat

    def apply(state: State, rules: Rules, seat: int, action: int, dice: Dice, log: Log) -> None:
        cells = chosen(state)
        cells[WAS_TOGETHER] = own_mover(frozen(state), rules) == EVERYONE
        if not cells[WAS_TOGETHER]:
            apply_alone(state, rules, seat, action, dice, log)
            return
        cells[CHOICES + seat] = action
        cells[CHOSEN_SEATS] |= bit(seat)
        if cells[CHOSEN_SEATS] == bit(rules.players) - 1:
            choices = part(chosen(frozen(state)), CHOICES, rules.players)
            apply_together(state, rules, codes.decode_all(choices, cards_of(state)), dice, log)
            forget_chosen(state)

    def round_over(state: State, rules: Rules, seat: int) -> bool:
        cells = chosen(state)
        return not cells[CHOSEN_SEATS] and own_round_over(state, rules, EVERYONE if cells[WAS_TOGETHER] else seat)

    def turn_over(state: State, rules: Rules, seat: int) -> bool:
        cells = chosen(state)
        return not cells[CHOSEN_SEATS] and (cells[WAS_TOGETHER] != 0 or own_turn_over(state, rules, seat))

    return {"mover": mover, "apply": apply, "round_over": round_over, "turn_over": turn_over}
