"""Your own game. This one is Treasure Dive: replace it piece by piece.

Divers take turns. Each either surfaces, to keep what they carry, or draws a card: some gold, or a shark, which takes
all that they carry. When the deck is empty, the most gold kept wins.
"""

from typing import Annotated

from pydantic import Field

from balance import kit
from balance.kit import bit

TITLE = "Treasure Dive"
PLAYERS = 2, 3, 6  # fewest, usual, most
DIVE, SURFACE = 0, 1  # actions are numbers from 0 to 62
KINDS = {"surface": bit(SURFACE)}  # the report says what each kind of action is worth
SHARK = 0  # the other kinds of card are worth 1, 2 and 3 gold


class Rules(kit.Rules):
    """What a scenario can change. `rules.players` comes for free. `balance tune` tries a Tunable's values."""

    sharks: Annotated[int, kit.Tunable(range(2, 13))] = Field(6, ge=0, le=100, description="Shark cards in the deck.")
    treasures: Annotated[int, kit.Tunable(range(2, 21, 2))] = Field(8, ge=1, le=100, description="Cards of each value.")


class State(kit.State):
    """All that a game remembers, as whole numbers and rows of them. Everything starts at 0."""

    turn: int
    deck: kit.Row = kit.row(4)  # how many cards of each kind are left
    carried: kit.Row = kit.row("players")
    kept: kit.Row = kit.row("players")


class Event(kit.Event):
    """What the report counts."""

    robbed = "A shark takes a diver's gold"


def start(state, rules, dice):
    for kind in range(len(state.deck)):
        state.deck[kind] = rules.sharks if kind == SHARK else rules.treasures


def mover(state, rules):
    """Whose turn it is. Seats count from 0."""
    return state.turn


def legal(state, rules, seat):
    """The set of actions to choose from."""
    if state.carried[seat] == 0:
        return bit(DIVE)
    return bit(DIVE) | bit(SURFACE)


def apply(state, rules, seat, action, dice, log):
    """Plays one action. All chance comes from `dice`: roll, chance, pick, pool and draw."""
    if action == SURFACE:
        state.kept[seat] += state.carried[seat]
        state.carried[seat] = 0
    else:
        card = dice.draw(state.deck)
        if card != SHARK:
            state.carried[seat] += card
        elif state.carried[seat] > 0:
            state.carried[seat] = 0
            log.note(Event.robbed, seat)
    state.turn = (seat + 1) % rules.players


def over(state, rules):
    return sum(state.deck) == 0


def score(state, rules, seat):
    """The highest score wins, and a tie is shared. For any other ending, define `winners`."""
    return state.kept[seat]


def careful(view, legal, dice, enough=4):
    """Surfaces with `enough` gold, or before the deck runs out."""
    state, rules, seat = view
    if state.carried[seat] >= enough or sum(state.deck) <= rules.players:
        return SURFACE
    return DIVE


BOTS = [careful]  # the first is the default, and `random` comes for free
