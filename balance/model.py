"""A validated scenario: all that the engine needs, and nothing left to check."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, cast

from balance.kit.bot import PEEKS, Bot, Parameter
from balance.kit.cards import Card, cost_column
from balance.kit.columns import card_table
from balance.kit.courses import Course
from balance.kit.game import Game
from balance.kit.layout import Route, routes
from balance.kit.lineups import LONGEST_CYCLE, lineups
from balance.kit.roles import Lineup, roles_of
from balance.kit.rules import Rules
from balance.results import CheckName
from balance.results.checks import check_of
from balance.results.strategy import Strategy

MOST_PERMUTED = 6  # above this many sides, every order would be too many seatings
PYTHON_COST = 200  # roughly how many compiled games one game of plain Python takes
ROLE = "role"  # a player's setting, unless its bot has a parameter of this name

Seating = tuple[int, ...]  # the player in each seat
Written = dict[str, Any]  # the settings that were given, under their proper names, with their text read


@dataclass(frozen=True)
class Player:
    name: str
    bot: Bot
    parameters: Mapping[str, Parameter]  # all of the bot's, defaults filled in
    mistakes: float = 0.0
    barred: int = 0  # actions that it may take only when nothing else is legal; set by an analysis
    role: str = ""  # unless it takes each in turn, or the game has none

    @property
    def strategy(self) -> Strategy:
        return Strategy.of(self.bot.name, self.parameters, self.mistakes, self.barred)

    @property
    def settings(self) -> dict[str, bool | int | float | list[str]]:
        """Its parameters as JSON data."""
        return {name: list(value) if isinstance(value, tuple) else value for name, value in self.parameters.items()}

    @property
    def peeks(self) -> bool:
        """Whether it sees every secret. If so, that is among its parameters."""
        return PEEKS in self.parameters and PEEKS not in self.bot.defaults

    @property
    def cost(self) -> int:
        """Roughly how many plain games a game with this player takes."""
        if (budget := self.bot.budget) is None:
            return self.bot.cost
        return max(2, int(self.bot.cost * cast(int, self.parameters[budget]) / cast(int, self.bot.defaults[budget])))


@dataclass(frozen=True)
class Variant:
    name: str
    patch: Mapping[str, Any]  # what differs from the base, as JSON data
    scenario: "Scenario"
    point: Mapping[str, Any] = field(default_factory=dict)  # path -> value; empty for a named variant


@dataclass(frozen=True)
class Skipped:
    """A point of a sweep that the rules forbid."""

    name: str
    point: Mapping[str, Any]
    reason: str


@dataclass(frozen=True)
class Target:
    name: str  # its path as a scenario writes it, such as "seats.1.win_rate"
    path: tuple[str | int, ...]  # keys and indexes, from 0, that lead to an estimate or number in the results
    share: bool  # whether the figure is a fraction, to be shown as a percentage
    min: float | None = None
    max: float | None = None
    analysis: str | None = field(default=None, compare=False)  # the one that gives its figure, if one does


@dataclass(frozen=True)
class TunableSetting:
    values: tuple[Any, ...]
    checks: tuple[CheckName, ...]  # those on which it bears


class Cycle(NamedTuple):
    """For each game of a cycle, who sits where."""

    seatings: list[Seating]
    lineups: list[Lineup]  # each is empty if the game has no roles
    complete: bool = True  # false if the lineups are a sample


@dataclass(frozen=True, eq=False)
class Scenario:
    game: Game
    rules: Rules  # with roles, those of one lineup; `in_game` has the right ones for any game
    players: tuple[Player, ...]
    name: str  # the stem of the output files
    file: str | None  # the path as the user gave it
    folder: Path  # where the scenario's Python files are looked for
    # Every setting with its default filled in, as JSON data that loads as this scenario again.
    settings: Mapping[str, Any]
    # The settings as they were written, without defaults. Changes patch these, so that defaults follow.
    written: Written = field(repr=False)
    title: str
    seating: Literal["all", "rotate", "fixed"]
    games: int  # as asked; a run rounds it up to whole cycles of seatings
    seed: int
    max_rounds: int
    seconds_per_turn: float
    analyses: tuple[str, ...]
    precision: float | None  # the half-width to play for; `games` is then the most to play
    analysis_budget: int | None  # the steps of play that the analyses share; None for the usual
    variants: tuple[Variant, ...] = ()  # the named ones, then the points of the sweep
    sweep: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)  # path -> values
    skipped: tuple[Skipped, ...] = ()
    targets: tuple[Target, ...] = ()
    tune: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)  # path -> values
    tunable: Mapping[str, TunableSetting] = field(default_factory=dict)  # by path: what the game declares worth trying
    overrides: Mapping[str, str] = field(default_factory=dict)  # those it was loaded with, as `--set` takes them
    sheets: frozenset[Path] = frozenset()  # the files that its cards, and its variants', were read from
    only_targets: bool = False  # whether the figures that no target names may be left out
    notices: tuple[str, ...] = ()  # on input that is legal, but probably not what was meant
    plain: bool = False  # whether the command has fallen back to plain Python for all of users' code
    rules_for: Callable[[Lineup], Rules] | None = field(default=None, repr=False)  # if the game has roles

    @property
    def has_users_code(self) -> bool:
        return not self.game.trusted or not all(player.bot.trusted for player in self.players)

    @property
    def interpreted(self) -> bool:
        """Whether it plays as plain Python even without --interpret."""
        return self.plain and self.has_users_code

    @property
    def slowdown(self) -> int:
        return PYTHON_COST if self.interpreted else 1

    @property
    def cost(self) -> int:
        return max(player.cost for player in self.players) * self.slowdown

    @property
    def turn_cost(self) -> int:
        """Roughly how many turns of a plain game one of its turns takes, with these players."""
        return self.cost * self.game.weight

    @property
    def match_key(self) -> tuple[str, tuple[Strategy, ...], tuple[str, ...]]:
        """Equal for two scenarios of one game whose rules are the same and whose players are alike, in order."""
        strategies = tuple(player.strategy for player in self.players)
        return self.rules.model_dump_json(), strategies, tuple(player.role for player in self.players)

    def wants(self, *path: str | int) -> bool:
        """Whether an analysis should work out this part of the results."""
        return not self.only_targets or any(target.path[: len(path)] == path for target in self.targets)

    @property
    def seat_names(self) -> list[str]:
        named, count = self.game.seats, len(self.players)
        return [*named, *(f"Seat {seat + 1}" for seat in range(len(named), count))][:count]

    @property
    def seat_rules(self) -> list[str]:
        """Those with a value for each seat, which a rule says with its Tunable or in its description."""
        found = []
        for name, info in self.game.Rules.model_fields.items():
            rule = info.alias or name
            value = self.settings["rules"].get(rule)
            fits = isinstance(value, dict) or (isinstance(value, list) and len(value) == len(self.players))
            described = re.search(r"\b(a|each|every|some|per|by) seat", info.description or "", re.IGNORECASE)
            if (fits and described) or f"rules.{rule}.1" in self.tunable:
                found.append(rule)
        return found

    def in_game(self, index: int) -> Self:
        """The scenario with the rules of this game's lineup."""
        if self.rules_for is None:
            return self
        rules = self.rules_for(self.lineups[index % len(self.lineups)])
        if id(rules) not in self._by_rules:
            other = replace(self, rules=rules)
            vars(other).update(cycle=self.cycle, _by_rules=self._by_rules)
            self._by_rules.setdefault(id(rules), other)
        return self._by_rules[id(rules)]

    @cached_property
    def _by_rules(self) -> dict[int, Self]:
        return {id(self.rules): self}

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_by_rules"}

    def seated(self, index: int) -> Self:
        """The scenario with its players fixed in the seats, and the roles, that they have in this game."""
        players = tuple(self.players[player] for player in self.seatings[index % len(self.seatings)])
        if lineup := self.lineups[index % len(self.lineups)]:
            players = tuple(replace(player, role=role) for player, role in zip(players, lineup, strict=True))
        return replace(self.in_game(index), players=players, seating="fixed", variants=())

    @cached_property
    def roles(self) -> tuple[str, ...]:
        """Those that are played, in the game's order."""
        played = {role for lineup in self.lineups for role in lineup}
        return tuple(role for role in roles_of(self.rules) or () if role in played)

    @cached_property
    def cards(self) -> Sequence[Card]:
        return card_table(self.rules) or ()

    @property
    def cost_column(self) -> str | None:
        return cost_column(type(self.cards[0])) if self.cards else None

    @property
    def targets_cards(self) -> bool:
        return any(check_of(target.name) == "cards" for target in self.targets)

    @property
    def card_names(self) -> list[str]:
        return [card.name for card in self.cards]

    @cached_property
    def routes(self) -> list[Route]:
        """The ways in which a card could be drawn for a seat."""
        return routes(self.game.State._structure, self.rules, self.game.teams.values())

    @cached_property
    def course(self) -> Course | None:
        return self.game.course(self.rules) if self.game.course else None

    @cached_property
    def teams(self) -> dict[str, tuple[int, ...]]:
        """Each team that is at the table, with its seats."""
        teams = self.course.teams if self.course else self.game.teams
        seated = {name: tuple(seat for seat in seats if seat < len(self.players)) for name, seats in teams.items()}
        return {name: seats for name, seats in seated.items() if seats}

    @cached_property
    def sides(self) -> list[tuple[int, ...]]:
        """The seats that win or lose together."""
        teams = list(self.teams.values())
        alone = [(seat,) for seat in range(len(self.players)) if not any(seat in team for team in teams)]
        return teams + alone

    @property
    def has_leader(self) -> bool:
        """Whether there are rivals, and a standing that says who is ahead."""
        measured = self.course.has_standing if self.course else self.game.standing is not None
        return measured and len(self.sides) > 1

    @property
    def seatings(self) -> list[Seating]:
        return self.cycle.seatings

    @property
    def lineups(self) -> list[Lineup]:
        return self.cycle.lineups

    @cached_property
    def cycle(self) -> Cycle:
        """Each seating, under each lineup. Players who name no role take those that nobody names, if there are any."""
        seatings, named = self._seatings(self.seating), [player.role for player in self.players]
        if not (roles := roles_of(self.rules)):
            return Cycle(seatings, [()] * len(seatings))
        free = tuple(role for role in roles if role not in named) or tuple(roles)
        fills, complete = lineups(free, named.count(""), LONGEST_CYCLE // len(seatings))
        if not complete and self.seating == "all":  # more lineups matter more than more orders of the players
            seatings = self._seatings("rotate")
            fills, complete = lineups(free, named.count(""), LONGEST_CYCLE // len(seatings))
        entries = [(seating, iter(fill)) for fill in fills for seating in seatings]
        by_seat = [tuple(named[player] or next(fill) for player in seating) for seating, fill in entries]
        return Cycle(seatings * len(fills), by_seat, complete)

    def _seatings(self, kind: str) -> list[Seating]:
        """Teams swap sides, and each member keeps its place in its team."""
        sides = self.sides if len(self.sides) > 1 else [(seat,) for seat in range(len(self.players))]
        if kind == "fixed" or len({len(side) for side in sides}) > 1:
            orders = [tuple(sides)]
        elif kind == "all" and len(sides) <= MOST_PERMUTED:
            orders = list(permutations(sides))
        else:
            orders = [(*sides[turn:], *sides[:turn]) for turn in range(len(sides))]
        seats = sum(sides, ())
        return [tuple(p for _, p in sorted(zip(seats, sum(order, ()), strict=True))) for order in orders]
