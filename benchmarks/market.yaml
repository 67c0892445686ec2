title: Which of thirty goods are worth buying?
game: market.py
players: [random, random]
games: 1M
