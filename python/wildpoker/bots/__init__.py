"""Players for every game: `Bot`, and two simple ones to measure others against.

A bot is any object with `choose(view)`, or a function of the view, that gives an `Action` or its
text. `wildpoker.match` plays bots against each other.
"""

from .bot import Bot
from .odds import equity
from .simple import Caller, RandomBot

__all__ = ["Bot", "Caller", "RandomBot", "equity"]
