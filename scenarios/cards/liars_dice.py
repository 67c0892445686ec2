"""Liar's Dice with one die each: bid on what both dice show, or challenge the last bid."""

from pydantic import Field

from balance import kit

TITLE = "Liar's Dice"
CREDIT = "A traditional game."


class Rules(kit.Rules):
    sides: int = Field(6, ge=2, le=100, description="Sides of a die.")


class State(kit.State):
    turn: int
    number: int  # the last bid says that at least this many dice show this face
    face: int
    challenged: bool
    die: kit.Row = kit.row("players", seen_by="owner", sides="sides")


class Bid(kit.Move):
    text = "bids {number} of face {face}"
    number: int
    face: int


class Challenge(kit.Move):
    text = "challenges"


def start(state, rules, dice):
    for seat in range(2):
        state.die[seat] = dice.roll(rules.sides)


def mover(state, rules):
    return state.turn


def moves(state, rules, seat):
    for number in 1, 2:
        for face in range(1, rules.sides + 1):
            if (number, face) > (state.number, state.face):
                yield Bid(number, face)
    if state.number:
        yield Challenge()


def apply(state, rules, seat, move, dice, log):
    if isinstance(move, Bid):
        state.number, state.face, state.turn = move.number, move.face, 1 - seat
    else:
        state.challenged = True


def over(state, rules):
    return state.challenged


def winners(state, rules):
    is_true = sum(die == state.face for die in state.die) >= state.number
    return kit.bit(1 - state.turn if is_true else state.turn)


def picture(state, rules):
    dice = [kit.Zone("Die", [die], seat, hidden=True) for seat, die in enumerate(state.die)]
    return kit.Table(dice, f"The bid is {state.number} of face {state.face}." if state.number else "")


def honest(view, moves, dice):
    """Makes the lowest bid on its own face, if that is one of it or the rival bid it too. Otherwise it challenges."""
    state, _, seat = view
    bid = Bid(2 if state.face == state.die[seat] else 1, state.die[seat])
    return bid if bid in moves else moves[-1]


BOTS = [honest]
