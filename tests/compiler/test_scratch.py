"""Scratch memory, compiled."""

import numpy as np

from balance.compiler import Packed, compiled
from balance.kit.primitives import scratch


def fill(owner, size, found):
    rows = scratch(owner, 200), scratch(owner, size), scratch(owner, 100), scratch(owner, 1)
    for number, row in enumerate(rows):
        for cell in range(len(row)):
            row[cell] = number + 1
    for number, row in enumerate(rows):
        found[number] = sum(row)


def test_rows_of_different_sizes_do_not_overlap():
    found = np.zeros(4, np.int64)
    compiled(fill)(Packed.values({}), 1000, found)
    assert found.tolist() == [200, 2000, 300, 4]
