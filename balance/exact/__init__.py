"""The solver. It knows a game only through the protocol, as the simulator does.

`walk` finds what can follow each position, `graph` gathers that, `perfect` finds the best choices in it,
and `flow` pours the games through it.
"""
