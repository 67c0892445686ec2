"""Plain Python on every core."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

import balance
from balance.errors import BalanceError
from balance.running.processes import Processes
from tests.running.toys import Pids

DUEL = {"game": str(Path(__file__).parents[1] / "usercode" / "duel.py"), "games": 200, "analyses": []}
