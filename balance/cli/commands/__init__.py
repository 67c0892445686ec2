"""One module for each command, named after it, which defines a click `command`.

`balance --help` imports them all, so each imports the rest of `balance` only once it is called.
"""
