# All four players play alike, so any difference between the seats comes from the rules.
title: Are the seats fair, and does a game take five minutes?
game: space-race
players: [greedy, greedy, greedy, greedy]
games: 2_000_000
seconds_per_turn: 10  # an assumption: time a few turns at your own table
