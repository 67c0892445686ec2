"""Makes the engine's own functions quick as plain Python, where a call costs more than most helpers' work.

A function is written anew from its source, with the helpers that it calls inlined and its constants folded. So the
flow of play has one text, and what it does only for the sake of lanes costs nothing. Games and bots, whether users'
or built in, are called as they were written.
"""

from balance.engine.specialising.inlining import specialised

__all__ = ["specialised"]
