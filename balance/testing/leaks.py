"""The redeal test: dealing again all that a seat cannot see changes neither its legal moves nor its bot's choice."""

import zlib
from copy import deepcopy

import numpy as np

from balance.engine.code import entry, game_code, parameters_of
from balance.engine.imagined import imagination, unimaginable
from balance.engine.step import legal_actions, moves_among, view_of
from balance.kit import Dice, State, Step, count
from balance.kit.cells import cards_of
from balance.kit.dice import mix
from balance.kit.imagining import redeal_cards, redeal_numbers
from balance.kit.layout import reader
from balance.kit.primitives import cells, copy_row, frozen, move_list
from balance.kit.turns import chosen
from balance.model import Scenario

DEALS = 2  # for each position
THINKING = 8  # rollouts or simulations, for a bot that searches


def leak_in(scenario: Scenario, step: Step) -> str | None:
    """What differed, if anything did. The seating must be fixed."""
    game, seat, seed = scenario.game, step.seat, zlib.crc32(step.before._cells.tobytes())
    real = game.choices(step.before, scenario.rules, seat)
    choice = _choice(scenario, step.before, seat, seed) if count(step.legal) > 1 else None
    for deal in range(1, DEALS + 1):
        other = redealt(scenario, step.before, seat, _dice(seed + deal))
        if (moves := game.choices(frozen(other), scenario.rules, seat)) != real:
            differing = [each for each in (*real, *moves) if (each in real) != (each in moves)]
            how = f"whether {differing[0]!r} is legal" if differing else "the order or number of its moves"
            return f"seat {seat}'s moves give a secret away: {how} changes with {_changes(step.before, other)}"
        if choice is not None and (again := _choice(scenario, other, seat, seed)) != choice:
            bot = scenario.players[seat].bot.name
            changes = _changes(step.before, other)
            return f"the bot {bot} uses a secret: it chooses {again!r}, not {choice!r}, with {changes}"
    return None


def _changes(real: State, other: State) -> str:
    secrets = ((name, repr(getattr(other, name))) for name in real._structure.secrets)
    return " and ".join(f"{name}={text:.200}" for name, text in secrets if text != repr(getattr(real, name)))


def redealt(scenario: Scenario, state: State, seat: int, dice: Dice) -> State:
    """Another state that the seat cannot tell from this one."""
    game, other = scenario.game, deepcopy(state)
    if unimaginable(game):  # its secret numbers become 0
        redeal_cards(other, reader(state, seat), dice, False)
        redeal_numbers(cells(other), other._layout, reader(state, seat), dice)
    else:
        imagination(game)(other, state, scenario.rules, seat, dice)
    if game.apply_together:
        copy_row(chosen(other), chosen(state))
    return other


def _choice(scenario: Scenario, state: State, seat: int, seed: int) -> object:
    game, player, own = scenario.game, scenario.players[seat], deepcopy(state)  # the bot may write in its memory
    if player.peeks:
        return None
    listed, parameters = move_list(game), parameters_of(player, scenario)
    legal = legal_actions(game_code(game), frozen(own), scenario.rules, seat, listed)
    if player.bot.budget:
        parameters[player.bot.budget] = THINKING
    options, view = legal if listed is None else moves_among(listed, legal), view_of(own, scenario.rules, seat)
    answer = entry(player.bot, game)(tuple(parameters.values()), view, options, _dice(seed))
    return game.codes.decode(answer, cards_of(own)) if game.codes else answer


def _dice(seed: int) -> Dice:
    return Dice(np.array([mix(seed & 0xFFFFFFFF), 1]).data, np.zeros(1, np.int64).data, 0, 1)
