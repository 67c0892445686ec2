# Space! with three assumed rulings changed, and every rule that its sketch states kept.
# `balance check --strict` proves the targets, and docs/games/space.md says why the changes work.
title: Do a new board and slower belts make Space! a closer game?
game: space
rules:
  board: ".A.OA.OSOSAS.O."  # the captains part in round 1, and holes lie all along the way
  asteroid: slow            # a ship leaves a belt by one space, so it has moves left for evading
  recall_cost: 0            # a captain gathers its drones without falling behind
players: 4                  # admirals: team A's captain and drones, then team B's
games: 50_000

targets:
  seat_gap: {max: 3%}       # between the teams
  flow.lead.halfway_win_rate: {max: 80%}
  event_details.captain_retreats_into_hole: {min: 10%}  # of games
  no_winner: {max: 5%}
  players.1.action_values.evade: {min: 3%}
  players.2.action_values.evade: {min: 3%}
  players.3.action_values.evade: {min: 3%}
  players.4.action_values.evade: {min: 3%}
  players.1.action_values.recall: {min: 3%}  # so that evading does not gain at the cost of recalling
  players.3.action_values.recall: {min: 3%}
