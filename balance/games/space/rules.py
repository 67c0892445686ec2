"""The rules of Space! that a scenario can change."""

from functools import cached_property
from typing import Annotated, Literal, cast, get_args

from pydantic import Field, field_validator

from balance import kit
from balance.kit import Row, RuleError, Ruling, Tunable

SIGNS = ".SAO"
OPEN, STATION, BELT, HOLE = range(4)
START = 3
MOST_TILES = 200
MOST_TIES = 0.998  # beyond this share of tied throws, a round's fights might never end
WHOLE_HAND = 720_720  # a team's weights are scaled to this sum, which small whole weights divide exactly

Asteroid = Literal["choke", "stop", "slow"]
Weight = Annotated[float, Field(ge=0, le=1_000_000)]
Hand = Annotated[tuple[Weight, ...], Field(min_length=3, max_length=3)]
EVEN = (1.0, 1.0, 1.0), (1.0, 1.0, 1.0)


def _one_tile_changed(rules: "Rules") -> list[str]:
    board = rules.board
    return [board[:at] + sign + board[at + 1 :] for at in range(len(board)) for sign in SIGNS if sign != board[at]]


class Rules(kit.Rules):
    # Only assumed rulings are tunable, so that a search keeps to the rules that the sketch states.
    board: Annotated[str, Tunable(_one_tile_changed)] = Field(
        "..S.ASA....OO.OS",
        description="The tiles, from the front: . open space, S station, A asteroid belt, O black hole.",
    )
    conveyor: Literal["ride", "off", "slide"] = Field(
        "ride", description="Whether ships ride the circulating tiles, nothing circulates, or tiles slide under ships."
    )
    asteroid: Annotated[Asteroid, Tunable(get_args(Asteroid))] = Field(
        "choke", description="Whether a belt stops one ship of a player a round, stops any number, or slows leaving."
    )
    recall_cost: Annotated[int, Tunable(range(4))] = Field(
        1, ge=0, le=3, description="The moves that a captain pays to recall its drones."
    )
    evade: bool = Field(True, description="Whether a threatened ship may flee on unspent moves.")
    alternate: Annotated[bool, Tunable([True, False], checks=["seats"])] = Field(
        True, description="Whether the teams take turns to lead; if not, team A always does."
    )
    captain_moves: int = Field(3, ge=0, le=100, description="A captain's moves in a round. One flight is at most 7.")
    drone_moves: int = Field(7, ge=0, le=100, description="The moves that a team's drones share in a round.")
    retreat: int = Field(2, ge=0, le=MOST_TILES, description="How far a beaten captain falls back.")
    captain_points: float = Field(2.0, ge=0, le=1000, description="What multiplies a captain's colony number.")
    drone_points: float = Field(0.5, ge=0, le=1000, description="What multiplies a drone's colony number.")
    throws: tuple[Hand, ...] = Field(
        EVEN, description="Each team's weights for rock, paper and scissors, such as [[2, 1, 1], [1, 1, 1]], or even."
    )
    last_round: int = Field(32, ge=1, le=1000, description="The round after which the game is scored as it stands.")

    @field_validator("board")
    @classmethod
    def _playable(cls, typed: str) -> str:
        board = "".join(typed.split()).upper().replace("…", "...")
        if not START <= len(board) <= MOST_TILES:
            raise RuleError(f"A board needs {START} to {MOST_TILES} tiles, and this one has {len(board):,}.")
        for space, sign in enumerate(board, 1):
            if sign not in SIGNS:
                raise RuleError(
                    f"Space {space} of the board is {sign!r}. Write a dot for open space, S for a station, "
                    "A for an asteroid belt or the letter O for a black hole."
                )
        if board[START - 1] == "O":
            raise RuleError(f"The ships start on space {START}, which is a black hole on this board. Move the hole.")
        return board

    @field_validator("throws", mode="before", json_schema_input_type=Literal["even"] | list[Hand])
    @classmethod
    def _even(cls, throws: object) -> object:
        return EVEN if isinstance(throws, str) and throws.strip().lower() == "even" else throws

    @field_validator("throws")
    @classmethod
    def _decisive(cls, throws: tuple[Hand, ...]) -> tuple[Hand, ...]:
        if len(throws) != 2:
            raise RuleError("throws needs weights for each of the two teams. Write it like [[2, 1, 1], [1, 1, 1]].")
        if not all(map(sum, throws)):
            raise RuleError("A team's weights for rock, paper and scissors are all 0. Raise one.")
        ours, theirs = ([weight / sum(hand) for weight in hand] for hand in throws)
        if sum(a * b for a, b in zip(ours, theirs, strict=True)) > MOST_TIES:
            raise RuleError(
                "These throws always tie, or nearly, so no fight would end. Give another throw more weight."
            )
        return throws

    @property
    def colony(self) -> int:
        """The step beyond the last tile."""
        return len(self.board) + 1

    @cached_property
    def tiles(self) -> tuple[int, ...]:
        """The board twice over, so that any turn of it can be read without wrapping."""
        return tuple(SIGNS.index(sign) for sign in 2 * self.board)

    @cached_property
    def hands(self) -> Row:
        """Team A's weights for rock, paper and scissors, then team B's."""
        return cast(Row, [round(weight / sum(hand) * WHOLE_HAND) for hand in self.throws for weight in hand])

    def landmarks(self) -> dict[int, str]:
        return {1: "Front", START: "Start"}

    def rulings(self) -> list[Ruling]:
        circulation = {
            "ride": "Ships ride their tiles as the board circulates, so each round sets them back a space.",
            "slide": "Ships keep their spaces as the tiles circulate, and a black hole that arrives destroys them.",
            "off": "The board does not circulate.",
        }
        belt = {
            "choke": "A ship that flies into an asteroid belt stops. For the rest of the round its player "
            "can neither evade nor bring another ship into a belt.",
            "stop": "A ship that flies into an asteroid belt stops, and cannot evade that round.",
            "slow": "A flight that starts in an asteroid belt covers one space at most.",
        }
        front = "A ship on the front tile when it is moved is destroyed, and so is a captain that retreats past it."
        if self.conveyor != "ride":
            front = "The front tile destroys nobody, but a captain that retreats past it is destroyed."
        lead = "The teams take turns to lead" if self.alternate else "Team A always leads"
        moves = "1 move" if self.recall_cost == 1 else f"{self.recall_cost} moves"
        evasion = "An evasion must end on the track, at a station or clear of enemies."
        return [
            Ruling(
                f"The text gives no board. This one is {self.board} (S station, A asteroid belt, O black hole).",
                "board",
            ),
            Ruling(circulation[self.conveyor], "conveyor"),
            Ruling(front, "conveyor"),
            Ruling(f"{lead}. Both captains move before any drone, and each ship flies once.", "alternate"),
            Ruling(belt[self.asteroid], "asteroid"),
            Ruling(f"A recall costs the captain {moves}, and comes before it flies.", "recall_cost"),
            Ruling(evasion if self.evade else "No ship may evade.", "evade"),
            Ruling("Captains fight each other first. Other ships pair off, drones before captains; extras sit out."),
            Ruling("A drone that loses its turn cannot move or evade next round, but can be recalled and must fight."),
            Ruling("Ships take the colony's spaces in order of arrival, from 8 down."),
            Ruling("If the points are level, the team that docked first wins. If no ship docks, nobody does."),
            Ruling(f"The game is scored after round {self.last_round} at the latest.", "last_round"),
        ]
