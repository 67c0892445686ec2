# A ring of laps with money. The game ends when someone has been round three times, and the richest wins.
title: Is the market ring fair?
game: track
players: 4
rules:
  finish: 28  # squares 0 to 27
  laps: 3
  dice: 2d6
  ending: round
  winner: most coins
  counters:
    coins: 10
  passing:
    0: {name: Payday, do: gain 5 coins}
  decks:
    luck:
      gain 4 coins: 3
      lose 3 coins: 3
      forward 3: 2
      back 3: 1
      go to Stocks: 1
  squares:
    3, 10, 17, 24: draw luck
    5, 19: {name: Stall, do: gain d6 coins}
    8: {name: Toll, if: coins >= 10, do: lose 4 coins, else: miss a turn}
    14: {name: Stocks, do: miss a turn}
    21: {name: Birthday, do: [gain 3 coins, {who: others, do: lose 1 coin}]}
    26: {name: Tax, do: lose 5 coins}
  rolls:
    - {name: Doubles, if: doubles, do: roll again}

variants:
  Stop at once: {rules: {ending: first}}
