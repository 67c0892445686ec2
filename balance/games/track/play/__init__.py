"""How a race is played from the tables, and how it is described and drawn."""
