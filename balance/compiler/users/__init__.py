"""The passes that make users' Python mean, compiled, what it means interpreted, and that word what cannot compile."""
