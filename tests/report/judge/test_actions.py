"""What the report says of kinds of action."""

import pytest

from balance.report.judge import actions, choices
from balance.report.sections.actions import sections
from tests.report.made_up import near, results
from tests.report.reading import text_of


def valued(margin=0.001, **kinds):
    given = results()
    given["action_games"] = given["games"]
    for player in given["players"]:
        player["action_values"] = {kind: near(value, margin) for kind, value in kinds.items()}
    return given


def gains(value, margin=0.004):
    return {sample: {"count": 5000, "gain": near(value, margin)} for sample in ("all", "chosen")}


def mapped(*by_place):
    rows = [{"place": place, **gains(value)} for place, value in enumerate(by_place)]
    return valued(air=0.05) | {"positions": {"air": {"games": 1000, **gains(0.03), "by_place": rows}}}


def test_kinds_come_largest_first():
    given = valued(Copper=0.002, Village=0.02, Smithy=-0.09)
    assert [each.name for each in actions.findings(given)] == ["Smithy", "Village", "Copper"]
    assert next(sections(given)).question == "What is the option “Smithy” worth?"


def test_names_may_be_nouns():
    given = mapped(0.05, 0.05, 0.05, -0.05)
    given["game"]["place_name"] = "air used"
    said = text_of(sections(given))
    assert "“air” gains at air used 0 to 2, but loses at air used 3." in said
    assert not any(slip in said for slip in ("to air", " a air", "useds"))


@pytest.mark.parametrize(
    ("offered", "said"), [(False, "was never one of several choices, so its worth is unknown"), (True, "no bot chose")]
)
def test_a_kind_that_was_not_played_is_not_said_not_to_matter(offered, said):
    given = valued(Smithy=0)
    seen = gains(0.05)["all"] if offered else None
    given["positions"] = {"Smithy": {"games": 500, "all": seen, "chosen": None, "by_place": []}}
    assert said in actions.over_a_game(given, "Smithy")
    assert actions.worth(given)[0].offered == offered
    assert "matter" not in text_of(sections(given))


def test_what_may_matter_is_not_said_to_gain():
    given = mapped(0.012, 0)
    given["players"] = valued(0.004, air=0.012)["players"]
    over_a_game, [by_place, _] = actions.over_a_game(given, "air"), actions.by_place(given, "air")
    assert over_a_game.endswith("makes a real difference, which may matter: +1.2 points for steady.")
    assert by_place.endswith("“air” makes a real difference, which may matter: up at furlong 0.")


def test_the_map_allows_for_its_number_of_places():
    assert "gains at furlong 0." in actions.by_place(mapped(0.0175, 0), "air")[0]
    assert "gains" not in actions.by_place(mapped(0.0175, *[0] * 200), "air")[0]


def test_a_gain_that_is_quoted_is_in_a_table():
    [section] = sections(mapped(0.05))
    assert "by 3.0 points on average" in section.answer[1]
    assert section.blocks[-1].rows[0][1].text == "+3.0"


def budgeted(margin, games, **kinds):
    return valued(margin, **kinds) | {"analysis_budget": 10**8, "games_by_kind": dict.fromkeys(kinds, games)}


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (0.004, "to tell what the option “air” is worth. The sample was 500 games. For more, set"),
        (0.02, "which may matter: +2.0 points for steady. The sample was 500 games. For more, set"),
    ],
)
def test_an_answer_in_doubt_gives_its_games_and_how_to_get_more(value, said):
    given = budgeted(0.008, 500, air=value)
    assert f"{said} analysis_budget: 1000M." in " ".join(next(sections(given)).answer)
    assert choices.check(given).text.endswith("For more, set analysis_budget: 1000M.")


def test_a_clear_answer_asks_for_nothing_more():
    said = text_of(sections(budgeted(0.008, 500, air=0.2)))
    assert "From 500 pairs of games" in said and "For more" not in said


@pytest.mark.parametrize(
    ("games", "stopped", "advice"),
    [
        (2400, None, "For more, raise games."),
        (2400, "most games", "For more, raise games."),
        (2400, "reached", "For more, ask for a finer precision."),
        (10**6, None, ""),
    ],
)
def test_the_budget_is_advised_only_where_it_is_the_limit(games, stopped, advice):
    given = budgeted(0.008, games, air=0.004) | {"games": games}
    given |= {"precision": {"stopped": stopped}} if stopped else {}
    assert actions.how_to_settle(given, "air") == f"The sample was {games:,} games. {advice}".strip()


def test_to_call_one_of_many_kinds_idle_allows_for_their_number():
    others = {f"good {number}": 0.1 for number in range(29)}
    assert "by enough to matter" in actions.over_a_game(valued(0.007, air=0.002), "air")
    assert "Too few games" in actions.over_a_game(valued(0.007, air=0.002, **others), "air")
    assert "by enough to matter" in actions.over_a_game(valued(0.004, air=0.002, **others), "air")


def chosen(count, gain, **kinds):
    sample = {"count": count, "gain": gain}
    positions = {"games": 10_000, "all": sample, "chosen": sample, "by_place": []}
    return budgeted(0.001, 500, **kinds) | {"positions": dict.fromkeys(kinds, positions)}


@pytest.mark.parametrize(("count", "gain"), [(300, near(0.64, 0.05)), (12, near(0.5, 0.3))])
def test_a_rare_option_is_not_said_to_make_no_difference(count, gain):
    given = chosen(count, gain, jackpot=0.005)
    assert choices.check(given).text == "With these bots, “jackpot” is chosen too seldom to move a win rate."
    assert actions.over_a_game(given, "jackpot").endswith(f"by enough to matter: {count} times in 10,000 games.")


@pytest.mark.parametrize(("count", "gain"), [(300, near(0, 0.001)), (300, near(0.01, 0.05)), (30_000, near(0.2, 0.01))])
def test_rarity_is_blamed_only_where_it_is_the_cause(count, gain):
    given = chosen(count, gain, wave=0.002)
    assert choices.check(given).text == "With these bots, “wave” makes no difference that matters."
    assert "seldom" not in text_of(sections(given))


def test_a_choice_in_doubt_is_said_to_be():
    said = " ".join(next(sections(chosen(5000, near(0.005, 0.02), air=0.05))).answer)
    assert "Where a bot chose “air”, that is too close to call." in said and said.count("For more") == 1


def test_an_average_over_winners_and_losers_is_explained():
    given = chosen(5000, near(0, 0.001), ritual=0.07)
    assert actions.reconciled(given, "ritual") == ""
    given["players"][1] |= {"name": "sly", "bot": "sly", "action_values": {"ritual": near(-0.05, 0.001)}}
    assert "one's gain can hide another's loss" in actions.reconciled(given, "ritual")


def test_a_common_choice_that_counts_for_little_over_a_game_is_explained():
    assert "less over a game" in actions.reconciled(chosen(10_000, near(0.03, 0.002), figs=0.002), "figs")
    assert actions.reconciled(chosen(300, near(0.64, 0.05), jackpot=0.005), "jackpot") == ""


def test_without_positions_a_kind_that_changed_nothing_is_not_called_idle_or_unused():
    given = valued(crown=0, gem=0.1)
    assert actions.over_a_game(given, "crown").endswith("no bot gets or takes it, or another action does as well.")
    assert choices.check(given).text == "Taking away “crown” changed nothing: unused, or as good as another action."
