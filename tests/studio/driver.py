"""Starts the real `balance studio`, and talks to it as its page does. The benchmarks use this too."""

import http.client
import json
import re
import signal
import subprocess
import sys
import time
from contextlib import closing
from urllib.parse import urlsplit

import psutil

PATIENCE = 120  # seconds; a cold cache compiles, beside other tests


class Studio:
    def __init__(self, folder, *arguments):
        self.folder = folder
        command = [sys.executable, "-P", "-m", "balance", "studio", "--no-open", *arguments]
        self.process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
        self.address = re.search(r"http\S+", self.process.stdout.readline())[0]
        parts = urlsplit(self.address)
        self.port, self.token = parts.port, parts.query

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process.poll() is None:
            self.end()

    def end(self, how=signal.SIGINT):
        """Returns what it printed last."""
        self.process.send_signal(how)
        return self.process.communicate(timeout=PATIENCE)[0]

    def processes(self):
        server = psutil.Process(self.process.pid)
        return [server, *server.children(recursive=True)]

    def _connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE))

    def request(self, path, body=None, headers=(), token=None):
        """The status, the text and the headers."""
        with self._connect() as connection:
            target = f"{path}?{self.token if token is None else token}"
            connection.request("GET" if body is None else "POST", target, body, dict(headers))
            response = connection.getresponse()
            return response.status, response.read().decode(), response.headers

    def do(self, command, /, **values):
        """The command's error, or None."""
        return json.loads(self.request(f"/do/{command}", json.dumps(values))[1]).get("error")

    def until(self, condition=lambda state: True):
        """What the page would show, once it meets the condition."""
        state, deadline = {}, time.monotonic() + PATIENCE
        with self._connect() as connection:
            connection.request("GET", f"/events?{self.token}")
            for line in connection.getresponse():
                if line.startswith(b"data: "):
                    state |= json.loads(line[6:])
                    if condition(state):
                        return state
                assert time.monotonic() < deadline, state.get("status")
        raise AssertionError("The studio ended.")

    def settled(self):
        state = self.until(lambda state: state["flags"]["settled"] or 'role="alert"' in state["status"])
        assert state["flags"]["settled"], state["status"]
        return state

    def open(self, name, text):
        (self.folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
        assert self.do("open", file=name) is None
