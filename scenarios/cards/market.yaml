# A bot is a list of what to buy. Does one card that draws beat buying only coins?
title: Market
game: market.py
players:
  - {name: Drawer, bot: buyer, priorities: [Manor, Sovereign, Scribe, Shilling], copies: 1}
  - {name: Money, bot: buyer, priorities: [Manor, Sovereign, Shilling]}
games: 50k
variants:
  dearer Scribe: {rules.cards.Scribe.cost: 5}
