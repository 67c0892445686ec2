"""A position as a picture: the board with its pieces, or where there is no board, the counters."""

from collections.abc import Iterator

from balance.games.track.board.evaluation import counter_cell
from balance.games.track.board.rivals import is_trapped
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import OUT, State
from balance.kit import Picture, Piece, Table, Zone
from balance.notation.names import counted


def picture(state: State, rules: Rules) -> Picture | Table:
    zones = list(_zones(state, rules))
    if not rules.has_board:
        statuses = [(seat, _status(state, rules, seat)) for seat in range(rules.players)]
        return Table([*zones, *(Zone("Status", [status], seat) for seat, status in statuses if status)])
    pieces = [
        Piece(seat, None if square == OUT else square % len(rules._spaces), status=_status(state, rules, seat))
        for seat, square in enumerate(state.square)
    ]
    values: dict[str, list[str]] = (
        {"Lap, by seat": [str(lap + 1) for lap in state.lap]} if rules.ring and rules.counts_laps else {}
    )
    for name, value, seat, _ in zones:
        values.setdefault(name if seat is None or rules.players == 1 else f"{name}, by seat", []).append(str(value))
    return Picture(rules._spaces, pieces, " ".join(f"{name}: {', '.join(each)}." for name, each in values.items()))


def _zones(state: State, rules: Rules) -> Iterator[Zone]:
    for number, (name, counter) in enumerate(rules.counters.meaning.items()):
        for seat in [None] if counter.shared else range(rules.players):
            yield Zone(name[0].upper() + name[1:], state.counters[counter_cell(rules, number, seat or 0)], seat)
    for cell, name in enumerate(rules.decks.meaning, len(rules.card_at)):
        yield Zone(f"Left in “{name}”", state.cards[cell])


def _status(state: State, rules: Rules, seat: int) -> str:
    if state.square[seat] == OUT:
        return "out"
    if is_trapped(state, rules, seat):
        return "trapped"
    if state.held[seat] > 0:
        return f"stuck until {rules._tables.program.effects[state.held[seat]].amount}"
    return f"misses {counted(state.misses[seat], 'turns', 'a')}" if state.misses[seat] else ""
