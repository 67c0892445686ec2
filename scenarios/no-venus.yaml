# Venus fires a slingshot: one roll of a twenty-sided die, which may win the game or overshoot Mars.
title: What does Venus add?
game: space-race
players:
  - {bot: venus-seeker, name: Venus seeker, waits: false}
  - {bot: greedy, name: Greedy A}
  - {bot: greedy, name: Greedy B}
  - {bot: greedy, name: Greedy C}
precision: 0.1%  # plays until every win rate and difference is known this well

variants:
  No Venus: {rules: {venus: none}}
  A gentler slingshot: {rules: {slingshot: 12}}
