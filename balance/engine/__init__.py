"""Plays games: compiled or interpreted, on lanes or one at a time. `step` has the flow of play, and `match` runs it."""
