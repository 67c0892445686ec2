"""Monte Carlo tree search, for any game.

Each simulation starts from a fresh guess at the secrets, follows the tree, and has the default bot play on. A node
stands for all that its mover knows: the public moves so far, and what it sees. So the search is over information sets
(Cowling, Powley and Whitehouse, 2012), and each seat of a simultaneous step chooses apart from the others.
"""

from typing import Annotated, Any, NamedTuple

from pydantic import Field

from balance.bots import root, searching, tree
from balance.bots.searching import MOST_STEPS, offered, options_of, payoff
from balance.bots.tree import ACTION, FIRST_EDGE, OUTCOME, Tree
from balance.engine import step
from balance.engine.code import game_code
from balance.engine.imagined import imagination, observer
from balance.engine.players import random_bot
from balance.engine.step import CHOICES, DICE_CELLS, ROLLS, STREAMS, Play
from balance.kit import CHANCE, Dice, Row, State, View, bit, each
from balance.kit.actions import MOST_ACTIONS
from balance.kit.bot import Bot
from balance.kit.cells import give_back, room
from balance.kit.dice import MOST_SIDES
from balance.kit.events import NoteLog
from balance.kit.game import Game
from balance.kit.layout import CHOSEN_SEATS, SEES_ALL, WAS_TOGETHER
from balance.kit.moves import ACTION as CLASS
from balance.kit.primitives import HASH_FACTOR, SCRATCH_CELLS, Code, frozen, hash_step, move_list, scratch, spare_state
from balance.kit.rules import MOST_PLAYERS
from balance.kit.turns import chosen

Simulations = Annotated[int, Field(ge=1, le=1_000_000)]

COST = 4000
MOST_DEPTH = 200  # choices of one simulation within the tree
NODE, EDGE, SEAT, PATH_CELLS = range(4)  # for each of those
POINT = 1024  # a point of score, as a whole number
MOST_POINTS = 2.0**28


def bot(game: Game) -> Bot:
    code, default = game_code(game), searching.default_choice(game)
    helpers = Code(
        default=default,
        at_random=random_bot(game).function,
        imagine=imagination(game),
        observed=observer(game),
        public=_public(game),
        waiting=_is_waiting if game.apply_together else _never,
    )
    hides, has_score, has_bot = game.hides, game.score is not None, bool(game.bots)
    together = game.apply_together is not None

    def mcts(
        view: View,
        legal: Any,
        dice: Dice,
        sides: Row,
        barred: int,
        max_rounds: int,
        peeking: bool,
        simulations: Simulations = 1000,
        score: bool = False,
        guided: bool = True,
    ) -> int:
        """Searches a tree of moves, with `simulations` games in its head for each decision, to win or for `score`.
        If `guided`, the default bot plays those games out, and otherwise they end at random.
        """
        state, listed, loans = spare_state(view.state), move_list(code), scratch(view.state, 1)
        options, loans[0] = offered(legal, scratch(state, MOST_ACTIONS), listed), 0
        grown = tree.plant(loans, simulations * (view.rules.players if together else 1), len(options), not hides)
        players = Playouts(helpers, view.seat, barred, guided and has_bot, grown)
        play = step.new_play(code, state, view.rules, players, scratch(state, DICE_CELLS), listed)
        reader = SEES_ALL if peeking else view.seat
        search = Search(play, view, options, reader, sides, dice.round, max_rounds, hides, score and has_score)
        action = run(search, grown, simulations, dice)
        give_back(loans)
        return action

    return searching.bot(mcts, game, COST, "simulations")


def _is_waiting(state: State) -> bool:
    return chosen(state)[CHOSEN_SEATS] != 0


def _never(state: State) -> bool:
    return False


def _public(game: Game) -> Any:
    """Gives what everyone has seen of the move just made."""
    masks, together = tuple(game.codes.public) if game.codes else (-1,), game.apply_together is not None
    open_moves = len(set(masks)) == 1

    def public(state: State, action: int) -> int:
        if together and (chosen(state)[CHOSEN_SEATS] or chosen(state)[WAS_TOGETHER]):
            return 0
        return action if open_moves else action & masks[action & CLASS]

    return public


class Playouts(NamedTuple):
    """The `Players` beyond the tree."""

    helpers: Any
    thinker: int
    bar: int
    guided: bool  # by the default bot
    tree: Tree

    def barred(self, seat: int) -> int:
        return self.bar if seat == self.thinker else 0

    def mistakes(self, seat: int) -> int:
        return 0

    def ask(self, view: View, allowed: Any, dice: Dice) -> int:
        helpers = self.helpers
        action: int = (
            helpers.default(view, allowed, dice) + 0 if self.guided else helpers.at_random(view, allowed, dice)
        )
        tree.mark(self.tree, view.seat, action)
        return action


class Search(NamedTuple):
    """What all the simulations of one decision share."""

    play: Play  # where they are played
    start: View
    options: Row
    reader: int  # the seat for which states are imagined
    sides: Row
    round: int
    max_rounds: int
    hides: bool
    for_score: bool


def run(search: Search, grown: Tree, simulations: int, dice: Dice) -> int:
    state = search.play.state
    seed, key, path = scratch(state, 4), scratch(state, 2), scratch(state, MOST_DEPTH * PATH_CELLS)
    values = scratch(state, MOST_PLAYERS)
    for word in range(4):
        seed[word] = dice.roll(MOST_SIDES)
    for simulation in range(simulations):
        step.set_key(key, simulation, 0, seed)
        tree.begin(grown, key[0])
        depth, certain_from, winners = simulate(search, step.on_key(search.play, key), grown, path)
        _value(search, winners, values)
        for at in range(PATH_CELLS * (depth - 1), -1, -PATH_CELLS):
            tree.update(grown, path[at + NODE], path[at + EDGE], path[at + SEAT], values[path[at + SEAT]])
        if _prove(search, grown, path, depth, certain_from, winners):
            return root.surest(grown, path[NODE], search.sides, search.start.seat)
    return root.likeliest(grown, path[NODE], search.sides, search.start.seat)


