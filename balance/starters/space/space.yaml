# Space!: two teams race a captain and three drones to the colony. Play it with: balance run space.yaml
title: Is Space! fair?
game: space

rules:                # these are the defaults; `balance list` shows the rest
  board: "..S.ASA....OO.OS"   # from the front: S station, A asteroid belt, O black hole
  conveyor: ride      # or slide, or off
  asteroid: choke     # or stop, or slow
  recall_cost: 1
  evade: true

players:              # a captain and its drones, then the other team; the teams swap sides
  - admiral
  - admiral
  - admiral           # try racer here and on the next line
  - admiral

precision: 0.7%       # plays until each win rate is known this closely; or replace it with games: 100k
analysis_budget: 40M  # steps of play for weighing recall and evade; more give finer figures, and take longer

variants:
  Free recall: {rules: {recall_cost: 0}}
