"""Input that is legal, but probably not what was meant."""

from balance.scenario import load

CARELESS = "mistakes: 1 means 100%, so Ann makes every choice at random. Write 100% or 1%."
LINEUP = "players:\n  - greedy\n  - {name: Ann, mistakes: %s}\n"


def test_a_notice_names_its_file_and_line_once_however_many_variants_share_it(read):
    race = read(LINEUP % 1 + "variants: {Short: {mars: 22}}\nsweep: {mars: [23, 24]}")
    assert race.notices == (f"{race.file}, line 4: {CARELESS}",)


def test_saying_it_plainly_silences_a_notice(read):
    assert read(LINEUP % "100%").notices == read(LINEUP % "1.0").notices == ()
    assert read(LINEUP % 1, {"players.2.mistakes": "1%"}).notices == ()


def test_a_notice_names_the_variant_or_the_first_point_of_the_sweep(read):
    race = read(LINEUP % 0 + "variants:\n  Wild: {players.2.mistakes: 1}")
    assert race.notices == (f"{race.file}, line 6: In the variant 'Wild': {CARELESS}",)
    race = read(LINEUP % 0 + "sweep: {players.2.mistakes: [0, 1], mars: [23, 24]}")
    assert race.notices == (f"{race.file}, line 5: At players.2.mistakes = 1, mars = 23: {CARELESS}",)


def test_a_notice_names_the_override_behind_it(read):
    race = read(LINEUP % 0, {"players.2.mistakes": "1", "players.1.mistakes": "5%"})
    assert race.notices == (f"With players.2.mistakes=1: {CARELESS}",)


def test_a_dict_gets_notices_too():
    assert load({"game": "space-race", "players": ["greedy", {"name": "Ann", "mistakes": 1}]}).notices == (CARELESS,)
