"""The rule that holds a game's cards."""
