"""Ranges: the down cards that a seat may have, each hand with a weight."""

import dataclasses
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._core import RangeHands
from ...cards import FIRST_JOKER, UNKNOWN, card_text
from ...checks import wrong_type
from ...errors import CardError, RulesError
from ...spec.game import GameSpec
from ...text import counted, printable
from ...wilds.masks import mask_codes
from ..cache import cached
from ..hand_classes import grouped_by
from ..runner import Runner
from .clauses import ANY, WILD, Clause, Pattern
from .notation import Term, read_terms, term_fault
from .percentages import top_classes

MAX_SHARES = 20
"""The most different percentages in one range, since each is sampled for."""

_Hands = tuple[str, list[bytes]]
_Difference = tuple[list[_Hands], list[_Hands]]
"""The hands that match one of the first list, and none of the second."""

_EVERY_HAND: list[_Hands] = [("any", [])]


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
        return list_hands(game, self, Runner.read(None, None, None))

    def __str__(self) -> str:
        # A space in place of a line end might join two terms.
        lines = (" ".join(line.split()).strip(",; ") for line in self.text.splitlines())
        return printable(", ".join(filter(None, lines)))

    def __repr__(self) -> str:
        return f"Range({self.text!r})"


def range_size(game: GameSpec) -> int:
    """How many cards a hand of a range has."""
    return game.compiled.plan.starting_faces.count("d")


def list_hands(
    game: GameSpec, held: Range, runner: Runner
) -> tuple[NDArray[np.uint8], NDArray[np.float64]]:
    """`Range.hands`, with the caller's threads and progress."""
    found = hands_of(game, held.text, None, runner=runner)
    return found.codes().reshape(-1, range_size(game)), found.weights()


def hands_left(game: GameSpec, held: Range, known: bytes, runner: Runner) -> RangeHands:
    """The hands that a seat is dealt from. If they are a sample, none has a `known` card."""
    out = bytes(sorted(set(known) - {UNKNOWN})) if game.compiled.plan.samples_ranges else None
    return hands_of(game, held.text, out, runner=runner)


@cached
def hands_of(game: GameSpec, text: str, out: bytes | None, *, runner: Runner) -> RangeHands:
    """The hands of a range's text in a game: all of them, unless it is given the cards `out`."""
    if not range_size(game):
        raise RulesError(
            f"{game.id} shows a player no down card before the first bet, so it has no ranges"
        )
    terms = read_terms(text, range_size(game))
    shares = {it for term in terms for clause in term.clauses for it in clause.shares or ()} - {0}
    if len(shares) > MAX_SHARES:
        raise CardError(f"a range has at most {MAX_SHARES} percentages, not {len(shares):,}")
    reader = _Reader(game, range_size(game), _places(game), runner)
    lowered = [reader.term(term) for term in terms]
    return RangeHands(game.compiled.plan, lowered, out, grouped_by(game) if shares - {1} else None)


def _places(game: GameSpec) -> dict[str, bytes]:
    """The cards of the deck that each place of a pattern stands for."""
    wild = {*mask_codes(game.compiled.always_wild), *game.compiled.jokers}
    places = {
        ANY: game.compiled.deck,
        WILD: bytes(code for code in game.compiled.deck if code in wild),
    }
    for code in game.compiled.deck:
        text = card_text(code)
        for place in (text, text[0]) if code < FIRST_JOKER else (text,):
            places[place] = places.get(place, b"") + bytes([code])
    return places


class _Reader(NamedTuple):
    game: GameSpec
    size: int
    places: dict[str, bytes]
    runner: Runner

    def term(self, term: Term) -> tuple[list[_Hands], list[_Difference], float]:
        """The hands to search among, those to leave out of them, and the weight."""
        try:
            all_of, exclusions = ([*map(self._clause, it)] for it in (term.all_of, term.none_of))
        except CardError as cause:
            raise term_fault(term.text, cause) from None
        exclusions += [(_EVERY_HAND, hands) for hands, _ in all_of[1:]]
        exclusions += [(less, []) for _, less in all_of if less]
        return all_of[0][0], exclusions, 1.0 if term.weight is None else term.weight

    def _clause(self, clause: Clause) -> _Difference:
        if clause.shares:
            return self._best(clause.shares[1]), self._best(clause.shares[0])
        if "Xs" in self.places and re.fullmatch(".Xs", clause.text):
            suited, joker = f"{clause.text[0]}*s", f"Xs{clause.text[0]}"
            raise CardError(
                f"has two readings: write {suited} for two suited cards, or {joker} for the joker"
            )
        if clause.size is not None and clause.size != self.size:
            raise CardError(f"is for hands of {counted(clause.size, 'card')}, {self._but()}")
        # A span such as 22+ may run past a short deck.
        dealt = [it for it in clause.patterns if all(map(self.places.__contains__, it[0]))]
        return [self._pattern(pattern) for pattern in dealt or clause.patterns], []

    def _best(self, share: float) -> list[_Hands]:
        if share in (0, 1):
            return _EVERY_HAND if share else []
        return [("like", list(map(bytes, top_classes(self.game, share, runner=self.runner))))]

    def _pattern(self, pattern: Pattern) -> _Hands:
        places, suits = pattern
        if len(places) > self.size:
            cards = counted(len(places), "card")
            raise CardError(f"has {cards}, {self._but()}; terms have commas between them")
        if suits == "s" and places[0] == places[1] != WILD:
            raise CardError("is a pair, which cannot be suited: write it without the s")
        if WILD in places and not self.places[WILD] and self.game.compiled.wild_rules:
            raise CardError(
                f"has W, but no card of {self.game.id} is wild until the deal makes it so: "
                "write the ranks that you mean"
            )
        for place in places:
            if place not in self.places:
                card = f"the joker {place}" if place.startswith("X") else place
                raise CardError(f"has {card}, which is not in the deck of {self.game.id}")
        return suits, [self.places[place] for place in places]

    def _but(self) -> str:
        return f"but a range in {self.game.id} is of {counted(self.size, 'down card')}"
