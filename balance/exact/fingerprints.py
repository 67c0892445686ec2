"""Fingerprints, which stand for positions and parts of the graph, and the hash table that numbers them.

A fingerprint is two 63-bit hashes, of which the table keeps 94 bits.
"""

from balance.engine.records import Ints
from balance.kit import Row
from balance.kit.primitives import hash_step

NUMBER = 2**32 - 1  # the bits of a table's second word that hold the number
UNKNOWN = -1
# What a fingerprint is of. The first three are for stored positions.
OPENING, ROUND_START, WITHIN_ROUND, CHANCE_TAG, LABEL_TAG, DECISION_TAG = range(6)


def first_hash(so_far: int, word: int) -> int:
    so_far = hash_step(so_far, word, 0x5851F42D4C957F2D)
    return so_far ^ (so_far >> 31)


def second_hash(so_far: int, word: int) -> int:
    so_far = hash_step(so_far, word, 0x2545F4914F6CDD1D)
    return so_far ^ (so_far >> 29)


def fingerprint(words: Row, tag: int) -> tuple[int, int]:
    one, two = first_hash(1, tag), second_hash(1, tag)
    for word in words:
        one, two = first_hash(one, word), second_hash(two, word)
    return first_hash(one, 0), second_hash(two, 0)


def probe(table: Ints, one: int, two: int) -> int:
    """Where the table holds this fingerprint, or would. Its length is a power of two, and it is never full."""
    at = one & (len(table) - 2)
    while table[at] and (table[at] != one | 1 or (table[at + 1] ^ two) & ~NUMBER):
        at = (at + 2) & (len(table) - 2)
    return at


def find(table: Ints, one: int, two: int) -> int:
    """Safe while another thread adds entries: one that is half written has no number yet, and counts as unknown."""
    at = probe(table, one, two)
    word = table[at + 1]
    return (word & NUMBER) - 1 if table[at] == one | 1 and not (word ^ two) & ~NUMBER else UNKNOWN


def enter(table: Ints, at: int, one: int, two: int, number: int) -> None:
    table[at], table[at + 1] = one | 1, two & ~NUMBER | number + 1


def rehash(old: Ints, new: Ints) -> None:
    for at in range(0, len(old), 2):
        if old[at]:
            place = probe(new, old[at], old[at + 1])
            new[place], new[place + 1] = old[at], old[at + 1]
