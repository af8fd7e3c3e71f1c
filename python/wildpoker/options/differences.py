"""Where houses commonly differ on a game, as its parts tell, and the options that cover that."""

from collections.abc import Callable

from ..parts import ExtraCard, Washout
from ..parts._base import every
from ..spec.game import GameSpec
from . import OPTIONS


def _always(game: GameSpec) -> bool:
    return True


def _is_split(game: GameSpec) -> bool:
    return game.pot == "split"


def _has_spade(game: GameSpec) -> bool:
    return any(contest.is_for_a_card for contest in game.compiled.contests)


def _may_rain(game: GameSpec) -> bool:
    return bool(every(Washout, game.triggers) or every(ExtraCard, game.triggers))


# From the most telling: the option, what it settles, and whether that is argued about in a game.
_DIFFERENCES: tuple[tuple[str, str, Callable[[GameSpec], bool]], ...] = (
    ("spade", "the spade that wins", _has_spade),
    ("washout", "washing out", _may_rain),
    ("pay_on", "which cards cost", _always),
    ("auto_discard", "throwing the Bad", _always),
    ("natural_sevens", "a pair of sevens", _always),
    ("buy_on_four", "buying a card", _always),
    ("pay_for_wild", "paying for the gap", _always),
    ("dealing", "the order of the deal", _always),
    ("last_card_up", "the last card", _always),
    ("roll", "rolling your own", _always),
    ("form", "how it is dealt", _always),
    ("fee", "the fee", lambda game: game.compiled.charges_fee),
    ("declare", "declaring", lambda game: game.compiled.may_declare),
    ("qualifier", "qualifying lows", _is_split),
    ("low", "how lows rank", _always),
    ("bug", "the joker", lambda game: bool(game.compiled.jokers)),
    ("max_draw", "the draw", _always),
    ("openers", "jacks to open", _always),
    ("purity", "ties", lambda game: game.compiled.has_wild_cards),
    (
        "five_of_a_kind",
        "five of a kind",
        lambda game: game.compiled.has_wild_cards and game.pot != "low",
    ),
    ("pot", "splitting the pot", lambda game: game.pot == "high" and not _has_spade(game)),
    ("wild", "wild cards", _always),
)


def differences(game: GameSpec) -> list[str]:
    """Each thing that houses differ on, with its option in brackets, from the most telling."""
    return [
        f"{words} (option {name})"
        for name, words, is_disputed in _DIFFERENCES
        if OPTIONS[name].applies(game) and is_disputed(game)
    ]
