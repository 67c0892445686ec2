"""What decides who is ahead: the position, or a counter. The greedy bot and the report's leader both go by it."""

from balance.games.track.board.listing import written_effects
from balance.games.track.board.tables import TabulatedRules
from balance.games.track.language.amounts import Amount, Op
from balance.games.track.language.effects import Do, Effect
from balance.kit import NONE


def counter_signs(rules: TabulatedRules) -> dict[str, int]:
    """The counters that win or lose the game, most telling first. 1 says that more is better, and -1 fewer."""
    ends = [(entry.condition, entry.effect) for entry in rules.rolls.meaning if entry.condition]
    parts = (part for effect, _, _ in written_effects(rules) for part in effect.walk())
    ends += [(part.amount, part.parts[0]) for part in parts if part.do == Do.when]
    found = [(name, way, _outcome(effect)) for condition, effect in ends for name, way in _ways(rules, condition)]
    for name, counter in rules.counters.meaning.items():
        found += [(name, 1 if value > counter.start[0] else -1, _outcome(effect)) for value, effect, _ in counter.at]
    signs = {rules.winner.meaning.counter: rules.winner.meaning.sign} if rules.winner.meaning.counter else {}
    for name, way, outcome in sorted(found, key=lambda each: -each[2]):
        if outcome:
            signs.setdefault(name, way * outcome)
    return signs


def _outcome(effect: Effect) -> int:
    kinds = {part.do for part in effect.walk()}
    return bool(kinds & {Do.win, Do.all_win}) - bool(kinds & {Do.out, Do.all_lose})


def _ways(rules: TabulatedRules, condition: Amount) -> list[tuple[str, int]]:
    """The counters that a condition compares with a number, each with the way that it must go to meet that."""
    if condition.op in (Op.both, Op.either):
        return [way for part in condition.parts for way in _ways(rules, part)]
    if condition.op not in (Op.equal, Op.less, Op.at_most):
        return []
    for (counter, bound), way in (condition.parts, -1), (condition.parts[::-1], 1):
        if counter.op == Op.counter and bound.fixed is not None:
            start = rules.counters.meaning[counter.name].start[0]
            return [(counter.name, way if condition.op != Op.equal else 1 if bound.fixed > start else -1)]
    return []


def decider(rules: TabulatedRules) -> str | None:
    """The counter that says who is ahead; "" for the position; None if nothing does."""
    own = [name for name in counter_signs(rules) if not rules.counters.meaning[name].shared]
    judged = rules.has_finish or rules.last_round != NONE
    if judged and (rules.winner.meaning.counter or rules.has_board):
        return rules.winner.meaning.counter
    return own[0] if own else None
