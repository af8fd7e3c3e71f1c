"""The fields of a game."""

import dataclasses
from typing import Annotated, Any, Literal

from ..cards import PLAIN_JOKERS, cards_text, read_jokers
from ..checks import one_of
from ..decks import checked_deck
from ..parts import ANY_FIVE, ContestRule, Form, InOrOut, MatchPot, Step, Trigger, Way, WildRule
from ..parts._fields import Fee, WildText
from ..parts._part import Part
from ..parts.forms import ForcedBet
from ..parts.notation import flow
from ..rankings import HIGHS, LOWS, RankingLike, read_ranking
from ..rules import read_purity, read_qualifier, shortest_deck

MAX_PLAYERS = 10


HouseOption = Literal[
    "openers",
    "natural_sevens",
    "dealing",
    "pay_on",
    "buy_on_four",
    "queen_of_hearts",
    "hole_cards",
    "pay_for_wild",
    "forfeit",
    "replace",
]


def _read_high(high: object) -> RankingLike:
    return read_ranking(high, "high", HIGHS)


def _read_low(low: object) -> str:
    return one_of(low, "low", LOWS)


def _read_jokers(jokers: int | str | None) -> int | str:
    codes = read_jokers(jokers)
    return len(codes) if all(code in PLAIN_JOKERS for code in codes) else cards_text(codes)


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class GameFields(Part):
    """A game's fields, which `Variant` documents."""

    id: str
    title: str = ""
    flow: tuple[Step, ...]
    triggers: tuple[Trigger, ...] = ()
    deck: Annotated[str, checked_deck] = ""
    jokers: Annotated[int | str, _read_jokers] = 0
    wild: WildText = ""
    wild_rules: tuple[WildRule, ...] = ()
    aces_wild: bool = True
    runs: Literal["leaners", "jumpers"] | None = None
    ways: tuple[Way, ...] = (ANY_FIVE,)
    pot: Literal["high", "low", "split"] = "high"
    contests: tuple[ContestRule, ...] = ()
    settlement: MatchPot | None = None
    declare: Literal["cards-speak", "simultaneous", "consecutive"] = "cards-speak"
    high: Annotated[RankingLike, _read_high] = "high"
    low: Annotated[str, _read_low] = "ace-to-five"
    qualifier: Annotated[int, read_qualifier] | None = None
    purity: Annotated[bool | Literal["natural"], read_purity] = False
    double_ace_flush: bool = False
    five_of_a_kind: bool = True
    bug: bool = False
    natural_sevens: bool = False
    openers: bool = False
    checking: bool = True
    fee: Fee = "big"
    limit: Literal["fixed", "spread", "pot", "no"] = "fixed"
    forced_bet: ForcedBet = "ante"
    seats: Annotated[int, range(2, MAX_PLAYERS + 1)] | None = None
    layout: tuple[str, ...] = ()
    forms: tuple[Form, ...] = ()
    house_options: tuple[HouseOption, ...] = ()

    def __post_init__(self) -> None:
        given: Any = self.flow
        pieces = given if isinstance(given, list | tuple) else [given]
        object.__setattr__(self, "flow", flow(*pieces))
        super().__post_init__()
        if self.declare == "cards-speak" and InOrOut() in self.flow:
            object.__setattr__(self, "declare", "simultaneous")
        object.__setattr__(self, "deck", shortest_deck(self.high, self.deck))
        if not self.title:
            object.__setattr__(self, "title", self.id.replace("-", " ").title())

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
