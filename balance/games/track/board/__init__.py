"""What is worked out from the rules before play: the tables that play reads, and whether a board can be played."""