def simulate(search: Search, play: Play, grown: Tree, path: Row) -> tuple[int, int, int]:
    """Plays one game. Returns the choices on its path, the first from which its end is certain, and who won."""
    view, helpers, seen = search.start, play.players.helpers, frozen(play.state)  # type: ignore[attr-defined]
    helpers.imagine(play.state, view.state, play.rules, search.reader, Dice(play.key, play.slots, 0, 0))
    log, spare = NoteLog(scratch(seen, SCRATCH_CELLS), room(0), room(0)), scratch(seen, MOST_ACTIONS)
    seat, options, round_, play.slots[0] = view.seat, search.options, search.round, 0
    depth, history, leaves = 0, 0, False
    certain_from = MOST_DEPTH if search.hides or search.for_score else 0
    for _ in range(MOST_STEPS):
        action = options[0]
        if len(options) > 1:
            # Until chance or a secret comes in, the moves so far say where the game is.
            sight = helpers.observed(seen, seat) if depth and certain_from else 0
            node = tree.node_for(grown, hash_step(history, sight + seat, HASH_FACTOR))
            leaves |= not grown.nodes[node + FIRST_EDGE] or depth + MOST_PLAYERS >= MOST_DEPTH
            if grown.nodes[node + FIRST_EDGE]:
                edge = tree.choose(grown, node, options, seat, search.sides, not depth)
            else:
                usual, firm = _usual(play, round_, seat)
                edge = tree.expand(grown, node, options, usual, firm)
            if not edge:  # the tree is full
                action = options[Dice(play.key, play.slots, 0, round_).roll(len(options)) - 1]
                leaves = True
            else:
                action, at, depth = grown.edges[edge + ACTION], PATH_CELLS * depth, depth + 1
                path[at + NODE], path[at + EDGE], path[at + SEAT] = node, edge - grown.nodes[node + FIRST_EDGE], seat
                if grown.edges[edge + OUTCOME]:
                    return depth, certain_from, grown.edges[edge + OUTCOME] - 1
        drawn = play.slots[STREAMS * seat + ROLLS]
        ends = step.act(play, round_, seat, action, True, log)
        if drawn != play.slots[STREAMS * seat + ROLLS]:
            certain_from = max(certain_from, depth)
        if step.is_over(play):
            return depth, certain_from, play.game.winners(seen, play.rules)
        if ends:
            step.end_round(play)
            round_ += 1
            if round_ > search.max_rounds:
                return depth, MOST_DEPTH, 0
        if leaves and not helpers.waiting(seen):  # so that the seats of a simultaneous step are searched alike
            seat, _, action = step.next_move(play, round_)
            winners = step.rollout(play, round_, seat, action, search.max_rounds, MOST_STEPS, log)  # type: ignore[arg-type]
            return depth, MOST_DEPTH, winners if winners or step.is_over(play) else _leaders(search, play)
        history = hash_step(history ^ history >> 31, helpers.public(seen, action) + 1, HASH_FACTOR)
        seat, spare[0] = play.game.mover(seen, play.rules), 0
        if seat == CHANCE:
            options = spare[:1]
        else:
            options = options_of(play.game, seen, play.rules, seat, play.players.barred(seat), spare, play.listed)
    return depth, MOST_DEPTH, 0


def _usual(play: Play, round_: int, seat: int) -> tuple[int, bool]:
    """What would be played beyond the tree, and whether that is so without dice."""
    drawn = play.slots[STREAMS * seat + CHOICES]
    legal = step.legal_actions(play.game, frozen(play.state), play.rules, seat, play.listed)
    return step.decide(play, round_, seat, legal, True), drawn == play.slots[STREAMS * seat + CHOICES]


def _leaders(search: Search, play: Play) -> int:
    """Those who are taken to win a game that was too long to finish. Nobody, if all are level."""
    best, leaders = 0.0, 0
    for side in search.sides:
        total = 0.0
        for seat in each(side):
            total += play.game.standing(frozen(play.state), play.rules, seat)
        if not leaders or total > best:
            best, leaders = total, 0
        leaders |= side if total == best else 0
    return 0 if leaders == bit(play.rules.players) - 1 else leaders


def _value(search: Search, winners: int, values: Row) -> None:
    """What the game just played is worth to each seat."""
    play = search.play
    for side in search.sides:
        total = 0.0
        for seat in each(side if search.for_score else 0):
            state, rules = frozen(play.state), play.rules
            total += (
                play.game.score(state, rules, seat) if step.is_over(play) else play.game.standing(state, rules, seat)
            )
        for seat in each(side):
            points = int(max(-MOST_POINTS, min(total, MOST_POINTS)) * POINT)
            values[seat] = points if search.for_score else payoff(winners, search.sides, seat)


def _prove(search: Search, grown: Tree, path: Row, depth: int, certain_from: int, winners: int) -> bool:
    """Marks each move whose end is now certain, as Winands and others do (2008). Returns whether the root's is."""
    for at in range(PATH_CELLS * (depth - 1), PATH_CELLS * certain_from - 1, -PATH_CELLS):
        winners = tree.prove(grown, path[at + NODE], path[at + EDGE], winners, search.sides, path[at + SEAT])
        if winners < 0 or not at:
            return winners >= 0
    return False
