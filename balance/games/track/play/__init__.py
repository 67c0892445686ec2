"""How a race is played from the tables, and how it is worded and drawn."""
