"""The rules by which one hand is ranked."""

import dataclasses
import functools
from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from ._core import Evaluator, Evaluators
from .checks import flag, one_of, whole_number, wrong_type
from .decks import DeckLike, checked_deck, deck_mask
from .errors import RulesError
from .forks import cached_property
from .rankings import IMPLIED_DECKS, LOWS, RankingLike, for_rust, read_ranking
from .text import did_you_mean, quote
from .wilds.parsing import WildLike, checked_wild, read_wild

RUNS = ("leaners", "jumpers")
_PURITY_NAMES: dict[bool | str, str] = {False: "off", True: "fewest", "natural": "natural"}
"""What Rust calls each value of `purity`."""


class RuleFields(TypedDict, total=False):
    """The fields of `Rules`, as keyword arguments."""

    wild: WildLike
    ranking: RankingLike
    bug: bool
    purity: bool | Literal["natural"]
    double_ace_flush: bool
    five_of_a_kind: bool
    qualifier: int | None
    runs: str | None
    deck: DeckLike


def read_purity(purity: object) -> bool | Literal["natural"]:
    """A checked value of `purity`."""
    if not isinstance(purity, str):
        return flag(purity, "purity")
    if purity.strip().lower() != "natural":
        raise RulesError(f"purity must be True, False or 'natural', not {quote(purity)}")
    return "natural"


def read_qualifier(qualifier: object) -> int | None:
    """A checked value of `qualifier`: five different ranks reach a five at least."""
    return None if qualifier is None else whole_number(qualifier, "qualifier", 5, 14, RulesError)


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """Which cards are wild and how a hand is ranked. Rules that mean the same are equal.

    Attributes:
        wild: Ranks, cards and names, such as `"2 J Kd"` or `"red deuces, one-eyed jacks"`. It is
            kept as ranks and cards. Jokers are always wild.
        ranking: A `Ranking`, or a name. The highs are `"high"`, `"short-deck"`,
            `"short-deck-trips"`, `"wheel-second"` and `"three-card"`. The lows are
            `"ace-to-five"`, `"ace-to-six"`, `"deuce-to-seven"`, `"badugi"` and `"badugi-ace-high"`.
        bug: In a high hand, a plain joker is only an ace or completes a straight or a flush.
        purity: `True` breaks ties by the fewest wild cards used; `"natural"` only by none.
        double_ace_flush: A flush may hold two or more aces, and then beats other flushes.
        five_of_a_kind: Whether a wild card may make five of a kind.
        qualifier: A low must be unpaired, with a top card of at most this (a jack is 11).
        runs: `"leaners"` or `"jumpers"` makes one suited chain among the five cards wild.
        deck: The natural cards in use: `"short"`, `"standard"`, or written as `wild` is. By default
            it is the 52, or the deck that the ranking's name implies.
    """

    wild: str = ""
    ranking: RankingLike = "high"
    bug: bool = False
    purity: bool | Literal["natural"] = False
    double_ace_flush: bool = False
    five_of_a_kind: bool = True
    qualifier: int | None = None
    runs: str | None = None
    deck: str = ""

    def __post_init__(self) -> None:
        checked = {
            "wild": checked_wild(self.wild),
            "ranking": read_ranking(self.ranking),
            "bug": flag(self.bug, "bug"),
            "purity": read_purity(self.purity),
            "double_ace_flush": flag(self.double_ace_flush, "double_ace_flush"),
            "five_of_a_kind": flag(self.five_of_a_kind, "five_of_a_kind"),
            "qualifier": read_qualifier(self.qualifier),
            "runs": None if self.runs is None else one_of(self.runs, "runs", RUNS),
            "deck": checked_deck(self.deck),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        object.__setattr__(self, "deck", shortest_deck(self.ranking, self.deck))
        if self.qualifier is not None and self.ranking not in LOWS:
            raise RulesError("a qualifier needs a low ranking, such as ranking='ace-to-five'")

    @cached_property
    def _evaluator(self) -> Evaluator:
        import json

        deck = deck_mask(deck_for(self.ranking, self.deck))
        return Evaluator(json.dumps(rules_for_rust(self)), read_wild(self.wild), deck)

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def __repr__(self) -> str:
        changed = (
            f"{field.name}={getattr(self, field.name)!r}"
            for field in dataclasses.fields(self)
            if getattr(self, field.name) != field.default
        )
        return f"Rules({', '.join(changed)})"


def deck_for(ranking: RankingLike, deck: str) -> str:
    """A checked `deck`, or else the one that the ranking implies; empty for the standard one."""
    return "" if deck == "standard" else deck or IMPLIED_DECKS.get(ranking, "")


def shortest_deck(ranking: RankingLike, deck: str) -> str:
    """The standard deck needs naming only under a ranking that implies another."""
    return deck if ranking in IMPLIED_DECKS else deck_for(ranking, deck)


def rules_for_rust(rules: Rules) -> dict[str, Any]:
    """The fields of Rust's `Rules`, which has no cards."""
    fields = rules.__getstate__()
    del fields["wild"], fields["deck"]
    return fields | {"ranking": for_rust(rules.ranking), "purity": _PURITY_NAMES[rules.purity]}


class _UnknownFieldError(RulesError, TypeError):
    """A misspelled field of `Rules`, which is both an unknown rule and an unknown keyword."""


def _combine(rules: object, /, **fields: Any) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        hint = "; give wild cards as wild=..." if isinstance(rules, str) else ""
        raise TypeError(f"{wrong_type('rules', 'a Rules', rules)}{hint}")
    valid = RuleFields.__annotations__
    for name in fields:
        if name not in valid:
            raise _UnknownFieldError(f"unknown argument {quote(name)}{did_you_mean(name, valid)}")
    return Rules(**fields) if rules is None else dataclasses.replace(rules, **fields)


# Typed, because 1 == True and only one of them is a valid flag.
_combine_cached = functools.lru_cache(maxsize=512, typed=True)(_combine)


def resolve_rules(rules: Rules | None, fields: Mapping[str, Any]) -> Rules:
    """The `Rules` of a call that takes both `rules` and `**fields`."""
    try:
        return _combine_cached(rules, **fields)
    except TypeError:
        pass  # Perhaps only a list of wild cards, which cannot be a key.
    return _combine(rules, **fields)


def _evaluator_of(rules: Rules | None, wild: object, fields: Mapping[str, Any]) -> Evaluator:
    if wild is not ...:
        fields = {"wild": wild, **fields}
    if fields or type(rules) is not Rules:
        rules = resolve_rules(rules, fields)
    return rules._evaluator


EVALUATORS = Evaluators(_evaluator_of)
