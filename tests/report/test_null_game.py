"""Where nothing has any effect, at most one page in twenty says otherwise; and what is there is still found."""

import re
from collections import Counter
from pathlib import Path

import pytest

from balance.analysis.run import run
from balance.running.threads import Threads
from balance.scenario import load
from tests.report import made_up
from tests.report.reading import page_text

NULL = {
    "game": str(Path(__file__).with_name("two_bags.py")),
    "players": ["habit", {"bot": "habit", "right": 30}],
    "variants": {f"Right in {right}": {"players.1.right": right} for right in (0, 20, 80, 100)},
    "sweep": {"rules.stirs": {"from": 0, "to": 11}},
}
# Every way in which a page asserts an effect. What is "too close to call" or only asked about asserts none.
CLAIM = re.compile(
    r"\b(pays|does not pay|beats|helps|hurts|gains at|loses at|raises|lowers|widens|narrows|lengthens|shortens|trails"
    r"|(rises?|falls?|ranges) from|wins (most|more|less)|is ahead|dominates|runs? away|handicap|fairest|shortest at"
    r"|(are|be) unfair|best strategy|real difference|is real|real, (and|but)|conclusions? changes?|fades?"
    r"|is large enough to matter|changes enough to matter\.|kind matters|to whom this happens"
    r"|points above|less than a fair)"
)
NO_CLAIM = re.compile(r"\?$|too close to call|whether|which strategy|^No variant clearly|^A choice is real if")


def claims(results):
    sentences = re.split(r"\n|(?<=\.) ", page_text(results))
    return {each for each in sentences if CLAIM.search(each) and not NO_CLAIM.search(each)}


def pages(settings, seeds):
    with Threads() as runner:
        yield from (run(load(settings, {"seed": seed}), runner) for seed in range(seeds))


def test_claims_are_recognised():
    found = " ".join(claims(made_up.full()))
    assert all(each in found for each in ("pays", "are unfair", "raises", "gains at", "is ahead"))
    assert claims(made_up.results()) == set()


@pytest.mark.slow
@pytest.mark.parametrize("games", [5000, 60])
def test_a_game_with_no_effects_is_seldom_said_to_have_any(games):
    false = [found for results in pages(NULL | {"games": games}, 200) if (found := claims(results))]
    print(len(false), false)
    assert len(false) <= 16  # 5% of 200, and two standard errors


@pytest.mark.slow
def test_an_effect_of_twice_the_size_that_matters_is_named():
    """A charm is worth half a win, so a 4% chance of one is worth 2 points."""
    charmed = NULL | {
        "rules": {"charm": 4, "steps": 12},
        "players": [{"bot": "habit", "right": 100}] * 2,
        "sweep": {"players.1.right": {"from": 0, "to": 100, "step": 10}},
    }
    wanted = [
        "“Right in 0” does not pay",
        "the option “right bag” raises the win rate",
        "Player 1’s win rate rises from",
        "“right bag” gains at step 0",
    ]
    named = Counter(each for text in map(page_text, pages(charmed, 20)) for each in wanted if each in text)
    unfair = {"game": NULL["game"], "rules": {"edge": 6, "steps": 12}, "analyses": []}
    named["seats"] = sum("The seats are unfair" in page_text(results) for results in pages(unfair, 20))
    print(named)
    assert all(named[each] >= 18 for each in [*wanted, "seats"])
