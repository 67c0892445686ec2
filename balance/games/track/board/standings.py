"""What decides who is ahead: the place, or a counter. The greedy bot and the report's leader both go by it."""

from balance.games.track.board.listing import written_parts
from balance.games.track.board.tables import TabulatedRules
from balance.games.track.language.effects import Do, Effect
from balance.kit import NONE
from balance.notation.amounts import Amount, Op


def counter_signs(rules: TabulatedRules) -> dict[str, int]:
    """The counters that win or lose the game, most telling first. 1 says that more is better, and -1 fewer."""
    ends = [(entry.condition, entry.effect) for entry in rules.rolls.meaning if entry.condition]
    ends += [(part.amount, part.parts[0]) for part in written_parts(rules) if part.do == Do.when]
    found = [(name, way, effect) for test, effect in ends if _outcome(effect, {}) for name, way in _ways(rules, test)]
    for name, counter in rules.counters.meaning.items():
        start = rules._every_counter_start[name][0]
        found += [(name, 1 if value > start else -1, effect) for value, effect, _ in counter.at]
    signs = {rules.winner.meaning.counter: rules.winner.meaning.sign} if rules.winner.meaning.counter else {}
    for _ in rules.counters.meaning:  # one counter's `at` may only lead to another
        outcomes = [(name, way, _outcome(effect, signs)) for name, way, effect in found]
        for name, way, outcome in sorted(outcomes, key=lambda each: -each[2]):
            if outcome:
                signs.setdefault(name, way * outcome)
    return signs


def _outcome(effect: Effect, signs: dict[str, int]) -> int:
    """1 for an effect that is good for the player, -1 for a bad one, and 0 if that cannot be told."""
    kinds = {part.do for part in effect.walk()}
    if ending := bool(kinds & {Do.win, Do.all_win}) - bool(kinds & {Do.out, Do.all_lose}):
        return ending
    changes = (part for part in effect.certain if part.do in (Do.gain, Do.lose) and part.subject in signs)
    return next((signs[part.subject] * (1 if part.do == Do.gain else -1) for part in changes), 0)


def _ways(rules: TabulatedRules, condition: Amount) -> list[tuple[str, int]]:
    """The counters that a condition compares with a number, alone or summed, each with the way that it must go."""
    if condition.op in (Op.both, Op.either):
        return [way for part in condition.parts for way in _ways(rules, part)]
    if condition.op not in (Op.equal, Op.less, Op.at_most):
        return []
    for (total, bound), way in (condition.parts, -1), (condition.parts[::-1], 1):
        if total.ops <= {Op.counter, Op.plus} and bound.fixed is not None:
            names = [each.name for each in total.walk() if each.name]
            start = sum(rules._every_counter_start[name][0] for name in names)
            return [(name, way if condition.op != Op.equal else 1 if bound.fixed > start else -1) for name in names]
    return []


def decider(rules: TabulatedRules) -> str | None:
    """The counter that says who is ahead; "" for the place; None if nothing does."""
    own = [name for name in counter_signs(rules) if not rules.counters.meaning[name].shared]
    judged = rules.has_finish or rules.last_round != NONE
    if judged and (rules.winner.meaning.counter or rules.has_board):
        return rules.winner.meaning.counter
    return own[0] if own else None
