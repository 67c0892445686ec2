"""The rules of Space Race that a scenario can change."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from balance import kit
from balance.kit import NONE, RuleError, Ruling, Tunable
from balance.kit.lanes import LARGEST
from balance.kit.rules import PerSeat

Overshoot = Literal["lose", "stay", "bounce", "win"]
Skipper = Literal["rotates", "fixed", "last-place"]


def _near_mars(rules: "Rules") -> range:
    step = max(1, rules.mars // 12)
    return range(rules.mars - 4 * step, rules.mars + 4 * step + 1, step)


def _head_starts(rules: "Rules") -> range:
    reach = max(1, rules.sides - 2)
    return range(max(0, min(rules.start) - reach), min(max(rules.start) + reach + 1, rules.mars))


class Rules(kit.Rules):
    mars: Annotated[int, Tunable(_near_mars, checks=["length", "endings", "leader"])] = Field(
        25, ge=1, le=1000, description="The space to land on exactly."
    )
    venus: kit.OrNone = Field(8, description="The space that fires the slingshot; none removes it.")
    slingshot: Annotated[int, Tunable([6, 8, 10, 12, 20], checks=["leader", "strategy"])] = Field(
        20, ge=1, le=1000, description="Sides of the slingshot die."
    )
    dice: int = Field(
        default_factory=lambda given: given.get("players", 2) - 1,
        ge=1,
        le=16,
        description="Dice rolled each round; one fewer than the players unless set.",
    )
    sides: Annotated[int, Tunable([4, 6, 8, 10, 12], checks=["length", "endings", "leader"])] = Field(
        6, ge=1, le=1000, description="Sides of those dice."
    )
    start: Annotated[PerSeat, Tunable(_head_starts, checks=["seats"], per_seat=True)] = Field(
        default=0, validate_default=True, description="The starting space, or a list with one for each seat."
    )
    abstentions: Annotated[int, Tunable(range(3), checks=["endings", "strategy", "choices", "rules"])] = Field(
        1, ge=0, le=8, description="Abstentions allowed in a round; 0 removes the rule."
    )
    overshoot: Annotated[Overshoot, Tunable(get_args(Overshoot), checks=["length", "endings", "strategy"])] = Field(
        "lose", description="What passing Mars does."
    )
    spoilers: bool = Field(True, description="Whether lost players still take their turns.")
    skipper: Annotated[Skipper, Tunable(get_args(Skipper), checks=["seats", "leader"])] = Field(
        "rotates", description="Who acts first in the next round."
    )

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if len(self.start) != self.players:
            raise RuleError(
                f"start lists {len(self.start)} spaces for {self.players} players. "
                "Give one for each seat, or a single number.",
                "start",
            )
        if max(self.start) >= self.mars:
            raise RuleError(
                f"A start on space {max(self.start)} is not before Mars, on {self.mars}. Start further back.", "start"
            )
        if self.venus != NONE and not min(self.start) < self.venus < self.mars:
            moved = "mars" if self.venus >= self.mars else "start"
            raise RuleError(
                f"Venus, on space {self.venus}, must lie between the start, on {min(self.start)}, "
                f"and Mars, on {self.mars}. Move it, or write venus: none.",
                "venus" if "venus" in self.model_fields_set else moved,
            )
        return self

    @property
    def table_cells(self) -> int:
        return self.dice + 1

    def rulings(self) -> list[Ruling]:
        return [
            Ruling(f"Mars is on space {self.mars}. The board is lost, and the text allows 21 to 25.", "mars"),
            Ruling("A player who finds the table empty passes. That is no choice, and is not abstaining."),
            Ruling(
                "When nobody wins, the blame falls on whoever abstained earlier in that round if the last "
                "rover had no safe die and could not abstain, and otherwise on the dice."
            ),
        ]

    def landmarks(self) -> dict[int, str]:
        return {space: name for space, name in [(self.venus, "Venus"), (self.mars, "Mars")] if space != NONE}

    def fit_lanes(self) -> bool:
        return self.mars + max(self.sides, self.slingshot) <= LARGEST and self.table_cells <= 8
