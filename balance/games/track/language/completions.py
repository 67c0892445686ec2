"""An example of each effect, in the designer's own names."""

from collections.abc import Iterator

from balance.games.track.language.fields import WrittenRules
from balance.notation.names import counted


def effects(rules: WrittenRules) -> Iterator[str]:
    """The most usual first."""
    yield from ("forward 3", "back 3", "miss a turn", "roll again", "back to start", f"go to {rules.last_square // 2}")
    yield from (f"draw {deck}" for deck in rules.decks.meaning)
    for counter in rules.counters.meaning:
        yield from (f"gain {counted(1, counter)}", f"lose {counted(1, counter)}", f"set {counter} to 1")
    for mark in rules.marks.meaning:
        yield from (f"go to next {mark}", f"go to previous {mark}")
    yield from ("swap with leader", "forward d6", "miss 2 turns", "repeat move", "trap", "stuck until 6", "out", "win")
    yield "{choose: [forward 2, roll again]}"
    yield "{draw: [forward 4, back 2]}"
    yield "{who: leader, do: back 3}"
    yield "{if: roll >= 4, do: forward 2, else: back 2}"
