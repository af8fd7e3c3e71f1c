"""What a card sets off when it is dealt up."""

from collections.abc import Iterable
from typing import Annotated, Any

from ..cards import SUITS, Card
from ..text import counted, with_article
from ..wilds.masks import card_words
from ._base import FEES_ARE_PAID, NOTHING_IS_BOUGHT, Faults, Outline, Trigger, every
from ._fields import Fee, OneCard, Rank, Ranks, fee_words, rank_words


def _price(fee: int | str | None) -> str:
    return "the fee" if fee is None else fee_words(fee)


class PayOrFold(Trigger):
    """A player dealt one of `ranks` up pays its `fee`, or else the game's, or folds, at once."""

    ranks: Ranks
    fee: Fee | None = None

    _assumption = FEES_ARE_PAID

    def _charges_fee(self) -> bool:
        return self.fee is None

    def _describe(self, game: Outline) -> str:
        card = with_article(rank_words(self.ranks))
        return f"a player dealt {card} up pays {_price(self.fee)} or folds"


class ExtraCard(Trigger):
    """`rank` dealt up brings an extra down card at once, if the deck can spare it.

    With `for_fee` the player may buy it, for its `fee` or else the game's, or decline. With
    `when_exposed`, after each street a player may also expose cards of that rank which they hold
    down, each for an extra card.
    """

    rank: Rank
    for_fee: bool = False
    when_exposed: bool = False
    fee: Fee | None = None

    _extra_cards = len(SUITS)

    def _charges_fee(self) -> bool:
        return self.for_fee and self.fee is None

    def _brings_a_free_card(self) -> bool:
        return not self.for_fee

    def _assumptions(self) -> Iterable[str]:
        if self.when_exposed:
            rank = rank_words(self.rank)
            yield f"Each seat exposes a down {rank} for an extra card, if that helps."
        if self.for_fee:
            yield NOTHING_IS_BOUGHT

    def _describe(self, game: Outline) -> str:
        card = with_article(rank_words(self.rank))
        gets = f"may pay {_price(self.fee)} for" if self.for_fee else "gets"
        words = f"a player dealt {card} up {gets} an extra down card, if the deck can spare it"
        exposed = f"; so does one who turns up {card} from their down cards after a street"
        return words + (exposed if self.when_exposed else "")

    def _faults(self, game: Outline) -> Faults:
        yield from super()._faults(game)
        if [trigger.rank for trigger in every(ExtraCard, game.triggers)].count(self.rank) > 1:
            yield "and another give an extra card for the same rank"
        if self.when_exposed and "u" not in game.own:
            yield "has no card to expose, since nobody knows what they have down"
        if self.fee is not None and not self.for_fee:
            yield "has a fee, which needs for_fee"


class Bounty(Trigger):
    """After a street that brought `card` up, the others who show `paid_by` pay its holder."""

    card: OneCard
    paid_by: Rank
    small_bets: Annotated[int, range(1, 101)] = 2

    def _to_plan(self, game: Outline) -> dict[str, Any]:
        return {"kind": "idle", "card": int(Card(self.card))}

    def _describe(self, game: Outline) -> str:
        return (
            f"after a street that brings {card_words(int(Card(self.card)))} up, every other player "
            f"with {with_article(rank_words(self.paid_by))} up pays its holder "
            f"{counted(self.small_bets, 'small bet')}"
        )


class Washout(Trigger):
    """`card` dealt up ends the hand at once, and the pot stays, unless anyone is all in."""

    card: OneCard = "Qs"

    _ends_the_hand = True

    def _assumptions(self) -> Iterable[str]:
        card = card_words(int(Card(self.card)))
        return [f"With {card} up, the pot is shared equally and no hand wins."]

    def _describe(self, game: Outline) -> str:
        return (
            f"{card_words(int(Card(self.card)))} dealt up ends the hand at once, and the pot stays "
            "for the next, unless a player is all in"
        )
