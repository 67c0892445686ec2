"""Games of cards and grids, against OpenSpiel's C++ and against pyminion."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from benchmarks import rivals
from benchmarks.races import one_core, ours, race
from benchmarks.rivals import Contestant, Played
from benchmarks.rows import SCENARIOS, Row
from benchmarks.trees import working

RIVALS = {
    "Leduc poker": ("cards/leduc.py", "leduc_poker"),
    "Connect Four": ("grids/connect_four.py", "connect_four"),
    "Hex": ("grids/hex.py", "hex"),
}


def random_play() -> Iterator[Row]:
    for name, (file, theirs) in RIVALS.items():
        mine = ours({"game": str(SCENARIOS / file), "players": ["random"] * 2})
        with one_core():
            yield race(f"Random {name} / OpenSpiel", mine, rivals.open_spiel(theirs), 10)


def deck_builder() -> Iterator[Row]:
    mine = ours({"game": str(SCENARIOS / "cards/market.py"), "players": [{"bot": "buyer", "copies": 0}] * 2})
    with one_core():
        yield race("The deck-builder, buying only coins and Manors / pyminion", mine, rivals.pyminion(False), 300)
        yield race("The same, with Python's logging switched off", mine, rivals.pyminion(True), None)


def draw_worths() -> Iterator[Row]:
    """The game in dealing.py does little but draw, so the tally weighs on it more than on any real one."""
    dealing = str(Path(__file__).with_name("dealing.py"))
    games = {f"a game that only draws, from {n} cards": {"game": dealing, "rules": {"kinds": n}} for n in (60, 600)}
    games |= {f"`{name}.py`": {"game": str(SCENARIOS / f"cards/{name}.py")} for name in ("duel", "market", "kuhn")}
    for name, source in games.items():
        with one_core():
            row = race(f"A run without draw worths / with them: {name}", _without_draws(source), ours(source), None)
        yield row._replace(most=1.3)


def _without_draws(source: object) -> Contestant:
    def contestant(games: int) -> Played:
        with patch("balance.analysis.jobs.tallies.DrawTally", lambda scenario: None):
            return ours(source)(games)

    return contestant


def duel() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, tree = Path(shutil.copytree(SCENARIOS / "cards", Path(scratch, "cards"))), working().emptied()
        first = tree.balance("run", folder / "duel.yaml").seconds
        yield Row("The duel's first report, with an empty cache", first, " s", most=60)
        sheet, cached = folder / "duel.csv", tree.cached()
        edited = (
            sheet.read_text().replace("Ember Drake,Ember,1,5", "Ember Drake,Ember,1,4") + "Newt,Ember,2,1,1,1,,,,\n"
        )
        assert "Ember Drake,Ember,1,4" in edited
        sheet.write_text(edited)
        again = tree.balance("run", folder / "duel.yaml").seconds
        detail = f"{again / first:.2f} of the first; {len(tree.cached() - cached)} new in the cache"
        yield Row("Its report after changing a card and adding one", again, " s", most=10, detail=detail)
