"""balance in a real Jupyter kernel."""

import json

import nbformat
import pytest
from nbclient import NotebookClient

BOT = "def timid(view, legal, dice):\n    return kit.lowest(legal)\n"
CELLS = {
    "setup": "import balance, balance.terminal\nfrom balance import kit\nfrom balance.testing import check_game\n"
    "balance.terminal.SECONDS_BETWEEN_UPDATES = 0\nrace = {'game': 'space-race', 'games': 2400, 'analyses': []}",
    "run": "results = balance.run(race)",
    "quiet": "with balance.quiet():\n    balance.run(race)",
    "shown": "results",
    "chart": "results.charts()['win-rate-by-seat']",
    "defined": BOT,
    "as a function": "balance.run(race, players=[timid, 'greedy'])",
    "by name": "balance.run(race, players=['timid', 'greedy'])",
    "as a game": "import sys\nbalance.run({'game': sys.modules['__main__']})",
    "checked": "check_game(timid)",
    "written": f"%%writefile mine.py\nfrom balance import kit\n{BOT}",
    "from the file": "balance.run(race, players=['mine.py:timid', 'greedy']).players.bot[0]",
}


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    """Each cell's outputs as they would be saved, and every message that the kernel sent for it."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in CELLS.values()])
    sent = {name: [] for name in CELLS}

    class Client(NotebookClient):
        def process_message(self, msg, cell, cell_index):
            sent[list(CELLS)[cell_index]].append(json.dumps(msg["content"], default=str))
            return super().process_message(msg, cell, cell_index)

    Client(notebook, allow_errors=True, timeout=300).execute(cwd=str(tmp_path_factory.mktemp("notebook")))
    return {name: cell.outputs for name, cell in zip(CELLS, notebook.cells, strict=True)}, sent


def test_a_notebook_gets_plain_progress_the_report_charts_and_hints(ran):
    outputs, sent = ran
    assert any("Playing: 100%" in message for message in sent["run"])
    assert not any("\\u001b" in message for message in sent["run"])
    assert [each["data"] for each in outputs["run"]] == [{"text/plain": ""}]
    assert outputs["quiet"] == []
    assert "<iframe" in outputs["shown"][0]["data"]["text/html"]
    assert "image/png" in outputs["chart"][0]["data"]
    for name in "as a function", "by name", "as a game", "checked":
        assert outputs[name][0]["ename"] == "BalanceError" and "%%writefile" in outputs[name][0]["evalue"], name
    assert outputs["from the file"][-1]["data"]["text/plain"] == "'mine.py:timid'"
