"""Throws the dice that an instruction waits for, or draws its card."""

from balance.games.track.board.events import Detail, note_detail
from balance.games.track.board.program import (
    COUNT,
    DO,
    EXPLOSIONS,
    FACES,
    KEEP,
    LOWEST,
    POOL_WIDTH,
    POOLS,
    SIDES,
    SUBJECT,
    WEIGHTS,
)
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import State
from balance.games.track.board.turn import acting
from balance.games.track.language.effects import Do
from balance.kit import NONE, Dice, Log, Row
from balance.kit.cells import part
from balance.kit.dice import sort_down
from balance.kit.primitives import scratch
from balance.notation.amounts import MOST_DICE


def throw(state: State, rules: Rules, at: int, thrown: Row, dice: Dice, log: Log) -> None:
    """Puts each pool's total, or the card, in `thrown`. The turn's own dice also go in the state's `hand`."""
    seat, do, pools = acting(state), rules.code[at + DO], rules.pools
    if do == Do.draw_card:
        thrown[0] = _card(state, rules, rules.code[at + SUBJECT], dice, log)
        return
    first, held = rules.code[at + POOLS], 0
    for number in range(pools[first]):
        pool = first + 1 + POOL_WIDTH * number
        faces, sides = part(scratch(state, MOST_DICE), 0, pools[pool + COUNT]), pools[pool + SIDES]
        if pools[pool + WEIGHTS] != NONE:
            faces[0] = 1 + dice.pick(part(rules.numbers, pools[pool + WEIGHTS], sides))
        elif len(faces) == 1:
            faces[0] = dice.roll(sides)
        else:
            dice.pool(faces, sides)
        for die in range(len(faces)):
            faces[die] = _face(rules, pool, faces[die])
            note_detail(log, seat, Detail.die, faces[die])
            if do == Do.throw:
                state.hand[held] = faces[die]
                held += 1
        if pools[pool + EXPLOSIONS]:
            _explode(rules, pool, faces, seat, dice, log)
        keep = pools[pool + KEEP]
        thrown[number] = sum(part(faces, len(faces) + keep if keep < 0 else 0, abs(keep) or len(faces)))
    if pools[first] > 1:
        sort_down(part(state.hand, 0, held))


def _card(state: State, rules: Rules, deck: int, dice: Dice, log: Log) -> int:
    card = rules.first_card[deck]
    copies = part(state.cards, card, rules.first_card[deck + 1] - card)
    if not len(log.only_counts()):
        return card + dice.pick(copies)
    # Real dice pick the same card this way, with no branch to guess.
    left = dice.roll(state.cards[len(rules.card_at) + deck])
    for count in copies:
        left -= count
        card += left > 0
    return card


def _face(rules: Rules, pool: int, side: int) -> int:
    listed = rules.pools[pool + FACES]
    return rules.pools[pool + LOWEST] + side - 1 if listed == NONE else rules.numbers[listed + side - 1]


def _explode(rules: Rules, pool: int, faces: Row, seat: int, dice: Dice, log: Log) -> None:
    sides = rules.pools[pool + SIDES]
    for die in range(len(faces)):
        face, left = faces[die], rules.pools[pool + EXPLOSIONS]
        while left and face == _face(rules, pool, sides):
            face, left = _face(rules, pool, dice.roll(sides)), left - 1
            note_detail(log, seat, Detail.die, face)
            faces[die] += face
    sort_down(faces)
