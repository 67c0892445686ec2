"""The results of every command, as the results file holds them."""
