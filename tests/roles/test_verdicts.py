"""What a report says of roles, and what it holds back."""

import json

import pytest

from balance import report
from balance.report import contents
from balance.report.judge.matchups import Matchups
from balance.report.judge.roles import of_levels
from balance.report.judge.skill import levels
from balance.results import stored
from tests.browser import SMALL_PHONES, chromium, visit  # noqa: F401
from tests.report import made_up
from tests.report.reading import page_text, text_of
from tests.roles.jousts import CYCLE, checks, heroes, played, run, solved

STRONG_ROCK = {"power": [4, 0, -2]}
EXPERTS = {"Experts": {"players": ["expert", "expert"]}}
KINDS = list(map(int, "001201120222101002112012"))  # eight of each
NAMED = [{"role": "Rock"}, {"role": "Paper"}]
CLAIMS = "are unbalanced", "may be unbalanced", "dominates:", "beats every", "form a cycle", "is the strongest"


@pytest.mark.parametrize("results", [played, solved])
def test_rock_paper_scissors_is_a_cycle_of_balanced_roles(results):
    found = results(CYCLE | {"edge": 3}, title="Which faction beats which?", games=60_000)
    first = report.verdict(found)[0]
    assert first.startswith("With novice playing, the roles are balanced overall")
    assert "They form a cycle" in first
    assert all(pair in first.replace(", which", "") for pair in ("Paper beats Rock", "Rock beats Scissors"))
    assert [checks(found)[name]["status"] for name in ("roles", "seats")] == ["fine", "problem"]
    assert "No role dominates." in page_text(found)


def test_a_worse_problem_leads_unless_the_title_asks_about_roles():
    results = played({"power": [1, 0, -1], "edge": 6})
    for title, opening in ("Is it a good game?", "The seats"), ("Is Rock too good?", "With novice"):
        results["scenario"]["title"] = title
        assert report.verdict(results)[0].startswith(opening)


def test_a_role_that_beats_every_other_dominates_and_tune_aims_at_the_gap():
    results = played(STRONG_ROCK)
    assert report.verdict(results)[0].endswith("Rock dominates: it beats every other role.")
    assert "Rock is the strongest, and Scissors the weakest." in page_text(results)
    assert "They form no cycle." in page_text(results)
    assert report.aims(results) == {"roles": {"role_gap": {"max": 0.03}}}


def test_a_longer_cycle_is_found_where_no_three_form_one():
    results = played({"roles": list("ABCD")})
    for each in results["matchups"]:
        lead = {"AB": 0.2, "BC": 0.2, "CD": 0.2, "AD": -0.2}.get("".join(each["roles"]), 0)
        each["lead"] = made_up.near(lead, 0.01)
    assert "".join(Matchups(results).cycle) in "ABCDABCD"
    assert len(Matchups(results).cycle) == 5


@pytest.mark.parametrize(("roles", "players", "games"), [(3, 2, 60), (8, 2, 5000), (21, 2, 20_000), (6, 4, 20_000)])
def test_neither_chance_nor_a_seats_edge_passes_for_a_roles(roles, players, games):
    for seed in range(3):
        text = page_text(played({"roles": heroes(roles), "edge": 8}, players=players, games=games, seed=seed))
        assert "Are the roles balanced?" in text
        assert not [claim for claim in (*CLAIMS, "would settle on a") if claim in text]


def test_a_sample_says_so_and_does_not_blame_a_role_for_the_rivals_that_it_drew():
    results = played({"roles": heroes(24), "kinds": KINDS, "counter": 9}, games=100_000)
    assert results["role_gap"]["low"] > 0.06  # but over all lineups there is none
    assert checks(results)["roles"]["status"] == "look"
    assert "a sample of the lineups" in checks(results)["roles"]["text"]
    assert "some pairs of roles never met" in page_text(results)


@pytest.mark.parametrize(
    ("settings", "untold"),
    [
        ({"players": NAMED}, set()),
        ({"players": ["expert", "novice"]}, set()),
        ({"seating": "fixed"}, set()),
        ({"players": NAMED, "seating": "fixed"}, {"roles", "seats"}),
        ({"players": [NAMED[0], "expert"]}, {"roles", "strategy"}),
        ({"players": [NAMED[0], "expert"], "seating": "fixed", "analyses": ["mirror"]}, {"roles", "seats", "strategy"}),
    ],
)
def test_what_cannot_be_told_apart_is_not_blamed(settings, untold):
    results = played(STRONG_ROCK | {"edge": 3}, **settings)
    found, text = checks(results), page_text(results)
    assert {name for name, check in found.items() if "cannot be told apart" in check["text"]} == untold
    assert all(found[name]["status"] == "unknown" for name in untold)
    assert ("roles are unbalanced" in text) == ("roles" not in untold)
    assert ("seats are unfair" in text) == ("seats" not in untold)
    assert not (untold and "best strategy" in text)


def test_roles_that_met_only_a_named_one_are_not_ranked_by_that():
    results = played(CYCLE, players=[NAMED[0], "novice"])
    assert checks(results)["roles"]["status"] == "look"
    assert "and Rock in every game" in report.verdict(results)[0]
    assert "Paper is the strongest" not in page_text(results)


def test_more_players_is_no_loss_to_a_role_and_playing_alone_is_no_balance():
    text = page_text(played(STRONG_ROCK, variants={"Three": {"players": 3}}, sweep={"players": [1, 2, 3]}))
    assert "Role gap" in text
    assert not [said for said in ("wins less often", "fairest at 1 player", "win rate falls") if said in text]


