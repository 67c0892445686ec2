"""Counted and simulated answers, against published figures and against going through every case."""

import operator
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import balance
from balance.chances import answer, counting, sampling
from balance.chances.deck import Deck
from balance.chances.question import read_question
from balance.scenario.cards.sheet import Column, Entry

QUICK = settings(max_examples=120, derandomize=True, deadline=None, database=None)
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "%": lambda a, b: a % b if b else 0}
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "is not": operator.ne}
LOGIC = {"and": lambda a, b: a and b, "or": lambda a, b: a or b}


def one(text, cards=None, draw=None):
    [found], _ = answer([text], cards, draw)
    return found


def shares(weights):
    total = sum(weights.values())
    return {value: Fraction(weight, total) for value, weight in weights.items()}


def test_the_reference_figures(deck):
    assert balance.odds("9d4 > 6d6").chance[0] == pytest.approx(0.5731441, abs=5e-8)
    assert balance.odds("4d6kh3")["mean"][0] == 15869 / 1296
    hands = balance.odds("count(name is under the sea) >= 1", "count(type is land) is 2-4", cards=deck, draw=7)
    assert hands.chance[0] == pytest.approx(0.3994996, abs=5e-8)
    assert hands.chance[1] == pytest.approx(0.774567, abs=5e-7)


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("set(rank) is 4", 624),
        ("set(rank) is 3 and distinct(rank) is 2", 3744),
        ("set(suit) is 5", 5148),
        ("run(rank) is 5", 9 * 4**5),  # the ace is low
        ("run(rank) is 5 and distinct(suit) is 1", 36),
        ("count(suit is hearts and rank is ace or 10 or jack or queen or 13) is 5", 1),
    ],
)
def test_poker_hands(text, hands):
    assert one(text, "standard", 5).chance == Fraction(hands, comb(52, 5))


def test_exploding_dice_are_right_far_into_the_tail():
    assert one("20d6!").mean == pytest.approx(84, rel=1e-14)
    assert one("d6!").spread == pytest.approx(10.64**0.5, rel=1e-14)
    assert float(one("d6! > 90").chance) == pytest.approx(6.0**-15, rel=1e-9, abs=0)
    assert one("d6! % 6 is 0").chance == 0
    assert float(one("2d4!kh1 > 8").chance) == pytest.approx(1 - (15 / 16) ** 2, rel=1e-14)


# An expression is drawn as its text, its pools, and a function of the hand and an iterator over the pools' totals.
def joining(operations, left, right):
    def join(sign, a, b):
        return f"({a[0]} {sign} {b[0]})", a[1] + b[1], lambda *luck: int(operations[sign](a[2](*luck), b[2](*luck)))

    return st.builds(join, st.sampled_from(sorted(operations)), left, right)


def among(amount, low, other):
    text, pools, value = amount
    wanted = {low, low + 1, low + 2, other}
    return f"{text} is {low}-{low + 2} or {other}", pools, lambda *luck: int(value(*luck) in wanted)


def pool(count, faces, keep):
    keep = max(-count, min(keep, count))
    kept = slice(-keep, None) if keep > 0 else slice(-keep or None)
    totals = [sum(sorted(throw)[kept]) for throw in product(faces, repeat=count)]
    text = f"{count}d{faces}".replace(" ", "") + (f"k{'h' if keep > 0 else 'l'}{abs(keep)}" if keep else "")
    return text, [Counter(totals)], lambda hand, throws: next(throws)


def expressions(terms):
    terms |= st.integers(1, 5).map(lambda number: (str(number), [], lambda *luck: number))
    amounts = terms | joining(ARITHMETIC, terms, terms)
    tests = joining(COMPARISONS, amounts, terms) | st.builds(among, amounts, st.integers(0, 3), st.integers(0, 6))
    return joining(ARITHMETIC, amounts, terms) | tests | joining(LOGIC, tests, tests)


def every_case(expression, hands):
    _, pools, value = expression
    seen = Counter()
    for hand, *throws in product(hands, *(each.items() for each in pools)):
        weight = 1
        for _, ways in throws:
            weight *= ways
        seen[value(hand, (total for total, _ in throws))] += weight
    return shares(seen)


