"""Judges the cards. `answer` joins what `draws`, `choices` and `prices` say, and `skill` compares levels of play."""
