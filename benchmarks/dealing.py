"""Two players each play a card and draw another, twelve times, from one deck of cards that all differ."""

from collections.abc import Iterator
from functools import cached_property

from balance import kit


class Rules(kit.Rules):
    kinds: int = 60

    @cached_property
    def cards(self) -> kit.Cards[kit.PlayingCard]:
        return kit.deck(self.kinds)


class State(kit.State):
    turn: int
    points: kit.Row = kit.row("players")
    deck: kit.Pile = kit.pile(seen_by="nobody")
    hand: kit.Piles[kit.PlayingCard] = kit.pile(per="player", seen_by="owner")
    played: kit.Pile = kit.pile()


class Play(kit.Move):
    card: kit.PlayingCard


def start(state: State, rules: Rules, dice: kit.Dice) -> None:
    state.deck.fill(rules.cards)
    for card in range(10):
        state.deck.draw(dice, to=state.hand[card % 2])


def mover(state: State, rules: Rules) -> int:
    return state.turn % 2


def moves(state: State, rules: Rules, seat: int) -> Iterator[Play]:
    for card in state.hand[seat].kinds():
        yield Play(card)


def apply(state: State, rules: Rules, seat: int, move: Play, dice: kit.Dice, log: kit.Log) -> None:
    state.hand[seat].give(move.card, to=state.played)
    state.points[seat] += move.card.rank
    state.deck.draw(dice, to=state.hand[seat])
    state.turn += 1


def over(state: State, rules: Rules) -> bool:
    return state.turn == 24


def score(state: State, rules: Rules, seat: int) -> int:
    return state.points[seat]
