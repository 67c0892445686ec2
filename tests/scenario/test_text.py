"""A file's encoding."""

import pytest

UNICODE = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"
# Detectors that may choose any code page take each of these for another alphabet.
WESTERN = "Zoë", "Straße", "À la carte", "£5 prize", "déjà vu", "Søren Niño", "Bob’s race", "Würfelglück", "è", "Café"
LAYOUTS = "title: {}\r\ngame: space-race\r\n", "game: space-race\ntitle: {}", "title: {}\ngame: space-race\n\x1a"


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_read_without_a_notice(read, encoding):
    for title in "Plain +AGE- ~{x~}", "Café", "Wyścig łazików", "Гонка", "龟兔赛跑", "🚀":
        for layout in LAYOUTS:
            race = read(layout.format(title).encode(encoding))
            assert (race.title, race.notices) == (title, ())


@pytest.mark.parametrize("title", WESTERN)
def test_western_windows_text_is_read_with_a_notice(read, title):
    for layout in LAYOUTS:
        race = read(layout.format(title).encode("cp1252"))
        assert race.title == title
        assert ["Windows-1252" in notice for notice in race.notices] == [True]


def test_the_notice_shows_what_a_wrong_guess_gives(read):
    (notice,) = read("game: space-race\ntitle: Wyścig łazików\n".encode("cp1250")).notices
    assert "line 2: The file is not Unicode" in notice
    assert "'title: Wyœcig ³azików'. To be sure, save it as UTF-8." in notice


def test_an_accent_far_into_a_file_counts(read):
    assert read(("game: space-race\n" + f"#{'-' * 999}\n" * 300 + "title: Café\n").encode("cp1252")).title == "Café"
