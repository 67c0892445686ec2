"""Adds up each game's uncertain draws, once it is known who won. `kit.draws` lays the tally out."""

from typing import NamedTuple, Self

import numpy as np

from balance.engine.records import Ints
from balance.kit import Row
from balance.kit.cells import part
from balance.kit.draws import (
    BY_SEAT,
    DRAWERS,
    EARLIER,
    EMPTIED,
    EXPECTED,
    GAMES,
    GAMES_EMPTIED,
    KEY_CELLS,
    KINDS,
    LATEST,
    LUCK,
    NO_ROUTE,
    PRODUCTS,
    ROUTES,
    SEATS,
    SUMS,
    WON,
    route_cells,
    settle,
)
from balance.kit.layout import Route
from balance.model import Scenario

# The bits that are dropped from WON, and from the others, before they are multiplied, so that no sum overflows.
WON_BITS, OTHER_BITS = 20, 10


def add_game(tally: Row, shares: Row, outcome: int) -> None:
    """Moves the game's draws into the sums. `shares` has each seat's share of the win, for each outcome."""
    kinds, seats, route = tally[KINDS], tally[SEATS], tally[LATEST]
    while route != NO_ROUTE:
        by_seat = part(tally, route + BY_SEAT, 2 * seats * kinds)
        sums = part(tally, route + route_cells(kinds, seats) - SUMS * kinds, SUMS * kinds)
        for owner in range(seats):
            settle(tally, route, owner)
        for kind in range(kinds):
            won = luck = expected = drawers = 0
            for seat in range(seats):
                at = 2 * kinds * seat + kind
                chance, drawn = by_seat[at], by_seat[at + kinds]
                by_seat[at] = by_seat[at + kinds] = 0
                won += (drawn - chance) * shares[outcome * seats + seat]
                luck, expected, drawers = luck + drawn - chance, expected + chance, drawers | (chance != 0) << seat
            if drawers:
                _add(part(sums, SUMS * kind, SUMS), won, luck, expected, drawers)
        tally[route + GAMES] += 1
        tally[route + GAMES_EMPTIED] += tally[route + EMPTIED] != 0
        earlier = tally[route + EARLIER]
        tally[route + EARLIER] = tally[route + EMPTIED] = 0
        route = earlier
    tally[LATEST] = NO_ROUTE


def _add(sums: Row, won: int, luck: int, expected: int, drawers: int) -> None:
    sums[WON] += won
    sums[LUCK] += luck
    sums[EXPECTED] += expected
    sums[DRAWERS] |= drawers
    won, luck, expected = _rounded(won, WON_BITS), _rounded(luck, OTHER_BITS), _rounded(expected, OTHER_BITS)
    sums[PRODUCTS] += won * won
    sums[PRODUCTS + 1] += won * luck
    sums[PRODUCTS + 2] += won * expected
    sums[PRODUCTS + 3] += luck * luck
    sums[PRODUCTS + 4] += luck * expected
    sums[PRODUCTS + 5] += expected * expected


def _rounded(number: int, bits: int) -> int:
    return number + (1 << bits - 1) >> bits


class RouteSums(NamedTuple):
    games: int  # with an uncertain draw by this route
    emptied: int  # those in which it also took the last card
    cards: Ints  # SUMS for each card, as Python's integers. DRAWERS is a set of the scenario's roles

    def plus(self, other: Self) -> "RouteSums":
        cards = self.cards + other.cards
        cards[:, DRAWERS] = self.cards[:, DRAWERS] | other.cards[:, DRAWERS]
        return RouteSums(self.games + other.games, self.emptied + other.emptied, cards)


class Draws(dict[Route, RouteSums]):
    """The sums of some games, for each route that they used."""

    def __add__(self, other: "Draws") -> "Draws":
        return Draws(self | {route: self[route].plus(sums) if route in self else sums for route, sums in other.items()})


def no_tally() -> Ints:
    """Room for the key alone."""
    return np.zeros(KEY_CELLS, np.int64)


class DrawTally:
    """The row in which a kernel tallies a scenario's draws."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.kinds, self.routes = scenario, len(scenario.cards), scenario.routes
        seats = len(scenario.players)
        self.row = np.zeros(ROUTES + len(self.routes) * route_cells(self.kinds, seats), np.int64)
        self.row[[LATEST, KINDS, SEATS]] = NO_ROUTE, self.kinds, seats

    def taken(self, index: int) -> Draws:
        """Empties it, after games with the lineup of this one."""
        found, scenario = Draws(), self.scenario
        parts = self.row[ROUTES:].reshape(len(self.routes), route_cells(self.kinds, len(scenario.players)))
        for number in np.flatnonzero(parts[:, GAMES]):
            cells = parts[number]
            cards = cells[-SUMS * self.kinds :].reshape(-1, SUMS).copy()
            seats, cards[:, DRAWERS] = cards[:, DRAWERS].copy(), 0
            for seat, role in enumerate(scenario.lineups[index % len(scenario.lineups)]):
                cards[:, DRAWERS] |= (seats >> seat & 1) << scenario.roles.index(role)
            found[self.routes[number]] = RouteSums(int(cells[GAMES]), int(cells[GAMES_EMPTIED]), cards.astype(object))
            cells[:] = 0
        return found
