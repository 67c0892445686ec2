"""Charts, for the page and as matplotlib figures."""
