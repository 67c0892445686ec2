"""The solver. It knows a game only through the protocol, as the simulator does.

`walk` finds what can follow each position, `graph` gathers that, `perfect` finds the best choices in it,
and `endings` follows all the games through it. `solver` does all that for a scenario.
"""
