"""Each known kind of difference from Python: compiled play agrees, or hands the code over, or refuses it."""

from pathlib import Path

import pytest

from tests.compiler.probes import ENDLESS, PLAIN, RAISES, REFUSED, TOO_LARGE, probe

SETTING = Path(__file__).with_name("setting.py").read_text()

# These must stay compiled.
AGREE = [
    # Names that mean two things
    "return max((s for s in range(5) if s != seat), key=lambda seat: -state.hand[seat])",
    "return digits(sorted((r * 2 + c for r in range(2) for c in range(2)), key=lambda r: -r))",
    "n = 3\nxs = [n for n in range(n)]\nreturn n + sum(half for half in xs) + half(9)",
    "_item = _total = 4\nreturn sum(_item + _total + x for x in state.hand) + _count(1)",
    "len = 2\nreturn sorted(state.hand)[len]",
    # The order in which things run
    "return sum((dice.roll(6) for _ in range(dice.roll(4))), dice.roll(50))",
    "for face in (dice.roll(6) for _ in range(9)):\n    break\nreturn face",
    "for s in (s for s in range(5) if state.two):\n    state.two -= 1\n    state.hand[s] = 0\nreturn s",
    "others = (s for s in range(4) if s != seat)\nreturn max(others, key=lambda s: state.pile[s])",
    "return digits(sorted((dice.roll(6) for _ in range(3)), key=lambda _: dice.roll(9)))",
    "cup = dice\nprint(throw(cup), words(state.hand), state.zero and bump(state), f'{bump(state)}')\nreturn 0",
    # Views and copies
    "odd = state.hand[1::2]\nodd[0] = 9\nput(state.hand[::-2][1:], 8)\nreturn dice.draw(state.pile[::2])",
    "back = state.hand[::-1]\nstate.hand[0] = 9\nreturn digits(back) + digits(WHOLES[::-1])",
    "for i, x in enumerate(reversed(state.hand)):\n    state.hand[3 - i] += x\nreturn digits(reversed(range(1, 9, 3)))",
    "xs, n = [1, 2, 3], 0\nfor x in reversed(xs):\n    xs[0] = 7\n    n = n * 10 + x\nreturn n",
    # What a list holds
    "worth = [0] * 8\nfor a in range(4):\n    worth[a] += state.pile[a] / 16\nreturn worth.index(max(worth))",
    "seen = [False, False]\nseen[0] += 1\nseen[0] += 1\nxs = list(state.hand)\nxs[1] *= 0.5\nreturn seen[0] + xs[1]",
    "xs = list(range(30))\nxs.sort(key=lambda x: x % 3, reverse=True)\nreturn digits(xs[:6])",
    "return len(set(state.hand)) + LONG[state.two] + sum(LONG[3:9])",
    # Enums
    "tile = TILES[state.zero]\nreturn state.hand[tile.colour] + (tile.shape == Shape.ROUND) + BY_SHAPE[tile.shape]",
    "return BY_COLOUR[state.zero] + Colour.BLUE.value + (state.two & ~Trait.FAST) + ~Trait.TOUGH",
    # Numbers
    "return min(state.two, 1.5, True) + max(state.minus, state.zero > 0) + max(*(state.two, 7)) + int(-2.5)",
    "return int(state.two > 1) + min(int(BYTES[0]), state.minus) + max(0.5, math.nan, state.two)",
    "return int(BYTES[0]) * state.two + (BYTES[1] > 3) + float(state.two == 2)",
    "return (1 + rules.share) ** (state.two + 27)",
    "return dice.pick([0.5, 0.25 * state.two, 0.125]) + 10 * dice.roll(2.5 * state.two) + dice.pick(SHORT)",
]
PLAIN_PYTHON = [
    ("rest = (x for x in state.hand)\nreturn sum(rest) + sum(rest)", "generator"),
    ("rest = (x * state.two for x in WHOLES)\nstate.two = 0\nreturn sum(rest)", "generator"),
    ("n = 1\nrest = (x * n for x in WHOLES)\nn = 2\nreturn sum(rest)", "generator"),
    ("rest = (x for x in WHOLES)\nn = 0\nfor _ in range(2):\n    n += sum(rest)\nreturn n", "generator"),
    ("return 2 in (dice.roll(2) for _ in range(9))", "generator"),
    ("return digits(members(6))", "looped over only once"),
    ("n = 1\ndef times(x, by=n): return x * by\nn = 5\nreturn times(2)", "default"),
    ("return late(1, c=5)", "those with defaults last"),
    ("return (state.minus & 0xFFFFFFFFFFFFFFFF) > 0", "64 bits"),
    ("return (state.two + 2**63) % 1000", "2**63"),
    ("return HUGE[state.zero] % 10", "64 bits"),
    ("return BYTES[0] * state.two", "narrow"),
    ("return sum(BYTES)", "narrow"),
    ("return bit(BYTES[1])", "narrow"),
    ("x = BYTES[0] if state.two else 0\nreturn x + x", "narrow"),
    ("return SINGLES[0] == 0.1", "narrow"),
    ("return (ARRAY[0] > 1) + (ARRAY[2] > 1)", "True and True"),
    ("return np.argsort(ARRAY)[1]", "argsort"),
    ("return round(0.075 * state.two, 1)", "decimal places"),
    ("return pow(state.two, -1)", ""),
    ("return state.two >> 32 * state.two", ""),
    ("return 2**53 + 1 + state.zero == 2.0**53", ""),
    ("return TRUTHS[state.zero] is True", "`is`"),
    ("return rules.open[0] is True", "`is`"),
    ("return state.zero is Colour.RED", "`is`"),
    ("return ~(state.two > 0)", "`not`"),
    ("traits = Trait.FAST\nreturn ~traits", "flag"),
    ("return Shape.ROUND == Size.SMALL", "IntEnum"),
    ("return Shape.SQUARE == state.two", "IntEnum"),
    ("return Backward(1) < Backward(2)", "__lt__"),
    ("table = LONG\nreturn len(table * 2)", "list()"),
    ("return state.hand == state.pile", "list()"),
    ("return 1 if state.hand[:0] else 2", "list()"),
    ("return SHORT == (0.25, 1.5)", "never equals"),
    ("return (1, 2) in GRID", "never equals"),
    ("xs = WHOLES[:]\nxs[0] = 9\nreturn digits(xs) + digits(WHOLES)", "list(row)"),
    ("xs = rules.fresh\nxs.append(1)\nreturn len(xs)", "list()"),
    ("xs = [0, 0]\nput(xs, 0.5)\nreturn xs[0]", "decimals"),
    ("xs = [[0], [0]]\nxs[1][0] = 0.5\nreturn xs[1][0]", "decimals"),
    ("xs = [(0, 0)]\nxs[0] = 1, 0.5\nreturn xs[0][1]", "decimals"),
    ("xs = [0]\nxs += [0.5]\nreturn xs[1]", "decimals"),
    ("d = {1: 1}\nd[2] = 0.5\nreturn d[2]", "dict"),
    ("return digits(set([16, 9, 8, 1]))", "another order"),
    ("return rules.style < 'wild'", "words"),
    ("return rules.style == 'clam'", "never 'clam'"),
    ("state.two = 1\nstate.pile = [1, 2, 3, 4]\nreturn 0", "a time"),
    ("row = state.hand\nrow[:2] = [1, 2]\nreturn 0", "slice of a row"),
    ("return sum(map(half, WHOLES))", "map()"),
    ("return rules.cap is None", "'cap'"),
    ("return MONSTERS[0].doubled() + Monster(1).power", "NamedTuple"),
    ("return RECORDS[0]['cost']", "dicts"),
    ("return factorial(4)", "recursion"),
    ("return square(3)", "cache"),
    ("return heapq.nsmallest(2, WHOLES)[1]", "math and numpy"),
    ("return isinstance(state.two, bool) + len(str(0.5))", "isinstance"),
    ("import math\nreturn math.pi", "top of the file"),
    ("n = 0\ndef add():\n    nonlocal n\n    n += 1\nadd()\nreturn n", "nonlocal"),
    ("def upto():\n    yield 1\nreturn sum(upto())", "yield"),
    ("try:\n    return 1 // state.zero\nexcept ZeroDivisionError:\n    return 2", "`try`"),
]
ERRORS = [
    "return math.floor(math.inf * state.two)",
    "return int(math.sqrt(state.minus))",
    "return (state.minus * 1.0) ** 0.5",
    "return dice.roll(1.25 * state.two)",
    "return dice.pick([3, -1, state.two])",
    "return dice.pick([0.0, 0.0])",
    "return sum(range(state.two * 1.25))",
    "return count(state.two * 1.25)",
    "return ODD[0]",
    "return late(1, 2, 3)",
    "unread = state.hand[9] // state.zero\nreturn sum(x for x in state.hand)",
    "return max(WHOLES, reverse=True)",
    "return digits(reversed(each(6)))",
    "if state.zero:\n    n = 1\nreturn [n for _ in range(2)][0]",
    "def inner():\n    if state.zero:\n        n = 1\n    return n\nreturn inner()",
]
CHANGES = [
    ("xs = WHOLES\nxs[0] += 1", "the global 'WHOLES'"),
    ("row = ARRAY\nsame = row\nsame[0] = 1", "the global 'ARRAY'"),
    ("for row in GRID:\n    row.pop()", "the global 'GRID'"),
    ("put(GRID[1], 0)", "the global 'GRID'"),
    ("dice.draw(WHOLES)", "the global 'WHOLES'"),
    ("monster = MONSTERS[0]\nmonster.power = 0", "the global 'MONSTERS'"),
    ("remember(1)", "the default of 'seen'"),
    ("xs = rules.prices\nxs[0] += 1", "the rules"),
    ("rules.steps.append(1)", "the rules"),
    ("cup = dice\ncup.key[0]", "inside the dice"),
]
LOOPS = [
    "return max(range(10**15), key=lambda n: n % 7)",
    "return sum(range(10**15))",
    "return any(a + b < 0 for a in range(10**6) for b in range(10**6))",
    "return sorted(range(10**15), reverse=True)[0]",
    "return len([n for n in range(10**10) if n < 0])",
    "return len([[0] * 10**6 for _ in range(10**6)])",
    "return len([0] * 10**10)",
    "return len(list(reversed(range(10**10))))",
    "xs = [0]\nwhile True:\n    xs += xs",
]


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    bodies = [*AGREE, *ERRORS, *(body for body, _ in PLAIN_PYTHON + CHANGES)]
    return dict(zip(bodies, probe(tmp_path_factory.mktemp("probes"), SETTING, bodies), strict=True))


