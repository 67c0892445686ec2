"""Explores a space that is too large to play in full: with Optuna, and then step by step from the best found."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack

from balance.analysis.tune.evaluation import Evaluation
from balance.analysis.tune.space import Point, SearchSpace

AT_ONCE = 10  # fixed, so that the number of threads cannot steer the search
MOST_SAMPLED = 500  # each of Optuna's proposals takes longer than the last

Screen = Callable[[Sequence[Point]], None]


def explore(space: SearchSpace, budget: int, screen: Screen, seen: Mapping[Point, Evaluation | None]) -> None:
    """Screens up to `budget` points. Screening adds them to `seen`, as None if the rules forbid them."""
    _sample(space, min(budget // 2, MOST_SAMPLED), screen, seen)
    # Optuna finds the region, but seldom leaves a setting exactly as it was, which a small change must.
    spent: set[Point] = set()
    while len(seen) < budget:
        left = [each for point, each in seen.items() if each and point not in spent]
        if not left:
            return
        best = min(left, key=lambda each: each.merit).candidate.point
        fresh = [point for point in dict.fromkeys(space.neighbours(best)) if point not in seen]
        if len(fresh) <= AT_ONCE:
            spent.add(best)
        screen(fresh[: min(AT_ONCE, budget - len(seen))])


def _sample(space: SearchSpace, count: int, screen: Screen, seen: Mapping[Point, Evaluation | None]) -> None:
    import optuna
    from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

    choices: dict[str, BaseDistribution] = {
        each.path: IntDistribution(0, len(each.values) - 1)
        if each.ordered
        else CategoricalDistribution(range(len(each.values)))
        for each in space.settings
    }
    with ExitStack() as afterwards:
        afterwards.callback(optuna.logging.set_verbosity, optuna.logging.get_verbosity())
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        sampler = optuna.samplers.TPESampler(seed=space.base.seed % 2**32, n_startup_trials=max(AT_ONCE, count // 5))
        study = optuna.create_study(sampler=sampler)
        study.enqueue_trial(dict(zip(choices, space.origin, strict=True)))
        for done in range(0, count, AT_ONCE):
            asked = [study.ask(choices) for _ in range(min(AT_ONCE, count - done))]
            points = [tuple(proposal.params[path] for path in choices) for proposal in asked]
            screen(points)
            for proposal, point in zip(asked, points, strict=True):
                study.tell(proposal, _loss(seen[point], len(choices)))


def _loss(evaluation: Evaluation | None, largest: int) -> float:
    """One number in the order of `Evaluation.merit`, with forbidden points last. The sampler uses only the order."""
    if evaluation is None:
        return largest + 4
    broken, miss, size, _ = evaluation.merit
    return largest + 1 + broken + miss / (1 + miss) if broken or miss else size
