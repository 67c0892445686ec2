# Both players bid at once, so neither seat has an edge.
title: Goofspiel
game: goofspiel.py
players: [matcher, random]
games: 200k
