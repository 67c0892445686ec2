"""A position in Space Race, and the events that it counts."""

from balance import kit
from balance.kit import Row, row

ABSTAIN = 0  # the action that takes no die; at an empty table it is a pass. Action n takes die n.
LOST = -1
OVER = -2


class State(kit.State):
    space: Row = row("players")  # each rover's space, or LOST
    table: Row = row("table_cells")  # how far each action moves: the dice from 1, largest first; 0 once taken
    skipper: int
    turn: int  # the seat to act; CHANCE before the roll; OVER
    abstained: int  # how many have, this round
    abstainer: int  # the last of them, or NOBODY


class Event(kit.Event):
    slingshot = "A rover lands on Venus and slingshots"
    slingshot_flies_on = "The slingshot stops short of Mars", "slingshot"
    slingshot_lands = "The slingshot lands on Mars", "slingshot"
    slingshot_overshoots = "The slingshot overshoots Mars", "slingshot"
    overshoot_by_force = "A rover overshoots on a die, with no safe die and no right to abstain"
    overshoot_by_choice = "A rover overshoots on a die that it could have avoided"
    abstain = "A player abstains"
    pass_ = "A player finds the table empty and passes"
