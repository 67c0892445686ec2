"""The bots that play perfectly. The solver works their choices out before play."""

from collections.abc import Mapping

from balance.bots.searching import default_choice
from balance.exact.policy import ACTION_MASK, Perfect, decision_key, first_of
from balance.kit import Dice, Row, View, can
from balance.kit.actions import MOST_ACTIONS
from balance.kit.game import Game
from balance.model import Player, Scenario


def best_response(game: Game) -> Perfect:
    summary = "Plays perfectly against the other seats' bots, in a game small enough to solve."
    return _perfect(game, "best-response", summary, minimax=False)


def optimal(game: Game) -> Perfect:
    summary = "Plays perfectly against a perfect rival, in a two-player game small enough to solve."
    return _perfect(game, "optimal", summary, minimax=True)


def _perfect(game: Game, name: str, summary: str, minimax: bool) -> Perfect:
    default = default_choice(game)

    def play_perfectly(view: View, legal: int, dice: Dice, choices: Row, starts: Row) -> int:
        action = _looked_up(view, legal, choices, starts)
        return action if action >= 0 else int(default(view, legal, dice))

    def move_perfectly(view: View, moves: Row, dice: Dice, choices: Row, starts: Row) -> int:
        """The solver knows a move by its place in the list."""
        index = _looked_up(view, first_of(min(len(moves), MOST_ACTIONS)), choices, starts)
        return moves[index] if index >= 0 else int(default(view, moves, dice))

    def refusal(peeks: bool) -> tuple[str, str] | None:
        hidden = "secrets, which it would see" if game.has_secrets else "moves that are hidden, which it would see"
        return (f"this game has {hidden}", "Seat mcts, which sees only what a player does.") if game.hides else None

    function = move_perfectly if game.codes else play_perfectly
    return Perfect(
        name, function, {}, summary, game.trusted, prepare=_prepare, refusal=refusal, minimax=minimax, mirrors=minimax
    )


def _looked_up(view: View, legal: int, choices: Row, starts: Row) -> int:
    """Searches the seat's policy. That leaves out the positions where the default bot is right, which give -1."""
    key = decision_key(view.state)
    low, high = starts[view.seat], starts[view.seat + 1]
    while low < high:
        middle = (low + high) // 2
        choice = int(choices[middle])
        if choice & ~ACTION_MASK == key and can(legal, choice & ACTION_MASK):
            return choice & ACTION_MASK
        low, high = (middle + 1, high) if choice < key else (low, middle)
    return -1


def _prepare(scenario: Scenario, player: Player) -> Mapping[str, object]:
    from balance.exact.perfect import policies_for  # not before it is needed, because it loads numba

    return policies_for(scenario, [each is player for each in scenario.players].index(True))
