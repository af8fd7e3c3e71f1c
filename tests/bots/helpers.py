"""`Bot` against the simple players."""

import math
import statistics

import wildpoker as wp
from wildpoker.bots import Bot, Caller, RandomBot

RIVALS = {"a random player": RandomBot(1), "a player who always calls": Caller()}


def winnings(games, rival, deals):
    """The bot's mean gain heads-up over so many deals of each game, and its standard error."""
    matches = [
        wp.match(game, [Bot(1), rival], 2 * deals, seed=seed, stakes=wp.Stakes(limit="fixed"))
        for seed, game in enumerate(games)
    ]
    error = math.hypot(*(match.stderr[0] for match in matches)) / len(matches)
    return statistics.mean(match.mean[0] for match in matches), error
