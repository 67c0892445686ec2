"""The figures of one match, whether it was sampled or solved."""

from collections.abc import Callable

from balance.analysis.figures import intervals
from balance.analysis.figures.cards import add_cards
from balance.analysis.figures.outcomes import Outcomes
from balance.analysis.figures.roles import add_roles
from balance.analysis.jobs.tallies import GAMES_WITH_ANY, SQUARES, SUM, Tally
from balance.engine.records import EVENTS, ROUNDS, STUCK, TURNS
from balance.kit.events import EventInfo
from balance.model import Scenario
from balance.results.figures import Estimate, Figures, Length, PlayerFigures, Rounds, SeatFigures


def match_figures(
    outcomes: Outcomes,
    games: int,
    rounds: Rounds,
    turns: Length,
    times: Callable[[int], Estimate],
    share_with: Callable[[int], Estimate],
) -> Figures:
    """The last two give, for an event's number, its times a game and the share of games in which it happens."""
    scenario = outcomes.scenario
    events = counted_events(scenario)
    seats: list[SeatFigures] = [
        {
            "name": scenario.seat_names[seat],
            "win_rate": outcomes.share(outcomes.seats[seat]),
            "blamed": outcomes.share(outcomes.blamed[seat]),
        }
        for seat in range(len(scenario.players))
    ]
    figures: Figures = {
        "games": games,
        "seatings": len(set(scenario.seatings)),
        "seats": seats,
        "teams": [
            {"name": name, "seats": [seat + 1 for seat in team], "win_rate": seats[team[0]]["win_rate"]}
            for name, team in scenario.teams.items()
        ],
        "fair_share": outcomes.total(outcomes.sides.mean(axis=0)) / outcomes.games,
        "seat_gap": outcomes.gap(outcomes.sides),
        "players": _players(outcomes),
        "player_gap": outcomes.gap(outcomes.players) if len(scenario.sides) > 1 else intervals.exactly(0),
        "no_winner": outcomes.share(outcomes.no_winner),
        "blamed_on_chance": outcomes.share(outcomes.outcome == 0),
        "shared_win": outcomes.share(outcomes.shared_win),
        "unfinished": outcomes.share(outcomes.unfinished),
        "stuck": outcomes.share(outcomes.outcome == STUCK),
        "rounds": rounds,
        "turns": turns,
        "minutes": _scaled(turns, scenario.seconds_per_turn / 60),
        "events": {event.name: times(number) for number, event in events.items()},
        "event_details": {
            event.name: {"text": event.text, "part_of": event.part_of, "share_of_games": share_with(number)}
            for number, event in events.items()
        },
    }
    if scenario.course and scenario.course.endings:
        figures["endings"] = [
            {"name": name, "share": share_with(event)} for event, name in scenario.course.endings.items()
        ]
    if scenario.roles:
        add_roles(figures, outcomes)
        for player, own in zip(scenario.players, figures["players"], strict=True):
            own["role"] = player.role or None
    return figures


def sampled_figures(scenario: Scenario, tally: Tally) -> Figures:
    def mean(column: int) -> Estimate:
        every_turn = max(1, tally.sums[SUM, TURNS] / tally.games)  # how often an unseen event might repeat
        return intervals.mean(tally.sums[SUM, column], tally.sums[SQUARES, column], tally.games, every_turn)

    histogram: list[float] = [tally.rounds[length] for length in range(max(tally.rounds) + 1)]
    figures = match_figures(
        Outcomes(scenario, tally.outcomes),
        tally.games,
        {**intervals.length(mean(ROUNDS), tally.rounds), "histogram": histogram},
        intervals.length(mean(TURNS), tally.turns),
        lambda event: mean(EVENTS + event),
        lambda event: intervals.share(tally.sums[GAMES_WITH_ANY, EVENTS + event], tally.games),
    )
    if tally.card_games:
        add_cards(figures, scenario, tally.draws)
    return figures


def counted_events(scenario: Scenario) -> dict[int, EventInfo]:
    """The events that results show, by number."""
    return {number: event for number, event in enumerate(scenario.rules.events(scenario.game.Event)) if event.counted}


def _players(outcomes: Outcomes) -> list[PlayerFigures]:
    blamed = outcomes.by_player(outcomes.blamed)
    return [
        {
            "name": player.name,
            "bot": player.bot.name,
            "parameters": player.settings,
            "mistakes": player.mistakes,
            "win_rate": outcomes.share(outcomes.players[number]),
            "blamed": outcomes.share(blamed[number]),
            "by_seat": outcomes.by_seat(number),
            "action_values": {},
        }
        for number, player in enumerate(outcomes.scenario.players)
    ]


def _scaled(length: Length, factor: float) -> Length:
    mean = intervals.scaled(length["mean"], factor)
    scaled: Length = {"mean": mean, "median": length["median"] * factor, "p95": length["p95"] * factor}
    if ends := length.get("intervals"):
        median, p95 = ([end * factor for end in pair] for pair in (ends["median"], ends["p95"]))
        scaled["intervals"] = {"median": median, "p95": p95}
    return scaled
