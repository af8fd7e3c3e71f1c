"""The points of a game on which house rules commonly differ, and the option for each."""

from collections.abc import Callable

from ..parts import ExtraCard, Washout
from ..spec.game import GameSpec
from . import OPTIONS


def _has_spade(game: GameSpec) -> bool:
    return any(contest.is_for_a_card for contest in game.compiled.contests)


# Each option that houses differ on and what it decides, from the most important.
_DIFFERENCES = {
    "ghost": "a ghost hand",
    "cap": "a cap",
    "spade": "the spade that wins",
    "washout": "washouts",
    "pay_on": "which cards cost a fee",
    "auto_discard": "throwing the Bad",
    "natural_sevens": "a pair of sevens",
    "buy_on_four": "buying a card",
    "pay_for_wild": "paying for a wild card",
    "dealing": "the order of the deal",
    "last_card_up": "the last card",
    "roll": "rolling your own",
    "form": "how it is dealt",
    "fee": "the fee",
    "declare": "declaring",
    "qualifier": "qualifying lows",
    "high": "how hands rank",
    "low": "how lows rank",
    "bug": "the joker",
    "max_draw": "the draw",
    "openers": "jacks to open",
    "purity": "ties",
    "five_of_a_kind": "five of a kind",
    "pot": "splitting the pot",
    "wild": "wild cards",
}
# Some of them are an issue in only some of the games that take them.
_ONLY_IF: dict[str, Callable[[GameSpec], object]] = {
    "spade": _has_spade,
    "washout": lambda game: any(isinstance(it, Washout | ExtraCard) for it in game.triggers),
    "high": lambda game: game.high != "high",
    "fee": lambda game: game.compiled.charges_fee,
    "declare": lambda game: game.compiled.may_declare or game.compiled.has_in_or_out,
    "qualifier": lambda game: game.pot == "split",
    "bug": lambda game: game.compiled.jokers,
    "purity": lambda game: game.compiled.has_wild_cards,
    "five_of_a_kind": lambda game: game.compiled.has_wild_cards and game.pot != "low",
    "pot": lambda game: game.pot == "high" and not _has_spade(game),
}


def differences(game: GameSpec) -> list[str]:
    """Each thing that houses differ on, with its option in brackets, from the most important."""
    return [
        f"{words} (option {name})"
        for name, words in _DIFFERENCES.items()
        if OPTIONS[name].applies(game) and (name not in _ONLY_IF or _ONLY_IF[name](game))
    ]
