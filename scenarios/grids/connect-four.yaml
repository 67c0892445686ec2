# Two players who take a win and block one, and look no further.
title: Connect Four
game: connect_four.py
games: 200k
