"""What the bots that play ahead have in common. They know a choice as a row of actions, or of moves' codes."""

from collections.abc import Callable
from typing import Any

from balance.engine.code import special_asker
from balance.engine.imagined import NO_REDEAL, unimaginable
from balance.engine.players import default_bot
from balance.engine.step import GameCode, allowed, legal_actions, moves_among
from balance.kit import Dice, Row, Rules, State, View, bit, can, each
from balance.kit.bot import Bot, BotFunction
from balance.kit.cells import part
from balance.kit.game import Game
from balance.model import Player, Scenario
from balance.usercode.frames import is_users

WIN = 1680  # a whole win; it divides evenly among up to eight sides, and by two again
MOST_STEPS = 2000  # of one rollout

Choose = Callable[[View, Any, Dice], int]


def bot(function: BotFunction, game: Game, cost: int, budget: str) -> Bot:
    def refusal(peeks: bool) -> tuple[str, str] | None:
        if peeks or not (secret := unimaginable(game)):
            return None
        return f"it must guess at every secret, and nothing says what '{secret}' could be", NO_REDEAL

    return Bot.of(function, trusted=game.trusted, cost=cost, budget=budget, prepare=_prepare, refusal=refusal)


def _prepare(scenario: Scenario, player: Player) -> dict[str, object]:
    sides = [sum(map(bit, seats)) for seats in scenario.sides]
    return {"sides": sides, "barred": player.barred, "max_rounds": scenario.max_rounds, "peeking": player.peeks}


def default_choice(game: Game) -> Choose:
    """The game's default bot, with its usual parameters, shown only what its seat sees."""
    bot = default_bot(game)
    if not is_users(bot.function) or not (ask := special_asker(bot.function, game)):
        return bot.function
    parameters = tuple(bot.defaults.values())

    def choose(view: View, legal: Any, dice: Dice) -> int:
        return ask(view, legal, dice, parameters, False)

    return choose


def in_a_row(legal: int, spare: Row) -> Row:
    """`spare` has MOST_ACTIONS cells."""
    found = 0
    for action in each(legal):
        spare[found] = action
        found += 1
    return part(spare, 0, found)


def offered(legal: Any, spare: Row, listed: Row | None) -> Row:
    """What a bot has been offered, given its game's `move_list`."""
    if listed is None:
        return in_a_row(legal, spare)
    moves: Row = legal
    return moves


def options_of(
    game: GameCode, state: State, rules: Rules, seat: int, barred: int, spare: Row, listed: Row | None
) -> Row:
    legal = allowed(legal_actions(game, state, rules, seat, listed), barred)
    if listed is None:
        return in_a_row(legal, spare)
    return moves_among(listed, legal)


def payoff(winners: int, sides: Row, seat: int) -> int:
    """The seat's share of the win. No winner is worth half a fair share: less than any win, more than a loss."""
    winning, mine = 0, False
    for side in sides:
        if side & winners:
            winning += 1
            mine |= can(side, seat)
    if winning == 0:
        return WIN // (2 * len(sides))
    return WIN // winning if mine else 0
