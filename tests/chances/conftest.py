import pytest

DECK = """\
Name,Qty,Type,Mana Cost,Power,Flying,Art
Forest,24,Land,,,,#REF!
Under the Sea,4,Spell,1,X,,
Bear,20,Creature,2,2,no,
"Drake, Lord of Fire and Ice",12,creature,4.0,3,x,
"""


@pytest.fixture
def deck(tmp_path, monkeypatch):
    """Sixty cards, in the current folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deck.csv").write_text(DECK)
    return "deck.csv"
