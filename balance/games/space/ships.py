"""How the ships are numbered. 0 to 3 are team A's and 4 to 7 team B's: first the captain, then drones 1 to 3."""

FLEET, SHIPS = 4, 8
NO_SHIP = -1


def team_of(ship: int) -> int:
    return ship >> 2


def is_captain(ship: int) -> bool:
    return ship & 3 == 0


def own_captain(ship: int) -> int:
    return ship & FLEET


def enemy_captain(ship: int) -> int:
    return own_captain(ship) ^ FLEET


def seat_of(ship: int) -> int:
    return 2 * team_of(ship) + (0 if is_captain(ship) else 1)
