# Small enough to solve exactly: balance solve perfect-play.yaml
title: How well can Space Race be played?
game: space-race
players:
  - {bot: venus-seeker, name: Venus seeker}
  - {bot: greedy, name: Greedy A}
  - {bot: greedy, name: Greedy B}
