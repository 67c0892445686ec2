"""Reading targets: their paths, and the units of their bounds."""

import pytest


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [("3m", 3), ("3M", 3), ("3 min", 3), ("2.5 minutes", 2.5), ("90s", 1.5), ("1h", 60), ("1 hr 30 mins", 90), (3, 3)],
)
def test_a_bound_on_minutes_may_have_units(read, typed, minutes):
    scenario = read(f"targets:\n  minutes.p95: {{max: {typed}}}")
    assert (scenario.targets[0].max, scenario.notices) == (minutes, ())


def test_a_change_in_minutes_may_be_below_zero(read):
    assert read("variants: {A: {}}\ntargets: {variants.A.change.minutes: {max: -30s}}").targets[0].max == -0.5


@pytest.mark.parametrize(
    ("typed", "bound", "said", "plainly"),
    [
        ("rounds: {max: 3m}", 3_000_000, "3m is read as 3,000,000", "rounds: {max: 3M}"),
        ("events.slingshot: {max: 50%}", 0.5, "on event_details.slingshot", "events.slingshot: {max: 0.5}"),
    ],
)
def test_a_likely_slip_keeps_its_meaning_and_gets_a_notice(read, typed, bound, said, plainly):
    slip, plain = (read(f"targets:\n  {each}") for each in (typed, plainly))
    assert slip.targets == plain.targets
    assert (slip.targets[0].max, len(slip.notices), plain.notices) == (bound, 1, ())
    assert "line 3: " in slip.notices[0]
    assert said in slip.notices[0]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("flow.lead", "flow.lead.halfway_win_rate"),
        ("flow.choices", "flow.choices.share_of_turns"),
        ("flow.eliminated", "flow.eliminated.share_of_rounds"),
    ],
)
def test_a_short_path_means_the_usual_figure(read, typed, name):
    [target] = read(f"targets: {{{typed}: {{max: 80%}}}}").targets
    assert (target.name, target.share, target.analysis) == (name, True, "flow")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("targets: {leader: {max: 80%}}", "Did you mean 'flow.lead'?"),
        ("targets: {halfway win rate: {max: 80%}}", "Did you mean 'flow.lead.halfway_win_rate'?"),
        ("targets: {choices: {min: 50%}}", "Did you mean 'flow.choices'?"),
        ("targets: {length: {max: 9}}", "Did you mean 'rounds'?"),
        ("targets: {abstain: {min: 3%}}", "Did you mean 'positions.abstain'?"),
        ("targets: {zzz: {max: 9}}", "Choose from: seat_gap"),
        ("targets: {rounds: {max: 3 min}}", "set the target on minutes"),
        ("targets: {minutes: {max: 3 moons}}", "must be a number"),
        ("analyses: []\ntargets: {flow.lead: {max: 80%}}", "needs the flow analysis"),
        ("game: track\nplayers: 1\nrules: {finish: 9}\ntargets: {flow.lead: {max: 80%}}", "A leader needs rivals"),
    ],
)
def test_a_wrong_target_is_pointed_to_the_right_one(refusal, text, said):
    assert said in str(refusal(text))
