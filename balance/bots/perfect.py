"""The bots that play perfectly. The solver works their choices out before play."""

from collections.abc import Mapping

from balance.engine.players import default_bot
from balance.exact.policy import ACTION_MASK, Perfect, decision_key
from balance.kit import Dice, Row, View, can
from balance.kit.game import Game
from balance.model import Player, Scenario


def best_response(game: Game) -> Perfect:
    summary = "Plays perfectly against the other seats' bots, in a game small enough to solve."
    return _perfect(game, "best-response", summary, minimax=False)


def optimal(game: Game) -> Perfect:
    summary = "Plays perfectly against a perfect rival, in a two-player game small enough to solve."
    return _perfect(game, "optimal", summary, minimax=True)


def _perfect(game: Game, name: str, summary: str, minimax: bool) -> Perfect:
    default = default_bot(game).function

    def play_perfectly(view: View, legal: int, dice: Dice, choices: Row, starts: Row) -> int:
        """Searches the seat's policy, which leaves out the positions where the default bot is right."""
        key = decision_key(view.state)
        low, high = starts[view.seat], starts[view.seat + 1]
        while low < high:
            middle = (low + high) // 2
            choice = int(choices[middle])
            if choice & ~ACTION_MASK == key and can(legal, choice & ACTION_MASK):
                return choice & ACTION_MASK
            low, high = (middle + 1, high) if choice < key else (low, middle)
        return int(default(view, legal, dice))

    return Perfect(name, play_perfectly, {}, summary, game.trusted, prepare=_prepare, minimax=minimax, mirrors=minimax)


def _prepare(scenario: Scenario, player: Player) -> Mapping[str, object]:
    from balance.exact.perfect import policies_for  # not before it is needed, because it loads numba

    return policies_for(scenario, [each is player for each in scenario.players].index(True))
