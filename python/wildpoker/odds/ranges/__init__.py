"""Ranges: the down cards that a seat may have, each hand with a weight."""

import dataclasses
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._core import RangeHands
from ...cards import FIRST_JOKER, UNKNOWN, card_text
from ...checks import wrong_type
from ...errors import CardError, RulesError
from ...spec.game import GameSpec
from ...text import counted, printable
from ...wilds import mask_codes
from ..cache import cached
from ..classes import grouped_by
from ..runs import Runner
from .best import best_starts
from .notation import ANY, WILD, Part, Pattern, Term, read_terms, term_fault

MAX_SHARES = 20
"""The most different percentages in one range, since each is sampled for."""

_Hands = tuple[str, list[bytes]]


@dataclasses.dataclass(frozen=True, repr=False)
class Range:
    """The hands that a seat may hold, such as `Range("QQ+, AKs, AKo:0.5")`.

    It describes the down cards that a seat has at the first betting round of any game. A fault is
    a `CardError` that names the term.
    """

    text: str

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise wrong_type("a range", "text such as 'QQ+, AKs'", self.text)
        read_terms(self.text)

    def hands(self, game: GameSpec) -> tuple[NDArray[np.uint8], NDArray[np.float64]]:
        """Its hands in a game, as `(n, k)` codes with the highest card first, and their weights."""
        if not isinstance(game, GameSpec):
            raise wrong_type("game", "a Variant", game)
        listed = hands_of(game, self.text, None, runner=Runner.read(None, None, None))
        return listed.codes().reshape(-1, range_size(game)), listed.weights()

    def __str__(self) -> str:
        return printable(" ".join(self.text.split()))

    def __repr__(self) -> str:
        return f"Range({self.text!r})"


def range_size(game: GameSpec) -> int:
    """How many cards a hand of a range has."""
    return game._plan.start.count("d")


def hands_left(game: GameSpec, held: Range, known: bytes, runner: Runner) -> RangeHands:
    """The hands that a seat is dealt from. If they are a sample, none has a `known` card."""
    out = bytes(sorted(set(known) - {UNKNOWN})) if game._plan.samples_ranges else None
    return hands_of(game, held.text, out, runner=runner)


@cached
def hands_of(game: GameSpec, text: str, out: bytes | None, *, runner: Runner) -> RangeHands:
    """The hands of a range's text in a game: all of them, unless it is given the cards `out`."""
    if not range_size(game):
        raise RulesError(
            f"{game.id} shows a player no down card before the first bet, so it has no ranges"
        )
    terms = read_terms(text)
    shares = {part.share for term in terms for part in (term.taken, *term.left_out) if part.share}
    if len(shares) > MAX_SHARES:
        raise CardError(f"a range has at most {MAX_SHARES} percentages, not {len(shares):,}")
    reader = _Reader(game, range_size(game), _places(game), runner)
    lowered = [reader.term(term) for term in terms]
    return RangeHands(game._plan, lowered, out, grouped_by(game) if shares - {1} else None)


def _places(game: GameSpec) -> dict[str, bytes]:
    """The cards of the deck that each place of a pattern stands for."""
    wild = {*mask_codes(game._always_wild), *game._jokers}
    places = {ANY: game._deck, WILD: bytes(code for code in game._deck if code in wild)}
    for code in game._deck:
        text = card_text(code)
        for place in (text, text[0]) if code < FIRST_JOKER else (text,):
            places[place] = places.get(place, b"") + bytes([code])
    return places


class _Reader(NamedTuple):
    game: GameSpec
    size: int
    places: dict[str, bytes]
    runner: Runner

    def term(self, term: Term) -> tuple[list[_Hands], list[_Hands], float]:
        try:
            left_out = [hands for part in term.left_out for hands in self._part(part)]
            return self._part(term.taken), left_out, term.weight
        except CardError as cause:
            raise term_fault(term.text, cause) from None

    def _part(self, part: Part) -> list[_Hands]:
        if part.share == 1:
            return [("any", [])]
        if part.share is not None:
            starts = best_starts(self.game, part.share, runner=self.runner)
            return [("like", list(map(bytes, starts)))]
        patterns = part.by_size.get(self.size, part.patterns)
        if part.patterns and "Xs" in part.patterns[0].places and "Xs" in self.places:
            patterns = part.patterns  # `AXs` is a suited ace only where there is no such joker.
        if patterns is None:
            raise CardError(f"is for hands of {counted(min(part.by_size), 'card')}, {self._but()}")
        return [self._pattern(pattern) for pattern in patterns]

    def _pattern(self, pattern: Pattern) -> _Hands:
        places, suits = pattern
        if len(places) > self.size:
            cards = counted(len(places), "card")
            raise CardError(f"has {cards}, {self._but()}; terms have commas between them")
        if suits == "s" and places[0] == places[1] and places[0] not in (ANY, WILD):
            raise CardError("is a pair, which cannot be suited: write it without the s")
        for place in places:
            if place not in self.places:
                raise CardError(
                    f"has the joker {place}, which is not in the deck of {self.game.id}"
                )
        return suits, [self.places[place] for place in places]

    def _but(self) -> str:
        return f"but a range in {self.game.id} is of {counted(self.size, 'down card')}"
