"""What each command plays, and the figures that it makes of the games."""
