# A colour-and-card race in the manner of Candy Land (Eleanor Abbott, 1949), on a board of our own.
# Nobody rolls or counts: a turn is to draw a card, and go to the next square of its colour.
title: How long does the colour race take?
game: track
players: 4
rules:
  finish: 121
  dice: draw cards
  marks:
    red: 1-120 every 6
    purple: 2-120 every 6
    yellow: 3-120 every 6
    blue: 4-120 every 6
    orange: 5-120 every 6
    green: 6-120 every 6
  decks:
    cards:
      go to next red: 6
      go to next purple: 6
      go to next yellow: 6
      go to next blue: 6
      go to next orange: 6
      go to next green: 6
      go to 2nd next red: 3
      go to 2nd next purple: 3
      go to 2nd next yellow: 3
      go to 2nd next blue: 3
      go to 2nd next orange: 3
      go to 2nd next green: 3
      go to Bakery: 1  # a picture card can lead back as well as forward
      go to Orchard: 1
      go to Dairy: 1
      go to Fairground: 1
  squares:
    5: {name: Footbridge, do: go to 47}
    33: {name: Ferry, do: go to 58}
    9: {name: Bakery, do: nothing}
    40: {name: Orchard, do: nothing}
    71: {name: Dairy, do: nothing}
    98: {name: Fairground, do: nothing}
    44, 86, 112: {name: Treacle, do: miss a turn}

variants:
  No card back to the Bakery: {rules.decks.cards.go to Bakery: 0}
