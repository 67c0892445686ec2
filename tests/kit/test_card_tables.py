"""`kit.Cards` as a field of a game's rules."""

import pytest
from pydantic import ValidationError

from balance import kit
from balance.errors import BalanceError
from balance.usercode.cards import check_one_table
from tests.scenario.market import RULES, Market


class Card(kit.Card):
    rank: int


class Rules(kit.Rules):
    ranks: kit.Cards[Card] = kit.deck(3, copies=2)


def test_a_default_becomes_a_table_of_the_games_own_class():
    cards = Rules(players=2).ranks
    assert isinstance(cards, kit.Cards) and cards._kind is Card
    assert [type(card) for card in cards] == [Card] * 3
    assert (cards["2"].rank, cards[2].copies, cards._number(cards["3"])) == (2, 2, 2)


def test_a_bare_table_takes_its_class_from_its_default():
    class Bare(kit.Rules):
        cards: kit.Cards = kit.deck(2, 2)

    assert Bare(players=2).cards["2♥"].suit == 1


def test_rules_differ_by_what_is_on_their_cards():
    one, other = (Rules(players=2, ranks=[{"name": "Ace", "rank": rank}]) for rank in (1, 14))
    assert one.ranks[0] == other.ranks[0] and one != other
    assert one == Rules(players=2, **one.model_dump())


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        ("cards.csv", "only when a scenario loads"),
        ([{"name": "Ace", "rank": 1}, {"name": "ACE", "rank": 2}], "Two cards are called"),
        ([{"name": str(n), "rank": n} for n in range(1001)], "limit is 1,000"),
    ],
)
def test_what_is_no_table_is_refused(cards, said):
    with pytest.raises(ValidationError, match=said):
        Rules(players=2, ranks=cards)


@pytest.mark.parametrize(
    ("rules", "card", "line", "said"),
    [
        (RULES, "    cost: int\n    tags: list[str]\n", 12, "'tags' must be an int"),
        (RULES, "    cost: int | None = None\n", 11, "'cost' must be an int"),
        (RULES, "    cost: Literal[1, 2]\n", 11, "Literal of words"),
        (RULES, "    cost: int = None\n", 11, "cannot have the default None"),
        (RULES, "    copies: float\n", 11, "Every card has 'copies'"),
        (f"{RULES}\n    more: kit.Cards[Card]", "    cost: int\n", 16, "a column that says which deck"),
        ("cards: list[kit.Cards[Card]]", "    cost: int\n", 15, "must be one table"),
        ("cards: kit.Cards[int]", "    cost: int\n", 14, "must build on the kit's"),
        ('cards: kit.Cards[Card] = [{"name": "Imp"}]', "    cost: int\n", 15, "card 1: cost: Field required"),
        ('cards: "kit.Cards[Late]" = []\nclass Late(Card): pass', "    cost: int\n", 15, "Move it above"),
    ],
)
def test_a_bad_declaration_is_refused_at_its_line(tmp_path, monkeypatch, rules, card, line, said):
    monkeypatch.chdir(tmp_path)
    market = Market(tmp_path)
    market.game(rules, card)
    refusal = market.refusal()
    assert refusal.startswith(f"game/market.py, line {line}: ") and said in refusal


def test_a_property_may_repeat_the_table_but_not_add_one():
    class Two(Rules):
        @property
        def more(self):
            return kit.deck(2)

    rules = Two(players=2)
    check_one_table(Two, {"ranks": rules.ranks, "more": rules.ranks})
    with pytest.raises(BalanceError, match=r"line \d+: 'more' is a second table"):
        check_one_table(Two, {"ranks": rules.ranks, "more": rules.more})
