"""One line of the benchmarks' table."""

from pathlib import Path
from typing import NamedTuple

SCENARIOS = Path(__file__).parents[1] / "scenarios"


class Row(NamedTuple):
    name: str
    value: float
    unit: str
    least: float | None = None
    most: float | None = None
    detail: str = ""

    def __str__(self) -> str:
        goal = ""
        if self.least is not None:
            goal = f"at least {self.least:,}: {'met' if self.value >= self.least else 'MISSED'}"
        if self.most is not None:
            goal = f"at most {self.most:,}: {'met' if self.value <= self.most else 'MISSED'}"
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        return f"| {self.name} | {value}{self.unit} | {goal} | {self.detail} |"
