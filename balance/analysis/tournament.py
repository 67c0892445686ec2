"""`balance tournament`: each bot alone against a field of each other bot, from every side of the table."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from math import ceil

from balance import bots
from balance.analysis.figures import intervals
from balance.analysis.figures.intervals import average
from balance.analysis.figures.outcomes import Outcomes
from balance.analysis.figures.results import add_bots, finish
from balance.analysis.jobs import schedule
from balance.analysis.jobs.checking import check_compiled
from balance.analysis.jobs.chunks import whole_cycles
from balance.analysis.jobs.schedule import ScheduledMatch
from balance.analysis.jobs.tallies import SQUARES, SUM, Tally
from balance.analysis.lineups import strategy_name
from balance.analysis.run import run
from balance.analysis.run.precision import usual_need
from balance.engine.records import ROUNDS
from balance.errors import BalanceError
from balance.model import Player, Scenario
from balance.results import ResultsData
from balance.results.commands import RankedBot, TournamentMatch
from balance.running.runner import Runner
from balance.scenario.settings import USUAL_GAMES

BY_NAME_ONLY = ("best-response", "optimal")  # they solve the game first, which most games are too large for
OWN_GAMES = 200_000  # for the scenario's own players, unless it says how many
SLOW_EFFORT = 5_000_000  # plain games' worth of time for each match with a slow bot
USUAL_TURNS = 30  # the length of game for which a bot's cost is given
FEWEST_SLOW_GAMES = 40
MOST_GAMES = 10_000_000_000  # in plain games

Pairing = tuple[str, str]  # the bot that plays one side, and the bot that plays all the others
Lineup = tuple[str, ...]  # a bot for each side


def tournament(
    scenario: Scenario, runner: Runner, all_bots: bool = False, slow_games: int | None = None
) -> ResultsData:
    """The results of an ordinary run of the scenario, without its variants, and `ranking` and `tournament`."""
    start, plan = time.perf_counter(), TournamentPlan(scenario, all_bots, slow_games)
    check_compiled(plan.matches(USUAL_TURNS), runner)  # one that is too large is refused before anything is played
    analyses = scenario.analyses if "analyses" in scenario.written else ()  # they can take longer than the matches
    games = scenario.games if "games" in scenario.written or scenario.precision else min(scenario.games, OWN_GAMES)
    results = run(replace(scenario, variants=(), sweep={}, skipped=(), analyses=analyses, games=games), runner)
    tallies: dict[int, Tally] = {}
    try:
        tallies = schedule.tally_all(plan.matches(results["turns"]["mean"]["value"]), runner, "Playing the tournament")
        plan.add(tallies, results)
    except KeyboardInterrupt:
        runner.interrupted = True
        plan.add(tallies, results)
    # Loaded again, these settings count as written, so they must ask for what was played here.
    results["scenario"]["analyses"] = list(analyses)
    if "games" not in scenario.written:
        results["scenario"].pop("games", None)
    return finish(results | {"kind": "tournament"}, scenario, runner, start)


class TournamentPlan:
    """Which bots meet, and in what matches."""

    def __init__(self, scenario: Scenario, all_bots: bool = False, slow_games: int | None = None) -> None:
        self.scenario, self.all_bots, self.slow_games = scenario, all_bots, slow_games
        names, seated = bots.names(scenario.game), {strategy_name(player): player for player in scenario.players}
        general = {name: self._standard(name) for name in names if name not in BY_NAME_ONLY}
        game, own = scenario.game, [bot.name for bot in scenario.game.bots]
        if "mcts" not in own and not (game.codes or game.has_secrets):  # a seed must go on playing their tournaments
            del general["mcts"]
        general = {name: each for name, each in general.items() if not (each.bot.refusal and each.bot.refusal(False))}
        if scenario.plain:  # a bot that thinks would take hours
            general = {name: player for name, player in general.items() if player.cost == 1}
        self.players = general | seated
        self.sides = len(scenario.sides)
        too_few = sum(map(self._can_be_field, seated)) < 2
        self.entrants = list(seated | general if all_bots or too_few else seated)
        self.ladder = [name for name in dict.fromkeys(["random", names[0], "lookahead"]) if name in general]
        if self.sides == 1:
            self.pairings = [(name, name) for name in dict.fromkeys(self.entrants + self.ladder)]
        else:
            steps = [(upper, lower) for rung, upper in enumerate(self.ladder) for lower in self.ladder[:rung]]
            pairs = [(bot, field) for bot, field in permutations(self.entrants, 2) if self._can_be_field(field)]
            self.pairings = list(dict.fromkeys(pairs + steps))
        # With two sides, a bot against a field is the same match as the field against it.
        self.lineups = list(dict.fromkeys(lineup for pairing in self.pairings for lineup in self._lineups(pairing)))

    def _standard(self, name: str) -> Player:
        bot = bots.load(self.scenario.game, name)
        return Player(name, bot, bot.defaults)

    def _can_be_field(self, name: str) -> bool:
        """A bot that answers the others' strategies cannot meet copies of itself."""
        return self.sides <= 2 or self.players[name].bot.mirrors

    def _lineups(self, pairing: Pairing) -> list[Lineup]:
        """The field is all alike, so putting the bot on each side in turn covers every seating."""
        bot, field = pairing
        return [tuple(bot if side == own else field for side in range(self.sides)) for own in range(self.sides)]

    def _seated(self, lineup: Lineup) -> Scenario:
        """Every bot takes every role, whatever the scenario's players name."""
        scenario = self.scenario
        at = {seat: self.players[name] for side, name in zip(scenario.sides, lineup, strict=True) for seat in side}
        players = tuple(replace(at[seat], name=player.name, role="") for seat, player in enumerate(scenario.players))
        return replace(scenario, players=players, seating="fixed", variants=())

    def _games_a_lineup(self) -> float:
        scenario = self.scenario
        if scenario.precision:
            return min(usual_need(scenario.precision) / self.sides, scenario.games / len(self.lineups))
        # The scenario's own default is lowered for its slow bots, which must not hold back the quick ones.
        return (scenario.games if "games" in scenario.written or scenario.plain else USUAL_GAMES) / len(self.lineups)

    def matches(self, turns: float) -> list[ScheduledMatch]:
        """Each on dice of its own, so that their intervals can be combined as independent."""
        matches, first, effort, usual = [], 0, 0, self._games_a_lineup()
        for lineup in self.lineups:
            seated, games = self._seated(lineup), usual
            if seated.cost > seated.slowdown and self.slow_games:
                games = self.slow_games / self.sides
            elif seated.cost > seated.slowdown:
                # A bot that plays ahead has more turns to think on, and further to look, in a longer game.
                each = (
                    seated.slowdown * sum(player.cost for player in seated.players) * max(1, turns / USUAL_TURNS) ** 2
                )
                games = min(usual, max(SLOW_EFFORT / each, FEWEST_SLOW_GAMES) / self.sides)
            matches.append(ScheduledMatch(seated, whole := whole_cycles(ceil(games), len(seated.seatings)), first))
            first, effort = first + whole, effort + whole * seated.cost
        if effort > MOST_GAMES:
            cause = f"The tournament is too large: its {first:,} games count as {effort:,} plain games"
            raise BalanceError(f"{cause}, and the limit is {MOST_GAMES:,}.", "Play fewer.", self.scenario.file)
        return matches

    def add(self, tallies: dict[int, Tally], results: ResultsData) -> None:
        played = {self.lineups[n]: (self._seated(self.lineups[n]), tally) for n, tally in tallies.items()}
        matches = {}
        for pairing in self.pairings:
            with suppress(KeyError):  # interrupted before it was played from every side
                matches[pairing] = _match(pairing, [played[lineup] for lineup in self._lineups(pairing)])
        add_bots(results, [self.players[name] for name in [*self.entrants, *self.ladder]])
        results["ranking"] = self._ranking(matches)
        results["tournament"] = {
            "games": sum(tally.games for tally in tallies.values()),
            "sides": self.sides,
            "entrants": self.entrants,
            "ladder": self.ladder,
            "matches": list(matches.values()),
            "all_bots": self.all_bots,
            "slow_games": self.slow_games,
        }

    def _ranking(self, matches: dict[Pairing, TournamentMatch]) -> list[RankedBot]:
        """Every opponent weighs the same, however many games it played. Empty if a match is missing."""
        ranking: list[RankedBot] = []
        for name in self.entrants:
            fields = [field for bot, field in self.pairings if bot == name and field in self.entrants]
            if any((name, field) not in matches for field in fields):
                return []
            own = [matches[name, field] for field in fields]
            rate = average([match["win_rate"] for match in own])
            ranking.append({"bot": name, "win_rate": rate, "games": sum(match["games"] for match in own)})
        if self.sides == 1:  # where every bot wins in the end, the quickest is best
            ranking.sort(key=lambda entry: matches[entry["bot"], entry["bot"]]["rounds"]["value"])
        return sorted(ranking, key=lambda entry: -entry["win_rate"]["value"])


def _match(pairing: Pairing, played: Sequence[tuple[Scenario, Tally]]) -> TournamentMatch:
    by_side = [Outcomes(scenario, tally.outcomes) for scenario, tally in played]
    rounds = [intervals.mean(t.sums[SUM, ROUNDS], t.sums[SQUARES, ROUNDS], t.games) for _, t in played]
    rates, rivals, leads = [], [], []
    for side, outcomes in enumerate(by_side):
        own = outcomes.sides[side]
        rival = (outcomes.sides.sum(axis=0) - own) / max(1, len(by_side) - 1)
        rates.append(outcomes.share(own))
        rivals.append(outcomes.share(rival))
        leads.append(outcomes.difference(own - rival))
    contested = len(by_side) > 1
    return {
        "bot": pairing[0],
        "field": pairing[1] if contested else None,
        "games": sum(outcomes.games for outcomes in by_side),
        "win_rate": average(rates),
        "field_win_rate": average(rivals) if contested else None,
        "lead": average(leads) if contested else None,
        "no_winner": average([outcomes.share(outcomes.no_winner) for outcomes in by_side]),
        "unfinished": average([outcomes.share(outcomes.unfinished) for outcomes in by_side]),
        "rounds": average(rounds),
    }
