"""Lays out what `judge` decides, as tables, charts and notes.

Each module here ends with a `CHAPTER`, which `contents` finds, so a new one needs no other edit. It reads the
results and nothing else, names no game, and copes with exact results, which have no intervals and no count of
games. The verdict imports them all, so none may import matplotlib or ruamel.yaml at its top.
"""
