"""The studio is a door to the user's machine, and only its own page may use it."""

import json
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from balance.studio.server import LARGEST_REQUEST
from tests.studio.driver import Studio

RACE = "game: space-race\ngames: 240\nanalyses: []\n"
REQUESTS = [("/", None), ("/events", None), ("/report", None), ("/do/new", '{"starter": "track"}')]


def test_it_listens_on_loopback_only(studio):
    listening = [each.laddr for p in studio.processes() for each in p.net_connections() if each.status == "LISTEN"]
    assert listening == [("127.0.0.1", studio.port)]


@pytest.mark.parametrize(
    ("token", "headers"),
    [
        ("", {}),
        ("token=", {}),
        ("token=wrong", {}),
        ("token=%C3%A9", {}),
        (None, {"Host": "games.example"}),
        (None, {"Host": "127.0.0.1.games.example:{port}"}),
        (None, {"Host": "127.0.0.1:1"}),
        (None, {"Origin": "http://games.example"}),
        (None, {"Origin": "http://127.0.0.1:1"}),
        (None, {"Origin": "null"}),
    ],
)
def test_a_request_needs_the_token_its_own_host_and_its_own_origin(studio, token, headers):
    headers = {name: value.format(port=studio.port) for name, value in headers.items()}
    assert [studio.request(path, body, headers, token)[0] for path, body in REQUESTS] == [403] * len(REQUESTS)
    assert os.listdir(studio.folder) == []


def test_its_own_page_is_answered_and_cannot_be_framed(studio):
    here = f"localhost:{studio.port}"
    status, page, headers = studio.request("/", headers={"Host": here, "Origin": f"http://{here}"})
    assert (status, headers["X-Frame-Options"], headers["Referrer-Policy"]) == (200, "DENY", "same-origin")
    assert "default-src 'none'" in page


def test_a_large_request_is_refused(studio):
    studio.open("large.yaml", RACE)
    assert studio.request("/do/write", b"", {"Content-Length": str(LARGEST_REQUEST + 1)})[0] == 413
    assert studio.request("/do/write", iter([b" " * LARGEST_REQUEST, b"{}"]))[0] == 413  # which states no length
    assert "larger than 1 MB" in studio.do("write", file="large.yaml", text="#" * (2**20 + 1), gesture="")
    assert studio.until()["draft"]["text"] == RACE


@pytest.mark.parametrize(
    ("command", "body", "status"),
    [
        ("end", "{}", 404),
        ("_open", '{"file": "a.yaml"}', 404),
        ("open", "[", 400),
        ("open", "[]", 400),
        ("open", '{"file": 3}', 400),
        ("open", '{"file": "a", "self": 1}', 400),
        ("write", '{"file": "a", "text": "\\ud800", "gesture": ""}', 400),
    ],
)
def test_a_malformed_command_is_refused(studio, command, body, status):
    found, text, _ = studio.request(f"/do/{command}", body)
    assert (found, list(json.loads(text))) == (status, ["error"])


def test_it_opens_and_writes_nothing_outside_its_folder(studio):
    outside = studio.folder.parent / "secret.yaml"
    outside.write_text(secret := f"title: Secret\n{RACE}")
    (studio.folder / "link.yaml").symlink_to(outside)
    (studio.folder / "linked").symlink_to(outside.parent)
    for name in "../secret.yaml", str(outside), "link.yaml", "linked/secret.yaml":
        assert "no such scenario" in studio.do("open", file=name)
    assert "no such starter" in studio.do("new", starter="../starters/track")
    studio.open("swapped.yaml", RACE)
    assert studio.do("write", file="swapped.yaml", text=f"{RACE}seed: 2\n", gesture="") is None
    (studio.folder / "swapped.yaml").unlink()
    (studio.folder / "swapped.yaml").symlink_to(outside)
    for command in "save", "save_copy", "reload":
        assert "outside the studio's folder" in studio.do(command, file="swapped.yaml")
    studio.do("close")
    assert "Secret" not in studio.until()["start"]
    assert (outside.read_text(), list(outside.parent.glob("*.yaml"))) == (secret, [outside])


def test_a_scenario_cannot_name_a_file_outside_the_folder(studio):
    ran = studio.folder.parent / "ran"
    (studio.folder.parent / "outside.py").write_text(f"open({str(ran)!r}, 'w')")
    studio.open("reaches.yaml", RACE)
    assert "outside the studio's folder" in studio.do(
        "change", file="reaches.yaml", path="players.1.bot", value="../outside.py:bot"
    )
    studio.do("write", file="reaches.yaml", text="game: ../outside.py", gesture="")
    assert "outside the studio's folder" in studio.until(lambda state: state["error"])["error"]["text"]
    assert not ran.exists()


def test_a_stale_page_cannot_write_to_another_scenario(studio):
    studio.open("one.yaml", RACE)
    studio.open("two.yaml", RACE)
    assert "closed this scenario" in studio.do("write", file="one.yaml", text="", gesture="")
    assert studio.until()["draft"]["text"] == RACE


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGHUP], ids=["ctrl-c", "hang-up"])
def test_no_python_runs_until_a_scenario_is_chosen_and_ending_loses_nothing(tmp_path, how):
    ran = tmp_path / "ran"
    for name in "mine", "sitecustomize", "numba":  # Python would import the last two, if it looked here
        (tmp_path / f"{name}.py").write_text(f"open({str(ran)!r}, 'a').write('{name} ')\nwhile True: pass\n")
    (tmp_path / "mine.yaml").write_text("title: Mine\ngame: mine.py\n")
    (tmp_path / "settings.yml").write_text("colour: red\n")
    with Studio(tmp_path) as studio:
        start = studio.until()["start"]
        assert "mine.yaml" in start and "settings.yml" not in start
        studio.open("race.yaml", RACE)
        studio.settled()
        assert not ran.exists()
        studio.do("change", file="race.yaml", path="mars", value="30")
        studio.do("open", file="mine.yaml")
        while not (ran.exists() and ran.read_text()):
            studio.until()
        processes = studio.processes()
        assert "race.unsaved.yaml" in studio.end(how)
    assert studio.process.returncode == 0
    assert ran.read_text() == "mine "
    assert (tmp_path / "race.unsaved.yaml").read_text() == f"{RACE}rules:\n  mars: 30\n"
    assert (tmp_path / "race.yaml").read_text() == RACE
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(processes[1:], timeout=3)[1])


def refusal(folder, *arguments):
    ended = subprocess.run(
        [sys.executable, "-m", "balance", "studio", *arguments], cwd=folder, capture_output=True, text=True
    )
    assert ended.returncode == 2
    return ended.stderr


def test_a_missing_file_and_a_port_that_is_taken_are_explained(tmp_path):
    (tmp_path / "race.yaml").write_text(RACE)
    assert refusal(tmp_path, "rac.yaml") == "Error: rac.yaml: There is no such file. Did you mean 'race.yaml'?\n"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Cannot listen on port" in refusal(tmp_path, "race.yaml", "--port", str(taken.getsockname()[1]))
