"""Perfect play: each position's value, the best choices, and those choices as a policy for a bot."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from balance.engine.records import UNFINISHED, WHOLE_WIN, Ints, win_shares
from balance.errors import BalanceError
from balance.exact.assemble import LABEL_MASK, SPAN_MASK, SPAN_SHIFT, TARGET_SHIFT
from balance.exact.endings import Shares
from balance.exact.graph import Graph
from balance.exact.order import Order, order
from balance.exact.policy import ACTION_MASK, Perfect
from balance.exact.resources import DONE, STOP, Controls, Resources, TooLarge
from balance.exact.tokens import DEFAULT, KEY, SEAT_SHIFT
from balance.exact.walker import Walker
from balance.kit import bit, count, lowest
from balance.model import Scenario
from balance.running.threads import Threads

SETTLED = 1e-14  # a loop's values are final once none moves by more
TIE = 1e-12  # values this close are equal
BOTH = 0b11  # seats
MOST_KEPT = 32  # policies

_policies: OrderedDict[Hashable, Ints] = OrderedDict()
_solving = threading.RLock()  # a run's threads all ask for the same policies at once


def free_seats(seated: Scenario, seat: int) -> int:
    """The seats whose choices the perfect player in this one must weigh. Refuses where perfect play has no meaning."""
    bot, players = seated.players[seat].bot, seated.players
    assert isinstance(bot, Perfect)
    if not bot.minimax:
        if sum(player.bot.function is bot.function for player in players) > 1:
            cause = "Only one player can be best-response: each would have to answer the other."
            raise BalanceError(cause, "Seat one, or for two players use optimal.", seated.file)
        return bit(seat)
    if len(players) > 2:
        cause = f"With {len(players)} players perfect play is not unique: one who cannot win still picks who does."
    elif len(seated.sides) < 2:
        cause = "The bot optimal needs two players with opposed interests, and here there is one side."
    else:
        return BOTH
    raise BalanceError(cause, "Use best-response, which plays perfectly against the others' bots.", seated.file)


def perfected(seated: Scenario, free: int, resources: Resources) -> tuple[Graph, Shares]:
    """The graph with the best choices made, and each node's value to the first free seat.

    Alone, it values its share of the win. Against another it values that share minus the other's.
    """
    graph = Graph(walker_for(seated, free, resources), resources)
    first, values = lowest(free), np.zeros(graph.nodes)
    for winners in range(min(UNFINISHED, bit(len(seated.players)))):
        shares = win_shares(seated, winners)
        values[winners] = (shares[first] - (shares[1] if count(free) > 1 else 0)) / WHOLE_WIN
    ordered = order(graph, np.ones(len(graph.labels.move), np.bool_), True)
    signs = np.where(graph.labels.move >> SEAT_SHIFT == first, 1.0, -1.0)
    arguments = graph.spans, graph.edges, ordered, graph.labels.chance, signs, values
    resources.run("finding the best play", _improve, *arguments)
    return graph, values


def walker_for(seated: Scenario, free: int, resources: Resources) -> Walker:
    """Solves for any other perfect players first, so that these resources' limits hold for that too."""
    for seat, player in enumerate(seated.players):
        if isinstance(player.bot, Perfect) and not free & bit(seat):
            policy(seated, seat, resources)
    return resources.compile(lambda: Walker(seated, free, resources.runner.interpreted))


def _improve(
    spans: Ints, edges: Ints, ordered: Order, chance: Shares, signs: Shares, values: Shares, controls: Controls
) -> None:
    """Value iteration, a loop at a time from the last. Endless play is worth 0, which is where values start.

    A choice changes only for a real gain. So ties stay with the default bot, and waiting never replaces winning.
    """
    nodes, groups = ordered
    for group in range(len(groups) - 1):
        controls[DONE], change = group / len(groups), 1.0
        while change > SETTLED and not controls[STOP]:
            change = 0.0
            for place in range(groups[group], groups[group + 1]):
                node, value, loops = nodes[place], 0.0, groups[group + 1] - groups[group] > 1
                at = spans[node] >> SPAN_SHIFT
                end = at + (spans[node] & SPAN_MASK)
                while at < end:
                    taken, label = at, edges[at] >> 1 & LABEL_MASK
                    best = values[edges[at] >> TARGET_SHIFT]
                    loops |= edges[at] >> TARGET_SHIFT == node
                    at += 1
                    while at < end and edges[at] & 1:
                        loops |= edges[at] >> TARGET_SHIFT == node
                        if signs[label] * (values[edges[at] >> TARGET_SHIFT] - best) > TIE:
                            best = values[edges[at] >> TARGET_SHIFT]
                            edges[taken], edges[at] = edges[at] & ~1, edges[taken] | 1
                        at += 1
                    value += chance[label] * best
                if loops:
                    change = max(change, abs(value - values[node]))
                values[node] = value


def policy(seated: Scenario, seat: int, resources: Resources) -> Ints:
    """The choices of the perfect player in this seat wherever they differ from the default bot's, sorted."""
    free = free_seats(seated, seat)
    if free == BOTH:  # it expects a perfect rival, whoever sits there
        mine = seated.players[seat]
        rival = replace(mine, barred=0, role=seated.players[1 - seat].role)
        seated = replace(seated, players=(rival, mine) if seat else (mine, rival))
    # A user's bot keeps its name when it is edited, so the key holds the functions too.
    key = seated.game, seated.match_key, tuple(player.bot.function for player in seated.players), free
    if key not in _policies:
        _policies[key] = _choices(perfected(seated, free, resources)[0])
        if len(_policies) > MOST_KEPT:
            _policies.popitem(last=False)
    return _policies[key]


def _choices(graph: Graph) -> Ints:
    parts, held = [np.zeros(0, np.int64)], 0
    for found in graph.decisions(np.arange(graph.positions), "writing down the best play"):
        actions = graph.labels.move[graph.edges[found.edge] >> 1 & LABEL_MASK] & ACTION_MASK
        parts.append((found.words[:, KEY] | actions)[actions != found.words[:, DEFAULT]])
        held += len(parts[-1])
        if held > 2 * len(parts[0]) + 2**22:  # one decision can follow many positions
            parts = [_distinct(parts)]
            held = len(parts[0])
    return _distinct(parts)


def _distinct(parts: list[Ints]) -> Ints:
    entries: Ints = np.concatenate(parts)
    entries.sort()
    return np.compress(np.diff(entries, prepend=-1) != 0, entries)


def policies_for(scenario: Scenario, player: int) -> dict[str, Ints]:
    """A perfect bot's arguments: one policy for each seat that this player takes, and where each begins."""
    found = [np.zeros(0, np.int64)] * len(scenario.players)
    with _solving, Threads() as runner:
        for seat in range(len(found)):
            cases = [scenario.seated(index) for index, each in enumerate(scenario.seatings) if each[seat] == player]
            if len({case.match_key for case in cases}) > 1:
                cause = "The bot best-response cannot tell in which order its unlike rivals sit."
                raise BalanceError(cause, "Set seating to rotate or fixed.", scenario.file)
            try:
                found[seat] = policy(cases[0], seat, Resources(runner)) if cases else found[seat]
            except TooLarge as error:
                cause = f"The bot {scenario.players[player].bot.name} must solve the game first. {error.cause}"
                raise BalanceError(cause, "Seat lookahead in its place.", scenario.file) from None
    return {"choices": np.concatenate(found), "starts": np.cumsum([0, *map(len, found)])}
