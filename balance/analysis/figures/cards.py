"""What each card is worth when it is drawn, and which cards stand apart from the rest. See docs/guide/worth.md.

For a draw that gives a card with chance p, let x be 1 - p if it did and -p if not. The card's draw worth is the sum
over draws of x * (the drawer's share of the win - b), over the sum of p. The baseline b changes only the noise. The
interval is that of a ratio, with each game as one case. A card that was put on top is no chance draw, and has no part.

The pack's spread is estimated from the median distance, so that a broken card does not widen it.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from statistics import median
from typing import Literal, NamedTuple

import numpy as np

from balance.analysis.figures import intervals
from balance.engine.draws import OTHER_BITS, WON_BITS, Draws, RouteSums
from balance.engine.records import WHOLE_WIN
from balance.kit import can
from balance.kit.draws import DRAWERS, EXPECTED, LUCK, ONE_DRAW, PRODUCTS, WON
from balance.kit.layout import Route
from balance.model import Scenario
from balance.results.cards import from_middle, pack_of, ranked
from balance.results.figures import CardFigures, CardPool, Estimate, Figures
from balance.results.sizes import FEWEST_DRAWS, FEWEST_IN_PACK, LEAST_PACK, PACK_SPREADS, together, widened

TO_A_HAND = 10  # a route into a hand gives a card its figure, unless another draws it this many times as often
NORMAL_SPREAD = 1.4826  # a bell curve's standard deviation, over its median distance from the middle


class Pool(NamedTuple):
    """Cards that are drawn in one way, by the same roles."""

    route: Route
    roles: int  # a set


def add_cards(figures: Figures, scenario: Scenario, draws: Draws) -> None:
    cards: list[CardFigures] = [
        {"name": name, "draw_worth": None, "draws": 0, "pool": None, "outlier": None} for name in scenario.card_names
    ]
    worths = {route: _worths(sums) for route, sums in draws.items()}
    pools: dict[Pool, list[CardFigures]] = {}
    for number, (card, route) in enumerate(zip(cards, _usual_routes(scenario, draws), strict=True)):
        if route:
            sums = draws[route].cards[number]
            pools.setdefault(pool := Pool(route, sums[DRAWERS]), []).append(card)
            card["draw_worth"], card["pool"] = worths[route][number], list(pools).index(pool) + 1
            card["draws"] = round((sums[LUCK] + sums[EXPECTED]) / ONE_DRAW)
    figures["cards"], figures["card_pools"] = cards, list(_described(scenario, draws, pools))
    if measured := _measured([each.card for each in ranked(figures)]):
        for card, _ in measured:
            card["outlier"] = _outlier(figures, card, len(measured))
        wide = [together(worth, len(measured)) for _, worth in measured]
        ends = np.array([[abs(w["value"]), max(0, w["low"], -w["high"]), max(w["high"], -w["low"])] for w in wide])
        figures["card_gap"] = intervals.estimate(*np.minimum(ends.max(axis=0), 1))


def _outlier(figures: Figures, card: CardFigures, among: int) -> Literal["strong", "weak"] | None:
    """Its interval must lie outside the pack, and it must differ from ordinary among all the cards compared."""
    worth, pack, apart = card["draw_worth"], pack_of(figures, card), from_middle(figures, card)
    if not (worth and pack and apart) or (wide := widened(apart, among))["low"] <= 0 <= wide["high"]:
        return None
    return "strong" if worth["low"] > max(0, pack[1]) else "weak" if worth["high"] < min(0, pack[0]) else None


def _usual_routes(scenario: Scenario, draws: Draws) -> Iterator[Route | None]:
    """For each card, that which gives it its figure."""
    piles = scenario.game.State._structure.laid_out
    weights = {
        route: draws[route].cards[:, EXPECTED] * (TO_A_HAND if piles[route.target].seen_by in ("owner", "team") else 1)
        for route in scenario.routes
        if route in draws
    }
    for card in range(len(scenario.cards)):
        own = {route: weight[card] for route, weight in weights.items() if weight[card]}
        yield max(own, key=own.__getitem__, default=None)


def _worths(route: RouteSums) -> dict[int, Estimate]:
    """Each is a ratio of sums over games. The baseline is that which makes all of them tightest."""
    sums = route.cards.astype(float)
    first = sums[:, [WON, LUCK, EXPECTED]] / [ONE_DRAW * WHOLE_WIN, ONE_DRAW, ONE_DRAW]
    units = np.array([2**WON_BITS / WHOLE_WIN, 2**OTHER_BITS, 2**OTHER_BITS]) / ONE_DRAW
    products = sums[:, PRODUCTS + np.array([[0, 1, 2], [1, 3, 4], [2, 4, 5]])] * np.outer(units, units)
    # Two imagined games, one won and one lost, keep the baseline of a few games near one half.
    baseline = float(np.clip((products[:, WON, LUCK].sum() + 1) / (products[:, LUCK, LUCK].sum() + 2), 0, 1))
    found = {}
    for card in np.flatnonzero(first[:, EXPECTED]):
        won, luck, expected = first[card]
        worth = (won - baseline * luck) / expected
        weights = np.array([1, -baseline, -worth])
        # A few imagined draws keep a card that was seldom drawn from being certain.
        half = intervals.Z * sqrt(max(0, weights @ products[card] @ weights) + 4 * max(baseline, 1 - baseline) ** 2)
        found[int(card)] = intervals.estimate(*np.clip(worth + np.array([0, -half, half]) / expected, -1, 1))
    return found


def _measured(cards: Sequence[CardFigures]) -> list[tuple[CardFigures, Estimate]]:
    return [(card, card["draw_worth"]) for card in cards if card["draw_worth"] and card["draws"] >= FEWEST_DRAWS]


def _described(scenario: Scenario, draws: Draws, pools: Mapping[Pool, list[CardFigures]]) -> Iterator[CardPool]:
    piles, worths = scenario.game.State._structure.laid_out, {p: [w for _, w in _measured(c)] for p, c in pools.items()}
    # Worths average 0 over a pile, but one far outlier drags all the others the other way.
    middles = {p: median(w["value"] for w in own) if len(own) >= FEWEST_IN_PACK else 0 for p, own in worths.items()}
    for pool in pools:
        route, middle = pool.route, middles[pool]
        reach = _reach([(w, middles[other]) for other in pools if other.route == route for w in worths[other]])
        own_pile = piles[route.source].by_seat or len(scenario.sides) == 1
        yield {
            "source": route.source if route.number is None else f"{route.source} {route.number + 1}",
            "target": route.target,
            "roles": [role for number, role in enumerate(scenario.roles) if can(pool.roles, number)],
            "drawn_through": own_pile and 2 * draws[route].emptied > draws[route].games,
            "middle": middle,
            "pack": [middle - reach, middle + reach] if reach else None,
        }


def _reach(worths: Sequence[tuple[Estimate, float]]) -> float | None:
    """How far an ordinary card may lie from its pool's middle. Chance's part of their spread is taken out."""
    if len(worths) < FEWEST_IN_PACK:
        return None
    spread = NORMAL_SPREAD * median(abs(worth["value"] - middle) for worth, middle in worths)
    chance = median((worth["high"] - worth["low"]) / 2 / intervals.Z for worth, _ in worths)
    return max(LEAST_PACK, PACK_SPREADS * sqrt(max(0, spread**2 - chance**2)))
