"""`balance studio`: a local page on which a designer changes a scenario, and sees the answer at once.

The server never runs a user's Python. `jobs` do, in `workers`, which are processes that it can end.
"""
