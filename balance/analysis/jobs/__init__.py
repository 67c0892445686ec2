"""Work that a runner can share out: each job reduces a range of games to a total that adds up."""
