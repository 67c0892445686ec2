# Hi Ho! Cherry-O (Hasbro) as a race: a player's square is the number of cherries in their bucket.
# The widely quoted length is for one player: try --set players=1.
title: How long does Hi Ho! Cherry-O take?
game: track
players: 2
rules:
  finish: 10
  dice:  # the spinner
    - 1
    - 2
    - 3
    - 4
    - {name: Bird, do: -2}
    - {name: Dog, do: -2}
    - {name: Spilled bucket, do: go to 0}
seating: fixed  # nobody decides anything, so the players are all alike

variants:
  No spilled bucket: {rules: {dice: [1, 2, 3, 4, {name: Bird, do: -2}, {name: Dog, do: -2}]}}
  Equal turns: {rules: {ending: round}}
