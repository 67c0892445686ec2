"""How much counting a question may take. It is measured in steps, since a clock would give answers that vary."""

MOST_STEPS = 5_000_000  # about a second. A step is one product of two small weights, added to a total


class TooLarge(Exception):
    """The question must be simulated."""


class Work:
    def __init__(self) -> None:
        self.steps = 0.0

    def spend(self, steps: float) -> None:
        """Call it before the steps are taken."""
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise TooLarge


def product_steps(one: int, other: int) -> float:
    """Weights can run to thousands of digits."""
    return 1 + one.bit_length() * other.bit_length() / 250_000
