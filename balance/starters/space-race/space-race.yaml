# Play this with:  balance run space-race.yaml
# Only `game` is required. `balance list space-race` shows every rule and bot.

title: My Space Race
game: space-race

# These are the defaults. Change one, run again, and see what moves.
rules:
  mars: 25          # the space to land on exactly
  venus: 8          # the space that fires the slingshot; none removes it
  slingshot: 20     # sides of the slingshot die
  sides: 6          # sides of the dice on the table
  start: 0          # or one space for each seat, such as [0, 0, 1, 2]
  abstentions: 1    # allowed in a round; 0 removes the rule
  overshoot: lose   # what passing Mars does: lose, stay, bounce or win
  spoilers: true    # whether lost players still take their turns
  skipper: rotates  # who acts first next round: rotates, fixed or last-place

# From 2 to 8 bots. A number, as in `players: 4`, seats that many greedy ones.
players:
  - greedy
  - venus-seeker
  - saboteur
  - {bot: greedy, name: Beginner, mistakes: 10%}  # plays at random one turn in ten

seating: all          # every order of the players, which tells seat from skill
precision: 0.3%       # plays until each win rate is known this closely; or replace it with games: 1M
seed: 1               # the same seed gives the same results
seconds_per_turn: 10  # turns a game's length into minutes

# Each variant is this scenario with something changed, played on the same dice.
variants:
  No Venus: {rules: {venus: none}}
