"""The options that any game of stud may take: a spade that shares the pot, and a washout."""

from typing import Any

from ..checks import one_of
from ..parts import BestCard, Washout
from ..parts._base import every
from ..spec.game import GameSpec
from .option import Fields, Option

_SPADES = {None: (), "high": (BestCard(),), "low": (BestCard(highest=False),)}


def is_none(value: Any) -> bool:
    return value is None or value is False or str(value).strip().lower() == "none"


def _takes_spade(game: GameSpec) -> bool:
    if game.contests:
        return game.contests in _SPADES.values()
    outline = game.compiled.outline
    plays_the_board = any(line for way in game.ways for line in outline.lines(way))
    return game.pot == "high" and {"d", "u"} <= set(outline.own) and not plays_the_board


def _set_spade(game: GameSpec, value: Any) -> Fields:
    spade = None if is_none(value) else one_of(value, "spade", ("high", "low"))
    return {"contests": _SPADES[spade]}


def _takes_washout(game: GameSpec) -> bool:
    return game.compiled.outline.ends_with_up_cards and len(every(Washout, game.triggers)) < 2


def _without_washout(game: GameSpec) -> Fields:
    return {"triggers": [it for it in game.triggers if not isinstance(it, Washout)]}


def _set_washout(game: GameSpec, value: Any) -> Fields:
    washouts = [] if is_none(value) else [Washout(value)]
    return {"triggers": _without_washout(game)["triggers"] + washouts}


def unset_stud_options(game: GameSpec) -> Fields:
    """The fields that unset these options, for a new form that cannot take them."""
    return _without_washout(game) | ({"contests": ()} if _takes_spade(game) else {})


OPTIONS = (
    Option(
        "spade",
        "half the pot goes to the high or the low spade down, or to none",
        _takes_spade,
        lambda game: next(name for name, rules in _SPADES.items() if rules == game.contests),
        _set_spade,
    ).among(*_SPADES),
    Option(
        "washout",
        "a card, such as Qs, that ends the hand when it is dealt up, or none",
        _takes_washout,
        lambda game: next((it.card for it in every(Washout, game.triggers)), None),
        _set_washout,
    ),
)
