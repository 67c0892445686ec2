# A cooperative race. The walkers all win if one of them fetches help before the tide is in, and all lose if not.
title: Can the walkers beat the tide?
game: track
players: 3
games: 200_000
rules:
  cooperative: true
  finish: 30
  dice: [1, 2, 3, 4, 5, {name: Wave, do: gain 1 tide}]
  counters:
    tide:
      shared: true
      at:
        4: {name: Wet feet, who: everyone, do: back 1}
        10: {name: High tide, do: all lose}
  squares:
    6, 17: {name: Sandbags, do: lose 1 tide}
    9, 14, 21, 26: {name: Rock pool, do: gain 1 tide}
    12: {name: Rope, who: others, do: forward 2}
    24: {name: Causeway, if: tide < 4, do: forward 3, else: back 3}

targets:
  no_winner: {min: 20%, max: 40%}
sweep:
  rules.counters.tide.at.10.position: {from: 7, to: 12}  # the height at which the tide is in
