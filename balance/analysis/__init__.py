"""Turns tallies into figures with intervals."""
