"""How well placed a player will be after an option, on average, by trying every way that the move can then go."""

from balance.games.track.board.evaluation import counter_cell
from balance.games.track.board.moves import place
from balance.games.track.board.program import CHOICE, DICE, DO, OTHER, SUBJECT, WAITS, WIDTH
from balance.games.track.board.rivals import choosable, pieces_on
from balance.games.track.board.rules import Rules
from balance.games.track.board.state import State
from balance.games.track.board.turn import acting, follow_effects
from balance.games.track.language.effects import Do
from balance.games.track.play.endings import standing, widest_lead, winners
from balance.kit import NONE, Row, bit, can, each
from balance.kit.events import NoteLog
from balance.kit.primitives import cells, clear, copy_row, scratch, spare_state
from balance.notation.amounts import MOST_DICE

MOST_LEVELS = 6  # throws and choices in a row, the first choice included
MOST_WAYS = 200  # once they can go in more ways than this, the move is judged as it stands
# Prospects are whole numbers. A square or a coin that decides the game is worth MAIN, and one that breaks ties MINOR.
MAIN, MINOR, ROUNDING = 2**16, 2**4, 2
# The cells of a level: the way being tried, how many there are, its weight, whether the player picks, and the sums.
WAY, WAYS, WEIGHT, PICKS, TOTAL, WEIGHTS, LEVEL_CELLS = range(7)
ALL_LEVELS = MOST_LEVELS * LEVEL_CELLS


def prospect(state: State, rules: Rules, seat: int, option: int) -> int:
    trial = spare_state(state)
    levels, thrown, notes = scratch(trial, ALL_LEVELS), scratch(trial, MOST_DICE), scratch(trial, 2)
    clear(levels)
    clear(notes)
    log = NoteLog(notes[:0], notes[:0], notes)  # it has no room, so it keeps nothing
    while True:
        copy_row(cells(trial), cells(state))
        thrown[0], level, ways = option, 0, 1
        while True:
            follow_effects(trial, rules, thrown, True, log)  # type: ignore[arg-type]
            if not rules.code[trial.at + WAITS] or level + LEVEL_CELLS == ALL_LEVELS or ways > MOST_WAYS:
                break
            levels[level + WAYS], levels[level + WEIGHT] = _take_way(trial, rules, levels[level + WAY], thrown)
            levels[level + PICKS] = rules.code[trial.at + WAITS] == CHOICE and acting(trial) == seat
            level, ways = level + LEVEL_CELLS, ways * levels[level + WAYS]
        worth = _placing(trial, rules, seat)
        while True:
            if level == 0:
                return worth
            level -= LEVEL_CELLS
            if not levels[level + PICKS]:
                levels[level + TOTAL] += worth * levels[level + WEIGHT]
                levels[level + WEIGHTS] += levels[level + WEIGHT]
            elif levels[level + WEIGHT] and (not levels[level + WEIGHTS] or worth > levels[level + TOTAL]):
                levels[level + TOTAL], levels[level + WEIGHTS] = worth, 1
            levels[level + WAY] += 1
            if levels[level + WAY] < levels[level + WAYS]:
                break
            worth = levels[level + TOTAL] // levels[level + WEIGHTS]
            levels[level + WAY] = levels[level + TOTAL] = levels[level + WEIGHTS] = 0


def _take_way(state: State, rules: Rules, way: int, thrown: Row) -> tuple[int, int]:
    """Puts one way for the next throw or choice to go in `thrown`. Returns how many there are, and its weight."""
    at, thrown[0] = state.at, way
    if rules.code[at + DO] == Do.choose:
        return rules.code[at + OTHER], 1
    if rules.code[at + WAITS] != DICE:
        return rules.players, int(can(choosable(state, rules, acting(state)) or bit(acting(state)), way))
    if rules.code[at + DO] == Do.draw_card:
        first = rules.first_card[rules.code[at + SUBJECT]]
        thrown[0] = first + way
        return rules.first_card[rules.code[at + SUBJECT] + 1] - first, max(state.cards[first + way], 0)
    table = rules.outcomes[at // WIDTH]
    pools = rules.outcomes[table + 1]
    row = table + 2 + way * (1 + pools)
    for pool in range(pools):
        thrown[pool] = rules.outcomes[row + 1 + pool]
    return rules.outcomes[table], rules.outcomes[row]


def _placing(state: State, rules: Rules, seat: int) -> int:
    """Its side's lead over the best rival. What else could win or lose the game breaks ties."""
    own = best = 0
    decided = pieces_on(state, rules, rules.end) and (rules.ending == "first" or not rules.by_counter)
    if state.won or decided:  # more than any lead
        return MAIN * rules.players * widest_lead(rules) * (1 if can(winners(state, rules), seat) else -1)
    for member in each(rules.sides[seat]):
        own += standing(state, rules, member)
    rivals = (bit(rules.players) - 1) & ~rules.sides[seat]
    for rival in each(rivals):
        if rivals & (bit(rival) - 1) == 0 or standing(state, rules, rival) > best:
            best = standing(state, rules, rival)
    minor = 0 if rules.decider == NONE else place(state, rules, seat)
    for counter in range(len(rules.counter_signs)):
        minor += rules.counter_signs[counter] * state.counters[counter_cell(rules, counter, seat)]
    return MAIN * (own - best) + MINOR * minor
