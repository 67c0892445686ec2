"""The reading of made-up matches: a verdict weighs the size of a lead as well as its interval."""

from itertools import combinations

import pytest

from balance.report.judge.tournament import Matches, Matchup, of_dominance, of_skill


def estimate(value, half):
    return {"value": value, "low": value - half, "high": value + half}


def with_leads(leads, half=0.002, ladder=("random", "a", "lookahead")):
    """`leads` gives, for a bot and a field, how much more often it wins than each of them."""
    names = sorted({name for pair in leads for name in pair})
    matches = [
        {
            "bot": bot,
            "field": field,
            "lead": estimate(lead, half),
            "win_rate": estimate(0.25 + lead * 0.75, half),
            "field_win_rate": estimate(0.25 - lead / 4, half),
        }
        for (bot, field), lead in leads.items()
    ]
    tournament = {"sides": 4, "entrants": names, "ladder": ladder, "matches": matches}
    return Matches({"teams": [], "ranking": [], "tournament": tournament})


def both_ways(**leads):
    return {pair: lead * sign for (a, b), lead in leads.items() for pair, sign in [((a, b), 1), ((b, a), -1)]}


@pytest.mark.parametrize(
    ("alone", "other_alone", "half", "matchup", "said"),
    [
        (0.1, -0.1, 0.002, Matchup.BEATS, "One strategy dominates: a beats b."),
        (0.0, 0.1, 0.002, Matchup.LOSES, "One strategy dominates: b beats a."),
        (0.01, -0.01, 0.0001, Matchup.EVEN, "No strategy dominates: no lead of one over another reaches 3.0 points."),
        (0.1, -0.1, 0.2, Matchup.UNCLEAR, "more games are needed"),
        (0.1, 0.1, 0.002, Matchup.MIXED, "depends on which is outnumbered"),
    ],
)
def test_one_pair(alone, other_alone, half, matchup, said):
    found = with_leads({("a", "b"): alone, ("b", "a"): other_alone}, half)
    assert found.matchup("a", "b") is matchup
    assert said in next(of_dominance(found))


def test_a_cycle_of_small_leads_is_no_cycle():
    assert with_leads(both_ways(ab=0.1, bc=0.1, ca=0.1)).ring() == ["a", "b", "c"]
    assert with_leads(both_ways(ab=0.1, bc=0.1, ca=0.01)).ring() == []
    assert with_leads(both_ways(ab=0.1, bc=0.1, cd=0.1, da=0.1, ac=0, bd=0)).ring() == ["a", "b", "c", "d"]


def test_a_dominant_bot_may_stand_above_a_cycle():
    first, second = of_dominance(with_leads(both_ways(da=0.1, db=0.1, dc=0.1, ab=0.1, bc=0.1, ca=0.1)))
    assert first == "One strategy dominates: d beats all 3 others."
    assert second.startswith("Some of the others form a cycle")


@pytest.mark.parametrize(
    ("default", "deep", "half", "openings"),
    [
        (0.7, 0.2, 0.01, ["Skill counts for more than luck", "Thinking ahead beats the default"]),
        (0.2, 0.01, 0.005, ["Both skill and luck count", "Thinking ahead adds little"]),
        (0, 0, 0.01, ["Skill makes no difference that matters", "Thinking ahead adds little"]),
        (0.05, 0, 0.1, ["More games are needed to say whether skill matters", "Thinking ahead shows no clear gain"]),
        (0.2, 0.035, 0.01, ["Both skill and luck count", "Thinking ahead makes a real difference, which may matter"]),
    ],
)
def test_the_ladder(default, deep, half, openings):
    leads = {("a", "random"): default, ("lookahead", "random"): default, ("lookahead", "a"): deep}
    assert [sentence.partition(":")[0] for sentence in of_skill(with_leads(leads, half))] == openings


def test_a_lead_picked_from_many_matches_needs_more_evidence():
    others = {first + second: 0 for first, second in combinations("cdefghijkl", 2)}
    assert with_leads(both_ways(ab=0.05), 0.0105).matchup("a", "b") is Matchup.BEATS
    assert with_leads(both_ways(ab=0.05, **others), 0.0105).matchup("a", "b") is Matchup.UNCLEAR
