"""The playthroughs that are pinned. Add cases freely, but never edit one, or a file in inputs/."""

from pathlib import Path
from typing import NamedTuple

INPUTS = Path(__file__).with_name("inputs")


class Case(NamedTuple):
    source: object  # a scenario, as a dict or a path
    changes: dict
    lanes: bool
    first: int  # the first game's index
    many: int  # games that are played compiled
    few: int  # of those, the first, which are also interpreted and followed move by move
    slow: bool


def case(game, players=None, *, lanes=False, first=0, many=600, few=6, slow=False, **changes):
    """`game` is a built-in game, or a game or a board in inputs/. Other keywords are scenario keys or rules."""
    named = str(INPUTS / game) if "." in game else game
    source = named if game.endswith(".yaml") else {"game": named}
    return Case(source, changes | ({"players": players} if players else {}), lanes, first, many, few, slow)


def bot(name, **settings):
    return {"bot": name, **settings}


def race(players, **more):
    return case("space-race", players, **{"lanes": True, "many": 3000} | more)


def space(players, **more):
    return case("space", players, **{"many": 200, "few": 2} | more)


def thinking(game, players, **more):
    return case(game, players, **{"many": 120, "few": 8} | more)


MIXED = ["greedy", "venus-seeker", "saboteur", "random"]
CAUTIOUS = bot(f"{INPUTS / 'my_bots.py'}:cautious", margin=2)
LOOKAHEAD = bot("lookahead", rollouts=24)
SHORT_RACE = {"mars": 9, "venus": 3, "slingshot": 6, "sides": 4}
EVERY_EFFECT = {
    "finish": 30,
    "dice": "2d4",
    "overshoot": "wrap",
    "occupied": "knock back d4",
    "last_place": "forward 2",
    "squares": {
        5: {"choose": ["forward d6", "roll again", {"draw": ["go to 20", "go to 1", "go to 1"]}]},
        11: "stuck until 5",
        16: {"draw": ["out", "forward 1", "miss 2", "trap"]},
        22: "repeat move",
    },
    "rolls": [{"faces": "doubles", "do": "roll again"}],
}

CASES = {
    "space-race-greedy": race(["greedy"] * 4),
    "space-race-every-bot": race(MIXED, few=24),
    "space-race-other-seed": race(MIXED, seed=2**63 - 1),
    "space-race-across-32-bits": race(MIXED, first=2**32 - 3),
    "space-race-mistakes": race([bot("greedy", mistakes=0.3), bot("venus-seeker", waits=False, mistakes=0.1)] * 2),
    "space-race-two": race(["saboteur", "venus-seeker"], seating="fixed", overshoot="bounce"),
    "space-race-three": race(MIXED[:3], seating="rotate", overshoot="stay", start=[0, 1, 3], skipper="last-place"),
    "space-race-five": race([*MIXED, "greedy"], overshoot="win", venus="none", skipper="fixed"),
    "space-race-eight": race(MIXED * 2, abstentions=2, spoilers=False),
    "space-race-unfinished": race(MIXED, max_rounds=6),
    "space-race-too-long-for-lanes": race(MIXED, lanes=False, mars=300, sides=40, slingshot=200, dice=9),
    "space-race-own-bot": race([CAUTIOUS, "greedy", "greedy", "greedy"]),
    "space-race-lookahead": thinking("space-race", [LOOKAHEAD, "greedy", "saboteur", "greedy"]),
    "space-race-best-response": thinking("space-race", ["best-response", "greedy"], **SHORT_RACE),
    "space-race-optimal": thinking("space-race", ["optimal", "random"], **SHORT_RACE),
    "space-admirals": space(["admiral"] * 4),
    "space-every-bot": space(["admiral", "racer", "random", bot("admiral", mistakes=0.2)]),
    "space-slide": space(["racer", "admiral"] * 2, seating="fixed", conveyor="slide", asteroid="slow", recall_cost=0),
    "space-still": space(["admiral", "racer"] * 2, conveyor="off", asteroid="stop", throws=[[2, 1, 1], [1, 1, 1]]),
    "space-lookahead": space([LOOKAHEAD, *["racer"] * 3], many=24, few=2, last_round=20, slow=True),
    "track-chutes": case("chutes-and-ladders.yaml", lanes=True),
    "track-chutes-alone": case("chutes-and-ladders.yaml", 1, lanes=True, overshoot="bounce"),
    "track-chutes-eight": case("chutes-and-ladders.yaml", 8, lanes=True, overshoot="win", few=2),
    "track-cherry-o": case("cherry-o.yaml"),
    "track-cherry-o-equal-turns": case("cherry-o.yaml", 3, ending="round"),
    "track-goose": case("goose.yaml"),
    "track-hare-and-tortoise": case("hare-and-tortoise.yaml"),
    "track-couriers": case("couriers.yaml", few=12),
    "track-starter": case("track.yaml"),
    "track-starter-every-bot": case("track.yaml", ["greedy", "random", bot("greedy", mistakes=0.5)], few=12),
    "track-starter-send-home": case("track.yaml", occupied="send home", overshoot="restart", chain=False),
    "track-starter-next-free": case("track.yaml", occupied="next free", overshoot="lose"),
    "track-every-effect": case("track", ["greedy", "random", "greedy"], rules=EVERY_EFFECT),
    "track-lookahead": thinking("track", [LOOKAHEAD, "greedy"], rules=EVERY_EFFECT, slow=True),
    "pig": case("pig.py", ["hold-at", bot("hold-at", total=25)]),
    "pig-alone": case("pig.py", ["hold-at"], goal=50),
    "pig-five": case("pig.py", ["random", bot("hold-at", mistakes=0.1), *["hold-at"] * 3], goal=30, may_pass=True),
    "pig-lookahead": thinking("pig.py", [LOOKAHEAD, "hold-at"], goal=40, slow=True),
    "pig-optimal": thinking("pig.py", ["optimal", bot("hold-at", total=6)], goal=30),
    "pig-best-response": thinking("pig.py", ["best-response", bot("hold-at", mistakes=0.2)], goal=30),
    "tic-tac-toe": case("tic_tac_toe.py", ["random", bot("tactician", mistakes=0.1)]),
    "tic-tac-toe-lookahead": thinking("tic_tac_toe.py", [LOOKAHEAD, "random"], slow=True),
    "tic-tac-toe-optimal": thinking("tic_tac_toe.py", ["optimal", "random"], slow=True),
    "starter-game": case("my_game.py", ["careful", bot("careful", enough=8), "random"]),
    "starter-game-six": case("my_game.py", ["careful", "random"] * 3, seating="rotate", sharks=12),
    "starter-game-lookahead": thinking("my_game.py", [LOOKAHEAD, "careful"], treasures=3, slow=True),
    "bazaar": case("bazaar.py", ["fickle", "random", bot("fickle", whim=0.8), bot("fickle", mistakes=0.25)]),
    "bazaar-lookahead": thinking("bazaar.py", [LOOKAHEAD, "fickle", "random", "fickle"], slow=True),
}