def test_only_a_variant_that_changes_nothing_but_the_bots_is_a_level():
    variants = EXPERTS | {
        "Again": {"players": [{"bot": "expert", "name": "Ann"}, "expert"]},
        "One careless": {"players.1.mistakes": "10%"},
        "Careless": {"players.1.mistakes": "20%", "players.2.mistakes": "20%"},
        "New rule": {"players": ["random", "random"], "edge": 1},
        "Three": {"players": ["random"] * 3},
        "Cast": {"players": [{"bot": "random", **each} for each in NAMED]},
    }
    results = played(variants=variants, games=36)
    assert [each.bots for each in levels(results)] == ["novice", "expert", "novice (mistakes: 20%)"]
    assert "Player 1 taking Rock instead of each role in turn" in page_text(results)


def test_the_verdict_says_what_holds_at_both_levels_and_what_differs():
    results = played(STRONG_ROCK | {"clever": [0, 8, 0]}, variants=EXPERTS)
    assert report.verdict(results)[1] == (
        "It matters who plays: with novice, Rock beats every other role; but with expert, Paper beats every other "
        "role. Both with novice and with expert, the roles are unbalanced and Scissors is weakest."
    )


def test_roles_that_only_experts_unbalance_are_worth_a_look():
    check = checks(played({"clever": [0, 8, 0]}, variants=EXPERTS, games=60_000))["roles"]
    assert check["status"] == "look"
    assert check["text"].endswith("They are unbalanced with expert.")


def test_levels_that_are_alike_are_never_said_to_differ():
    variants = {"Careless": {"players": [{"bot": "novice", "mistakes": "50%"}] * 2}}
    results = played(CYCLE | {"roles": heroes(6)}, variants=variants)
    assert "there is a cycle" in of_levels(results)
    for each in results["variants"][0]["matchups"]:
        each["lead"] = made_up.near(0, 0.5)
    assert "not shown at every level" in of_levels(results)
    assert "It matters" not in of_levels(results)


def test_a_slight_lead_that_another_level_reverses_is_a_difference():
    results = played(STRONG_ROCK, variants=EXPERTS)
    for figures, lead in (results, 0.03), (results["variants"][0], -0.03):
        figures["matchups"][0]["lead"] = made_up.near(lead, 0.01)  # Rock's over Paper
    assert of_levels(results).startswith("It matters who plays: with novice, Rock beats every other role; but")


def test_variants_sweeps_and_targets_name_the_roles():
    targets = {"role_gap": {"max": "5%"}, "roles.*": {"max": "55%"}, "variants.1.change.roles.Rock": {"max": "-1%"}}
    settings = {"variants": {"Even": {"power": [0]}}, "sweep": {"rules.power.1": [0, 2, 4]}, "targets": targets}
    text = page_text(played(STRONG_ROCK, **settings))
    for said in (
        "In the variant “Even”, with novice playing, the role gap narrows from",
        "Rock wins less often",
        "the role gap widens from",
        "Role gap (target: at most 5 points)",
        "Rock’s win rate is 7",
        "Change in Rock’s win rate in the variant “Even”",
    ):
        assert said in text


def test_a_game_without_roles_has_no_word_of_them():
    assert "roles" not in checks(made_up.full())
    assert "role" not in page_text(made_up.full())


NAME = "=<img src=x> $a$ " + "Llanfair" * 5


@pytest.fixture(scope="module")
def hostile():
    return run(CYCLE | {"roles": [NAME, "B.1", "C"]}, analyses=["replays"], variants=EXPERTS, games=3000)


def test_tables_hold_the_roles_and_csv_keeps_names_as_text(hostile, tmp_path):
    data = hostile.to_dict()
    assert list(hostile.roles.win_rate) == [role["win_rate"]["value"] for role in data["roles"]]
    leads = hostile.matchups.pivot(index="role", columns="rival", values="lead")
    assert leads.loc["B.1", NAME] == -leads.loc[NAME, "B.1"] > 0.2
    assert hostile.summary.set_index("figure").high["role_gap"] == data["role_gap"]["high"]
    assert hostile.variants.set_index("figure").change.notna()[["role_gap", "roles.C.win_rate"]].all()
    hostile.write(tmp_path, csv=True)
    assert all(
        f'"\'{NAME}"' in (tmp_path / f"scenario.{name}.csv").read_text("utf-8") for name in ("roles", "matchups")
    )


def test_the_first_screen_the_terminal_and_the_replays_show_roles(hostile):
    data = json.loads(stored.dumps(hostile.to_dict()))
    page, seat = report.html(data), data["replays"]["games"][0]["seating"][0]
    assert "<img" not in page
    assert f"{seat['name']} as {seat['role']}" in text_of(contents.parts(data))
    assert "By role" in page.partition("</header>")[0]
    assert report.opening(data).tables[0].head[0] == "Role"


@pytest.mark.parametrize("count", [7, 50])
def test_the_heat_map_fits_a_phone(visit, count):  # noqa: F811
    seen = visit(report.html(played(CYCLE | {"roles": [NAME, *heroes(count - 1)]})), SMALL_PHONES[0]).open_tables()
    assert seen.page.locator(".heat .tile").count() == count**2
    assert seen.page.locator(".heat").evaluate("map => getComputedStyle(map).display") == "grid"
    assert seen.problems() == []
