"""Poker with wild cards: rank hands, settle showdowns, find the odds and play.

>>> import wildpoker as wp
>>> wp.evaluate("Ks As Kc 2d 4h 6h 6c", wild="deuces").ranks
'KKK66'
"""

import importlib
from typing import TYPE_CHECKING

from .bulk import evaluate_many, explain_many, parse_many, random_hands
from .bulk.result import Hands
from .cards import Card, parse_cards
from .errors import (
    BotError,
    CardError,
    DealError,
    DuplicateCardError,
    HistoryError,
    IllegalActionError,
    RulesError,
    WildPokerError,
)
from .hands import Hand, evaluate
from .rankings import Ranking
from .rules import Rules
from .scores import Category, categories, describe

# Loaded on first use, so that a program that only ranks hands starts quickly.
_LAZY = {
    "bots.matches": ("Match", "match"),
    "catalogue.registry": ("variants",),
    "engine.actions": ("Action",),
    "engine.chips.stakes": ("Rake", "Stakes"),
    "engine.events": ("Event",),
    "engine.views": ("View",),
    "game": ("Variant", "load_variant", "variant"),
    "odds.discards": ("Discard",),
    "odds.choices.draw_policies": ("Keep",),
    "odds.equity": ("Equity",),
    "odds.frequencies": ("frequencies",),
    "odds.many": ("Equities",),
    "odds.outs": ("Outs",),
    "odds.ranges": ("Range",),
    "odds.starting_hands": ("StartingHand", "StartingHands"),
    "odds.winning_hands": ("WinningHands",),
    "play": ("Play", "replay", "replay_all"),
    "showdown.bulk": ("Deals", "Showdowns"),
    "showdown.result": ("ContestResult", "Showdown"),
    "solver.node": ("Node",),
    "solver.solution": ("Solution",),
    "table": ("Table",),
}

__version__: str

__all__ = [
    "Action",
    "BotError",
    "Card",
    "CardError",
    "Category",
    "ContestResult",
    "DealError",
    "Deals",
    "Discard",
    "DuplicateCardError",
    "Equities",
    "Equity",
    "Event",
    "Hand",
    "Hands",
    "HistoryError",
    "IllegalActionError",
    "Keep",
    "Match",
    "Node",
    "Outs",
    "Play",
    "Rake",
    "Range",
    "Ranking",
    "Rules",
    "RulesError",
    "Showdown",
    "Showdowns",
    "Solution",
    "Stakes",
    "StartingHand",
    "StartingHands",
    "Table",
    "Variant",
    "View",
    "WildPokerError",
    "WinningHands",
    "bots",
    "categories",
    "describe",
    "evaluate",
    "evaluate_many",
    "explain_many",
    "frequencies",
    "load_variant",
    "match",
    "parse_cards",
    "parse_many",
    "parts",
    "random_hands",
    "replay",
    "replay_all",
    "variant",
    "variants",
    "video",
]

if TYPE_CHECKING:
    from . import bots, parts, video
    from . import rl as rl
    from .bots.matches import Match, match
    from .catalogue.registry import variants
    from .engine.actions import Action
    from .engine.chips.stakes import Rake, Stakes
    from .engine.events import Event
    from .engine.views import View
    from .game import Variant, load_variant, variant
    from .odds.choices.draw_policies import Keep
    from .odds.discards import Discard
    from .odds.equity import Equity
    from .odds.frequencies import frequencies
    from .odds.many import Equities
    from .odds.outs import Outs
    from .odds.ranges import Range
    from .odds.starting_hands import StartingHand, StartingHands
    from .odds.winning_hands import WinningHands
    from .play import Play, replay, replay_all
    from .showdown.bulk import Deals, Showdowns
    from .showdown.result import ContestResult, Showdown
    from .solver.node import Node
    from .solver.solution import Solution
    from .table import Table
else:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return importlib.import_module("importlib.metadata").version(__name__)
        if name in ("bots", "parts", "rl", "video"):
            return importlib.import_module(f".{name}", __name__)
        for module, names in _LAZY.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f".{module}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
