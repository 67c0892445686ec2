"""Turns tallies and solutions into figures with intervals, and puts the results together."""
