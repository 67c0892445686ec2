"""Space! in words and pictures, for replays."""

from collections.abc import Sequence

from balance.games.space.board import leader, tile
from balance.games.space.flights import RECALL, STAY, distance_of
from balance.games.space.rules import HOLE, Rules
from balance.games.space.scoring import team_score
from balance.games.space.ships import FLEET, NO_SHIP, SHIPS, is_captain, seat_of, team_of
from balance.games.space.state import BERTHS, DOCKED, EVADE, FIGHT, LOST, OVER, Event, State
from balance.kit import CHANCE, Picture, Piece, Space, Step

TILES = "", "Station", "Asteroid belt", "Black hole"
THROWS = "rock", "paper", "scissors"


def describe(step: Step[State], rules: Rules, names: Sequence[str]) -> str:
    """Ships go by their team, which a reader can follow on the board, and not by their player."""
    if step.seat != CHANCE:
        return _decision(step, rules)
    if step.before.phase == FIGHT:
        return _throw(step, rules)
    text = _pairs(step.after) if step.after.phase == FIGHT else _circulation(step, rules)
    mended = [ship for ship in range(SHIPS) if step.before.disabled[ship] > step.after.disabled[ship]]
    if mended := [ship for ship in mended if step.after.space[ship] != LOST]:
        return f"{_listed(mended)} {'is' if len(mended) == 1 else 'are'} no longer disabled. {text}"
    return text


def _name(ship: int) -> str:
    team = "AB"[team_of(ship)]
    return f"Captain {team}" if is_captain(ship) else f"Drone {team}{ship % FLEET}"


def _listed(ships: Sequence[int]) -> str:
    *others, last = map(_name, ships)
    return f"{', '.join(others)} and {last}" if others else last


def _decision(step: Step[State], rules: Rules) -> str:
    before, after, ship = step.before, step.after, step.before.ship
    name, origin, distance = _name(ship), before.space[ship], distance_of(step.action)
    if step.action == RECALL:
        return f"{name} recalls its drones to space {origin}."
    if step.action == STAY:
        return f"{name} {'stands its ground' if before.phase == EVADE else 'stays'} on space {origin}."
    flight = f"flies {distance}"
    if before.phase == EVADE:
        flight = f"evades {abs(distance)} {'forward' if distance > 0 else 'back'}"
    if after.space[ship] == DOCKED:
        points = after.berth[ship] * (rules.captain_points if is_captain(ship) else rules.drone_points)
        return f"{name} {flight} and docks at colony space {after.berth[ship]}, for {_points(points)}."
    space = origin + distance
    ending = (
        f"to space {space}",
        f"to the station on space {space}",
        f"into the asteroid belt on space {space}",
        f"into the black hole on space {space} and is destroyed",
    )
    return f"{name} {flight} {ending[tile(before, rules, space)]}."


def _points(points: float) -> str:
    return f"{points:g} point{'' if points == 1 else 's'}"


def _pairs(state: State) -> str:
    pairs = [(ship, foe) for ship, foe in enumerate(state.foe) if foe != NO_SHIP]
    return " ".join(f"{_name(ship)} faces {_name(foe)} on space {state.space[ship]}." for ship, foe in pairs)


def _throw(step: Step[State], rules: Rules) -> str:
    before, after = step.before, step.after
    ships = before.ship, before.foe[before.ship]
    throws = [note.value for note in step.notes if note.event == Event.throw]
    if throws[0] == throws[1]:
        return f"{_listed(ships)} both throw {THROWS[throws[0]]}."
    won = 0 if (throws[0] - throws[1]) % 3 == 1 else 1
    loser = ships[1 - won]
    text = f"{_name(ships[won])}'s {THROWS[throws[won]]} beats {_name(loser)}'s {THROWS[throws[1 - won]]}"
    if after.foe[before.ship] != NO_SHIP:
        return f"{text}: {after.throws_won[won]} to {after.throws_won[1 - won]}."
    space = before.space[loser] - rules.retreat
    if not is_captain(loser):
        fate = "is disabled"
    elif space < 1:
        fate = "retreats off the front of the board and is destroyed"
    elif tile(before, rules, space) == HOLE:
        fate = f"retreats into the black hole on space {space} and is destroyed"
    else:
        fate = f"retreats to space {space}"
    return f"{text}. {_name(loser)} {fate}."


def _circulation(step: Step[State], rules: Rules) -> str:
    before, after = step.before, step.after
    sentences = ["The round ends." if rules.conveyor == "off" else "The front tile goes to the back."]
    if lost := [ship for ship in range(SHIPS) if after.space[ship] == LOST != before.space[ship]]:
        cause = "with it" if rules.conveyor == "ride" else "to an arriving black hole"
        sentences.append(f"{_listed(lost)} {'is' if len(lost) == 1 else 'are'} lost {cause}.")
    if after.phase == OVER and not after.docked:
        sentences.append("No ship has docked.")
    elif after.phase == OVER:
        ours, theirs = team_score(after, rules, 0), team_score(after, rules, 1)
        sentences.append(f"Team A ends with {_points(ours)}, team B with {theirs:g}.")
        if any(note.event == Event.tie_break for note in step.notes):
            sentences.append(f"Team {'AB'[team_of(list(after.berth).index(BERTHS))]} docked first.")
    return " ".join(sentences)


def picture(state: State, rules: Rules) -> Picture:
    spaces = [Space(str(space), TILES[tile(state, rules, space)]) for space in range(1, rules.colony)]
    caption = f"Points: team A {team_score(state, rules, 0):g}, team B {team_score(state, rules, 1):g}."
    if state.phase != OVER:
        caption += f" Team {'AB'[leader(state, rules)]} leads off round {state.round}."
    return Picture([*spaces, Space("", "Colony")], [_piece(state, rules, ship) for ship in range(SHIPS)], caption)


def _piece(state: State, rules: Rules, ship: int) -> Piece:
    label = "AB"[team_of(ship)] + ("" if is_captain(ship) else str(ship % FLEET))
    space = rules.colony if state.space[ship] == DOCKED else state.space[ship]
    if space == LOST:
        return Piece(seat_of(ship), None, label, "lost")
    return Piece(seat_of(ship), space - 1, label, "disabled" if state.disabled[ship] else "")
