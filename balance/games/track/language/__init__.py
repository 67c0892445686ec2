"""What a designer writes: the rules, with their dice, squares and effects, read from text."""