@pytest.mark.parametrize("body", AGREE)
def test_it_compiles_and_gives_pythons_answer(found, body):
    assert found[body].python != RAISES
    assert found[body].compiled == found[body].python, found[body].why


@pytest.mark.parametrize(("body", "words"), PLAIN_PYTHON)
def test_it_is_left_to_python(found, body, words):
    assert found[body].python != RAISES
    assert found[body].compiled == PLAIN
    assert words in "".join(line for line in found[body].why.splitlines() if not line.startswith(" "))


@pytest.mark.parametrize("body", ERRORS)
def test_an_error_in_python_gives_no_answer(found, body):
    assert found[body].python == RAISES
    assert found[body].compiled in (RAISES, TOO_LARGE, PLAIN)


@pytest.mark.parametrize(("body", "words"), CHANGES)
def test_a_change_to_what_every_game_shares_is_refused(found, body, words):
    assert found[body].compiled == REFUSED
    assert words in found[body].why


def test_every_kind_of_loop_has_the_limit_and_no_number_wraps(tmp_path):
    wraps = ["return abs(state.zero - 2**62 - 2**62)", "return (state.zero - 2**62 - 2**62) // (state.zero - 1)"]
    answers = [each.compiled for each in probe(tmp_path, SETTING, LOOPS + wraps, python=False)]
    assert answers == [ENDLESS] * len(LOOPS) + [TOO_LARGE] * len(wraps)
