title: Is Space! fair, and do recalling and evading matter?
game: space
players: 4        # admirals: team A's captain and drones, then team B's
games: 50_000     # each is played again for every player without recall, and without evasion
targets:
  no_winner: {max: 2%}
  rounds: {min: 10, max: 20}