POOLS = st.builds(pool, st.integers(1, 3), st.lists(st.integers(-1, 3), min_size=2, max_size=3), st.integers(-2, 2))


@QUICK
@given(expressions(POOLS))
def test_dice_agree_with_every_throw(expression):
    assert shares(one(expression[0]).weights) == every_case(expression, [()])


def longest_run(values):
    return max((n for n in range(1, 9) for start in values if set(range(start, start + n)) <= set(values)), default=0)


def function(name, column):
    of = {
        "sum": sum,
        "set": lambda values: max(Counter(values).values(), default=0),
        "run": longest_run,
        "distinct": lambda values: len(set(values)),
    }[name]
    return f"{name}({'ab'[column]})", [], lambda hand, _: of([c[column] for c in hand if c[column] is not None])


FUNCTIONS = st.builds(
    function, st.sampled_from(["sum", "set", "run", "distinct"]), st.integers(0, 1)
) | st.sampled_from(
    [
        ("count(a >= 2)", [], lambda hand, _: sum(a >= 2 for a, _ in hand)),
        ("count(b is 1 or a < 0)", [], lambda hand, _: sum(b == 1 or a < 0 for a, b in hand)),
        ("d2", [Counter([1, 2])], lambda _, throws: next(throws)),
    ]
)
KINDS = st.lists(
    st.tuples(st.integers(-1, 4), st.none() | st.integers(0, 3), st.integers(0, 2)), min_size=2, max_size=4
)


def deck_of(kinds):
    columns = [[Entry("" if kind[n] is None else str(kind[n]), kind[n]) for kind in kinds] for n in (0, 1)]
    return Deck([kind[2] for kind in kinds], [Column(["ab"[n]], columns[n].copy) for n in (0, 1)])


@QUICK
@given(expressions(FUNCTIONS), KINDS, st.integers(1, 3))
def test_hands_agree_with_every_deal(expression, kinds, fewest):
    kinds = [*kinds, (2, 1, 2), (3, 2, 1), (1, 0, 1)]
    cards = [(a, b) for a, b, copies in kinds for _ in range(copies)]
    sizes = range(fewest, fewest + 2)
    answers = counting.count(read_question(expression[0], deck_of(kinds), sizes[-1]), sizes)
    assert [shares(each.weights) for each in answers] == [every_case(expression, combinations(cards, n)) for n in sizes]


@pytest.mark.parametrize(
    "text",
    [
        *(f"{name}({column})" for name in ("sum", "set", "run", "distinct") for column in "ab"),
        "set(a) + count(a > 1) - run(b) + d2",
        "4d6kh3 - 3d[0,1,1]kl2",
        "2d4!kh1 % 5",
        "d4 + d4 is 3 or 5-6",
    ],
)
def test_simulation_agrees_with_counting(text, monkeypatch):
    monkeypatch.setattr(sampling, "TRIALS", (20_000,) * 3)
    kinds = [(-1, None, 3), (0, 1, 2), (1, 2, 1), (2, 2, 3), (4, 4, 2), (5, 3, 1), (3, 0, 0)]
    question, sizes = read_question(text, deck_of(kinds), 5), range(2, 6)
    for counted, simulated in zip(counting.count(question, sizes), sampling.simulate(question, sizes), strict=True):
        exact, seen = shares(counted.weights), shares(simulated.weights)
        assert seen.keys() <= exact.keys()
        assert max(abs(seen.get(value, 0) - exact[value]) for value in exact) < 0.014  # four standard errors


def test_what_is_too_large_is_simulated_the_same_each_time():
    found = one("50d100kh25 + 50d100kl25")
    assert found.trials and abs(found.mean - 2525) < 2 * found.mean_margin < 4
    assert found.weights == one("50d100kh25 + 50d100kl25").weights


def test_a_deck_of_the_largest_size(tmp_path):
    sheet = tmp_path / "large.csv"
    sheet.write_text("name,copies,type\n" + "".join(f"c{n},10,{'ab'[n % 2]}\n" for n in range(1000)))
    assert one("count(type is a) is 0", sheet, 40).chance == Fraction(comb(5000, 40), comb(10_000, 40))
    with pytest.raises(balance.BalanceError, match="too large to count, or even to simulate"):
        one("set(name)", sheet, "9000-9050")
