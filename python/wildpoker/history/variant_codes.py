"""PHH's standard codes: the game and the betting that each one stands for."""

from functools import cache
from typing import NamedTuple

from ..engine.chips.stakes import antes_of
from ..engine.config import HandConfig
from ..errors import HistoryError
from ..game import Variant, variant
from ..text import listing, nearest, quote

OWN_CODE = "wildpoker"
"""The code of a history that carries its rules with it."""


class VariantCode(NamedTuple):
    """A standard code with its game and limit. `own_id` is the game's id, if it is built in too."""

    name: str
    game: Variant
    limit: str
    own_id: str | None = None

    @property
    def amounts(self) -> tuple[str, ...]:
        """The fields that give its stakes, after the antes."""
        forced = "bring_in" if self.game.forced_bet == "bring-in" else "blinds_or_straddles"
        return (forced, "small_bet", "big_bet") if self.limit == "fixed" else (forced, "min_bet")

    @property
    def odd_chip(self) -> str:
        """Other tools divide each half separately. In an unsplit pot the two rules agree."""
        return "high" if self.game.pot == "split" else "even"


@cache
def _codes() -> dict[str, VariantCode]:
    codes = (
        VariantCode("FT", variant("holdem"), "fixed"),
        VariantCode("NT", variant("holdem"), "no"),
        VariantCode("NS", variant("short-deck"), "no"),
        VariantCode("PO", variant("omaha"), "pot"),
        VariantCode("FO/8", variant("omaha", pot="split", qualifier=8), "fixed", "omaha-8"),
        VariantCode("F7S", variant("stud7"), "fixed"),
        VariantCode("F7S/8", variant("stud7", pot="split", qualifier=8), "fixed", "stud-8"),
        VariantCode("FR", variant("razz"), "fixed"),
        VariantCode("N2L1D", variant("lowball-27"), "no"),
        VariantCode("F2L3D", variant("lowball-27", draws=3), "fixed", "triple-draw-27"),
        VariantCode("FB", variant("badugi"), "fixed"),
    )
    return {code.name: code for code in codes}


def code_named(name: str) -> VariantCode:
    codes = _codes()
    if name.upper() not in codes:
        match = nearest(name, (*codes, OWN_CODE))
        hint = "" if match is None else f" (did you mean {quote(match)}?)"
        raise HistoryError(
            f"the variant {quote(name)} cannot be played{hint}: the codes are {listing(codes)}"
        )
    return codes[name.upper()]


def code_for(config: HandConfig, opener: int | None) -> VariantCode | None:
    """The standard code whose rules and stakes are exactly those of a hand, but for `_stakes`."""
    stakes = config.stakes
    house_rules = (
        stakes.freezer,
        stakes.odd_chip == "carry",
        stakes.rake,
        stakes.royalties,
        config.carried,
        config.must_cover,
        config.keep_behind,
    )
    if any(house_rules):
        return None
    for code in _codes().values():
        game = variant(code.own_id) if code.own_id == config.variant.id else code.game
        if code.limit == stakes.limit and game == config.variant:
            return code if _has_forced_bets_of(code, config, opener) else None
    return None


def _has_forced_bets_of(code: VariantCode, config: HandConfig, opener: int | None) -> bool:
    stakes, blinds, players = config.stakes, config.regular_blinds, len(config.stacks)
    if "bring_in" in code.amounts:
        return 0 < (stakes.bring_in or 0) < stakes.small_bet
    if opener is not None:
        return True
    if not blinds:
        return any(antes_of(stakes, players))
    # PHH starts after the largest blind, and we after the last, or heads-up with the dealer.
    if players == 2:
        return len(blinds) == 2 and blinds[0] < blinds[1]
    return blinds[-1] == max(blinds)
