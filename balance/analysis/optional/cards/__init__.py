"""How often each card is seen, chosen and left in hand, and what being free to choose it is worth."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from balance.analysis.budget import Budget, Questions, price
from balance.analysis.figures import intervals
from balance.analysis.lineups import differs_in_skill
from balance.analysis.optional import Analysis, Played
from balance.analysis.optional.cards.passing import passed_on
from balance.analysis.optional.cards.watching import Watched, Watching
from balance.engine.choices import GAMES_OFFERED, HELD, IN_GAME, LEFT, SEEN, TURNS_CHOSEN, TURNS_OFFERED
from balance.engine.records import WHOLE_WIN
from balance.model import Scenario
from balance.results import Estimate, Figures, ResultsData
from balance.results.cards import pool_of
from balance.results.sizes import FEWEST_BANNED_GAMES, MOST_WATCHED_GAMES, WIN_CHANGE
from balance.running.runner import Runner
from balance.usercode.faults import GameFault


def add(played: Played, results: ResultsData) -> None:
    scenario = played.scenario
    if "cards" not in results:
        return
    _note_passing(played, results)
    _add_to(results, scenario, played.budget, played.runner, results)
    for variant, figures in zip(scenario.variants, results["variants"], strict=True):
        if not variant.point and differs_in_skill(variant.scenario, scenario):
            own = replace(variant.scenario, analysis_budget=scenario.analysis_budget)
            _add_to(figures, own, Budget(own, figures), played.runner, results)


def _note_passing(played: Played, results: ResultsData) -> None:
    """What is seen in the scenario is taken to hold in its variants."""
    scenario, runner = played.scenario, played.runner
    fields = list(dict.fromkeys(pool["target"] for pool in results["card_pools"]))
    if not fields or len(scenario.sides) == 1 or runner.interrupted:
        return
    passed = runner.call(partial(passed_on, scenario, fields, runner.interpreted))
    for figures in results, *results["variants"]:
        for pool in figures.get("card_pools", ()):
            if pool["target"] in passed:
                pool["passed_on"] = True
        for card in figures.get("cards", ()):
            if (own := pool_of(figures, card)) and own.get("passed_on"):
                card["outlier"] = None


def _add_to(figures: Figures, scenario: Scenario, budget: Budget, runner: Runner, results: ResultsData) -> None:
    cycle, game_price = len(scenario.seatings), price(scenario, budget.game_steps)
    games = max(cycle, budget.games("cards", game_price, MOST_WATCHED_GAMES, cycle))
    watched, _ = runner.run(Watching(scenario, cycle=cycle), games, "Following the cards")
    if not watched or runner.interrupted:
        return
    results.setdefault("card_sample", games)
    offers = np.sum(list(watched.by_chooser.values()), axis=0)
    for card, own, offered in zip(figures["cards"], watched.by_card.tolist(), offers.tolist(), strict=True):
        card["in_game"], card["seen"] = own[IN_GAME] / games, own[SEEN] / games
        card["chosen"] = offered[TURNS_CHOSEN] / offered[TURNS_OFFERED] if offered[TURNS_OFFERED] else None
        card["left_in_hand"] = own[LEFT] / own[HELD] if own[HELD] else None
    if not (scenario.game.codes and any(scenario.game.codes.chosen)):
        return
    try:
        worths = _Bans(scenario, runner, watched, games, game_price).worths(budget)
    except GameFault as fault:
        results["notices"].append(f"Choice worth was left out, since play fails when a card is banned. {fault}")
        return
    if worths is None and figures is results:  # of another level, the report says what is not shown there
        results.setdefault("left_out", {})["choice worth"] = "budget"
    elif worths is not None and not runner.interrupted:
        for number, card in enumerate(figures["cards"]):
            card["choice_worth"] = worths.get(number)


class _Bans:
    """Each card is one question for the budget. It is banned only for those who were seen to choose it."""

    def __init__(self, scenario: Scenario, runner: Runner, watched: Watched, games: int, game_price: float) -> None:
        self.scenario, self.runner = scenario, runner
        self.chooses = {key: counts[:, TURNS_CHOSEN] > 0 for key, counts in watched.by_chooser.items()}
        forks = np.sum([watched.by_chooser[key][:, GAMES_OFFERED] * own for key, own in self.chooses.items()], axis=0)
        names, paths = scenario.card_names, [target.path for target in scenario.targets]
        wanted = [card for card in np.flatnonzero(forks).tolist() if scenario.wants("cards", names[card])]
        targeted = [card for card in wanted if ("cards", names[card], "choice_worth") in paths]
        prices = {card: game_price * forks[card] / games for card in wanted}
        self.questions = Questions(prices, self._pilot, targeted, len(scenario.seatings), game_price)

    def worths(self, budget: Budget) -> dict[int, Estimate] | None:
        """By card. None if the budget is too small."""
        asked = self.questions
        games = budget.games("choice worth", sum(asked.prices.values()) + asked.shared_price, budget.run_games, 1)
        if games < min(FEWEST_BANNED_GAMES, budget.run_games) and not asked.targeted:
            return None
        return self._play(budget.share_out("choice worth", asked)) if asked.prices else {}

    def _pilot(self, first: int, games: int) -> dict[int, list[tuple[Estimate, float]]]:
        found = self._play(dict.fromkeys(self.questions.prices, games), first)
        return {card: [(worth, WIN_CHANGE)] for card, worth in found.items()}

    def _play(self, games: Mapping[int, int], first: int = 0) -> dict[int, Estimate]:
        until = np.zeros(len(self.scenario.cards), np.int64)
        until[list(games)] = [first + own for own in games.values()]
        bans = {key: until * own for key, own in self.chooses.items()}
        job = Watching(self.scenario, bans, cycle=self.questions.cycle)
        watched, _ = self.runner.run(job, int(until.max()), "Banning each card", first)
        sums = watched.bans / [1, WHOLE_WIN, 1, WHOLE_WIN**2, WHOLE_WIN] if watched else np.zeros((len(until), 1))
        return {card: intervals.clustered(*sums[card]) for card in games if sums[card, 0]}


ANALYSIS = Analysis(add)
